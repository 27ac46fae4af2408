"""What a container holds: modules of functions, and parts that were skipped."""

from collections.abc import Callable
from typing import NamedTuple

from .window import Window


class Function(NamedTuple):
    name: str
    address: int
    window: Window
    labels: dict[int, str]
    """Other symbols inside the function, by address."""
    image: Window | None = None
    """The ELF file that holds it."""

    @property
    def code(self) -> bytes:
        return self.window.read()


class Module(NamedTuple):
    """One cubin, AMD code object or shader file. It is only unpacked when its functions are asked for."""

    machine: str
    """The vendor's name for the GPU: `sm_90`, `gfx900`, `rv770`."""
    title: str
    """Its kind and packing, such as `cubin, zstd`."""
    functions: Callable[[], list[Function]]
    """Valid while the file is open. Raises DamagedError."""


class Skipped(NamedTuple):
    what: str
    why: str
    damaged: bool = False


Part = Module | Skipped
