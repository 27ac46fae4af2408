"""The function that a page shows, and how the page refers to its lines. Uploads and pastes differ only in this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ...analysis.function import Function
from ...isa.lazy import cached_property
from ...listing.lines import address_digits
from ...objects.metadata.model import Metadata
from ...objects.names import Demangler
from ...objects.short_names import short_name


class Questions(NamedTuple):
    """Where a page asks for a function's graph, or for what it follows."""

    method: str
    base: str
    fields: Mapping[str, str]


def _nowhere(_: object) -> None:
    return None


@dataclass
class Frame:
    """All that a listing has without analysis."""

    span: range
    """Of its addresses."""
    prefix: str = ""
    """Of its lines' anchors, where a page has several functions."""
    metadata: Metadata = field(default_factory=Metadata)
    labels: Mapping[int, str] = field(default_factory=dict)
    """The file's own, by address."""
    page_with: Callable[[int], str | None] = _nowhere
    """From an address to the URL of its page, where there are several."""
    page_of_callee: Callable[[str], str | None] = _nowhere

    @cached_property
    def digits(self) -> int:
        return address_digits(self.span.stop)

    @cached_property
    def _demangler(self) -> Demangler:
        return Demangler()

    def readable(self, symbol: str) -> str:
        """A label's or a callee's name. ptxas names a subroutine `$kernel$callee`."""
        return "".join(short_name(self._demangler(symbol.rpartition("$")[2] or symbol))[:2])

    def spell(self, address: int) -> str:
        return f"{address:0{self.digits}x}"

    def anchor(self, address: int) -> str:
        return anchor_of(address, self.prefix)

    def url(self, address: int) -> str:
        return f"{self.page_with(address) or ''}#{self.anchor(address)}"


class Subject(NamedTuple):
    function: Function
    frame: Frame

    def spell(self, line: int) -> str:
        return self.frame.spell(self.function.addresses[line])

    def anchor(self, line: int) -> str:
        return self.frame.anchor(self.function.addresses[line])

    def url(self, line: int) -> str:
        return self.frame.url(self.function.addresses[line])


def anchor_of(address: int, prefix: str = "") -> str:
    return f"{prefix}at-{address:x}"
