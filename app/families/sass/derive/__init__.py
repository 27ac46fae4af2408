"""Learning SASS encodings by probing nvdisasm. `docs/deriving.md` describes the method."""
