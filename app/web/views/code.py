"""Pasted hex and typed assembly, within the limits of one request."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

from ...asm.assembler import Assembly
from ...asm.statements import split_statements, with_plain_line_ends
from ...codec.diagnosis import EncodeError
from ...codec.encoder import encode_one
from ...codec.instruction import Instruction, LineError
from ...codec.registry import programs_of, syntax_of
from ...codec.watch import Watch
from ...editing.edit import Draft
from ...isa.errors import UserError
from ...isa.lazy import cached_property
from ...isa.target import Target, all_targets, find_target
from ...isa.types.base import Context
from ...isa.waves import chosen_mode
from ...listing.functions import is_assembly
from ...listing.outline import Outline, assembled_places
from ...listing.pasted import link_text, packed_text
from ...listing.source.api import Care, encode, lines_as_read, named_target
from ...listing.source.api import assemble as assemble_source
from ...objects.machines import target_for
from ...paste.blocks import Block
from ...paste.choose import PasteResult, read_paste
from ...paste.interpretation import Interpretation
from ...paste.reader.clean import clean_lines
from .. import links
from ..turns import checkpoint
from .addresses import read_address

MAX_CODE_BYTES = 512 << 10
MAX_ASSEMBLY_CHARACTERS = 2 << 20
MAX_STATEMENTS = 100_000
MAX_ERRORS = 1000
_MOST_SAMPLED_ERRORS = 12
_MOST_SAMPLED_LINES = 300  # that macros make
_LONGEST_FRAGMENT = 1_000_000  # Firefox takes URLs of up to 1 MiB, and other browsers more
_NAME = re.compile(r"[A-Za-z]\w+")
_MOST_CHOICE_LINES = 3
_SAMPLED_CHARACTERS = 4000
_LONGEST_PREAMBLE = 32 << 10  # characters before a text's first instruction


class Choice(NamedTuple):
    """A way to read a paste."""

    interpretation: Interpretation
    rivals: list[Interpretation]

    @property
    def description(self) -> str:
        return self.interpretation.description

    @property
    def same(self) -> list[Target]:
        return self.interpretation.same

    @property
    def query(self) -> dict[str, str]:
        return {"arch": self.interpretation.arch, "kind": self.interpretation.kind, "order": self.interpretation.order}

    @property
    def link(self) -> str | None:
        return query_link(self.interpretation)

    @property
    def preview(self) -> list[str]:
        """A few lines, from the first that sets it apart."""
        return self.interpretation.differing_texts(self.rivals)[:_MOST_CHOICE_LINES]


@dataclass
class Assembled:
    target: Target
    instructions: list[Instruction]
    errors: list[LineError]
    assembly: Assembly
    text: str

    def line_of(self, error: LineError) -> str:
        return "".join(self._lines[error.line - 1 : error.line])

    @cached_property
    def _lines(self) -> list[str]:
        return with_plain_line_ends(self.text).split("\n")

    @property
    def description(self) -> str:
        return " and ".join(dict.fromkeys(found.target.full_name for found in self.instructions)) or self.target.name

    @cached_property
    def blocks(self) -> list[Block]:
        """One for each run of a function's adjacent instructions."""
        outline, places = Outline(lines_as_read(self.target, self.text)), assembled_places(self.assembly)
        blocks = []
        for name, function in outline.functions_of(self.target, self.assembly, places):
            for run in _adjacent_runs(function):
                in_memory = sorted(run, key=lambda found: found.address)
                data = b"".join(found.data for found in in_memory)
                blocks.append(Block(run[0].target, in_memory[0].address, data, name))
                blocks[-1].instructions = run  # they carry the encoder's notes
        outline.describe_blocks(blocks, places)
        return blocks


def _adjacent_runs(function: list[Instruction]) -> list[list[Instruction]]:
    """A program is read whole, whatever gaps its bad lines leave."""
    runs = [function[:1]]
    for before, found in pairwise(function):
        is_apart = found.address != before.address + len(before.data) and not programs_of(found.target)
        if is_apart or found.target is not before.target:
            runs.append([])
        runs[-1].append(found)
    return runs


def read_code(
    text: str,
    arch: str = "",
    address: str | int | None = None,
    kind: str = "",
    order: str = "",
    prefer: str = "",
    wave: int | str | None = None,
) -> PasteResult:
    checkpoint()
    settings = (arch or None, read_address(address), kind or None, order or None)
    preferred = target_for(prefer) if prefer else None
    result = read_paste(text, *settings, MAX_CODE_BYTES, preferred, chosen_mode(wave, arch))
    if "\n" in text:
        outline = Outline(clean_lines(text))
        outline.describe_blocks(result.best.blocks, outline.listed_places())
    checkpoint()
    return result


def settled(result: PasteResult) -> Interpretation:
    """The reading, for an answer that has no room to offer others."""
    if result.needs_a_choice:
        names = dict.fromkeys(found.target.name for found in (result.best, *result.tied))
        raise UserError(f"this reads differently on {' and '.join(names)}: choose a target")
    return result.best


def lone_draft(instructions: list[Instruction], kind: str = "", at: str = "") -> Draft | None:
    """The one instruction that this code is, or the one at the address `at`."""
    if not instructions or any(found.unknown_bits for found in instructions):
        return None
    start = min(found.address for found in instructions)
    data = b"".join(found.data for found in sorted(instructions, key=lambda found: found.address))
    chosen = instructions[0]
    if (address := read_address(at)) is not None:
        covering = [found for found in instructions if 0 <= address - found.address < len(found.data)]
        is_one_run = max(found.address + len(found.data) for found in instructions) == start + len(data)
        if not covering or not is_one_run:
            raise UserError(f"expected one run of code, with an instruction at {address:#x}")
        chosen = covering[0]
    elif chosen.bundle != (start, data) or any(found.variant for found in instructions[1:]):
        return None
    kinds = [found.variant.kind for found in (chosen, *instructions) if found.variant]
    draft = Draft(chosen.target, data, start, kinds[0] if kinds else kind, chosen.address - start)
    vars(draft)["instructions"] = instructions  # decoded already, with the paste's or the encoder's notes
    return draft


def draft_named(form: Mapping[str, str], name: str = "hex") -> Draft:
    """The one instruction in a parameter that must hold exactly one."""
    settings = (form.get("arch", ""), form.get("address"), form.get("kind", ""))
    result = read_code(form.get(name, ""), *settings, wave=form.get("wave"))
    instructions = settled(result).instructions
    if draft := lone_draft(instructions, result.best.kind, form.get("at", "")):
        return draft
    raise UserError(f"expected one instruction, but this is {len(instructions)} on {result.best.target.name}")


def query_link(interpretation: Interpretation) -> str | None:
    """None where the code is too long for a URL."""
    text = link_text(interpretation)
    return text and links.with_query("/decode", **_target_query(interpretation), hex=text, kind=interpretation.kind)


def shared_link(interpretation: Interpretation) -> str | None:
    """With the code in its fragment, where a query cannot hold it."""
    path = links.with_query("/decode", **_target_query(interpretation), kind=interpretation.kind)
    return query_link(interpretation) or with_fragment(path, "hex", packed_text(interpretation))


def _target_query(interpretation: Interpretation) -> dict[str, str]:
    """What differs between the blocks is in the link's code."""
    query = {} if interpretation.is_mixed else links.target_query(interpretation.blocks[0].target)
    return query if interpretation.mode else query | {"wave": ""}


def with_fragment(path: str, name: str, packed: str) -> str | None:
    return f"{path}#{name}={packed}" if len(packed) <= _LONGEST_FRAGMENT else None


def assemble(
    arch: str,
    text: str,
    address: str | int | None = None,
    kind: str = "",
    wave: int | str | None = None,
    fix: bool = False,
) -> list[Instruction | LineError]:
    return list(_assembly(arch, text, address, kind, wave, fix).placed())


def _assembly(
    arch: str, text: str, address: str | int | None, kind: str, wave: int | str | None, fix: bool
) -> Assembly:
    if len(text) > MAX_ASSEMBLY_CHARACTERS:
        raise UserError(f"the text is longer than {MAX_ASSEMBLY_CHARACTERS >> 20} MiB: use the command isaview encode")
    target = find_target(arch, mode := chosen_mode(wave, arch))
    syntax = syntax_of(target)
    if next(islice(split_statements(text, syntax.comment_marks, syntax.separator), MAX_STATEMENTS, None), None):
        raise UserError(f"the text has more than {MAX_STATEMENTS:,} statements: use the command isaview encode")
    watch = Watch(MAX_ERRORS, checkpoint, MAX_STATEMENTS)
    care = Care.FIX if fix else Care.CHECK
    return assemble_source(
        target, text, read_address(address) or None, kind, watch, mode=mode, care=care, most_bytes=MAX_CODE_BYTES
    )


def assembled(
    target: Target, text: str, address: str = "", kind: str = "", wave: str = "", fix: bool = False
) -> Assembled:
    assembly = _assembly(target.id, text, address, kind, wave, fix)
    instructions = [found for found in assembly.placed() if isinstance(found, Instruction)]
    return Assembled(target, instructions, assembly.errors, assembly, text)


def target_of_assembly(text: str) -> Target | None:
    """None for hex, for a listing that has its words, and for prose. A long listing shows that at its start."""
    target = guess_target(text) if len(text) <= MAX_ASSEMBLY_CHARACTERS else None
    samples = dict.fromkeys((text[:_LONGEST_PREAMBLE], text))
    return target if target and all(is_assembly(sample, target) for sample in samples) else None


def guess_target(text: str, prefer: str = "", wave: str = "") -> Target | None:
    """The one that a header names, or else the first that assembles the start of the text best."""
    if named := named_target(text):
        return named
    sample = text[:_SAMPLED_CHARACTERS]
    words = set(_NAME.findall(sample))
    words |= {word.rpartition("_")[0] for word in words}
    targets = [target for target in all_targets() if target.runs_in(chosen_mode(wave))]
    known = {target: sum(target.mnemonic_named(word) is not None for word in words) for target in targets}
    best, most, failing = None, (0, 0), ""
    for target in sorted(filter(known.__getitem__, known), key=lambda target: (-known[target], target.id != prefer)):
        if most[0] and known[target] < most[1]:
            break  # it lacks an instruction that the text names
        if most[0] and not _fit(target, failing)[0]:
            continue  # it fails where the best one does
        count, own_failing = _fit(target, sample)
        if (count, known[target]) > most:
            best, most, failing = target, (count, known[target]), own_failing
        if count and not own_failing:
            break
    return best


def _fit(target: Target, text: str) -> tuple[int, str]:
    """How many statements are the target's, and the lines that are not."""
    watch = Watch(_MOST_SAMPLED_ERRORS, checkpoint, _MOST_SAMPLED_LINES)
    results, lines = encode(target, text, watch=watch, care=Care.NONE), text.splitlines()
    refused = ("".join(lines[found.line - 1 : found.line]) for found in results if isinstance(found, LineError))
    failing = [line for line in refused if not _is_well_formed(target, line)]
    return len(results) - len(failing), "\n".join(failing)


def _is_well_formed(target: Target, line: str) -> bool:
    """A line may be refused only for an unprinted operand that the code around it did not give."""
    syntax = syntax_of(target)
    statements = split_statements(line, syntax.comment_marks, syntax.separator)
    try:
        return any(encode_one(target, found.text, Context()).variant.unprinted_operand for found in statements)
    except EncodeError:
        return False


def nearest_target(text: str) -> Target:
    """For text in which no name is known: the target with the name most like its first, for the best error."""
    from rapidfuzz import fuzz, process

    name = next(iter(_NAME.findall(text[:200])), "")

    def likeness(target: Target) -> float:
        found = process.extractOne(name, target.mnemonics, scorer=fuzz.ratio, processor=str.lower)
        return found[1] if found else 0

    return max(all_targets(), key=likeness)
