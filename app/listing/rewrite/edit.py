"""A function before and after an edit, with its lines paired."""

from collections.abc import Callable, Iterable, Mapping

from ...analysis.diff_addresses import CodeAddresses, Reference
from ...analysis.function import Function
from ...analysis.step import Step
from ...codec.registry import part_of
from ...isa.lazy import cached_property
from ..labelled import LabelledListing
from ..lines import printable
from ..risks import Risk
from .matching import Likeness, Matching
from .source import EditedSource


class FunctionEdit:
    """Gathers the `risks` that its users find."""

    def __init__(self, listing: LabelledListing, source: EditedSource) -> None:
        self.listing, self.source, self.old, self.new = listing, source, listing.function, source.function
        self.risks: list[Risk] = []
        old_marks, references = listing.marks.by_line, part_of(CodeAddresses, self.new.target).references(self.new)
        self.old_keys = _likenesses(
            self.old, listing.references, listing.labels_of, lambda line: (own.text for own in old_marks.get(line, ()))
        )
        self.new_keys = _likenesses(
            self.new, references, source.labels_of, lambda line: (own.text for own in source.marks(line))
        )
        self.matching = Matching(self.old_keys, self.new_keys, self.old.flow.padding)

    def report(self, line: int | None, message: str) -> None:
        self.risks.append(Risk(message, None if line is None else self.source.row_of[line]))

    @cached_property
    def moves_lines(self) -> bool:
        pairs = self.matching.old_line.items()
        is_in_place = self.old.addresses == self.new.addresses and all(new == old for new, old in pairs)
        return not is_in_place or self.old.size != self.new.size or any(old != new for old, new in self._symbols)

    @cached_property
    def _symbols(self) -> list[tuple[int, int]]:
        """The old and the new address of each of the file's symbols that the text still has."""
        found = self.source.symbols()
        named = ((address, found.get(printable(name))) for address, name in sorted(self.old.symbols.items()))
        return [(old, new) for old, new in named if new is not None and self.old.line_at(old) is not None]

    @cached_property
    def bounds(self) -> dict[int, int]:
        """See `NewCode.bounds`; these are addresses. A line that is added belongs to the range before it."""
        old, new, in_order = self.old, self.new, self.matching.in_order
        pinned = {old.address: new.address, **dict(self._symbols)}
        if list(pinned.values()) != sorted(set(pinned.values())):
            self.report(None, "the function's symbols must keep their order, each with code of its own")
        bounds, after = {old.end: new.end}, new.end
        for line, address in reversed(list(enumerate(old.addresses))):
            own = new.addresses[in_order[line]] if line in in_order else after
            bounds[address] = after = pinned.get(address, min(own, after))
        before = new.address
        for address in old.addresses:
            bounds[address] = before = pinned.get(address, max(bounds[address], before))
        return bounds

    def landings(self, address: int) -> set[int]:
        """Where code that went to an old address may rightly go now."""
        line = self.old.line_at(address)
        moved = None if line is None else self.matching.new_line.get(line)
        return {self.bounds.get(address, address), *([] if moved is None else [self.new.addresses[moved]])}

    def origins(self) -> list[tuple[int, int]]:
        """See `NewCode.origins`. A new line takes that of the line before it, unless it starts a subroutine."""
        old, new, origin, found = self.old, self.new, self.old.address, []
        starts = {after: before for before, after in self._symbols}
        for line, address in enumerate(new.addresses):
            paired = self.matching.old_line.get(line)
            origin = starts.get(address, origin) if paired is None else old.addresses[paired]
            found.append((address - new.address, origin - old.address))
        return found


def control_mask(step: Step) -> int:
    return step.variant.control_mask if step.variant else 0


def _likenesses(
    function: Function,
    references: Mapping[int, Reference],
    labels_of: Callable[[int], list[str]],
    marks_of: Callable[[int], Iterable[str]],
) -> list[Likeness]:
    found = []
    for line, step in enumerate(function.steps):
        reference = references.get(line)
        word = step.word & ~reference.mask if reference else step.word
        marked = word, step.size, *marks_of(line)
        written = (marked, *labels_of(line)) if reference else marked
        found.append(Likeness(written, marked, (word & ~control_mask(step), step.size), step.mnemonic))
    return found
