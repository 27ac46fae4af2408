"""`isaview derive`: regenerates a target's definition by running its reference tool."""

import argparse
from pathlib import Path

from ..derive.tools import derive


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("arch", metavar="ARCH")
    parser.add_argument(
        "--output", type=Path, metavar="DIR", help="write to DIR/ARCH; any SM that nvdisasm knows will do"
    )


def run(args: argparse.Namespace) -> int:
    derive(args.arch, args.output)
    return 0
