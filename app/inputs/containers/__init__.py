"""Binaries that hold GPU code, opened without reading more of them than is needed."""

from .parts import Function, Module, Part, Skipped, demangled
from .walk import functions, is_container, scan
from .window import DamagedError, Window

__all__ = [
    "DamagedError",
    "Function",
    "Module",
    "Part",
    "Skipped",
    "Window",
    "demangled",
    "functions",
    "is_container",
    "scan",
]
