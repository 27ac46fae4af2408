"""`isaview derive`: regenerates a target's definition by running its reference tool."""

import argparse
from pathlib import Path

from ..derive.tools import derive, derive_latencies


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("arch", metavar="ARCH")
    step = parser.add_mutually_exclusive_group()
    step.add_argument("--latencies", action="store_true", help="only learn its latencies again")
    step.add_argument(
        "--output", type=Path, metavar="DIR", help="write to DIR/ARCH; any SM that nvdisasm knows will do"
    )


def run(args: argparse.Namespace) -> int:
    if args.latencies:
        derive_latencies(args.arch)
    else:
        derive(args.arch, args.output)
    return 0
