"""What a text says beside its instructions, in place of a file's records: functions, jump tables and symbols."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple, TypeVar

from ..analysis.function import Function, Piece
from ..asm.assembler import Assembly
from ..asm.tool_text import ToolText
from ..codec.instruction import Instruction
from ..codec.registry import part_of, programs_of
from ..isa.target import Target
from ..objects.metadata.model import Metadata, Relocation, Subroutine
from ..paste.blocks import Block

_Item = TypeVar("_Item")
_NAME = r"[A-Za-z_$.][\w$.]*+"
_LABEL = re.compile(rf"[\s>]*+({_NAME}):")
# LLVM repeats a function's symbol in a comment, which Compiler Explorer keeps where it drops the directives.
_FUNCTION = re.compile(
    rf"^[ \t>]*+(?:\.type[ \t]++({_NAME}), ?[@%]function|({_NAME}):[ \t]*+; @)",
    re.MULTILINE,
)
_ADDRESS = re.compile(r"(?i)/\*([0-9a-f]{4,16})\*/\s*+[^\s.]|//\s*+([0-9a-f]{8,16}): ")  # beside no data
_RELOCATION = re.compile(r"[\s>]*+([0-9a-f]{8,16}):\s++(R_\w++)\s++(([^\s+]++)\S*+)")  # llvm-objdump -r
# A tool's heading, or a symbol that is not a local label.
_FUNCTION_NAME = re.compile(r"\bFunction ?: (\S+)|^[ \t]*([A-Za-z_][\w$.]*):(?=\s*(?:;|//|$))", re.MULTILINE)
# A comment, a directive that places no data, a label, or a line of a tool's heading.
_NO_CODE = re.compile(r"\s*+(?:(?://|;|#|\.(?!byte|long)|Function ?:).*|[\w$.]+:\s*+(?:(?:;|//).*)?)?")


class Place(NamedTuple):
    """An instruction of the text."""

    line: int  # from 1
    address: int


class Stated(Metadata):
    """Its records start empty."""

    def __init__(self, neighbours: Mapping[int, str]) -> None:
        super().__init__()
        self._neighbours = neighbours
        self.entries: dict[int, str] = {}
        self.jump_tables = self.tables = dict[int, tuple[int, ...]]()
        self.relocations = self.linked = list[Relocation]()

    def symbol_at(self, address: int) -> str | None:
        return self._neighbours.get(address)


class Outline:
    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self._declared = {"".join(names) for names in _FUNCTION.findall("\n".join(lines))}

    def functions_of(
        self, target: Target, assembly: Assembly, places: Sequence[Place]
    ) -> list[tuple[str | None, list[Instruction]]]:
        """The name and the good lines of each. One starts at a name, at a program, or where the addresses go back."""
        origins = {0: 0} | {origin.results_before: origin.line for origin in assembly.origins}
        starts = self._function_starts(target, places)
        runs: list[tuple[str | None, list[Instruction]]] = []
        origin, placed = None, 0
        for index, result in enumerate(assembly.placed()):
            origin = origins.get(index, origin)
            if isinstance(result, Instruction):
                name = starts.get(placed) or (None if origin is None else self._name_around(origin))
                is_apart = (
                    origin is not None and runs and (programs_of(target) or result.address <= runs[-1][1][-1].address)
                )
                if not runs or name or is_apart:
                    runs.append((name, []))
                runs[-1][1].append(result)
                origin, placed = None, placed + 1
        return runs

    def _name_around(self, number: int) -> str | None:
        """Of the function that starts at a line: a heading's or else the first symbol's, among lines without code."""
        lines = self._lines
        before = takewhile(_NO_CODE.fullmatch, (lines[at] for at in range(number - 2, -1, -1)))
        after = takewhile(_NO_CODE.fullmatch, (lines[at] for at in range(max(number - 1, 0), len(lines))))
        names = _FUNCTION_NAME.findall("\n".join([*reversed(list(before)), *after]))
        return next((name for names_alike in zip(*names, strict=True) for name in names_alike if name), None)

    def _function_starts(self, target: Target, places: Sequence[Place]) -> dict[int, str]:
        """The name of each function that a label starts, by the index of its first place."""
        if not self._declared or part_of(ToolText, target).has_subroutines:
            return {}
        return {index: name for index, name in self._labels(places, 0) if name in self._declared}

    def listed_places(self) -> list[Place]:
        """Of a disassembler's lines, by the addresses beside them."""
        found = enumerate(map(_ADDRESS.search, self._lines), 1)
        return [Place(line, int(own[1] or own[2], 16)) for line, own in found if own]

    def describe(self, functions: Sequence[Function], places: Sequence[Place]) -> None:
        """Both are in the order of the text. Nothing is taken from a text whose places do not fit the functions."""
        if not functions or programs_of(functions[0].target):
            return
        sections = list(_runs(functions, [(own.address, own.end) for own in functions]))
        runs = list(_runs(places, [(own.address, own.address + 1) for own in places]))
        after = 0
        for section, run in zip(sections, runs, strict=True) if len(sections) == len(runs) else ():
            shift = section[0].address - run[0].address
            if section[-1].holds(run[-1].address + shift):
                self._describe_section(section, run, shift, after)
            after = run[-1].line

    def describe_blocks(self, blocks: Sequence[Block], places: Sequence[Place]) -> None:
        """For a page, which makes its functions from these."""
        functions = [Function(block.target, block.function, [Piece(block.address, block.data)]) for block in blocks]
        self.describe(functions, places)
        for block, function in zip(blocks, functions, strict=True):
            block.jump_tables, block.symbols = function.metadata.jump_tables, function.symbols

    def _describe_section(self, functions: Sequence[Function], places: Sequence[Place], shift: int, after: int) -> None:
        tools, starts = part_of(ToolText, functions[0].target), [function.address for function in functions]
        jump_table, reference = re.compile(tools.jump_table), re.compile(tools.relocated_symbol)
        labels = {name: places[index].address + shift for index, name in self._labels(places, after)}
        tables, relocations = dict[int, list[str]](), list[Relocation]()
        for line, listed in places:
            address = listed + shift
            if found := jump_table.search(text := "".join(self._lines[line - 1 : line])):
                tables[address] = re.findall(_NAME, found[1])
            elif found := reference.search(text):
                relocations.append(Relocation(address, 1, 0, "", found[found.lastindex or 0], 0, found[0]))
            elif found := _RELOCATION.match("".join(self._lines[line : line + 1])):
                symbol = "" if found[4].startswith(".") else found[4]  # a section's name tells nothing
                relocations.append(Relocation(int(found[1], 16) + shift, 1, 0, found[2], symbol, 0, found[3]))

        neighbours = {function.address: function.name for function in functions if function.name}
        stated = [Stated(neighbours) for _ in functions]

        def holder(address: int) -> Stated:
            return stated[bisect_right(starts, address) - 1]

        for address, names in tables.items():
            if names and all(name in labels for name in names):  # an excerpt may lack a case
                holder(address).tables[address] = tuple(labels[name] for name in names)
        for name, address in labels.items():
            if name in self._declared and address not in neighbours:
                holder(address).entries[address] = name
        for relocation in sorted(relocations, key=lambda own: own.address):
            holder(relocation.address).linked.append(relocation)
        for function, own in zip(functions, stated, strict=True):
            bounds = pairwise([*sorted(own.entries.items()), (function.end, "")])
            own.subroutines = [Subroutine(name, start, end - start) for (start, name), (end, _) in bounds]
            function.symbols, function.metadata = own.entries, own

    def _labels(self, places: Sequence[Place], after: int) -> Iterator[tuple[int, str]]:
        """Each label below a line, with the index of the place that it names."""
        for index, (line, _) in enumerate(places):
            if line > after:
                yield from ((index, label[1]) for label in map(_LABEL.match, self._lines[after:line]) if label)
                after = line


def assembled_places(assembly: Assembly) -> list[Place]:
    """One for each good line."""
    rows = zip(assembly.results, assembly.lines, assembly.addresses, strict=False)
    return [Place(line, address) for result, line, address in rows if isinstance(result, Instruction)]


def _runs(items: Sequence[_Item], spans: Sequence[tuple[int, int]]) -> Iterator[Sequence[_Item]]:
    """Cut where the addresses go back, as they do at each section."""
    cuts = [index for index in range(1, len(items)) if spans[index][0] < spans[index - 1][1]]
    return (items[start:stop] for start, stop in pairwise([0, *cuts, len(items)]) if start < stop)
