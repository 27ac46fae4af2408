"""The cost of whole processes, and the table that reports it."""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

Command = Sequence[str | Path]
_NOWHERE = Path(os.devnull)


class Cost(NamedTuple):
    seconds: float
    """User and system time, which other load on the machine disturbs less than the clock."""
    megabytes: float


def tool(name: str) -> str:
    """A program from this environment, from NVIDIA's wheels in it, or from the path."""
    wheels = Path(sysconfig.get_path("purelib")).glob("nvidia/*/bin")
    folders = [sysconfig.get_path("scripts"), *map(str, wheels), os.environ.get("PATH", "")]
    return shutil.which(name, path=os.pathsep.join(folders)) or sys.exit(f"benchmarks: {name} is not installed")


def run_once(command: Command, stdin: Path = _NOWHERE, stdout: Path = _NOWHERE) -> Cost:
    with stdin.open("rb") as source, stdout.open("wb") as sink:
        process = subprocess.Popen(command, stdin=source, stdout=sink, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"benchmarks: status {process.returncode} from {' '.join(map(str, command))}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def in_turn(commands: Sequence[Command], repeats: int, stdin: Path = _NOWHERE, stdout: Path = _NOWHERE) -> list[Cost]:
    """The median cost of each. They alternate, so that a slow spell hits all alike."""
    rounds = [[run_once(command, stdin, stdout) for command in commands] for _ in range(repeats)]
    return [
        Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
        for costs in zip(*rounds, strict=True)
    ]


def heading(*columns: str) -> None:
    print()
    row(*columns)
    print("|" + "---|" * len(columns), flush=True)


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def report(work: str, ours: Cost, peer: Cost | None = None) -> None:
    spelled = [f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB" if cost else "" for cost in (ours, peer)]
    row(work, *spelled, f"{peer.seconds / ours.seconds:.1f}x" if peer else "")
