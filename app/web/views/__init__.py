"""What pages show, worked out from the model and the codec. Nothing here knows HTTP."""
