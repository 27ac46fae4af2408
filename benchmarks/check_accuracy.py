"""Measures `isaview check` on compiled SASS: false errors, what it cannot judge, and planted hazards.

python -m benchmarks.check_accuracy [--wheel NAME]... [--file FILE]... [--instructions N] [--longest N] [ARCH...]
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from isaview.analysis.decoding import StepTable
from isaview.analysis.function import Function
from isaview.analysis.hazards import NOT_JUDGED
from isaview.derive.wheels import CONFIRMING, HELD_OUT, LEARNED_FROM, TIMED, TRIED, libraries_of
from isaview.families.sass.derive.compiled_functions import sample_of
from isaview.families.sass.derive.latencies import LEARNED_CODE
from isaview.families.sass.derive.open_code import binaries_for
from isaview.families.sass.derive.word import shipped_targets, sm_of
from isaview.isa.target import Target, find_target

from .planted_hazards import Habits

_WHEELS = {wheel.name: wheel for wheel in (*TIMED, LEARNED_FROM, *CONFIRMING, HELD_OUT, *TRIED)}
_HELD_OUT_PTX_STEP = 10
_COLUMNS = ("Kernels", "Instructions", "Errors", "Not judged", "Waits removed", "Found", "Stalls shortened", "Found")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archs", metavar="ARCH", nargs="*")
    parser.add_argument("--wheel", action="append", choices=_WHEELS, help=f"default: {HELD_OUT.name}")
    parser.add_argument("--file", action="append", type=Path, default=[], help="these count as one more wheel")
    parser.add_argument("--instructions", type=int, default=400_000, help="of each wheel, for each target")
    parser.add_argument("--longest", type=int, default=1000, help="leave out kernels of more instructions")
    parser.add_argument("--every", type=int, default=1, help="plant hazards in one kernel of so many")
    args = parser.parse_args()
    wheels, total = [_WHEELS[name] for name in args.wheel or [HELD_OUT.name] * (not args.file)], Counter[str]()
    print(f"| Target | {' | '.join(_COLUMNS)} |\n|---|{'--:|' * len(_COLUMNS)}")
    for target in map(find_target, args.archs) if args.archs else shipped_targets():
        counts, habits = Counter[str](), Habits()
        for wheel in TIMED:  # a distance that the compiler leaves in any library is no hazard
            for function in sample_of(libraries_of(wheel), target, LEARNED_CODE, args.longest):
                habits.add(function)
        for wheel in wheels:
            step = _HELD_OUT_PTX_STEP if wheel is HELD_OUT else 1
            counts.update(_measure(target, binaries_for(wheel, sm_of(target), step), habits, args))
        counts.update(_measure(target, args.file, habits, args))
        print(_row(target.name, counts), flush=True)
        total += counts
    print(_row("All", total))
    return int(bool(total["errors"] or total["waits missed"] or total["stalls missed"]))


def _measure(target: Target, paths: list[Path], habits: Habits, args: argparse.Namespace) -> Counter[str]:
    counts, random, table = Counter[str](), Random(0), StepTable(target)

    def kernels() -> Iterator[Function]:
        return sample_of(paths, target, args.instructions, args.longest, table)

    for function in kernels():
        habits.add(function)
        counts.update(kernels=1, instructions=sum(block.stop - block.first for block in function.blocks))
        counts["unjudged"] += len({own.line for own in function.hazards if own.rule == NOT_JUDGED})
        for hazard in function.hazards:
            counts["errors"] += hazard.severity == "error"
            _tell(function, hazard.rule, hazard.message, hazard.cause, hazard.line)
    planted = Counter[object]()
    for number, function in enumerate(kernels()):
        for kind, find in (("waits", habits.removed_waits), ("stalls", habits.shortened_stalls)):
            if number % args.every == 0 and (plants := list(find(function))):
                random.shuffle(plants)
                plant = min(plants, key=lambda own: planted[own.kind])  # else nearly all are of the commonest kinds
                planted[plant.kind] += 1
                changed = plant.applied_to(function)
                changed.table = table
                counts[kind] += 1
                # A stall may also be for a line after the next.
                erring = _erring_lines(changed)
                if plant.victim not in erring and not (kind == "stalls" and erring - _erring_lines(function)):
                    counts[f"{kind} missed"] += 1
                    _tell(changed, "missed", kind, plant.line, plant.victim)
    return counts


def _erring_lines(function: Function) -> set[int]:
    return {own.line for own in function.hazards if own.severity == "error"}


def _tell(function: Function, what: str, message: str, *lines: int | None) -> None:
    texts = (function.instruction(line).exact for line in dict.fromkeys(lines) if line is not None)
    print(function.target.id, what, message, *texts, function.name, sep=" | ", file=sys.stderr)


def _row(title: str, counts: Counter[str]) -> str:
    cells = [counts[name] for name in ("kernels", "instructions", "errors", "unjudged")]
    for kind in ("waits", "stalls"):
        cells += [counts[kind], counts[kind] - counts[f"{kind} missed"]]
    return f"| {title} | {' | '.join(f'{cell:,}' for cell in cells)} |"


if __name__ == "__main__":
    sys.exit(main())
