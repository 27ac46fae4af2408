"""What changed between two builds: functions are matched by name, and compared whatever their addresses."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from ..isa.lazy import cached_property
from ..objects.names import Demangler
from .diff_lines import Change, Ignored, Row, is_plainly_same, rows_of
from .function import Function


class Status(StrEnum):
    SAME = "same"
    CHANGED = "changed"
    ADDED = "added"
    REMOVED = "removed"


@dataclass(eq=False)
class FunctionDiff:
    """One function in two builds. Nothing is decoded until it is asked for."""

    old: Function | None
    new: Function | None
    ignored: Ignored

    @property
    def function(self) -> Function:
        """The new one, unless it was removed."""
        return next(own for own in (self.new, self.old) if own is not None)

    @property
    def machine(self) -> str:
        """The GPU, or both."""
        return " -> ".join(
            dict.fromkeys(own.machine or own.target.id for own in (self.old, self.new) if own is not None)
        )

    @cached_property
    def is_plainly_same(self) -> bool:
        return self.old is not None and self.new is not None and is_plainly_same(self.old, self.new)

    @cached_property
    def rows(self) -> list[Row]:
        """Empty unless both builds have the function."""
        return [] if self.old is None or self.new is None else rows_of(self.old, self.new, self.ignored)

    @cached_property
    def changes(self) -> Counter[Change]:
        return Counter(() if self.is_plainly_same else (row.change for row in self.rows if row.change))

    @property
    def status(self) -> Status:
        if self.old is None or self.new is None:
            return Status.ADDED if self.old is None else Status.REMOVED
        return Status.CHANGED if self.changes else Status.SAME

    @cached_property
    def figures(self) -> dict[str, tuple[int | None, int | None]]:
        """Old and new. Those that need analysis are given only for a changed function."""
        before, after = (_figures(own, self.status is Status.CHANGED) for own in (self.old, self.new))
        return {name: (before.get(name), after.get(name)) for name in before | after}

    @cached_property
    def mix(self) -> dict[str, tuple[int, int]]:
        """The mnemonics whose count changed, the greatest change first."""
        if self.old is None or self.new is None or not self.changes:
            return {}
        before, after = self.old.counts.mix, self.new.counts.mix
        names = sorted(before | after, key=lambda name: (-abs(after[name] - before[name]), name or ""))
        return {name or "unknown": (before[name], after[name]) for name in names if before[name] != after[name]}


def _figures(function: Function | None, analysed: bool) -> dict[str, int | None]:
    if function is None:
        return {}
    figures = {"size": function.size, **function.metadata.summary}
    if not analysed:
        return figures
    counts, peaks = function.counts, function.liveness.peaks
    main_file = next(iter(function.conventions.counted_files))
    return figures | {
        "instructions": counts.instructions,
        "live": peaks[main_file].live if main_file in peaks else 0,
        "spills": counts.spill_loads + counts.spill_stores,
        "loops": len(function.loops),
    }


def diff_functions(old: Iterable[Function], new: Iterable[Function], ignored: Ignored) -> deque[FunctionDiff]:
    """In the new build's order, and then the removed ones."""
    removed, added = list(old), list(new)
    partners: dict[Function, Function | None] = dict.fromkeys(added)
    if len(removed) == len(added) == 1:
        return deque([FunctionDiff(removed[0], added[0], ignored)])
    for key in _keys(removed, added):
        waiting: dict[Hashable, deque[Function]] = defaultdict(deque)
        for function in removed:
            waiting[key(function)].append(function)
        for function in added:
            if alike := waiting.get(key(function)):
                partners[function] = alike.popleft()
        taken = set(partners.values())
        removed, added = [own for own in removed if own not in taken], [own for own in added if partners[own] is None]
    diffs = deque(FunctionDiff(partner, function, ignored) for function, partner in partners.items())
    diffs.extend(FunctionDiff(function, None, ignored) for function in removed)
    return diffs


def _keys(old: list[Function], new: list[Function]) -> Iterator[Callable[[Function], Hashable]]:
    """Ever looser ways to match functions. A library may have one name many times for one target."""
    demangled = Demangler()  # an anonymous namespace's symbol changes from build to build
    yield lambda own: (own.name, own.machine, tuple(piece.data for piece in own.pieces))
    yield lambda own: (own.name, own.machine)
    yield lambda own: (demangled(own.name or ""), own.target.id)
    if all(len({own.target.id for own in side}) == 1 for side in (old, new)):
        yield lambda own: demangled(own.name or "")
