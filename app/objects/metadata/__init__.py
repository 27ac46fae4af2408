"""What a file records about a function, besides its code. `model.py` is the interface."""
