"""`isaview export`: a target's encodings as JSON."""

import argparse
import json

from ..catalog.export import Exporter
from ..catalog.reference import Reference
from ..catalog.store import catalog_to_export
from ..isa.target import find_target
from . import options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("arch", metavar="ARCH", help="the target, such as sm90")


def run(args: argparse.Namespace) -> int:
    options.collect_garbage_rarely()
    target = find_target(args.arch)
    print(json.dumps(Exporter().whole(Reference(catalog_to_export(target), target))))
    return 0
