"""Binaries that hold GPU code, opened without reading more of them than is needed."""

from .names import Demangler, demangled
from .parts import Function, Module, Part, Skipped
from .walk import functions, is_container, scan
from .window import DamagedError, Window

__all__ = [
    "DamagedError",
    "Demangler",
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
