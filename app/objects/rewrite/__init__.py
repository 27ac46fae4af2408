"""Writes a GPU ELF file with one function replaced, and everything that points into that function updated."""
