"""The model of an instruction set, and loading and checking its definitions."""
