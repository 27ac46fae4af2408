"""Checks of what reads an input first: statements, pastes, containers, R700 programs and queries."""

import io
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import islice

from isaview.asm.api import encode
from isaview.catalog.search import search as search_catalog
from isaview.catalog.store import open_catalog
from isaview.codec.api import decode
from isaview.codec.instruction import Instruction, LineError
from isaview.codec.registry import family_of, programs_of
from isaview.isa.errors import UserError
from isaview.isa.target import Target, find_target
from isaview.listing import lines
from isaview.listing.pasted import link_text
from isaview.objects.binary import Binary
from isaview.objects.names import demangled
from isaview.objects.text import as_text
from isaview.paste.blocks import Block
from isaview.paste.choose import read_paste

from ..inputs import ARCHES, R700_KINDS, choose

_LINES_CHECKED = 8  # of a paste or a function, where the decoder is not what is being fuzzed

catalog = cache(open_catalog)


def assembly(data: bytes) -> None:
    """Each statement gives an error with its place, or bytes whose exact listing gives them back."""
    arch, rest = choose(ARCHES, data)
    target, text = find_target(arch), as_text(rest)
    try:
        results = encode(target, text)
    except UserError:
        return
    for result in results:
        if isinstance(result, LineError):
            assert result.line >= 1 and result.column >= 1 and result.error, result
    code = b"".join(result.data for result in results if isinstance(result, Instruction))
    round_trip(target, code[:1024], family_of(target).program_kind)
    for result in results if not programs_of(target) else ():
        if isinstance(result, Instruction) and result.variant and not (result.unknown_bits or result.address >> 64):
            # The assembler has quick ways for lines that it has seen, so the bytes must be read afresh.
            assert next(decode(target, result.data, result.address)).text == result.text


def pastes(data: bytes) -> None:
    """A paste is refused, or is listed and gets a link that leads to the same bytes."""
    arch, rest = choose((None, *ARCHES), data)
    try:
        result = read_paste(as_text(rest), arch)
    except UserError:
        return
    best = result.best
    assert all(result.notes)
    if result.needs_a_choice:
        assert result.ambiguity()
    for other in result.others:
        other.differing_texts([best])
    _print(best.instructions)
    if (link := link_text(best)) and len({block.target for block in best.blocks}) == 1:
        linked = read_paste(link, best.arch, kind=best.kind).best
        assert _placed(linked.blocks) == _placed(best.blocks)


def containers(data: bytes) -> None:
    """A file is refused, or each of its functions is where its file offset says."""
    with suppress(UserError):
        binary = Binary(io.BytesIO(data))
        for code in binary.select():
            body, offset = code.window.read(), code.window.file_offset
            assert len(body) == code.window.size
            assert offset is None or data[offset : offset + len(body)] == body
            assert lines.printable(demangled(code.function or "")).isprintable()
            _print(decode(code.target, body[:16], code.address, code.kind))
        binary.skipped_lines()


def r700(data: bytes) -> None:
    kind, rest = choose(R700_KINDS, data)
    round_trip(find_target("r700"), rest, kind)


def search(data: bytes) -> None:
    arch, rest = choose((None, *ARCHES), data)
    with suppress(UserError), catalog().connect() as connection:
        hits = search_catalog(connection, as_text(rest), arch, limit=10).results
        assert len(hits) <= 10
        assert all(hit.url and arch in (None, hit.arch) for hit in hits)


def _placed(blocks: Iterable[Block]) -> list[tuple[int, int]]:
    return sorted(byte for block in blocks for byte in enumerate(block.data, block.address))


def _print(instructions: Iterable[Instruction]) -> None:
    for instruction in islice(instructions, _LINES_CHECKED):
        assert lines.plain_line(instruction, 4).replace("\n", "").isprintable()


def round_trip(target: Target, code: bytes, kind: str) -> None:
    """Every byte is in exactly one result, and the exact listing encodes to the same bytes."""
    found = list(decode(target, code, 0, kind))
    position = 0
    for instruction in sorted(found, key=lambda instruction: instruction.address):
        assert instruction.address == position
        assert "".join(token.text for token in instruction.tokens).split() == instruction.text.split()
        instruction.to_json()
        position += len(instruction.data)
    assert position == len(code)
    listing = "".join(map(lines.exact_line, found))
    again = encode(target, listing)
    assert not [result for result in again if isinstance(result, LineError)], listing
    assert b"".join(result.data for result in again if isinstance(result, Instruction)) == code, listing
