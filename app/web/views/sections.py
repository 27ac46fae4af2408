"""The functions of a paste or of assembled text. Nothing is kept, so each carries its code for later questions."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...analysis.function import Function, Piece, joined
from ...codec.instruction import Instruction
from ...codec.registry import programs_of
from ...isa.errors import UserError
from ...listing.outline import Stated
from ...objects.names import Demangler
from ...objects.short_names import ShortName, distinct_short_names
from ...paste.blocks import Block
from ...paste.links import pack, spell_bytes
from ..turns import checkpoint
from .addresses import read_address
from .code import read_code
from .listing import Listing, listing_of
from .overview import Overview
from .subject import Frame, Questions, Subject

MAX_PASTED_LINES = 20_000
_MOST_EXPLAINED_LINES = 2_000  # hover texts take most of a page's time and size
_MOST_ANALYSED_SECTIONS = 500


class Section(NamedTuple):
    function: str | None
    demangled: str
    short_name: ShortName | None
    machine: str
    """Only where the paste is for several targets."""
    listing: Listing
    left_out: int
    overview: Overview | None
    questions: Questions | None


def sections_of(blocks: Iterable[Block]) -> list[Section]:
    """Neighbouring blocks of one function, as in an excerpt with gaps, make one section."""
    functions: list[tuple[Block, list[Instruction]]] = []
    stated: list[Stated] = []
    for block in blocks:
        if not block.instructions:
            continue
        first = block.instructions[0]
        last = functions[-1][1][-1] if functions and functions[-1][0].function == block.function else None
        if last and last.target is first.target and last.address < first.address and not programs_of(first.target):
            functions[-1][1].extend(block.instructions)
        else:
            functions.append((block, list(block.instructions)))
            stated.append(Stated({}))
        stated[-1].tables |= block.jump_tables
        stated[-1].entries |= block.symbols
    sections: list[Section] = []
    room = MAX_PASTED_LINES
    explains = sum(len(instructions) for _, instructions in functions) <= _MOST_EXPLAINED_LINES
    symbols = list(dict.fromkeys(block.function for block, _ in functions[:room] if block.function))
    demangled = dict(zip(symbols, Demangler().each(symbols), strict=True))
    short_names = distinct_short_names(demangled.items())
    is_mixed = len({block.target for block, _ in functions}) > 1
    for number, (block, instructions) in enumerate(functions):
        checkpoint()
        if room <= 0:
            sections[-1] = sections[-1]._replace(left_out=sections[-1].left_out + len(instructions))
            continue
        name = block.function
        function = Function.of_instructions(instructions, name, block.kind)
        function.checkpoint, function.metadata, function.symbols = checkpoint, stated[number], stated[number].entries
        subject = _subject(function, f"f{number}-" if number else "")
        heading = demangled.get(name or "", ""), short_names.get(name or ""), block.target.full_name * is_mixed
        is_analysed = len(instructions) > 1 and number < _MOST_ANALYSED_SECTIONS
        listing = listing_of(instructions[:room], subject.frame, function if is_analysed else None, explains)
        analysis = (Overview(subject), _questions(subject)) if is_analysed else (None, None)
        sections.append(Section(name, *heading, listing, max(len(instructions) - room, 0), *analysis))
        room -= len(instructions)
    return sections


def _subject(function: Function, prefix: str) -> Subject:
    return Subject(function, Frame(range(function.address, function.end), prefix))


def _questions(subject: Subject) -> Questions:
    function = subject.function
    fields = {
        "hex": pack("\n".join(f"address={address:#x} {spell_bytes(data)}" for address, data in function.pieces)),
        "arch": function.target.full_id,
        "kind": function.kind,
        "name": function.name or "",
        "prefix": subject.frame.prefix,
        "unplaced": " ".join(map(hex, sorted(function.unplaced))),
        "tables": ";".join(" ".join(map(hex, (at, *cases))) for at, cases in function.metadata.jump_tables.items()),
    }
    return Questions("post", "/function", {name: value for name, value in fields.items() if value})


def pasted_subject(form: Mapping[str, str]) -> Subject:
    """From the fields of a section's `Questions`.

    `unplaced` lists the lines whose words name a symbol. Each of `tables` is an indirect branch, and then its cases.
    """
    if not re.fullmatch(r"(f\d{1,9}-)?", prefix := form.get("prefix", "")):
        raise UserError("expected a prefix such as f2-")
    blocks = read_code(form.get("hex", ""), form.get("arch", ""), kind=form.get("kind", "")).best.blocks
    pieces = joined(sorted(Piece(block.address, block.data) for block in blocks))
    unplaced = {read_address(address) or 0 for address in form.get("unplaced", "").split()}
    target, kind = blocks[0].target, blocks[0].kind
    stated = Stated({})
    for table in form.get("tables", "").split(";"):
        if addresses := [read_address(address) or 0 for address in table.split()]:
            stated.tables[addresses[0]] = tuple(addresses[1:])
    function = Function(target, form.get("name"), pieces, kind, stated, unplaced=unplaced, checkpoint=checkpoint)
    return _subject(function, prefix)
