"""The differences in what two variants' fields hold: which there are, where they lie and which values they take."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from ...codec.memo import Bounded
from ...isa.bits import Bits
from ...isa.fields import Role
from ...isa.model import Variant
from ...isa.template import Literal, Value, every_part, values_in
from ...isa.types.basic import Table
from .difference import Difference, FieldChange, listed, quoted, tokens
from .values import Run, Spelled, runs
from .witnesses import Pair, Side, Trial, placed_parts

_SHORTEST_STEM = 4  # `Ra` and `URa` are different operands
_MOST_TRIED = 24  # of the values that may show one change


def spelled_values(variant: Variant) -> dict[object, Spelled]:
    """By identity."""
    found = (Spelled.within(variant, value) for value in (*variant.values, *values_in(variant.control)))
    return {spelled.identity: spelled for spelled in found}


def field_differences(pair: Pair) -> Iterator[tuple[Difference, list[Value]]]:
    """Each with the values that it concerns."""
    for old, new in _counterparts(*(spelled_values(side.variant) for side in pair.sides)):
        if found := _Field(pair, old, new).difference():
            yield found, [spelled.value for spelled in (old, new) if spelled]


def _counterparts(
    before: Mapping[object, Spelled], after: Mapping[object, Spelled]
) -> Iterator[tuple[Spelled | None, Spelled | None]]:
    """The values that are not plainly alike, paired by their bits, or else by name."""
    olds = [spelled for key, spelled in before.items() if key not in after]
    news = [spelled for key, spelled in after.items() if key not in before]
    tests: list[Callable[[Spelled, Spelled], object]] = [
        lambda old, new: old.value.bits == new.value.bits and old.name == new.name,
        lambda old, new: old.name == new.name,
        lambda old, new: old.value.bits == new.value.bits,
        lambda old, new: old.value.fields[0].role is new.value.fields[0].role and _is_resized(old.bits, new.bits),
        lambda old, new: old.value.type.name == new.value.type.name and _differ_by_a_prefix(old.name, new.name),
    ]
    moved: set[str] = set()
    for test in tests:
        for old in olds.copy():
            if new := next((new for new in news if test(old, new)), None):
                olds.remove(old)
                news.remove(new)
                moved.update((old.name, new.name) if old.bits != new.bits else ())
                yield old, new
    # A template may print one field in several ways. To lose one of those is not to lose the field.
    old_masks, new_masks = ({spelled.bits.mask for spelled in side.values()} for side in (before, after))
    yield from ((old, None) for old in olds if old.bits.mask not in new_masks and old.name not in moved)
    yield from ((None, new) for new in news if new.bits.mask not in old_masks and new.name not in moved)


def _differ_by_a_prefix(name: str, other: str) -> bool:
    """As `ADDR` and `VADDR` do."""
    return min(len(name), len(other)) >= _SHORTEST_STEM and (name[1:] == other or other[1:] == name)


class _Move(NamedTuple):
    text: str
    raws: tuple[int, int]
    numbers: tuple[int, int]


class _Comparison:
    """Two value tables side by side. Hundreds of variants share one."""

    def __init__(self, old: Spelled | None, new: Spelled | None) -> None:
        olds, news = old.texts() if old else {}, new.texts() if new else {}
        # Each side's values that the other spells otherwise, or not at all.
        self.unlike = _unlike(olds, news, old, new), _unlike(news, olds, new, old)
        old_raws, new_raws = ({text: raw for raw, text in reversed(side.items())} for side in self.unlike)
        both = [(text, raw, new_raws[text]) for text, raw in old_raws.items() if text and text in new_raws]
        self.moved = [
            _Move(text, (raw, new_raw), numbers)
            for text, raw, new_raw in reversed(both)
            if old and new and len(set(numbers := (old.number(raw), new.number(new_raw)))) > 1
        ]
        old_names, new_names = old.names() if old else {}, new.names() if new else {}
        self.lost, self.gained = _lacking(old_names, new_names), _lacking(new_names, old_names)


def _lacking(names: Mapping[int, str], others: Mapping[int, str]) -> list[Run]:
    known = {"", *others.values()}
    return runs({raw: text for raw, text in names.items() if text not in known})


def _unlike(
    texts: Mapping[int, str], others: Mapping[int, str], own: Spelled | None, other: Spelled | None
) -> dict[int, str]:
    if not own or not other:
        return dict(texts)
    bits, other_bits = own.value.bits, other.value.bits
    if bits == other_bits or not _is_resized(bits, other_bits):
        return {raw: text for raw, text in texts.items() if others.get(raw) != text}
    placed = {other_bits.deposit(raw): text for raw, text in others.items()}
    return {raw: text for raw, text in texts.items() if placed.get(bits.deposit(raw)) != text}


def _is_resized(bits: Bits, other: Bits) -> bool:
    return bits.mask != other.mask and bits.mask & other.mask in (bits.mask, other.mask)


_comparisons: Bounded[object, _Comparison] = Bounded(4096)


class _Field:
    def __init__(self, pair: Pair, old: Spelled | None, new: Spelled | None) -> None:
        self._pair, self._old, self._new = pair, old, new
        self._present = [spelled for spelled in (old, new) if spelled]
        self._name = self._present[-1].name
        key = old and old.identity, new and new.identity
        self._tables = _comparisons.get(key) or _comparisons.remember(key, _Comparison(old, new))

    def difference(self) -> Difference | None:
        (before, after), tables = self._pair.sides, self._tables
        moved: dict[_Move, Trial] = {}
        if all(spelled.is_listed for spelled in self._present):
            for move in tables.moved:
                if trial := self._witness(before, move.raws[:1]) or self._witness(after, move.raws[1:]):
                    moved[move] = trial
        gained, lost = self._novel(after, tables.gained), self._novel(before, tables.lost)
        witness = next(chain(moved.values(), gained.values(), lost.values()), None) or self._any_witness()
        if not witness:
            return None
        bits = [str(spelled.bits) if spelled else "" for spelled in (self._old, self._new)]
        change = FieldChange(self._name, bits[0], bits[1], list(gained), list(lost))
        if self._old and self._new:
            moves = [f"`{text}` from {old} to {new}" for text, _, (old, new) in moved]
            summary, detail = (
                _summary(self._old, self._new, change, moves),
                _detail(self._old, self._new, change, moves),
            )
        else:
            summary, detail = _lone_wording(self._present[0], change)
        mask = self._present[0].value.bits.mask | self._present[-1].value.bits.mask
        return Difference("field", summary, mask, (witness.word, witness.word), detail, change)

    def _novel(self, side: Side, found: list[Run]) -> dict[str, Trial]:
        """The runs that some legal word of this side has. A modifier that another field now holds is not new."""
        if found and self._present[0].is_table:
            own = [spelled.value for spelled in self._present]
            known = _vocabulary(self._pair.other(side).variant, own)
            found = [run for run in found if not known.issuperset(tokens(run.text))]
        return {run.text: trial for run in found if (trial := self._witness(side, run.raws))}

    def _any_witness(self) -> Trial | None:
        for side, spelled, unlike in zip(self._pair.sides, (self._old, self._new), self._tables.unlike, strict=True):
            # Where a field has moved, the values that it shares show that too.
            if spelled and (found := self._witness(side, unlike) or self._witness(side, [*spelled.texts()][::-1])):
                return found
        return None

    def _witness(self, side: Side, raws: Iterable[int]) -> Trial | None:
        spelled = self._old if side is self._pair.before else self._new
        assert spelled
        parts = placed_parts((*side.variant.syntax, *side.variant.control))
        paths = [(), *(path for part, path in parts if path and part == spelled.value)]
        settings = map(spelled.setting, islice(raws, _MOST_TRIED))
        return next((trial for trial in self._pair.trials(side, settings, paths) if trial.differs), None)


def _vocabulary(variant: Variant, but: list[Value]) -> set[str]:
    """The modifiers that the rest of a template can print."""
    texts = []
    for part in every_part(variant.syntax):
        if isinstance(part, Literal):
            texts += tokens(part.text)
        elif isinstance(part, Value) and isinstance(part.type, Table) and part not in but:
            texts += _table_tokens(part.type)
    return set(texts)


@cache
def _table_tokens(table: Table) -> set[str]:
    return {token for row in table.rows() for token in tokens(row.text)}


def _are_names(texts: list[str]) -> bool:
    """They make sense without their field's name."""
    return bool(texts) and all(any(map(str.isalpha, text.split(" to ")[0])) for text in texts)


def _lone_wording(spelled: Spelled, change: FieldChange) -> tuple[str, str]:
    """The summary and the detail for a value that only one side has."""
    verb, tense = ("adds", "is") if change.after else ("drops", "was")
    texts, place = change.values_added or change.values_removed, f"{change.name} {tense} {spelled.bits.describe()}"
    if spelled.value.fields[0].role is Role.OPERAND and not spelled.is_table:
        return (
            f"{verb} the field {change.name}",
            f"{place}: {quoted(texts) if texts else spelled.value.type.expected()}.",
        )
    if _are_names(texts):
        return f"{verb} {quoted(texts, 2)}", f"{place}: {quoted(texts)}."
    return f"encodes {change.name} differently", f"{place}."


def _summary(old: Spelled, new: Spelled, change: FieldChange, moves: list[str]) -> str:
    name, gained, lost = change.name, change.values_added, change.values_removed
    if moves:
        return f"renumbers the values of {name}" if moves[1:] else f"moves {moves[0]}"
    if old.bits != new.bits and not _is_resized(old.bits, new.bits):
        return f"moves {name} to {new.bits.describe()}"
    if gained or lost:
        where = "" if _are_names(gained + lost) else f" for {name}"
        if gained and lost:
            return f"has {quoted(gained, 2)} in place of {quoted(lost, 2)}{where}"
        return f"{'adds' if gained else 'drops'} {quoted(gained or lost, 2)}{where}"
    if old.bits.width != new.bits.width:
        return f"{'widens' if new.bits.width > old.bits.width else 'narrows'} {name} to {new.bits.width} bits"
    return f"encodes {name} differently"


def _detail(old: Spelled, new: Spelled, change: FieldChange, moves: list[str]) -> str:
    if old.bits == new.bits:
        sentences = [f"{change.name} stays in {old.bits.describe()}."]
    else:
        resized = "widened" if new.bits.width > old.bits.width else "narrowed"
        verb = resized if _is_resized(old.bits, new.bits) else "moved"
        sentences = [f"{change.name} {verb} from {old.bits.describe()} to {new.bits.describe()}."]
    for verb, own, other in (("now", new, old), ("no longer", old, new)):
        known = other.value.bits.mask | own.bits.mask
        if names := [field.name for field in own.value.fields if not field.bits.mask & known]:
            sentences.append(f"It {verb} depends on {listed(names)}.")
    if moves[1:]:
        sentences.append(f"It moves {listed(moves)}.")
    for verb, texts in (("gains", change.values_added), ("loses", change.values_removed)):
        if texts:
            sentences.append(f"It {verb} {quoted(texts)}.")
    ranges = old.value.type.expected(), new.value.type.expected()
    if not (old.is_listed and new.is_listed) and ranges[0] != ranges[1]:
        sentences.append(f"It took {ranges[0]}, and takes {ranges[1]}.")
    return " ".join(sentences)
