"""Binaries that hold GPU code, opened without reading more of them than is needed."""

from ..magic import is_container
from .names import Demangler, demangled
from .parts import Function, Module, Part, Skipped, base_machine, enumerated
from .walk import functions, scan
from .window import DamagedError, Window

__all__ = [
    "DamagedError",
    "Demangler",
    "Function",
    "Module",
    "Part",
    "Skipped",
    "Window",
    "base_machine",
    "demangled",
    "enumerated",
    "functions",
    "is_container",
    "scan",
]
