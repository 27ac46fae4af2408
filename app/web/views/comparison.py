"""Two words side by side."""

from dataclasses import dataclass

from ...codec.instruction import Instruction
from ...editing.compare import FieldPair, compare, differing_bits, differing_in_context
from ...editing.edit import Draft
from ...isa.errors import UserError
from ...isa.lazy import cached_property
from ...isa.target import find_target
from .. import links
from .code import assembled, guess_target, lone_draft, read_code, settled
from .intent import intent_of
from .word import marked_literals


@dataclass(frozen=True)
class Comparison:
    a: Draft
    b: Draft

    @property
    def words(self) -> tuple[Instruction, Instruction]:
        return self.a.instruction, self.b.instruction

    @property
    def link(self) -> str:
        return links.comparison(self.a, self.b)

    @cached_property
    def pairs(self) -> list[FieldPair]:
        return compare(*self.words)

    @cached_property
    def differing(self) -> int:
        return differing_bits(*self.words)

    @property
    def reread(self) -> list[str]:
        return differing_in_context(*self.words)

    @property
    def is_alike_in_shape(self) -> bool:
        """Otherwise one side is an instruction out of its group, whose literals have other places."""
        return len(self.a.members) == len(self.b.members)

    @property
    def literals_differ(self) -> bool:
        return self.is_alike_in_shape and self.a.literals != self.b.literals

    @property
    def literals(self) -> list[list[tuple[str, bool]]]:
        sides = ((self.a, self.b), (self.b, self.a))
        return [marked_literals(own, other if self.is_alike_in_shape else own) for own, other in sides]

    @property
    def differs(self) -> bool:
        return bool(self.differing or self.reread)

    @property
    def member_pairs(self) -> "list[Comparison]":
        """Two groups pair their instructions in order; a lone instruction pairs with each of a group's."""
        ours, theirs = ([draft.turned_to(found) for found in draft.members] for draft in (self.a, self.b))
        if 1 in (len(ours), len(theirs)):
            return [Comparison(a, b) for a in ours for b in theirs]
        return [Comparison(a, b) for a, b in zip(ours, theirs, strict=False)]

    @property
    def others(self) -> "list[Comparison]":
        """The other instructions of two groups that differ."""
        if self.a.is_alone or self.b.is_alone:
            return []
        return [pair for pair in self.member_pairs if pair.differs and pair != self]


def comparison_of(a: Draft, b: Draft, at: str) -> Comparison:
    """Of groups: the instruction of `a` at `at`; else the first that differs, or the one most like a lone other."""
    pairs = Comparison(a, b).member_pairs
    pairs = [pair for pair in pairs if f"{pair.a.instruction.address:#x}" == at] or pairs
    if a.is_alone or b.is_alone:
        return min(pairs, key=lambda pair: pair.differing.bit_count())
    return next((pair for pair in pairs if pair.differs), pairs[0])


def read_pair(form: dict[str, str]) -> list[Draft | UserError | None]:
    """Each of `a` and `b` is hex or assembly. The first gives the second the target and the address that it lacks."""
    settings = {name: form.get(name, "") for name in ("arch", "wave", "address", "kind")}
    sides: list[Draft | UserError | None] = []
    start = ""
    for name in "ab":
        try:
            sides.append(draft := _read_side(form[name], settings, start) if form.get(name, "").strip() else None)
            if draft:
                settings |= {**links.target_query(draft.target), "kind": draft.kind}
                start = links.spell_address(draft.address)
        except UserError as error:
            sides.append(UserError(str(error)))  # its traceback would keep all that was decoded
    return sides


def _read_side(text: str, settings: dict[str, str], start: str) -> Draft:
    arch, wave, address, kind = settings["arch"], settings["wave"], settings["address"], settings["kind"]
    is_one_name = len(text.split()) == 1 and not any(map(str.isdigit, text)) and len(text.strip()) != 8
    target = find_target(arch) if arch else guess_target(text, wave=wave)
    if not target or not (is_one_name or intent_of(text).page != "decode"):
        interpretation = settled(read_code(text, arch, address, kind, wave=wave))
        if start and not address and interpretation.paste.stretches[0].address is None:
            interpretation = read_code(text, arch, start, kind, wave=wave).best
        return _one_group(interpretation.instructions, interpretation.kind)
    result = assembled(target, text, address or start, kind, wave)
    if result.errors:
        raise UserError(f"column {result.errors[0].column}: {result.errors[0].error}")
    if unknown := [found for found in result.instructions if found.unknown_bits]:
        raise UserError(unknown[0].problems[0].message)
    return _one_group(result.instructions)


def _one_group(instructions: list[Instruction], kind: str = "") -> Draft:
    if instructions and len(instructions[0].bundle[1]) == sum(len(found.data) for found in instructions):
        first = instructions[0]
        if draft := lone_draft(instructions, kind, hex(first.address)):
            return draft
    raise UserError(f"expected one instruction, but this is {len(instructions)}")
