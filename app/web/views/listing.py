"""The lines of a listing, and its instruction mix, as the templates show them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from markupsafe import Markup, escape

from ...codec.instruction import Instruction
from ...codec.registry import part_of
from ...editing.explain import Meanings, explain_token
from ...isa.notes import CATEGORIES, notes_for
from ...isa.target import Target
from ...listing.lines import address_digits, folded, printed_words, word_column_width
from ...objects.names import Demangler
from ...objects.short_names import ShortName, distinct_short_names
from ..turns import checkpoint

MAX_PASTED_LINES = 20_000
_MOST_EXPLAINED_LINES = 2_000  # hover texts take most of a page's time and size
_CHARTED_MNEMONICS = 14

Link = Callable[[int], str | None]


class Function(Protocol):
    @property
    def function(self) -> str | None: ...

    @property
    def instructions(self) -> Sequence[Instruction]: ...


class Line(NamedTuple):
    instruction: Instruction
    anchor: str
    address: str
    words: str
    text: Markup
    setters: str
    """The anchors of the lines that set the barriers that it waits on."""
    waits_for: str
    is_target: bool
    repeats: int
    """How many identical rows of data follow, folded into this one."""


class Bar(NamedTuple):
    name: str
    title: str
    amount: int
    share: float
    length: float


@dataclass
class Mix:
    target: Target
    total: int
    mnemonics: list[Bar]
    rest: int
    categories: list[Bar]


class Section(NamedTuple):
    """One block of a paste."""

    function: str | None
    demangled: str
    short_name: ShortName | None
    machine: str
    """Only where the paste is for several targets."""
    lines: list[Line]
    left_out: int
    mix: Mix | None


def anchor_of(address: int, prefix: str = "") -> str:
    return f"{prefix}at-{address:x}"


def lines_of(
    instructions: Sequence[Instruction],
    link_to: Link,
    prefix: str = "",
    earlier: Sequence[Instruction] = (),
    end: int | None = None,
    explains: bool = True,
) -> list[Line]:
    """`link_to` gives the URL of an address on another page. `earlier` lines may set this page's barriers."""
    if not instructions:
        return []
    width = word_column_width(instructions[0].target)
    here = {instruction.address for instruction in instructions}
    digits = address_digits(end or max(here) + 1)
    waits = part_of(Meanings, instructions[0].target).setters_of_waits([*earlier, *instructions])
    destinations = {instruction.address: instruction.branch_target for instruction in instructions}
    targets = set(destinations.values())

    def link(address: int | None) -> str | None:
        return None if address is None else f"#{anchor_of(address, prefix)}" if address in here else link_to(address)

    lines = []
    for instruction, repeats in folded(instructions):
        destination = destinations[instruction.address]
        waited = waits.get(instruction.address, {})
        lines.append(
            Line(
                instruction,
                anchor_of(instruction.address, prefix),
                f"{instruction.address:0{digits}x}",
                printed_words(instruction).ljust(width),
                _text(instruction, destination, link(destination), explains),
                " ".join(anchor_of(setter.address, prefix) for found in waited.values() for setter in found),
                "\n".join(_wait_in_words(barrier, found) for barrier, found in waited.items()),
                instruction.address in targets,
                repeats,
            )
        )
    return lines


def sections_of(blocks: Iterable[Function]) -> list[Section]:
    """Neighbouring blocks of one function, as in an excerpt with gaps, make one section."""
    functions: list[tuple[str | None, list[Instruction]]] = []
    for block in blocks:
        if not block.instructions:
            continue
        first = block.instructions[0]
        last = functions[-1][1][-1] if functions and functions[-1][0] == block.function else None
        if last and last.target is first.target and last.address < first.address:
            functions[-1][1].extend(block.instructions)
        else:
            functions.append((block.function, list(block.instructions)))
    sections: list[Section] = []
    room = MAX_PASTED_LINES
    explains = sum(len(instructions) for _, instructions in functions) <= _MOST_EXPLAINED_LINES
    symbols = list(dict.fromkeys(name for name, _ in functions[:room] if name))
    demangled = dict(zip(symbols, Demangler().each(symbols), strict=True))
    short_names = distinct_short_names(demangled.items())
    is_mixed = len({instructions[0].target for _, instructions in functions}) > 1
    for number, (name, instructions) in enumerate(functions):
        checkpoint()
        if room <= 0:
            sections[-1] = sections[-1]._replace(left_out=sections[-1].left_out + len(instructions))
            continue
        lines = lines_of(instructions[:room], lambda address: None, f"f{number}-" if number else "", explains=explains)
        mix = mix_of(instructions[0].target, Counter(instruction.mnemonic for instruction in instructions))
        heading = demangled.get(name or "", ""), short_names.get(name or ""), instructions[0].target.name * is_mixed
        sections.append(Section(name, *heading, lines, max(len(instructions) - room, 0), mix))
        room -= len(instructions)
    return sections


def mix_of(target: Target, counts: Counter[str | None]) -> Mix | None:
    named = Counter({mnemonic: count for mnemonic, count in counts.items() if mnemonic})
    if not named:
        return None
    notes = {mnemonic: notes_for(target.family).instruction(mnemonic) for mnemonic in named}
    categories: Counter[str] = Counter()
    for mnemonic, count in named.items():
        categories[CATEGORIES[note.category] if (note := notes[mnemonic]) else "Other"] += count
    total = named.total()

    def bars(counted: list[tuple[str, int]]) -> list[Bar]:
        return [
            Bar(name, note.title if (note := notes.get(name)) else "", count, count / total, count / counted[0][1])
            for name, count in counted
        ]

    charted = bars(named.most_common(_CHARTED_MNEMONICS))
    return Mix(target, total, charted, total - sum(bar.amount for bar in charted), bars(categories.most_common()))


def _text(instruction: Instruction, destination: int | None, url: str | None, explains: bool) -> Markup:
    """Where the text gives a branch as an offset, its link follows the text."""
    pieces = []
    spelled = f"{destination or 0:#x}"
    for token in instruction.tokens:
        if url and token.text == spelled:
            pieces.append(f'<a class="branch" href="{escape(url)}">{spelled}</a>')
            url = destination = None
        elif token.fields and token.text:
            meaning = explain_token(instruction, token).replace("`", "") if explains else ""
            title = f' title="{escape(meaning)}"' if meaning else ""
            pieces.append(f'<span class="{token.fields[0].role}"{title}>{escape(token.text)}</span>')
        else:
            pieces.append(escape(token.text))
    if url:
        pieces.append(f'  <a class="branch" href="{escape(url)}">→ {spelled}</a>')
    return Markup("".join(pieces).strip())


def _wait_in_words(barrier: int, setters: list[Instruction]) -> str:
    if not setters:
        return f"Waits on barrier {barrier}, which no line shortly before it sets."
    named = ", ".join(f"{setter.mnemonic} at {setter.address:#x}" for setter in setters[-6:])
    return f"Waits on barrier {barrier}, set by {named}" + (" and others." if len(setters) > 6 else ".")
