"""Finds which bits give each register and number in a word's text, by flipping them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import ne
from random import Random
from typing import Any, TypeAlias

from ....isa.bits import Bits, overwrite
from ....isa.loader import build_type
from ....isa.types.base import Context, OperandType
from ..control import WAIT
from .atoms import ZERO_REGISTERS, Split, kind_of, mnemonic_of, split
from .oracle import Notebook, Task
from .word import BODY, WIDTH, single_bits

TypeSpec: TypeAlias = dict[str, Any]

_TRIES = 24  # random fills to choose a base word from
_FLOAT_LAYOUTS = {"f16": range(16, 17), "f32": range(12, 33), "f64": range(20, 65)}


class Unlearnable(Exception):
    """The text does not follow from the bits in any way that the prober knows."""


@dataclass
class Atom:
    """One register or number of the text. With no bits it is always `constant`."""

    kind: str
    bits: Bits
    specs: list[TypeSpec]  # its type, and then any other that it takes beside a special value
    constant: str = ""

    @cached_property
    def types(self) -> list[OperandType]:
        return [build_type("", spec, self.bits.width) for spec in self.specs]

    @property
    def brief(self) -> str:
        """How a signature shows it."""
        return self.constant if self.constant in ZERO_REGISTERS else self.kind

    def text(self, word: int, address: int, spelling: int = 0) -> str:
        return self.constant or self.types[spelling].format(self.bits.extract(word), Context(address)) or ""


@dataclass
class Layout:
    mnemonic: str
    atoms: list[Atom]
    gaps: tuple[str, ...]  # of the base
    base: int  # a legal word that prints every atom, each with an ordinary value of its own
    optional: set[int]  # the atoms that vanish when their bits are all ones

    @cached_property
    def fields(self) -> list[Bits]:
        return list(dict.fromkeys(atom.bits for atom in self.atoms if atom.bits.width))

    def is_guard(self, atom: int) -> bool:
        return atom == 0 and self.gaps[0].startswith("@")

    @cached_property
    def field_mask(self) -> int:
        return sum(bits.mask for bits in self.fields)


def learn_layout(seed: int, notebook: Notebook, random: Random) -> Task[Layout]:
    shape = split(notebook[seed].text)
    # The wait mask is never printed, so an atom that it seems to change has only moved: it is PC-relative.
    moved = seed ^ WAIT.deposit(1)
    yield from notebook.ask([moved])
    elsewhere = split(notebook[moved].text) if notebook[moved].is_legal else shape
    relative = list(map(ne, shape.atoms, elsewhere.atoms))

    flips: list[dict[int, int]] = [{} for _ in shape.atoms]  # for each atom, a bit and a word where it shows
    base, found = seed, 0
    for attempt in range(4):
        unexplained = single_bits(BODY & ~found)
        yield from notebook.ask(base ^ bit for bit in unexplained)
        before = found
        for bit in unexplained:
            for index in _changed_atoms(notebook, base, base ^ bit, relative):
                flips[index][bit] = base
                found |= bit
        if attempt and found == before:
            break
        # A flip onto a value that vanishes (P6 to PT) shows nothing, so look again from other values.
        fills = [overwrite(base, found, random.getrandbits(WIDTH)) for _ in range(_TRIES)]
        yield from notebook.ask(fills)
        shown = {word: split(notebook[word].text) for word in (base, *fills)}
        merits = {
            word: (other.richness, sum(map(ne, other.atoms, shown[base].atoms)))
            for word, other in shown.items()
            if _same_shape(other, shape)
        }
        base = max(merits, key=merits.__getitem__)

    atoms = [_fit_atom(index, flips[index], notebook, base, relative[index]) for index in range(len(shape.atoms))]
    layout = Layout(mnemonic_of(notebook[seed].text), atoms, shape.gaps, base, set())
    if layout.field_mask.bit_count() != sum(bits.width for bits in layout.fields):
        raise Unlearnable("two operands share some of their bits")
    layout.base = yield from _ordinary_base(layout, notebook, random)
    yield from notebook.ask(layout.base | atom.bits.mask for atom in atoms)
    layout.optional = {
        index
        for index, atom in enumerate(atoms)
        if len(split(notebook[layout.base | atom.bits.mask].text).atoms) < len(atoms)
    }
    return layout


def _same_shape(one: Split, other: Split) -> bool:
    return one.gaps == other.gaps and one.kinds == other.kinds


def _changed_atoms(notebook: Notebook, word: int, other: int, relative: list[bool]) -> Iterator[int]:
    before, after = split(notebook[word].text), split(notebook[other].text)
    if _same_shape(before, after):
        distance = notebook[other].address - notebook[word].address
        for index, (old, new) in enumerate(zip(before.atoms, after.atoms, strict=True)):
            if int(new, 16) - int(old, 16) != distance if relative[index] else old != new:
                yield index


def _fit_atom(index: int, flips: dict[int, int], notebook: Notebook, base: int, relative: bool) -> Atom:
    def text_in(word: int) -> str:
        return split(notebook[word].text).atoms[index]

    kind = kind_of(text_in(base))
    if not flips:
        return Atom(kind, Bits(()), [], text_in(base))
    evidence = [base, *(word ^ flip for bit, word in flips.items() for flip in (0, bit))]

    def number_in(word: int) -> int:
        text = text_in(word)
        if kind == "I":
            return int(text, 16) - (notebook[word].address if relative else 0)
        return (1 << len(flips)) - 1 if text in ZERO_REGISTERS else int(text[len(kind) :])

    if kind == "F":
        bits = Bits.of_mask(sum(flips))
        layouts = [name for name, widths in _FLOAT_LAYOUTS.items() if bits.width in widths]
        guesses = [Atom(kind, bits, [{"kind": "sass.Float", "layout": name}]) for name in layouts]
    else:
        weights = {bit: number_in(word | bit) - number_in(word & ~bit) for bit, word in flips.items()}
        bias = number_in(base) - sum(weight for bit, weight in weights.items() if base & bit)
        guesses = [_linear_atom(kind, weights, bias, relative)]
    for atom in guesses:
        if all(atom.text(word, notebook[word].address) == text_in(word) for word in evidence):
            return atom
    raise Unlearnable(f"{text_in(base)} depends on {Bits.of_mask(sum(flips)).describe()} in an unknown way")


def _linear_atom(kind: str, weights: dict[int, int], bias: int, relative: bool) -> Atom:
    """The atom whose number is `bias` plus the weights of its set bits."""
    order = sorted(weights, key=lambda bit: -abs(weights[bit]))
    bits = Bits.of(bit.bit_length() - 1 for bit in order)
    scale = abs(weights[order[-1]])
    if kind == "I":
        signed = weights[order[0]] < 0
        spec = _without_defaults(kind="Integer", signed=signed, scale=scale, bias=bias, relative=relative)
        return Atom(kind, bits, [spec, _without_defaults(**{**spec, "signed": not signed})])
    invert = bits.extract(sum(bit for bit in order if weights[bit] < 0))
    bias -= invert * scale
    zero_name = kind + ("T" if kind.endswith("P") else "Z")
    names = {str((1 << bits.width) - 1 ^ invert): zero_name}
    spec = _without_defaults(kind="Register", prefix=kind, names=names, invert=invert, scale=scale, bias=bias)
    return Atom(kind, bits, [spec])


def _without_defaults(**spec: object) -> TypeSpec:
    return {name: value for name, value in spec.items() if value != (1 if name == "scale" else 0)}


def _ordinary_base(layout: Layout, notebook: Notebook, random: Random) -> Task[int]:
    """A word whose atoms all differ, and whose numbers have the top bit set so that their sign shows."""
    signs = sum(1 << atom.bits.positions[0] for atom in layout.atoms if atom.kind == "I" and atom.bits.width > 4)

    def merit(word: int) -> tuple[int, int]:
        shown = Split((), tuple(atom.text(word, 0) for atom in layout.atoms))
        return shown.richness[1], len(set(shown.atoms))

    fills = [overwrite(layout.base, layout.field_mask, random.getrandbits(WIDTH) | signs) for _ in range(4 * _TRIES)]
    fills = [*sorted(fills, key=merit, reverse=True)[:_TRIES], layout.base]
    yield from notebook.ask(fills)
    for word in fills:
        text, address = notebook[word]
        if split(text) == (layout.gaps, tuple(atom.text(word, address) for atom in layout.atoms)):
            return word
    raise Unlearnable("its operands do not follow their bits")
