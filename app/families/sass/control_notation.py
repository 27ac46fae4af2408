"""The notations that people write SASS's control codes in."""

import re

from ...codec.diagnosis import EncodeError
from ...codec.encoder import blank_out
from ...isa.bits import Bits, overwrite
from .control import NO_BARRIER, READ_BARRIER, STALL, WAIT, WRITE_BARRIER, YIELD

_PREFIX = re.compile(r"\s*\[[^\]]*\]")
_PREFIX_PARTS = re.compile(r"\[B([-0][-1][-2][-3][-4][-5]):R([-0-6]):W([-0-6]):([-Y]):S(0?\d|1[0-5])\]")
_MAXAS_PREFIX = re.compile(r"\s*(?:--|\d\w):\w*-?:\w*-?:\w*-?:\w+")
_MAXAS_PARTS = re.compile(r"(--|[0-3][0-9A-F]):([-1-6]):([-1-6]):([-Y]):([0-9A-F])")
_ANNOTATION = re.compile(r"&\s*\w*\s*=?\s*(?:\{[^{}]*\}|\w*)|(?<!\?)\?\w+")
_REQUIRED = re.compile(r"&req=\{((?:[0-5],)*[0-5])?\}")
_SETS_BARRIER = re.compile(r"&(wr|rd)=(?:0x)?([0-7])")
_STALLS = re.compile(r"\?(?:trans|wait|w)(1[0-5]|[1-9])(_end_group|eg)?")


def take_control(text: str) -> tuple[str, int, int]:
    settings: list[tuple[int, Bits, int]] = []
    if prefix := _PREFIX.match(text) or _MAXAS_PREFIX.match(text):
        offset = len(text) - len(text.lstrip())
        read = _read_prefix if prefix.re is _PREFIX else _read_maxas_prefix
        settings += [(offset, bits, value) for bits, value in read(prefix[0], offset)]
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


def _read_prefix(text: str, offset: int) -> list[tuple[Bits, int]]:
    found = _PREFIX_PARTS.fullmatch("".join(text.split()).upper())
    if not found:
        raise EncodeError(offset, "expected a control code such as [B0---4-:R-:W1:Y:S04], with a stall up to 15")
    wait, read, write, yields, stall = found.groups()
    return [
        (WAIT, sum(1 << int(mark) for mark in wait if mark != "-")),
        (READ_BARRIER, NO_BARRIER if read == "-" else int(read)),
        (WRITE_BARRIER, NO_BARRIER if write == "-" else int(write)),
        (YIELD, int(yields == "-")),
        (STALL, int(stall)),
    ]


def _read_maxas_prefix(text: str, offset: int) -> list[tuple[Bits, int]]:
    """maxas gives the wait mask and the stall in hex, and counts barriers from 1."""
    found = _MAXAS_PARTS.fullmatch(text.strip().upper())
    if not found:
        raise EncodeError(offset, "expected maxas's control code, such as 11:-:2:Y:4, with barriers from 1 to 6")
    wait, read, write, yields, stall = found.groups()
    return [
        (WAIT, 0 if wait == "--" else int(wait, 16)),
        (READ_BARRIER, NO_BARRIER if read == "-" else int(read) - 1),
        (WRITE_BARRIER, NO_BARRIER if write == "-" else int(write) - 1),
        (YIELD, int(yields == "-")),
        (STALL, int(stall, 16)),
    ]


def _read_annotation(note: re.Match[str]) -> list[tuple[Bits, int]]:
    """The notation of CUDA 12.8's listings."""
    text = "".join(note[0].split()).lower()
    if found := _REQUIRED.fullmatch(text):
        return [(WAIT, sum({1 << int(barrier) for barrier in (found[1] or "").split(",") if barrier}))]
    if found := _SETS_BARRIER.fullmatch(text):
        return [(WRITE_BARRIER if found[1] == "wr" else READ_BARRIER, int(found[2]))]
    if found := _STALLS.fullmatch(text):
        return [(STALL, int(found[1])), (YIELD, int(not found[2]))]
    if text in ("?off_deck_drain", "?drain"):
        return [(STALL, 0), (YIELD, 0)]
    raise EncodeError(note.start(), "expected &req={0,4}, &wr=0x1, &rd=0x1, ?trans4 or ?WAIT4_END_GROUP")
