"""Checks R700 against outside answers. Its definitions are written, so there is nothing to derive."""
