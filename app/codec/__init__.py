"""Decoding and encoding, driven by the descriptions."""
