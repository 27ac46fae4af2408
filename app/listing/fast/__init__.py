"""Whole listings at speed, in NumPy arrays. A property test holds them equal to decoding word by word."""
