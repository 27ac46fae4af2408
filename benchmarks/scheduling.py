"""Strips compiled SASS of its control codes, encodes it again, and compares the result with the compiler's.

python -m benchmarks.scheduling [--wheel NAME] [--instructions N] [--longest N] [ARCH...]
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from isaview.analysis.function import Function, Piece
from isaview.analysis.waits import counter_of
from isaview.codec.instruction import Instruction
from isaview.derive.wheels import CONFIRMING, HELD_OUT, LEARNED_FROM
from isaview.families.sass.control import BARRIERS, NO_BARRIER, STALL, WRITE_BARRIER, YIELD
from isaview.families.sass.derive.compiled_functions import sample_of
from isaview.families.sass.derive.open_code import binaries_for
from isaview.families.sass.derive.word import sm_of
from isaview.isa.target import find_target
from isaview.listing.source.api import assemble

_WHEELS = {wheel.name: wheel for wheel in (LEARNED_FROM, *CONFIRMING, HELD_OUT)}
_GENERATIONS = ("sm75", "sm80", "sm86", "sm89", "sm90", "sm100", "sm107", "sm120")
_HELD_OUT_PTX_STEP = 10
_MOST_COST = 1.05
_COLUMNS = ("Kernels", "Instructions", "Errors", "Cycles", "Worst kernel", "Compiler's waits", "Kept")


def rescheduled(function: Function) -> Function:
    """With what its file records, which the text that was scheduled lacks."""
    lines = (function.instruction(line) for line in range(len(function)))
    text = "\n".join(line.exact.removeprefix(line.control) for line in lines)
    assembly = assemble(function.target, text, function.address)
    if assembly.errors:
        raise ValueError(f"{function.name}: {assembly.errors[0]}")
    data = b"".join(line.data for line in cast(list[Instruction], assembly.results))
    again = replace(function, pieces=[Piece(function.address, data)])
    pairs = zip(function.steps, again.steps, strict=True)
    if any((old.word ^ new.word) & ~(STALL.mask | YIELD.mask | BARRIERS) for old, new in pairs):
        raise ValueError(f"{function.name}: more than the control codes has changed")
    return again


def compilers_waits(compiled: Function, ours: Function) -> Iterator[tuple[int, int, bool]]:
    """Each result that the compiler waits for at a line which reads it, and whether ours has arrived by then too.

    This uses the barriers' bits and the registers alone, and none of the tables of `check` and the scheduler.
    """
    steps = compiled.steps
    for number in range(len(ours.blocks)):
        for line, unfinished in ours.waits.walk(number):
            for wait in compiled.waits.at(line):
                for writer in wait.lines:
                    if _writes_under(compiled, writer) == wait.counter and steps[writer].writes & steps[line].reads:
                        own = _writes_under(ours, writer)
                        is_late = any(writer in queue for name, queue in unfinished.items() if counter_of(name) == own)
                        yield writer, line, own != f"SB{NO_BARRIER}" and not is_late


def _writes_under(function: Function, line: int) -> str:
    return f"SB{WRITE_BARRIER.extract(function.steps[line].word)}"


def _measure(arch: str, args: argparse.Namespace) -> tuple[Counter[str], float]:
    wheel, counts, worst = _WHEELS[args.wheel], Counter[str](), 0.0
    target, step = find_target(arch), _HELD_OUT_PTX_STEP if wheel is HELD_OUT else 1
    for compiled in sample_of(binaries_for(wheel, sm_of(target), step), target, args.instructions, args.longest):
        ours = rescheduled(compiled)
        theirs, own = compiled.counts.issue_cycles or 1, ours.counts.issue_cycles or 0
        counts.update(kernels=1, instructions=compiled.counts.instructions, theirs=theirs, own=own)
        worst = max(worst, own / theirs)
        for hazard in (found for found in ours.hazards if found.severity == "error"):
            counts["errors"] += 1
            print(f"{arch} {compiled.name} {ours.addresses[hazard.line]:#x}: {hazard.message}", file=sys.stderr)
        for writer, line, is_kept in compilers_waits(compiled, ours):
            counts.update(waits=1, kept=is_kept)
            if not is_kept:
                places = (f"{ours.addresses[at]:#x} {ours.instruction(at).exact}" for at in (writer, line))
                print(f"{arch} {compiled.name}: no wait between {' and '.join(places)}", file=sys.stderr)
    return counts, worst


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archs", metavar="ARCH", nargs="*", default=_GENERATIONS)
    parser.add_argument("--wheel", choices=_WHEELS, default=HELD_OUT.name)
    parser.add_argument("--instructions", type=int, default=40_000, help="for each target")
    parser.add_argument("--longest", type=int, default=3000, help="leave out kernels of more instructions")
    args, has_failed = parser.parse_args(), False
    print(f"| Target | {' | '.join(_COLUMNS)} |\n|---|{'--:|' * len(_COLUMNS)}")
    for arch in args.archs:
        counts, worst = _measure(arch, args)
        cells = [f"{counts[name]:,}" for name in ("kernels", "instructions", "errors")]
        cells += [
            f"{counts['own'] / max(counts['theirs'], 1):.3f}",
            f"{worst:.3f}",
            f"{counts['waits']:,}",
            f"{counts['kept']:,}",
        ]
        print(f"| {find_target(arch).name} | {' | '.join(cells)} |", flush=True)
        has_failed |= bool(counts["errors"]) or worst > _MOST_COST or counts["kept"] < counts["waits"]
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
