"""What a container holds: modules of functions, and parts that were skipped."""

from collections.abc import Callable, Iterator
from itertools import accumulate, takewhile
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from .window import DamagedError, Window

if TYPE_CHECKING:
    from .metadata.model import Metadata

_MESSAGE_CHARACTERS = 600

MetadataReader: TypeAlias = Callable[[Window, int], "Metadata"]
"""Takes a function's code, and the address at which it is listed."""


class Function(NamedTuple):
    name: str
    address: int
    window: Window
    labels: dict[int, str]
    """Other symbols inside the function, by address."""
    image: Window | None = None
    """The ELF file that holds it."""
    aliases: tuple[str, ...] = ()
    """Other symbols for the same code."""
    left_out: str = ""
    """Why it is not to be listed, if it is not."""
    reader: MetadataReader | None = None

    @property
    def code(self) -> bytes:
        return self.window.read()


class IncompleteError(DamagedError):
    """A module is cut off, but some of its functions may be whole."""

    def __init__(self, message: str, whole: list[Function]) -> None:
        super().__init__(message)
        self.whole = whole


class Module(NamedTuple):
    """One cubin, AMD code object or shader file. It is only unpacked when its functions are asked for."""

    machine: str
    """The vendor's name for the GPU: `sm_90`, `sm_90a`, `gfx900`, `rv770`."""
    title: str
    """Its kind and packing, such as `cubin, zstd`."""
    functions: Callable[[], list[Function]]
    """Valid while the file is open. Raises DamagedError."""
    wave_size: Callable[[], int | None] = lambda: None
    """That of all its functions, where that is quick to tell."""

    def whole_functions(self) -> tuple[list[Function], str]:
        """Those that can be read, and the damage if there is any."""
        try:
            return self.functions(), ""
        except DamagedError as error:
            return error.whole if isinstance(error, IncompleteError) else [], str(error)


class Skipped(NamedTuple):
    what: str
    why: str
    damaged: bool = False

    @classmethod
    def damage(cls, why: str) -> "Skipped":
        return cls("damaged part", why, damaged=True)


Part = Module | Skipped
Found: TypeAlias = Iterator[tuple[int, Part]]
"""Each part with its origin."""


def guarded(origin: int, parts: Found) -> Found:
    """Damage ends them, as a skipped part."""
    try:
        yield from parts
    except DamagedError as error:
        yield origin, Skipped.damage(str(error))


def base_machine(machine: str) -> str:
    """`sm_90` for `sm_90a`."""
    return machine.rstrip("af") if machine.startswith("sm_") else machine


def enumerated(names: list[str]) -> str:
    """As many of the names as suit a message."""
    lengths = accumulate(len(name) + 2 for name in names)
    shown = max(sum(1 for _ in takewhile(lambda length: length <= _MESSAGE_CHARACTERS, lengths)), 1)
    more = f" and {len(names) - shown:,} more" if len(names) > shown else ""
    return ", ".join(names[:shown]) + more
