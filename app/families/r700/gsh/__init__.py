"""Wii U shader files from sources with `; $NAME = value` header lines, and those lines from a file."""
