"""What a file records about one function. Addresses are the listing's, and None stands for "not recorded"."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

from ...isa.lazy import cached_property
from ..register_counts import RegisterCounts
from ..window import DamagedError

if TYPE_CHECKING:
    from .descriptor import Descriptor
    from .gx2 import Shader

Resources: TypeAlias = Mapping[str, int | None]
_Metadata = TypeVar("_Metadata", bound="Metadata")
_Value = TypeVar("_Value")
_MOST_PROBLEMS = 20


class Parameter(NamedTuple):
    ordinal: int
    offset: int
    """From the first parameter, in bytes."""
    size: int
    name: str | None = None
    type: str | None = None
    kind: str | None = None
    """AMD's value kind, such as `global_buffer` or `hidden_block_count_x`."""

    @property
    def title(self) -> str:
        if self.kind and self.kind.startswith("hidden_"):
            return self.kind
        return f"parameter {self.ordinal}" + (f" ({self.name})" if self.name else "")


class Relocation(NamedTuple):
    """Bits of the code that a linker or a loader is yet to write."""

    address: int
    size: int
    """In bytes. A cubin's relocation spans its whole instruction."""
    mask: int
    """The bits of those bytes that it writes, or 0 if its kind is not known."""
    kind: str
    symbol: str
    addend: int
    text: str
    """As the vendor's tool spells it: `32@lo(table)`, `twice@rel32@lo+4`."""
    target: int | None = None
    """The symbol's address plus the addend, if the symbol is in this function's section."""


class Subroutine(NamedTuple):
    name: str
    address: int
    size: int


class Constant(NamedTuple):
    """A named range of a cubin's constant bank."""

    offset: int
    size: int
    name: str
    is_address: bool = False
    """The loader puts the symbol's address there."""


class SourceLine(NamedTuple):
    file: str
    line: int
    column: int = 0
    function: str | None = None
    """The symbol of the inlined function that the line is in."""
    inlined_at: "SourceLine | None" = None

    @property
    def chain(self) -> "list[SourceLine]":
        """This line, then each call that it was inlined at, out to the function's own line."""
        lines = [self]
        while lines[-1].inlined_at:
            lines.append(lines[-1].inlined_at)
        return lines


class Metadata:
    """A file that records nothing, such as raw code. Each container has a subclass that reads a part on first use.

    The file must still be open then. A damaged part stays empty, and adds a message to `problems`.
    """

    def __init__(self) -> None:
        self.problems: list[str] = []

    @cached_property
    def summary(self) -> Resources:
        """The few resources that a list of functions shows. They cost little to read."""
        return {}

    @cached_property
    def resources(self) -> Resources:
        return {}

    @cached_property
    def launch_bounds(self) -> Mapping[str, tuple[int, ...]]:
        """`max_threads`, `required_threads` and `cluster`, each as x, y and z."""
        return {}

    @cached_property
    def is_kernel(self) -> bool | None:
        return None

    @cached_property
    def register_counts(self) -> RegisterCounts | None:
        """What a kernel is given when it is launched."""
        return None

    @cached_property
    def has_xnack(self) -> bool:
        """Whether the code must bear having its memory accesses replayed after a page fault."""
        return False

    @cached_property
    def wave_size(self) -> int | None:
        return None

    @cached_property
    def parameters(self) -> Sequence[Parameter] | None:
        return None

    @cached_property
    def parameter_base(self) -> int | None:
        """Where a cubin's parameters start in constant bank 0."""
        return None

    @cached_property
    def constants(self) -> Mapping[int, Sequence[Constant]]:
        """By bank, in the order of their offsets."""
        return {}

    @cached_property
    def jump_tables(self) -> Mapping[int, tuple[int, ...]]:
        """The cases of each indirect branch, in the table's order, by the branch's address."""
        return {}

    @cached_property
    def listed(self) -> Mapping[str, set[int]]:
        """The instructions that each of a cubin's attributes names."""
        return {}

    @cached_property
    def subroutines(self) -> Sequence[Subroutine]:
        return ()

    @cached_property
    def relocations(self) -> Sequence[Relocation]:
        """In the order of their addresses."""
        return ()

    @cached_property
    def lines(self) -> Sequence[tuple[int, SourceLine | None]]:
        """Each address at which the source line changes, in order."""
        return ()

    @cached_property
    def descriptor(self) -> "Descriptor | None":
        return None

    @cached_property
    def shader(self) -> "Shader | None":
        return None

    def report(self, problem: object) -> None:
        if str(problem) not in self.problems and len(self.problems) < _MOST_PROBLEMS:
            self.problems.append(str(problem))

    def symbol_at(self, address: int) -> str | None:
        """The function or variable at an address, in this function or outside it: `twice`, `table+0x10`."""
        return None

    def pointer_at(self, address: int) -> str | None:
        """The symbol whose address the loader writes at an address, as in a slot of the global offset table."""
        return None

    def line_at(self, address: int) -> SourceLine | None:
        index = bisect_right(self.lines, address, key=lambda row: row[0])
        return self.lines[index - 1][1] if index else None

    def relocations_in(self, address: int, size: int) -> Sequence[Relocation]:
        """Those that start in some bytes, such as an instruction's."""
        first, stop = (
            bisect_right(self.relocations, end - 1, key=lambda r: r.address) for end in (address, address + size)
        )
        return self.relocations[first:stop]


def tolerant(read: Callable[[_Metadata], _Value]) -> Callable[[_Metadata], _Value]:
    """For the reader of one of `Metadata`'s parts: damage is reported, and leaves that part empty."""

    @wraps(read)
    def guarded(metadata: _Metadata) -> _Value:
        try:
            return read(metadata)
        except DamagedError as error:
            metadata.report(error)
            empty: _Value = getattr(Metadata(), read.__name__, None)  # type: ignore[assignment]
            return empty

    return guarded


def with_offset(name: str, offset: int) -> str:
    return f"{name}{offset:+#x}" if offset else name
