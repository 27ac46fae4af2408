"""Decoding and encoding, driven by the definitions."""
