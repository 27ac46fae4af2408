"""Compares edges and live registers with nvdisasm's: `python -m benchmarks.flow_accuracy CUBIN...`."""

import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import isaview
from isaview.analysis.record import FunctionRecord

from .measure import tool

_FILES = {"GPR": "R", "PRED": "P", "UGPR": "UR", "UPRED": "UP"}
_WORD = 16
_SHOWN_FAILURES = 5


class Answers(NamedTuple):
    """nvdisasm's, for one function."""

    edges: list[tuple[int, int]]  # from an instruction to each that can follow it
    reached: list[int]
    live: dict[str, dict[int, int]]  # by register file and address


def ask_nvdisasm(cubin: Path) -> dict[str, Answers]:
    """By the name of each section's function."""
    answers: dict[str, Answers] = defaultdict(lambda: Answers([], [], defaultdict(dict)))
    section_of = _read_chart(_nvdisasm(cubin, "-c", "-plr", "-lrm", "count"), answers)
    for cluster in _nvdisasm(cubin, "-bbcfg", "-poff").split('subgraph "cluster_')[1:]:
        own = answers[section_of[cluster.partition('"')[0]]]
        nodes = {
            name: [int(address, 16) for address in re.findall(r"(?:\\l|>)([0-9a-f]{4,}):", label)]
            for name, label in re.findall(r'^"(.*)"\n\[label="(.*)', cluster, re.MULTILINE)
        }
        for addresses in nodes.values():
            own.reached.extend(addresses)
            own.edges.extend(pairwise(addresses))
        for source, head in re.findall(r'^"(.*)":\w+:\w -> "(.*)":entry', cluster, re.MULTILINE):
            own.edges.extend(zip(nodes[source][-1:], nodes[head][:1], strict=False))
    return dict(answers)


def _read_chart(listing: str, answers: dict[str, Answers]) -> dict[str, str]:
    """Gives the section of each function and subroutine."""
    section_of, section, files = {}, "", []
    for line in listing.splitlines():
        code, _, chart = line.partition("// |")
        cells = [cell.strip() for cell in chart.split("|")[:-1]]
        if found := re.match(r"\s*\.section\s+\.text\.([^,]+)", code):
            section = found[1]
        elif found := re.match(r"\s*\.type\s+(\S+),@function", code):
            section_of[found[1]] = section
        elif found := re.match(r"\s*/\*([0-9a-f]+)\*/", code):
            for file, cell in zip(files, cells, strict=False):
                answers[section].live[file][int(found[1], 16)] = int(cell or 0)
        elif cells and cells[0] in _FILES:
            files = [_FILES[cell] for cell in cells]
    return section_of


def compare(function: FunctionRecord, answers: Answers) -> Iterator[tuple[str, int, str | None]]:
    """The check, the address and the difference, if any. Lines that nvdisasm's graph leaves out are passed over."""
    reached, theirs, ours = set(answers.reached), set(map(tuple, answers.edges)), set()
    for block in function.blocks:
        lines = range(block.address, block.address + block.size, _WORD)
        ours.update(pairwise(lines), ((lines[-1], successor) for successor in block.successors))
    for source, head in sorted(theirs | {edge for edge in ours if edge[0] in reached}):
        edge = source, head
        if not (edge in ours and edge in theirs):
            yield "Edges", source, f"only {'isaview' if edge in ours else 'nvdisasm'} goes on to {head:#x}"
        elif head != source + _WORD:
            yield "Edges", source, None
    for file, counts in answers.live.items():
        own = dict(zip(function.live.addresses, function.live.counts.get(file, ()), strict=False))
        for address in reached & counts.keys():
            found, expected = own.get(address, 0), counts[address]
            yield f"Live {file}", address, None if found == expected else f"{found}, and nvdisasm has {expected}"


def _nvdisasm(cubin: Path, *options: str) -> str:
    return subprocess.check_output([tool("nvdisasm"), *options, cubin], text=True)


def main(cubins: list[Path]) -> None:
    totals, failures = Counter[str](), defaultdict[str, list[str]](list)
    for cubin in cubins:
        answers = ask_nvdisasm(cubin)
        for function in isaview.open(cubin):
            for check, address, difference in compare(function, answers[function.name or ""]):
                totals[check] += 1
                failures[check] += [f"{cubin.name} {function.name} {address:#x}: {difference}"] if difference else []
    print("| Check | Agree | Of | Share |\n|---|--:|--:|--:|")
    for check, total in totals.items():
        passed = total - len(failures[check])
        print(f"| {check} | {passed:,} | {total:,} | {passed * 10_000 // total / 100:g}% |")
    for check, found in failures.items():
        for failure in found[:: len(found) // _SHOWN_FAILURES + 1]:
            print(f"{check}: {failure}", file=sys.stderr)


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
