"""`isaview accuracy`: measures a target against its reference tool, and prints a Markdown table."""

import argparse
import secrets
import sys
from pathlib import Path

from ..derive.tools import measure, measure_semantics


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("arch", metavar="ARCH")
    parser.add_argument(
        "binaries", metavar="BINARY", nargs="*", type=Path, help="compiled code to check instead of the usual"
    )
    parser.add_argument(
        "--seed", type=int, default=secrets.randbelow(1 << 32), help="for the random words (default: a new one)"
    )
    parser.add_argument("--data", type=Path, metavar="DIR", help="measure DIR/ARCH, as `derive --output` wrote it")
    parser.add_argument("--functions", type=int, metavar="N", help="instead, run N random functions against the CPU")
    parser.add_argument("--record", action="store_true", help="with --functions, note what ran for the pages")
    parser.add_argument("--failures", type=int, default=5, metavar="N", help="show N failures of each check")


def run(args: argparse.Namespace) -> int:
    if args.functions:
        figures = measure_semantics(args.arch, args.seed, args.functions, args.record)
    else:
        figures = measure(args.arch, args.data, args.seed, args.binaries)
    print(f"| {args.arch}, seed {args.seed} | Passed | Of | Share |\n|---|--:|--:|--:|")
    for figure in figures:
        # Rounded down, so that 100% means no failure.
        share = f"{figure.passed * 100_000 // figure.total / 1000:g}%" if figure.total else "-"
        print(f"| {figure.check} | {figure.passed:,} | {figure.total:,} | {share} |")
    for figure in figures:
        for failure in figure.failures[: args.failures]:
            print(f"{figure.check}: {failure}", file=sys.stderr)
    return int(any(figure.passed < figure.total for figure in figures))
