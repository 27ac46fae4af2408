"""Binaries that hold GPU code, opened without reading more of them than is needed."""
