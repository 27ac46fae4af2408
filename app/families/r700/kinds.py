"""The ways to read some bytes: as a program, or as words of one kind."""

from collections.abc import Iterator

from ...codec.instruction import Place
from ...isa.target import Target
from .clauses import ClauseReader
from .lines import Line
from .walk import Program, control_prefix, read_control
from .words import ALU, CF, FETCH, FETCH_SIZE, LAST, PROGRAM, SLOT_SIZE, UNPADDED_FETCH_SIZE, dwords

_LONGEST_GROUP = 7 * SLOT_SIZE
_FAR_ADDRESS = 0xFFFF0000
_USUAL_PADDING = (0, 0x0DEADFEC)


def read_as(target: Target, data: bytes, address: int, kind: str) -> Iterator[Line]:
    if kind == PROGRAM:
        yield from Program(target, data, address).lines()
    elif kind == CF:
        for index in range(-(-len(data) // SLOT_SIZE)):
            line = read_control(target, data, address, index)
            line.place = Place(control_prefix(index) if len(data) > SLOT_SIZE else "")
            yield line
    else:
        yield from ClauseReader(target).read(kind, data, address)


def legal_kinds(target: Target, data: bytes) -> list[str]:
    """One instruction or one ALU group has every reading that is legal; anything else is a program."""
    if len(data) == SLOT_SIZE:
        readings = {kind: next(read_as(target, data, 0, kind)) for kind in (CF, ALU)}
        legal = [kind for kind, line in readings.items() if not line.has_error]
        return sorted(legal, key=lambda kind: _stray_bits(readings[kind])) or [CF if readings[CF].variant else ALU]
    if (
        len(data) == UNPADDED_FETCH_SIZE
        and not next(read_as(target, data.ljust(FETCH_SIZE, b"\0"), 0, FETCH)).has_error
    ):
        is_control = not _stray_bits(first := read_control(target, data, 0, 0)) and not first.has_error
        return [PROGRAM if is_control else FETCH]
    if not SLOT_SIZE < len(data) <= _LONGEST_GROUP:
        return [PROGRAM]
    bundles = {kind: list(read_as(target, data, 0, kind)) for kind in (FETCH, ALU)}
    lone = [kind for kind, lines in bundles.items() if _is_one_bundle(lines, data)]
    lone.sort(key=lambda kind: sum(map(_stray_bits, bundles[kind])))
    program = Program(target, data, 0)
    if program.is_complete and not any(line.has_error or _is_unreached(line) for line in program.lines()):
        return [PROGRAM, *lone]
    # The first two instructions of many a cut-off program pass for a fetch, but for what they leave in its padding.
    is_plausible = all(line.variant and not _stray_bits(line) for line in program.controls.values())
    if FETCH in lone and dwords(data)[-1] not in _USUAL_PADDING and is_plausible and not program.is_complete:
        return [PROGRAM, *lone]
    return lone or [PROGRAM]


def _is_one_bundle(lines: list[Line], data: bytes) -> bool:
    first = lines[0]
    is_whole = bool(first.group[-1].word & LAST) if first.group else len(data) == FETCH_SIZE
    return is_whole and first.bundle[1] == data and not any(line.has_error for line in lines)


def _is_unreached(line: Line) -> bool:
    return not line.kind and not line.parent and any(line.data)


def _stray_bits(line: Line) -> int:
    """How many bits that the text does not show differ from their defaults, or make an absurd address."""
    if not line.variant:
        return 0
    shown = 0
    for token in line.tokens:
        for field in token.fields:
            shown |= field.bits.mask
    if line.variant.format == "CF":
        shown &= ~_FAR_ADDRESS
    elif line.kind == FETCH and dwords(line.data)[-1] in _USUAL_PADDING:
        shown |= line.variant.by_name["PADDING"].bits.mask
    return ((line.word ^ line.variant.default) & ~shown & ~line.variant.control_mask).bit_count()
