"""Every difference between two variants that do one job."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice
from random import Random

from ...codec.memo import Bounded
from ...codec.registry import part_of
from ...isa.bits import Bits, overwrite
from ...isa.checks import yields_to
from ...isa.fields import Condition, Field, Role
from ...isa.template import Choice, Literal, Part, Value, printed, ungrouped
from ...isa.types.base import Context
from ...isa.types.basic import Integer
from .difference import Difference, edits, listed
from .fields import field_differences, spelled_values
from .shapes import shape_of
from .traits import Traits
from .values import breaches, identity
from .witnesses import Pair, Setting, Side, Trial, every_path, placed_parts

_RANDOM_WORDS = 8
_MOST_REWORDINGS = 4
_by_shapes: Bounded[tuple[int, int], list[Difference]] = Bounded(8192)


def differences(before: Side, after: Side) -> list[Difference]:
    pair = Pair(before, after)
    shapes = shape_of(before), shape_of(after)
    if (shared := _by_shapes.get(shapes)) is None:
        shared = _by_shapes.remember(shapes, list(_Inquiry(pair).differences()) if shapes[0] != shapes[1] else [])
    return [
        found._replace(witness=(pair.placed(before, found.witness[0]), pair.placed(after, found.witness[1])))
        for found in (*_identity_differences(pair), *shared)
    ]


def takeovers(before: Side, after: Side, siblings: Iterable[Side]) -> Iterator[Difference]:
    """The words of two like variants that, on one target, a sibling wins and reads otherwise."""
    pair = Pair(before, after)
    for sibling in siblings:
        own, winner = before if sibling.target is before.target else after, sibling.variant
        if yields_to(own.variant, winner) and not (own.variant.match ^ winner.match) & own.variant.mask & winner.mask:
            word = overwrite(winner.example, own.variant.mask, own.variant.match)
            trial = pair.trial(pair.other(own), pair.other(own).completed(word, winner.mask))
            if trial and trial.differs:
                summary = f"{'reads' if own is after else 'no longer reads'} some words as {winner.key}"
                yield Difference("overlap", summary, winner.mask & ~own.variant.mask, (trial.word, trial.word))


def _identity_differences(pair: Pair) -> Iterator[Difference]:
    old, new = pair.before.variant, pair.after.variant
    examples = old.example, new.example
    if old.mnemonic != new.mnemonic:
        word = pair.starts(pair.before)[0]
        yield Difference("name", "changes the name", 0, (word, word), f"`{old.mnemonic}` becomes `{new.mnemonic}`.")
    if moved := pair.conflict & (old.opcode_mask | new.opcode_mask):
        summary, was, now = "changes the opcode", old.opcode_field.default, new.opcode_field.default
        detail = f"It was {was:#x}, and is {now:#x}."
        if was == now and new.format:
            summary = "changes the bits that identify the format"
            detail = f"The opcode stays {now:#x}, in {new.format}."
        yield Difference("opcode", summary, moved, examples, detail)
    if flipped := pair.conflict & ~moved:
        yield Difference("fixed", f"requires {_holding(flipped, new.match)}", flipped, examples)
    if old.size != new.size:
        yield Difference("size", f"takes {new.size} bytes in place of {old.size}", 0, examples)


def _holding(mask: int, word: int) -> str:
    bits = Bits.of_mask(mask)
    value = bits.extract(word)
    return f"{bits.describe()} to be {f'{value:0{bits.width}b}' if value else 0}"


class _Inquiry:
    """Looks wherever the definitions differ, and reports only what a word shows."""

    def __init__(self, pair: Pair) -> None:
        self._pair = pair
        self._changed: list[Value] = []  # the values that a field's difference already speaks for
        self._changed_mask = 0

    def differences(self) -> Iterator[Difference]:
        pair = self._pair
        worded: dict[tuple[str, str], Difference] = {}  # a template may print one field in several places
        for difference, values in field_differences(pair):
            self._changed += values
            self._changed_mask |= difference.mask
            worded.setdefault((difference.summary, difference.detail), difference)
        yield from worded.values()
        for side in pair.sides:
            yield from self._fixed_bits(side)
            yield from self._combinations(side)
            yield from self._rules(side)
        yield from self._syntax()
        yield from self._defaults()

    def _refused(self, side: Side, settings: Iterable[Setting], everywhere: bool = False) -> Trial | None:
        """A word with one of the settings that the other side allows, and this one does not."""
        other = self._pair.other(side)
        trials = self._pair.trials(other, settings, every_path(other.variant.syntax) if everywhere else [()])
        return next((trial for trial in trials if trial.is_refused and self._is_unexplained(trial)), None)

    def _is_unexplained(self, trial: Trial) -> bool:
        """The fields that have changed print the same on both sides."""
        texts = []
        for side in self._pair.sides:
            word = self._pair.placed(side, trial.word)
            values = (part for part in printed(side.variant.syntax, word) if isinstance(part, Value))
            texts.append([text for v in values if v in self._changed and (text := v.text(word, Context())) != ""])
        return texts[0] == texts[1]

    def _fixed_bits(self, side: Side) -> Iterator[Difference]:
        variant, other = side.variant, self._pair.other(side).variant
        witnesses = {}
        for position in Bits.of_mask(variant.mask & ~other.mask & ~self._changed_mask).positions:
            bit = 1 << position
            trials = self._pair.trials(self._pair.other(side), [(bit, ~variant.match & bit)])
            if trial := next((trial for trial in trials if trial.differs), None):
                witnesses[bit] = trial
        if mask := sum(witnesses):
            verb, word = (
                "requires" if side is self._pair.after else "no longer requires",
                witnesses[min(witnesses)].word,
            )
            yield Difference("fixed", f"{verb} {_holding(mask, variant.match)}", mask, (word, word))

    def _combinations(self, side: Side) -> Iterator[Difference]:
        shared = set(map(identity, self._pair.other(side).variant.legal))
        for constraint in side.variant.legal:
            mask = constraint.bits.mask
            if identity(constraint) in shared or any(not mask & ~value.bits.mask for value in self._changed):
                continue
            if trial := self._refused(side, breaches(constraint)):
                names = [field.name for field in constraint.fields]
                how_many = "fewer" if side is self._pair.after else "more"
                summary = f"allows {how_many} {'combinations' if names[1:] else 'values'} of {listed(names)}"
                held = listed([f"{field.name}={field.bits.extract(trial.word)}" for field in constraint.fields])
                detail = f"One that it {'refuses' if side is self._pair.after else 'allows'} is {held}."
                yield Difference("combinations", summary, mask, (trial.word, trial.word), detail)

    def _rules(self, side: Side) -> Iterator[Difference]:
        other = self._pair.other(side)
        known = {breach for breach, _, _ in part_of(Traits, other.target).rules(other.variant)}
        for breach, mask, bits in part_of(Traits, side.target).rules(side.variant):
            if breach not in known and (trial := self._refused(side, [(mask, bits)], everywhere=True)):
                known.add(breach)
                verb = "refuses" if side is self._pair.after else "allows"
                yield Difference("rule", f"{verb} {breach}", mask, (trial.word, trial.word))

    def _syntax(self) -> Iterator[Difference]:
        pair = self._pair
        outlines = [self._outline((*side.variant.syntax, *side.variant.control)) for side in pair.sides]
        if outlines[0] == outlines[1]:
            return
        trials = chain.from_iterable(map(self._varied, pair.sides))
        reworded = [one for one in trials if one.differs and not one.is_refused and self._is_unexplained(one)]
        found: dict[str, Difference] = {}
        appearing: dict[Side, dict[Field, int]] = {side: {} for side in pair.sides}
        for word, before, after in reworded:
            shown = {side: self._printed_fields(side, word) for side in pair.sides}
            extra = [
                (side, shown[side][mask]) for side in shown for mask in shown[side].keys() - shown[pair.other(side)]
            ]
            for side, field in extra:
                appearing[side].setdefault(field, word)
            for old, new in () if extra else edits(before or "", after or ""):
                summary = f"prints `{new}` for `{old}`" if old and new else _presence(f"`{old or new}`", bool(new))
                found.setdefault(summary, Difference("syntax", summary, 0, (word, word)))
        for side, words in appearing.items():
            if words:
                summary = _presence(listed(sorted(field.name for field in words)), side is pair.after)
                word = next(iter(words.values()))
                yield Difference("syntax", summary, sum(field.bits.mask for field in words), (word, word))
        yield from islice(found.values(), _MOST_REWORDINGS)

    def _printed_fields(self, side: Side, word: int) -> dict[int, Field]:
        """The operands that have not changed, by their bits."""
        values = (part for part in printed(side.variant.syntax, word) if isinstance(part, Value))
        fields = (value.fields[0] for value in values if value not in self._changed and value.text(word, Context()))
        return {field.bits.mask: field for field in fields if field.role is Role.OPERAND}

    def _outline(self, parts: Sequence[Part]) -> list[Hashable]:
        """A template without its names, and without the values that have changed."""
        outline: list[Hashable] = []
        for part in ungrouped(parts):
            if isinstance(part, Choice):
                outline += [(self._terms(when), tuple(self._outline(inner))) for when, inner in part.branches]
            elif isinstance(part, Value) and not part.bits.mask & self._changed_mask:
                outline.append(part.bits.slices)
            elif isinstance(part, Literal) and not part.is_mnemonic:
                outline.append(part.text)
        return outline

    def _terms(self, condition: Condition) -> Hashable:
        return frozenset(
            frozenset(
                (negated,) if field.bits.mask & self._changed_mask else (field.bits.slices, values, negated)
                for field, values, negated in terms
            )
            for terms in condition.alternatives
        )

    def _varied(self, side: Side) -> Iterator[Trial]:
        """Words that take each branch of the template, lie at the edges of its conditions or numbers, or are random."""
        pair, syntax = self._pair, side.variant.syntax
        yield from pair.trials(side, [(0, 0)], every_path(syntax))
        for part, path in placed_parts(syntax):
            if isinstance(part, Value) and isinstance(part.type, Integer):
                yield from pair.trials(side, [(part.bits.mask, part.bits.mask)], [path])  # shows the sign
            elif isinstance(part, Choice):
                start = side.completed(pair.starts(side)[0], path=(*path, (part, len(part.branches) - 1)))
                for mask, bits in (edge for branch in part.branches for edge in _edges(branch.condition)):
                    if trial := pair.trial(side, side.completed(overwrite(start or 0, mask, bits), mask)):
                        yield trial
        random = Random(0)
        values = [(one, list(one.texts())) for one in spelled_values(side.variant).values()]
        for _ in range(_RANDOM_WORDS):
            word = pair.starts(side)[0]
            for spelled, raws in values:
                if raws and spelled.value not in self._changed:
                    word = overwrite(word, *spelled.setting(random.choice(raws)))
            if trial := pair.trial(side, side.completed(word)):
                yield trial

    def _defaults(self) -> Iterator[Difference]:
        """The bits that the text leaves open. Unless a variant is confirmed, their defaults are only a guess."""
        pair, old, new = self._pair, self._pair.before.variant, self._pair.after.variant
        unprinted = old.mask_of(Role.UNUSED) & new.mask_of(Role.UNUSED)
        presets = [edge for preset in (*old.presets, *new.presets) for edge in _edges(preset.condition)]
        if not (old.confirmed and new.confirmed and (presets or (old.default ^ new.default) & unprinted)):
            return
        for trial in pair.trials(pair.before, [(0, 0), *presets]):
            starts = (old.example, new.example) if trial.differs else (trial.word, trial.word)
            words = [
                overwrite(word, variant.mask_of(Role.UNUSED), variant.default_for(word))
                for variant, word in zip((old, new), starts, strict=True)
            ]
            if mask := (words[0] ^ words[1]) & unprinted:
                bits = Bits.of_mask(mask)
                was, now = (f"{bits.extract(word):#x}" for word in words)
                summary = f"fills the unprinted {bits.describe()} with {now} in place of {was}"
                yield Difference("defaults", summary, mask, (words[0], words[1]))
                return


def _presence(what: str, is_printed: bool) -> str:
    return f"spells out {what}" if is_printed else f"may leave out {what}"


def _edges(condition: Condition) -> Iterator[Setting]:
    """Settings that meet each alternative, and that then give each of its fields every other telling value."""
    for terms in condition.alternatives:
        mask = bits = 0
        telling = []
        for field, values, negated in terms:
            unlisted = next(value for value in range(len(values) + 1) if value not in values)
            mask |= field.bits.mask
            bits = field.bits.replace(bits, unlisted if negated else min(values))
            telling += [(field.bits, value) for value in (*values, unlisted)]
        yield from ((mask, word) for word in dict.fromkeys(own.replace(bits, value) for own, value in telling))
