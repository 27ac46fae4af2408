"""The ways to read some bytes: as a program, or as words of one kind."""

from collections.abc import Iterator

from ....isa.target import Target
from ...instruction import Place
from .clauses import ClauseReader
from .lines import Line
from .walk import Program, control_prefix, read_control
from .words import ALU, CF, FETCH, FETCH_SIZE, LAST, PROGRAM, SLOT_SIZE, dwords

_LONGEST_GROUP = 7 * SLOT_SIZE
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
    if not SLOT_SIZE < len(data) <= _LONGEST_GROUP:
        return [PROGRAM]
    lone = [kind for kind in (FETCH, ALU) if _is_one_bundle(list(read_as(target, data, 0, kind)), data)]
    program = Program(target, data, 0)
    if program.is_complete and not any(line.has_error or _is_unreached(line) for line in program.lines()):
        return [PROGRAM, *lone]
    if FETCH in lone and dwords(data)[-1] not in _USUAL_PADDING:
        # The first two instructions of many a program pass for a fetch, but for what they leave in its padding.
        lone.sort(key=FETCH.__eq__)
        if (
            all(line.variant and not _stray_bits(line) for line in program.controls.values())
            and not program.is_complete
        ):
            return [PROGRAM, *lone]
    return lone or [PROGRAM]


def _is_one_bundle(lines: list[Line], data: bytes) -> bool:
    first = lines[0]
    is_whole = bool(first.group[-1].word & LAST) if first.group else len(data) == FETCH_SIZE
    return is_whole and first.bundle[1] == data and not any(line.has_error for line in lines)


def _is_unreached(line: Line) -> bool:
    return not line.kind and not line.parent and any(line.data)


def _stray_bits(line: Line) -> int:
    """How many bits that the text does not show differ from their defaults. Compilers leave few."""
    if not line.variant:
        return 0
    shown = 0
    for token in line.tokens:
        for field in token.fields:
            shown |= field.bits.mask
    return ((line.word ^ line.variant.default) & ~shown & ~line.variant.control_mask).bit_count()
