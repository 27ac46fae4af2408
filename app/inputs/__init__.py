"""Pasted text and container files, turned into bytes, addresses and hints."""
