"""Finding a word to which two variants give different answers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from ...codec.decoder import identify
from ...codec.parser import Taken
from ...codec.printer import print_control
from ...codec.registry import family_of
from ...codec.solver import complete_word
from ...isa.bits import overwrite
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.template import AnyOrder, Choice, Part
from ...isa.types.base import Context

Setting: TypeAlias = tuple[int, int]  # a mask, and the bits to put under it
_CONTEXT = Context()


class Side(NamedTuple):
    target: Target
    variant: Variant

    def read(self, word: int) -> tuple[Variant, str] | None:
        """The variant and the text of a word that the target allows."""
        found = identify(self.target, word, _CONTEXT, self.variant.kind)
        problems = family_of(self.target).check(found[0], word, _CONTEXT) if found else ()
        return None if any(problem.severity == "error" for problem in problems) else found

    def completed(self, word: int, keep: int = 0, path: Taken = ()) -> int | None:
        """The nearest word that has the same bits under `keep`, meets the constraints and prints these branches."""
        variant = self.variant
        start = overwrite(word, variant.mask, variant.match)
        return complete_word(variant, (0, word, keep, path), start, _CONTEXT, relaxed=False)


class Trial(NamedTuple):
    """A word that is legal in one of two variants, and each target's text for it: None where it is illegal."""

    word: int
    before: str | None
    after: str | None

    @property
    def differs(self) -> bool:
        return self.before != self.after

    @property
    def is_refused(self) -> bool:
        return self.before is None or self.after is None


class Pair:
    """Two variants that do one job. Words are compared apart from the opcode, so that a moved one hides nothing."""

    def __init__(self, before: Side, after: Side) -> None:
        self.sides = self.before, self.after = before, after
        old, new = before.variant, after.variant
        self.conflict = (old.match ^ new.match) & old.mask & new.mask  # fixed on both, at different values
        self._own_bits = self.conflict | old.opcode_mask & new.opcode_mask
        self._has_moved = old.opcode_field.bits != new.opcode_field.bits  # as when a format is laid out anew
        self._starts: dict[Side, list[int]] = {}

    def other(self, side: Side) -> Side:
        return self.after if side is self.before else self.before

    def placed(self, side: Side, word: int) -> int:
        """With that side's opcode."""
        own_bits = self._own_bits | side.variant.opcode_mask * self._has_moved
        return overwrite(word, own_bits, side.variant.match)

    def trial(self, side: Side, word: int | None) -> Trial | None:
        """None unless the word is a legal one of that side's variant."""
        own = word is not None and side.read(self.placed(side, word))
        if word is None or not own or own[0] is not side.variant:
            return None
        found = [own if one is side else one.read(self.placed(one, word)) for one in self.sides]
        return Trial(word, *(reading and self._text(*reading, word) for reading in found))

    def trials(self, side: Side, settings: Iterable[Setting], paths: Sequence[Taken] = ((),)) -> Iterator[Trial]:
        """Legal words of one side that have each setting, and as little else that differs as may be."""
        for mask, bits in settings:
            for start in self.starts(side):
                for path in paths:
                    if found := self.trial(side, side.completed(overwrite(start, mask, bits), mask, path)):
                        yield found

    def starts(self, side: Side) -> list[int]:
        """Words to change: those of the examples that both targets read alike, or else the side's own."""
        if side not in self._starts:
            own, other = side.variant, self.other(side).variant
            found = (self.trial(side, side.completed(word)) for word in (own.example, other.example, own.default))
            alike = dict.fromkeys(trial.word for trial in found if trial and not trial.differs)
            self._starts[side] = list(alike)[:2] or [own.example]
        return self._starts[side]

    def _text(self, variant: Variant, text: str, word: int) -> str:
        if variant.mnemonic == self.before.variant.mnemonic:  # a new name is a change of its own
            text = text.replace(variant.mnemonic, self.after.variant.mnemonic, 1)
        return f"{print_control(variant, word)} {text}".strip()


def placed_parts(parts: Sequence[Part], path: Taken = ()) -> Iterator[tuple[Part, Taken]]:
    """Every part of a template, with the branches that a word must take to print it."""
    for part in parts:
        yield part, path
        if isinstance(part, Choice):
            for index, branch in enumerate(part.branches):
                yield from placed_parts(branch.parts, (*path, (part, index)))
        elif isinstance(part, AnyOrder):
            yield from placed_parts(part.parts, path)


def every_path(parts: Sequence[Part]) -> list[Taken]:
    """The empty one, then one to each branch."""
    choices = ((part, path) for part, path in placed_parts(parts) if isinstance(part, Choice))
    return [(), *((*path, (choice, index)) for choice, path in choices for index in range(len(choice.branches)))]
