"""Maintainers' tools that regenerate the descriptions by running the reference tools."""
