"""Reads `data/sass/latencies/<target>.toml`, and estimates the pairs for which compiled code gave no exact figure."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

import rtoml

from ...analysis.registers import space_of
from ...analysis.step import Step
from ...codec.memo import Memo
from ...isa.model import Variant
from ...isa.target import Target
from .dependences import DRAINED, Kind, Pair, pairs
from .timing import Port, timing_of

AT_MOST = "<="
BARRIER_SETUP = 2
"""The cycles from an instruction that sets a barrier until a wait sees it."""

_PREDICATE_FILES = ("P", "UP")
_FLOW_CONTROL = "control"
_UNSEEN_MARGIN = 3  # how much later than all known readers an unknown one is taken to be served
_AGREEING_FIGURES = 3
_QUEUE_MARGIN = 5  # how much longer than a reader a write at no fixed time is seen to wait
_QUICKEST_WRITE = 2  # after a read
_SLOW_READ = 4  # so long a wait is for the reader, whoever writes


class Latency(NamedTuple):
    """In cycles from one issue to the other. The two are equal where the figure is exact."""

    least: int  # with fewer, the code is wrong
    enough: int  # with this many, it is right


class Row(NamedTuple):
    """The distances from one port, by the later port."""

    exact: Mapping[str, int]
    seen: Mapping[str, int]  # the least in compiled code, exact or not


class Latencies:
    def __init__(self, target: Target) -> None:
        path = target.folder.parent / "latencies" / f"{target.id}.toml"
        document = rtoml.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
        self.timing, self.space = timing_of(target), space_of(target)
        self.method: str = document.get("method", "")
        self._tables: Mapping[str, Mapping[str, Mapping[str, str]]] = document
        self.rows = cache(self._rows)
        self.by_pair = Memo(self._estimate)
        """None where nothing is known of the first port."""
        self._reaches, self._variant_reaches = Memo(self._reach), Memo(self._variant_reach)
        self._predicates = sum(self.space.files[file] for file in _PREDICATE_FILES)
        self._parent = target.parent

    def between(self, first: Step, later: Step, results: int = -1) -> Latency:
        """What two words need for all that they share. `results` limits the registers that the first writes.

        An unknown latency has the longest of the target as enough.
        """
        least = enough = 1
        for pair, _ in pairs(self.timing, first, later, results):
            own = self.by_pair[pair] or Latency(1, self._longest(pair.file))
            least, enough = max(least, own.least), max(enough, own.enough)
        return Latency(least, enough)

    def reach(self, step: Step) -> tuple[int, int]:
        """The distances from which nothing can come too early for a word's results, and for its sources."""
        if not step.variant:
            return 0, 0
        key = step.variant, step.word & self.timing[step.variant].mask
        of_registers, of_predicates, of_sources = self._variant_reaches[key]
        return of_predicates if step.writes & self._predicates else of_registers, of_sources

    def _rows(self, kind: Kind, file: str) -> dict[str, Row]:
        """With the parent target's exact figures in the gaps of each row that contradicts none of them."""
        rows, theirs = self._own_rows(kind, file), self._parent_rows(kind, file)
        differing = self._differing(Kind.READ, file)  # few writes have exact figures
        if kind is not Kind.READ:
            differing |= self._differing(kind, file)
        for first, row in theirs.items():
            if f"{first} to" not in differing and (first in rows or ":" not in first):
                own = rows.get(first, _NO_ROW)
                more = {later: cycles for later, cycles in row.exact.items() if f"to {later}" not in differing}
                rows[first] = Row({**more, **own.exact}, {**own.seen, **more})
        return {first: row for first, row in rows.items() if row.seen}

    def _own_rows(self, kind: Kind, file: str) -> dict[str, Row]:
        return {first: parse_row(cells) for first, cells in self._tables.get(kind, {}).get(file, {}).items()}

    def _parent_rows(self, kind: Kind, file: str) -> dict[str, Row]:
        return latencies_of(self._parent).rows(kind, file) if self._parent and self._tables else {}

    def _differing(self, kind: Kind, file: str) -> set[str]:
        """Both ends of each pair in which this target contradicts its parent: `alu to` and `to fma`."""
        theirs = self._parent_rows(kind, file)
        return {
            name
            for first, row in self._own_rows(kind, file).items()
            for later, cycles in theirs.get(first, _NO_ROW).exact.items()
            if row.seen.get(later, cycles) < cycles or row.exact.get(later, cycles) != cycles
            for name in (f"{first} to", f"to {later}")
        }

    def _cells(self, kind: Kind, file: str, first: str) -> set[tuple[str, int]]:
        """A port's exact figures, by the later port; or for a matrix form that has none, those of the other forms."""
        rows = self.rows(kind, file)
        if first in rows and rows[first].exact:
            return set(rows[first].exact.items())
        return {cell for row in self._forms(kind, file, first) for cell in row.exact.items()}

    def _forms(self, kind: Kind, file: str, first: str) -> list[Row]:
        port = first.partition(":")[0]
        return [row for name, row in self.rows(kind, file).items() if name.partition(":")[0] == port]

    def _longest(self, file: str) -> int:
        return max((max(row.seen.values()) for row in self.rows(Kind.READ, file).values()), default=0) + _QUEUE_MARGIN

    def _variant_reach(self, key: tuple[Variant, int]) -> tuple[int, int, int]:
        """For its results other than predicates, for all of them, and for its sources."""
        variant, bits = key
        timing = self.timing[variant]
        reads, writes = timing.all_ports(bits)
        results = writes if (unit := timing.units[bits]) and unit.is_timed else []
        return (
            max((self._reaches[port][0] for port in results if port.file not in _PREDICATE_FILES), default=0),
            max((self._reaches[port][0] for port in results), default=0),
            max((self._reaches[port][1] for port in reads), default=0),
        )

    def _reach(self, port: Port) -> tuple[int, int]:
        reads, rewrites, overwrites = (
            [cycles for _, cycles in self._cells(kind, port.file, port.as_first)] for kind in Kind
        )
        latest = max(reads) + _UNSEEN_MARGIN if reads else self._longest(port.file)
        return max(latest, *self._unseen_readers(port), *rewrites), max(_QUICKEST_WRITE, 0, *overwrites)

    def _unseen_readers(self, port: Port) -> list[int]:
        """By analogy, for each that has no figure: a guard is late even for a writer never seen to feed one."""
        own, rows = self._cells(Kind.READ, port.file, port.as_first), self.rows(Kind.READ, port.file)
        unseen = {later for row in rows.values() for later in row.exact} - {later for later, _ in own}
        return [max(by_analogy(port.as_first, own, later, rows), default=0) for later in unseen] or [0]

    def _estimate(self, pair: Pair) -> Latency | None:
        kind, file, first, later = pair
        row = self.rows(kind, file).get(first, _NO_ROW)
        if later in row.exact:
            return Latency(row.exact[later], row.exact[later])
        of_results, of_sources = self._reaches[Port(file, first, first)]
        if kind is Kind.OVERWRITE:
            found: Latency | None = self._estimate_overwrite(pair)
        else:
            found = self._estimate_read(pair) if kind is Kind.READ else self._estimate_rewrite(pair)
        if not found:
            return Latency(1, row.seen[later]) if later in row.seen else None
        enough = min(
            found.enough, row.seen.get(later, found.enough), of_sources if kind is Kind.OVERWRITE else of_results
        )
        return Latency(max(1, min(found.least, enough)), max(1, enough))

    def _estimate_read(self, pair: Pair) -> Latency | None:
        own = self._cells(Kind.READ, pair.file, pair.first)
        figures = [cycles for _, cycles in own]
        if moved := by_analogy(pair.first, own, pair.later, self.rows(Kind.READ, pair.file)):
            # Analogies that are few, or disagree, do not show that this reader is slower than the writer's others.
            return Latency(min(moved if _agree(moved) else moved + figures), max(moved))
        return Latency(min(figures), max(figures) + _UNSEEN_MARGIN) if own else None

    def _estimate_rewrite(self, pair: Pair) -> Latency | None:
        """The later result must arrive after the first. Readers show how much later each arrives."""
        firsts, laters = (self._cells(Kind.READ, pair.file, port) for port in (pair.first, pair.later))
        if not firsts:
            return None
        figures = [cycles for _, cycles in firsts]
        leads = [cycles - other for reader, cycles in firsts for same, other in laters if reader == same]
        if not leads:
            return Latency(1, max(figures) + _QUEUE_MARGIN)
        # A unit that gets its sources late, as FP16 does predicates, also holds on to its results' old values.
        as_reader = max((cycles for reader, cycles in firsts if reader == pair.later), default=0)
        is_late = as_reader > min(figures) + _UNSEEN_MARGIN
        return Latency(min(leads) - _UNSEEN_MARGIN, max(max(leads) + 1, as_reader * is_late))

    def _estimate_overwrite(self, pair: Pair) -> Latency:
        """Only a write at no fixed time can be quick enough to matter, unless the reader is seen to be slow.

        Flow control needs its sources to tell what issues next, so nothing is quick enough for it.
        """
        slow = [cycles for _, cycles in self._cells(Kind.OVERWRITE, pair.file, pair.first) if cycles >= _SLOW_READ]
        is_quick = (
            pair.file == "R" and pair.first != _FLOW_CONTROL and not self._cells(Kind.READ, pair.file, pair.later)
        )
        seen = [row.seen[pair.later] for row in self._forms(*pair[:3]) if pair.later in row.seen]
        return Latency(1, min(max(slow, default=_QUICKEST_WRITE if is_quick else 1), max(seen, default=DRAINED)))


latencies_of = cache(Latencies)
_NO_ROW = Row({}, {})


def by_analogy(first: str, own: Collection[tuple[str, int]], later: str, rows: Mapping[str, Row]) -> list[int]:
    """A writer's figures for other readers, each moved by as much as that reader and `later` differ in another row.

    If some rows run parallel to the writer's for several readers, only those count. A unit gets its own results
    early, so those cells say nothing of that.
    """
    moved, parallel = list[int](), list[int]()
    for writer, (row, _) in rows.items():
        if later not in row:
            continue
        figures = [(reader, cycles + row[later] - row[reader]) for reader, cycles in own if reader in row]
        moved += (cycles for _, cycles in figures)
        telling = [cycles for reader, cycles in figures if reader not in (first, writer)]
        if writer != later != first and _agree(telling):
            parallel += telling
    return parallel or moved


def _agree(figures: Collection[int]) -> bool:
    return len(figures) >= _AGREEING_FIGURES and len(set(figures)) == 1


def parse_row(cells: str) -> Row:
    """Read `alu=4 fma=5 mma<=9`."""
    exact, seen = {}, {}
    for cell in cells.split():
        later, _, cycles = cell.partition("=")
        seen[later.removesuffix(AT_MOST[0])] = int(cycles)
        if AT_MOST not in cell:
            exact[later] = int(cycles)
    return Row(exact, seen)
