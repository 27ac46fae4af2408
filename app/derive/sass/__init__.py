"""Learning SASS encodings by probing nvdisasm."""
