"""An assembly as the bytes of a file. Runs of code follow one another there, unless a branch spans the gap."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from io import BytesIO
from itertools import accumulate, pairwise
from typing import NamedTuple, cast

from ..codec.instruction import Instruction, LineError
from .assembler import Assembly
from .statements import with_plain_line_ends

MOST_PADDING = 64 << 20
_HEADING = re.compile(r"\s*// (?:Function:|code for )")


class _Run(NamedTuple):
    """The code between two origins. Run `n` follows origin `n - 1`."""

    start: int
    end: int
    number: int
    indexes: range


def image(assembly: Assembly, text: str) -> bytes | list[LineError]:
    """For an assembly of `text` in which every line is good: its bytes, or why they would be wrong in a file."""
    if assembly.obstacles:
        return assembly.obstacles
    instructions, addresses = cast(list[Instruction], assembly.results), assembly.addresses
    bounds = [0, *(origin.results_before for origin in assembly.origins), len(instructions)]
    runs = [
        _Run(addresses[first], addresses[last - 1] + len(instructions[last - 1].data), number, range(first, last))
        for number, (first, last) in enumerate(pairwise(bounds))
        if last > first
    ]
    spans = [0] * (len(bounds) + 1)  # how many more branches span each origin than the one before it
    for one, other in [*assembly.references, *_numeric_spans(assembly, runs, text)]:
        spans[min(one, other) + 1] += 1
        spans[max(one, other) + 1] -= 1
    is_spanned = list(accumulate(spans))
    file, errors, padding = BytesIO(), [], 0  # joining would take 80 bytes for each piece
    for before, run in zip([None, *runs], runs, strict=False):
        if before and before.end != run.start and any(is_spanned[before.number + 1 : run.number + 1]):
            origin, gap = assembly.origins[run.number - 1], run.start - before.end
            if origin.is_directive and 0 < gap <= MOST_PADDING - padding:
                padding += gap
                file.write(bytes(gap))
            else:
                message = f"the code jumps from {before.end:#x} to {run.start:#x} here, and a branch across that"
                errors.append(LineError(origin.line, 1, f"{message} would be wrong in a file"))
        file.writelines([found.data for found in instructions[run.indexes.start : run.indexes.stop]])
    return errors or file.getvalue()


def _numeric_spans(assembly: Assembly, runs: list[_Run], text: str) -> Iterator[tuple[int, int]]:
    """The runs that branches by number join. An exact listing's functions are apart, whatever their numbers say."""
    if len(runs) < 2:
        return
    lines = with_plain_line_ends(text).split("\n")
    functions = [[runs[0]]]
    for run in runs[1:]:
        origin = assembly.origins[run.number - 1]
        if not origin.is_directive or any(map(_HEADING.match, lines[max(origin.line - 3, 0) : origin.line - 1])):
            functions.append([])
        functions[-1].append(run)
    for function in (sorted(function) for function in functions if len(function) > 1):
        starts = [run.start for run in function]
        for run in function:
            for destination in _destinations(assembly, run):
                if not run.start <= destination < run.end:
                    place = max(bisect_right(starts, destination) - 1, 0)
                    is_in_gap = destination >= function[place].end and place + 1 < len(function)
                    yield run.number, function[place + is_in_gap].number


def _destinations(assembly: Assembly, run: _Run) -> Iterator[int]:
    from .symbols import may_branch

    for index in run.indexes:
        found = assembly.results[index]
        branch = (
            found.at(assembly.addresses[index])
            if isinstance(found, Instruction) and may_branch(found.variant)
            else None
        )
        if branch and (destination := branch.branch_target) is not None:
            yield destination
