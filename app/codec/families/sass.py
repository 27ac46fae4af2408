"""NVIDIA SASS: 16-byte words, and the notations for their scheduling bits."""

import re

from ...isa.bits import Bits, overwrite
from ...isa.target import Target, all_targets
from ...isa.template import render
from ...isa.types.base import Context
from ..diagnosis import EncodeError
from ..encoder import Encoding, blank_out
from ..instruction import Instruction, Problem
from .base import Family
from .sass_shortcut import shortcut_of

_STALL, _YIELD, _WRITE, _READ, _WAIT = map(Bits.parse, ("108:105", "109", "112:110", "115:113", "121:116"))
_NO_BARRIER = 7
_BARRIERS = _WRITE.mask | _READ.mask | _WAIT.mask

_PREFIX = re.compile(r"\s*\[[^\]]*\]")
_PREFIX_PARTS = re.compile(r"\[B([-0][-1][-2][-3][-4][-5]):R([-0-6]):W([-0-6]):([-Y]):S(0?\d|1[0-5])\]")
_ANNOTATION = re.compile(r"&\s*\w*\s*=?\s*(?:\{[^{}]*\}|\w*)|(?<!\?)\?\w+")
_REQUIRED = re.compile(r"&req=\{((?:[0-5],)*[0-5])?\}")
_SETS_BARRIER = re.compile(r"&(wr|rd)=(?:0x)?([0-7])")
_STALLS = re.compile(r"\?(?:trans|wait|w)(1[0-5]|[1-9])(_end_group|eg)?")


class Sass(Family):
    unit = longest = size_of_bad_line = 16
    printed_word_size = 8
    scheduling_mask = _STALL.mask | _BARRIERS
    comment_marks = ("//", "#")
    separator = ";"
    mnemonic_pattern = re.compile(r"(?:@!?\w+ )?(\w+)")

    def unknown_opcode(self, target: Target, data: bytes, kind: str) -> Problem:
        word, bits = int.from_bytes(data, "little"), Bits.of_mask(target.opcode_masks[0])
        message = f"no {target.name} instruction has the opcode {bits.extract(word):#x} ({bits.describe()})"
        for relative in all_targets():
            if relative.family == target.family and (found := relative.candidates(word)):
                message += f"; on {relative.name} it is {found[0].mnemonic}"
        return Problem("error", message, bits.mask)

    def shortcut(self, target: Target, text: str, address: int) -> Instruction | None:
        return shortcut_of(target)(text, address)

    def exact(self, instruction: Instruction) -> str:
        line = f"{instruction.control} {instruction.text}"
        again = None if instruction.has_error else self.shortcut(instruction.target, line, instruction.address)
        return line if again and again.data == instruction.data else super().exact(instruction)

    def spell_word(self, digits: str) -> str:
        return f"0x{digits}"

    def take_control(self, text: str) -> tuple[str, int, int]:
        settings: list[tuple[int, Bits, int]] = []
        if prefix := _PREFIX.match(text):
            offset = text.index("[")
            settings += [(offset, bits, value) for bits, value in _read_prefix(prefix[0], offset)]
            text = blank_out(text, prefix)
        if "&" in text or "?" in text:
            for note in _ANNOTATION.finditer(text):
                settings += [(note.start(), bits, value) for bits, value in _read_annotation(note)]
                text = blank_out(text, note)
        mask = word = 0
        for offset, bits, value in settings:
            if mask & bits.mask and bits.extract(word) != value:
                raise EncodeError(offset, f"this contradicts the control code given earlier for {bits.describe()}")
            mask, word = mask | bits.mask, overwrite(word, bits.mask, bits.deposit(value))
        return text, mask, word

    def encoding_notes(self, encoding: Encoding) -> list[Problem]:
        variant, word = encoding.variant, encoding.word
        notes = super().encoding_notes(encoding)
        if encoding.open_bits & _STALL.mask and not encoding.is_edit:
            missing = "control code" if encoding.open_bits & _BARRIERS == _BARRIERS else "stall"
            control = render(variant.control, word, Context())
            notes.append(Problem("note", f"no {missing} was given, so it is {control}", variant.control_mask))
        needed = variant.facts.get("barrier", "")
        barrier = _WRITE if needed == "write" else _READ
        if needed and encoding.open_bits & barrier.mask and barrier.extract(word) == _NO_BARRIER:
            message = (
                f"warning: {variant.mnemonic} finishes at no fixed time and has no barrier, so later instructions "
                f"will not wait for it: set a {needed} barrier and make them wait on it"
            )
            notes.append(Problem("note", message, barrier.mask))
        return notes


def _read_prefix(text: str, offset: int) -> list[tuple[Bits, int]]:
    found = _PREFIX_PARTS.fullmatch("".join(text.split()).upper())
    if not found:
        raise EncodeError(offset, "expected a control code such as [B0---4-:R-:W1:Y:S04], with a stall up to 15")
    wait, read, write, yields, stall = found.groups()
    return [
        (_WAIT, sum(1 << int(mark) for mark in wait if mark != "-")),
        (_READ, _NO_BARRIER if read == "-" else int(read)),
        (_WRITE, _NO_BARRIER if write == "-" else int(write)),
        (_YIELD, int(yields == "-")),
        (_STALL, int(stall)),
    ]


def _read_annotation(note: re.Match[str]) -> list[tuple[Bits, int]]:
    """The notation of CUDA 12.8's listings."""
    text = "".join(note[0].split()).lower()
    if found := _REQUIRED.fullmatch(text):
        return [(_WAIT, sum({1 << int(barrier) for barrier in (found[1] or "").split(",") if barrier}))]
    if found := _SETS_BARRIER.fullmatch(text):
        return [(_WRITE if found[1] == "wr" else _READ, int(found[2]))]
    if found := _STALLS.fullmatch(text):
        return [(_STALL, int(found[1])), (_YIELD, int(not found[2]))]
    if text in ("?off_deck_drain", "?drain"):
        return [(_STALL, 0), (_YIELD, 0)]
    raise EncodeError(note.start(), "expected &req={0,4}, &wr=0x1, &rd=0x1, ?trans4 or ?WAIT4_END_GROUP")


FAMILY = Sass()
