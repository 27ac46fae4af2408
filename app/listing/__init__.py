"""Choosing the reading of an input; the functions, labels and lines of a listing."""
