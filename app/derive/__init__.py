"""Maintainers' tools that regenerate the definitions by running the reference tools."""
