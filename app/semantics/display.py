"""A register's value as people read it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby, islice, pairwise
from typing import Any, NamedTuple

from ..isa.expressions import signed
from ..isa.floats import bits_of, shortest_decimal
from .formats import FloatFormat, Format, IntegerFormat
from .machine import Machine
from .registers import Value

_MOST_SCATTERED = 4  # values whose lanes are named together, even if they are not neighbours


class Touch(NamedTuple):
    """The registers that hold one piece of an operand."""

    kind: Format
    piece: int
    names: tuple[str, ...]


class Cell(NamedTuple):
    """The lanes that hold the same bits."""

    lanes: str  # empty for a register that they share
    text: str
    bits: str  # in hex; empty for one bit, and for lanes that were not written


class Quantity(NamedTuple):
    """One register or a pair, the low one first, and the format in which a definition used it."""

    names: tuple[str, ...]
    kind: Format | None = None
    is_mask: bool = False  # it has a bit for each lane
    used: int = 1  # how many numbers of that format it was taken to hold

    @staticmethod
    def gathered(machine: Machine, uses: Iterable[Touch], is_by_lane: bool = False) -> "list[Quantity]":
        """From the registers that each access to one operand touched. For a register, its widest format counts."""
        uses, found = dict.fromkeys(uses), dict[str, Quantity]()
        pieces = Counter((kind, name) for kind, _, names in uses for name in names)
        for kind, _, names in sorted(uses, key=lambda use: (isinstance(use.kind, FloatFormat), use.kind.bits)):
            if kind.bits == 64 and len(set(names)) == 2:
                found |= dict.fromkeys(names, Quantity(names, kind))
            else:
                found |= {
                    name: Quantity((name,), kind if kind.bits <= 32 else None, False, pieces[kind, name])
                    for name in names
                }
        masks = [
            name
            for name, (_, kind, _, _) in found.items()
            if is_by_lane and kind and kind.bits == 1 and machine.is_uniform(name) and machine.width_of(name) > 1
        ]
        found |= dict.fromkeys(masks, Quantity(tuple(masks), None, True))
        return list(dict.fromkeys(found[name] for use in uses for name in use.names))

    @staticmethod
    def paired(machine: Machine, names: Iterable[str]) -> "list[Quantity]":
        """Two registers that have a name together, such as the halves of a mask, are one."""
        names = list(names)
        pairs = {name: pair for pair in _pair_names(machine) if set(pair) <= set(names) for name in pair}
        return list(dict.fromkeys(Quantity(pairs.get(name, (name,))) for name in names))

    def name(self, machine: Machine) -> str:
        """As a run takes it."""
        return _pair_names(machine).get(self.names) or ":".join(self.names)

    def width(self, machine: Machine) -> int:
        return sum(map(machine.width_of, self.names))

    @property
    def pieces(self) -> int:
        """How many numbers of its format a register holds."""
        return 32 // self.kind.bits if self.kind and self.kind.bits in (4, 8, 16) else 1

    @property
    def floats(self) -> FloatFormat | None:
        return self.kind if isinstance(self.kind, FloatFormat) and self.kind.bits != 6 else None

    def format_name(self, machine: Machine) -> str:
        if self.is_mask or self.width(machine) == 1:
            return "mask" if self.is_mask else "bit"
        is_packed = self.used > 1 and self.pieces > 1
        return self.kind.name + f"x{self.used}" * is_packed if self.kind and self.kind.bits > 1 else ""

    def cells(
        self,
        machine: Machine,
        values: Mapping[str, Value],
        lanes: Collection[int] | None = None,
        most: int | None = None,
    ) -> list[Cell]:
        """`lanes` are those that were written, if not all."""
        width, count = self.width(machine), machine.lanes
        each: Sequence[int | None]
        own = (values.get(name, 0) for name in self.names)
        each, *higher = ([value] * count if isinstance(value, int) else value for value in own)
        for place, dwords in enumerate(higher, 1):
            each = [(low or 0) | high << 32 * place for low, high in zip(each, dwords, strict=True)]

        def cell(place: str, bits: int | None) -> Cell:
            if bits is None or width == 1:
                return Cell(place, "not written" if bits is None else str(bits), "")
            return Cell(place, self._text(bits, width), f"0x{bits:0{width // 4}x}")

        if machine.is_uniform(self.names[0]):
            return [cell("", each[0])]
        if lanes is not None and len(lanes) < count:
            each = [bits if lane in lanes else None for lane, bits in enumerate(each)]
        return [cell(spell_lanes(own, count), bits) for own, bits in islice(_folded(each), most)]

    def _text(self, bits: int, width: int) -> str:
        if self.is_mask:
            return spell_lanes([lane for lane in range(width) if bits >> lane & 1], width)
        if not self.kind or not (self.floats or self.pieces > 1):
            is_signed = isinstance(self.kind, IntegerFormat) and self.kind.is_signed
            number = signed(bits, width)
            return str(number) if is_signed or number >= 0 else f"{bits} ({number})"
        size = self.kind.bits
        patterns = [
            bits >> low & (1 << size) - 1
            for low in range(0, max(bits.bit_length(), min(size * self.used, width)), size)
        ]
        return ", ".join(_decimal(self.kind.number(pattern), size) for pattern in patterns)


@cache
def _pair_names(machine: Machine) -> dict[tuple[str, ...], str]:
    pairs = {tuple(names): file for file, names in machine.files.items() if len(names) == 2}
    return {names: file for names, file in pairs.items() if tuple(machine.registers_named(file)) == names}


def _decimal(number: Any, size: int) -> str:
    if isinstance(number, int):
        return str(number)
    single = bits_of(float(number)) if size <= 32 else None
    return repr(float(number)) if single is None else shortest_decimal(single)


def constant_text(kind: Format, pieces: Mapping[int, Any]) -> str:
    """An operand that is no register, from the pieces of it that were read."""
    if isinstance(kind, FloatFormat):
        return ", ".join(_decimal(number, kind.bits) for _, number in sorted(pieces.items()))
    whole = sum(number % (1 << kind.bits) << kind.bits * piece for piece, number in pieces.items())
    return integer_text(pieces[0] if pieces.keys() == {0} else whole)


def integer_text(number: int) -> str:
    return hex(number) if number > 9 else str(number)


def _folded(values: Sequence[int | None]) -> Iterator[tuple[list[int], int | None]]:
    distinct = dict.fromkeys(values)
    if len(distinct) <= _MOST_SCATTERED:
        return (([lane for lane, own in enumerate(values) if own == value], value) for value in distinct)
    runs = groupby(range(len(values)), values.__getitem__)
    return ((list(lanes), value) for value, lanes in runs)


def spell_lanes(lanes: Sequence[int], count: int) -> str:
    """`all lanes`, `odd lanes`, `lane 3`, `lanes 0-7, 16-23` or `lanes 0, 4, ... 28`."""
    if len(lanes) in (0, 1, count):
        return f"lane {lanes[0]}" if len(lanes) == 1 else "all lanes" if lanes else "no lanes"
    steps = {second - first for first, second in pairwise(lanes)}
    if steps == {2} and len(lanes) == count // 2:
        return "odd lanes" if lanes[0] else "even lanes"
    if len(steps) == 1 and steps != {1} and len(lanes) > 4:
        return f"lanes {lanes[0]}, {lanes[1]}, \N{HORIZONTAL ELLIPSIS} {lanes[-1]}"
    runs = ([lane for _, lane in run] for _, run in groupby(enumerate(lanes), lambda pair: pair[1] - pair[0]))
    return "lanes " + ", ".join(_span(run) for run in runs)


def _span(lanes: Sequence[int]) -> str:
    return f"{lanes[0]}-{lanes[-1]}" if len(lanes) > 1 else str(lanes[0])


def readings(bits: int, width: int = 32) -> list[str]:
    """Its bits, and the integer and the float that they are."""
    if width == 1:
        return [str(bits)]
    return [f"{bits:#010x}", str(signed(bits, 32)), shortest_decimal(bits)]


def lane_runs(value: Value) -> list[tuple[str, int]]:
    """Neighbouring lanes that hold the same bits, as `0-31`. A register of the whole wave has no lanes to name."""
    if isinstance(value, int):
        return [("", value)]
    return [(_span(list(lanes)), bits) for bits, lanes in groupby(range(len(value)), value.__getitem__)]
