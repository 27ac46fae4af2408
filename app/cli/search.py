"""`isaview search`: find instructions by name, words, modifier, format or opcode."""

import argparse
import json
from dataclasses import asdict

from ..catalog.search import Hit, search
from ..catalog.store import open_catalog
from ..isa.target import find_target, name_targets
from . import options


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 10_000:
        raise argparse.ArgumentTypeError("expected a number from 1 to 10000")
    return int(text)


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_arch(parser, "search this target only")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")
    parser.add_argument("--limit", type=_positive, default=20, metavar="N", help="at most N results (default: 20)")
    parser.add_argument(
        "query", nargs="+", metavar="QUERY", help="a name, plain words, a modifier, format, opcode or target"
    )


def _targets(hit: Hit) -> str:
    return _named((hit.arch, *hit.also))


def _named(archs: tuple[str, ...]) -> str:
    return name_targets(map(find_target, archs), by_id=True).replace(",", "")


def run(args: argparse.Namespace) -> int:
    arch = options.target_of(args).id if args.arch else None
    with open_catalog(in_place=True).connect() as connection:
        answer = search(connection, " ".join(args.query), arch, args.limit)
    hits = answer.results
    if answer.notice or not hits:
        options.tell(answer.notice or "no instruction matches")
    if answer.elsewhere:
        options.tell(f"elsewhere: {', '.join(f'{hit.mnemonic} ({_targets(hit)})' for hit in answer.elsewhere)}")
    if args.json:
        for hit in hits:
            print(json.dumps(asdict(hit)))
    else:
        rows = [(hit.mnemonic, _targets(hit), hit.title) for hit in hits]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row, hit in zip(rows, hits, strict=True):
            renamed = [f"{other.mnemonic} on {_named(other.archs)}" for other in hit.renamed]
            print(*map(str.ljust, row, widths), f"({'; '.join([hit.why, *renamed])})", sep="  ")
    return 0
