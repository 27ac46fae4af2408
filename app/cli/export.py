"""`isaview export`: a target's encodings as JSON."""

import argparse
import json

from ..catalog.export import Exporter
from ..catalog.reference import Reference
from ..catalog.store import catalog_to_export
from . import options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("arch", metavar="ARCH", help="the target, such as sm90")
    options.add_wave(parser)


def run(args: argparse.Namespace) -> int:
    target = options.target_of(args)
    print(json.dumps(Exporter().whole(Reference(catalog_to_export(target), target))))
    return 0
