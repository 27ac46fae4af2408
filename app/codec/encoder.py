"""One statement to one word."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ..isa.bits import Bits, overwrite
from ..isa.model import Variant
from ..isa.target import Target
from ..isa.template import Value, printed
from ..isa.types.base import Context, Source, squeeze
from .decoder import decode_one, identify
from .diagnosis import EncodeError, explain_failure, in_another_mode
from .instruction import Instruction, Problem
from .parser import Parser
from .printer import printer_of
from .registry import family_of, syntax_of
from .solver import complete_word, decided_bits
from .unprinted import OPERAND_NOTE, Incomplete, read_operand_note

MAX_STATEMENT_LENGTH = 4096
BITS_NOTE = re.compile(r"\{\s*bits\b([^{}]*)\}", re.IGNORECASE)
_BITS_SETTING = re.compile(r"(\d{1,3})(?::(\d{1,3}))?\s*=\s*(0x[0-9a-f]{1,40}|\d{1,40})[\s,]*|\S+", re.IGNORECASE)


def precedence(variant: Variant) -> tuple[int, ...]:
    """Of the variants that fit a text at one size, the lowest wins."""
    return variant.rank, not variant.confirmed, -variant.seen


class Candidate(NamedTuple):
    variant: Variant
    word: int
    known: int  # the bits that the text decided
    relaxed: bool  # the text is not how the word prints
    is_edited: bool  # the variant is that of the word being edited
    changed: int  # the bits that differ from the defaults, or from the word being edited
    branches: tuple[int, ...]  # of two optional operands that read alike, the earlier is the one written

    def rank(self) -> tuple[int | str | tuple[int, ...], ...]:
        variant = self.variant
        return (
            not self.is_edited,
            self.relaxed,
            variant.size_of(self.word),
            *precedence(variant),
            (self.changed & ~variant.control_mask).bit_count(),
            (self.changed & variant.control_mask).bit_count(),
            self.branches,
            variant.key,
            self.word,
        )


@dataclass
class Encoding:
    variant: Variant
    word: int
    open_bits: int  # those that the text leaves to defaults
    is_edit: bool  # the open bits come from a word being edited, and not from defaults
    others: list[Candidate] = field(default_factory=list)  # other variants that the text also fits
    text: str = ""  # as it was read: squeezed, in lower case
    kept_bits: int = 0  # those that a note gives, or that an edit keeps although their text loses them
    is_only_reading: bool = False  # no other variant's template fits the text, nor would with other numbers
    lacks_operand: bool = False  # nothing gave the variant's unprinted operand, so the word has a stand-in

    @property
    def data(self) -> bytes:
        size = self.variant.size_of(self.word)
        return (self.word & (1 << 8 * size) - 1).to_bytes(size, "little")


def encode_one(target: Target, text: str, context: Context, kind: str = "", base: int | None = None) -> Encoding:
    """Raises `EncodeError`, whose offset counts in `text`.

    `base` is the word being edited. Its control bits stay unless the text gives them, and while the variant
    is the same so do all bits that the text leaves open.
    """
    if len(text) > MAX_STATEMENT_LENGTH:
        raise EncodeError(0, f"an instruction may have at most {MAX_STATEMENT_LENGTH} characters")
    syntax = syntax_of(target)
    note, operand_note = BITS_NOTE.search(text), OPERAND_NOTE.search(text)
    statement, control_mask, control_word = syntax.take_control(blank_out(blank_out(text, note), operand_note))
    source = Source(statement, context)
    mnemonic = syntax.mnemonic_of(source)
    edited = None if base is None else identify(target, base, context, kind)
    parser = Parser(source)
    candidates, read_as = [], set()
    for variant, state in parser.readings(target, mnemonic, control_word, control_mask):
        if kind and variant.kind != kind:
            continue
        read_as.add(variant)
        written = overwrite(variant.default, state[2], state[1])
        start = variant.default_for(written)
        is_edited = edited is not None and edited[0] is variant
        if base is not None:
            start = base if is_edited else overwrite(start, variant.control_mask, base)
        for relaxed in (False, True):
            if (word := complete_word(variant, state, start, context, relaxed)) is not None:
                branches = tuple(branch for _, branch in state[3])
                known = decided_bits(state)
                candidates.append(Candidate(variant, word, known, relaxed, is_edited, word ^ start, branches))
                break
    if not candidates:
        error = explain_failure(target, source, mnemonic, control_word, control_mask, kind)
        message = in_another_mode(target, source, mnemonic) or syntax.improve_error(source, mnemonic, error.message)
        raise EncodeError(error.offset, message)
    if len(candidates) > 1:
        candidates = sorted(_not_overlapped(candidates), key=Candidate.rank)
        if operand_note:
            candidates.sort(key=lambda candidate: not candidate.variant.unprinted_operand)
    encoding = _first_that_can_run(target, candidates, source, base is not None)
    encoding.is_only_reading = len(read_as) == 1 and not source.refusals
    if base is not None and edited and edited[0] is encoding.variant:
        _keep_unchanged_operands(encoding, base, context)
    if operand_note:
        _set_unprinted(encoding, read_operand_note(encoding.variant, operand_note))
    elif encoding.variant.unprinted_operand and base is not None and edited and edited[0].unprinted_operand:
        _set_unprinted(encoding, edited[0].unprinted_operand.bits.extract(base))
    if note:
        _apply_note(target, encoding, note, source)
    if operand := encoding.variant.unprinted_operand:
        encoding.lacks_operand = bool(operand.bits.mask & ~encoding.kept_bits)
    return encoding


def _set_unprinted(encoding: Encoding, value: int) -> None:
    assert encoding.variant.unprinted_operand
    bits = encoding.variant.unprinted_operand.bits
    encoding.word = bits.replace(encoding.word, value)
    encoding.open_bits &= ~bits.mask
    encoding.kept_bits |= bits.mask


def blank_out(text: str, found: re.Match[str] | None) -> str:
    """Removes a match but keeps the columns of the rest."""
    return text[: found.start()] + " " * len(found[0]) + text[found.end() :] if found else text


def _not_overlapped(candidates: list[Candidate]) -> list[Candidate]:
    """Drops those whose word would be read as another candidate's variant, whose own defaults should then hold."""

    def is_overlapped(own: Candidate) -> bool:
        winners = (
            other.variant for other in candidates if other.variant.key in own.variant.after and not other.relaxed
        )
        return not own.is_edited and any(own.word & winner.mask == winner.match for winner in winners)

    return [own for own in candidates if not own.variant.after or not is_overlapped(own)]


def _first_that_can_run(target: Target, candidates: list[Candidate], source: Source, is_edit: bool) -> Encoding:
    family = family_of(target)
    checked = [(candidate, family.check(candidate.variant, candidate.word, source.context)) for candidate in candidates]
    runnable = [found for found, problems in checked if all(problem.severity != "error" for problem in problems)]
    if not runnable:
        reasons = [problem.message for problem in checked[0][1] if problem.severity == "error"]
        raise EncodeError(source.offset_in_original(0), "; ".join(reasons))
    best = runnable[0]
    open_bits = ~best.known & ~best.variant.mask & (1 << 8 * best.variant.size_of(best.word)) - 1
    others: dict[Variant, Candidate] = {}
    for other in runnable[1:]:
        if other.relaxed == best.relaxed:
            open_bits |= other.word ^ best.word
        if other.variant is not best.variant:
            others.setdefault(other.variant, other)
    return Encoding(best.variant, best.word, open_bits, is_edit, list(others.values()), source.text)


def _keep_unchanged_operands(encoding: Encoding, base: int, context: Context) -> None:
    """An operand whose text is as it was keeps its bits, even where that text has several, as a NaN does."""
    variant, print_word = encoding.variant, printer_of(encoding.variant)
    for part in printed(variant.syntax, encoding.word):
        if isinstance(part, Value) and part.text(base, context) == part.text(encoding.word, context):
            kept = overwrite(encoding.word, part.bits.mask & ~variant.control_mask, base)
            if print_word(kept, context) == print_word(encoding.word, context):
                encoding.word, encoding.kept_bits = kept, encoding.kept_bits | part.bits.mask


def noted_bits(note: re.Match[str]) -> tuple[int, int]:
    """The mask and the values of the bits that a `BITS_NOTE` gives."""
    mask = word = 0
    for setting in _BITS_SETTING.finditer(note[1]):
        offset = note.start(1) + setting.start()
        if not setting[1] or int(setting[1]) < int(setting[2] or 0):
            raise EncodeError(offset, "expected bits as high:low=value, such as 83:81=0x7")
        bits = Bits(((int(setting[1]), int(setting[2] or setting[1])),))
        value = int(setting[3], 10 if setting[3].isdigit() else 16)
        if value >> bits.width:
            raise EncodeError(offset, f"{setting[3]} does not fit {bits.describe()}")
        mask, word = mask | bits.mask, bits.replace(word, value)
    return mask, word


def _apply_note(target: Target, encoding: Encoding, note: re.Match[str], source: Source) -> None:
    """Overwrites the bits of a `{bits 83:81=0x0}` note, which must not change what the word prints."""
    (mask, noted), kind, context = noted_bits(note), encoding.variant.kind, source.context
    word = overwrite(encoding.word, mask, noted)
    encoding.open_bits &= ~mask
    encoding.kept_bits |= mask
    before, after = identify(target, encoding.word, context, kind), identify(target, word, context, kind)
    if not after or squeeze(after[1]) not in (source.cased, before and squeeze(before[1])):
        outcome = f"turn it into {after[1]}" if after else "make it illegal"
        raise EncodeError(note.start(), f"these bits contradict the text: they {outcome}")
    if word >> 8 * after[0].size_of(word):
        raise EncodeError(note.start(), f"these bits lie beyond the instruction's {after[0].size_of(word)} bytes")
    encoding.variant, encoding.word, encoding.others = after[0], word, []


def assemble_one(target: Target, text: str, context: Context, kind: str = "", base: int | None = None) -> Instruction:
    """One statement, with notes on all that the encoder chose for it. See `encode_one`."""
    instruction = read_back(target, encode_one(target, text, context, kind, base), context)
    if isinstance(instruction, Incomplete):
        raise EncodeError(len(text.rstrip()), instruction.refusal())
    return instruction


def read_back(target: Target, encoding: Encoding, context: Context) -> Instruction:
    """The result is `Incomplete` where the encoding lacks its unprinted operand."""
    instruction = decode_one(target, encoding.data, context.address, encoding.variant.kind, context.scope)
    instruction.problems += syntax_of(target).encoding_notes(encoding, instruction)
    if encoding.lacks_operand:
        return Incomplete(
            target, context.address, encoding.data, encoding.variant, instruction.text, instruction.problems
        )
    return instruction


def unconfirmed_notes(encoding: Encoding) -> list[Problem]:
    variant = encoding.variant
    message = f"no compiled code confirms {variant.key}: it may not run, and its unprinted bits are a guess"
    return [] if variant.confirmed else [Problem("note", message, encoding.open_bits & ~variant.control_mask)]
