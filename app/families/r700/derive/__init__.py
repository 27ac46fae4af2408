"""Checks R700 against outside answers. Its descriptions are written, so there is nothing to derive."""
