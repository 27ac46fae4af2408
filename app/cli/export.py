"""`isaview export`: a target's description as JSON."""

import argparse
import json

from ..catalog.export import Exporter
from ..isa.target import find_target


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("arch", metavar="ARCH", help="the target, such as sm90")


def run(args: argparse.Namespace) -> int:
    print(json.dumps(Exporter(find_target(args.arch)).whole()))
    return 0
