"""`isaview analyze`: each function's loops, blocks, registers and resources."""

import argparse
import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from ..analysis.dot import dot_lines
from ..analysis.function import Function
from ..analysis.loops import Counts
from ..analysis.record import FunctionRecord
from ..listing.lines import printable
from . import options
from .function_input import FunctionInput

_COLUMNS = ("instructions", "loads", "stores", "spills", "cycles")
_SHOWN_MNEMONICS, _SHOWN_PLACES, _DEEPEST_INDENT = 5, 8, 8


def configure(parser: argparse.ArgumentParser) -> None:
    FunctionInput.configure(parser)
    style = parser.add_mutually_exclusive_group()
    style.add_argument("--json", action="store_true", help="one JSON object a function, with every line's counts")
    style.add_argument("--dot", action="store_true", help="each function's blocks, as a graph for Graphviz")


def run(args: argparse.Namespace) -> int:
    functions, unknown = FunctionInput(args), 0
    for number, function in enumerate(functions):
        if args.json:
            print(json.dumps(FunctionRecord(function).to_json()))
        elif args.dot:
            options.write_lines(dot_lines(function))
        else:
            lines = _report(function, functions.title_of(function))
            print("\n" * bool(number) + "\n".join(map(printable, lines)))
        unknown += function.counts.mix[None]
    return functions.finish([f"{unknown:,} of the words could not be decoded"] * bool(unknown))


def _report(function: Function, title: str) -> Iterator[str]:
    yield f"{title}  ({function.target.full_id}, {function.size:,} bytes at {function.address:#x})"
    yield from _table(function)
    if recorded := [f"{name} {value}" for name, value in function.metadata.resources.items() if value is not None]:
        yield _entry("resources", recorded)
    liveness, addresses = function.liveness, function.addresses
    if liveness.peaks:
        peaks = (f"{file} {peak.live} at {addresses[peak.line]:#x}" for file, peak in liveness.peaks.items())
        yield _entry("live peak", peaks) + " (uncertain: not all that follows is known)" * bool(
            liveness.uncertain_lines
        )
    yield _entry("blocks", [f"{len(function.blocks):,}"])
    callees = (
        call.name or ("unknown" if call.address is None else f"{call.address:#x}") for call in function.calls.values()
    )
    if function.calls:
        yield _entry("calls", _first(dict.fromkeys(callees)))
    if unresolved := {
        f"{addresses[line]:#x}": None for line, own in function.flow.transfers.items() if own.is_unresolved
    }:
        yield _entry("unresolved", _first(unresolved)) + " (blocks, loops and waits may be incomplete)"


def _table(function: Function) -> Iterator[str]:
    """A row for each loop, and one for the whole function."""
    rows = []
    for loop in function.loops:
        header = function.addresses[function.blocks[loop.header].first]
        indent = "  " * min(loop.depth - 1, _DEEPEST_INDENT)
        rows.append((f"{indent}loop at {header:#x}{' (irreducible)' * loop.is_irreducible}", loop.counts))
    rows.append(("whole function" if rows else "no loops; in all", function.counts))
    width, titles = max(len(name) for name, _ in rows), _COLUMNS[: None if function.conventions.has_stalls else -1]
    yield f"  {'':{width}}  {'  '.join(titles)}  mix"
    for name, counts in rows:
        values = counts.instructions, counts.loads, counts.stores, counts.spill_loads + counts.spill_stores
        cells = zip((*values, "?" if counts.issue_cycles is None else counts.issue_cycles), titles, strict=False)
        yield f"  {name:{width}}  {'  '.join(f'{value:>{len(title)}}' for value, title in cells)}  {_mix(counts)}"


def _mix(counts: Counts) -> str:
    commonest = counts.mix.most_common(_SHOWN_MNEMONICS)
    return ", ".join(f"{count / counts.instructions:.0%} {mnemonic or 'unknown'}" for mnemonic, count in commonest)


def _first(names: Mapping[str, None]) -> list[str]:
    more = len(names) - _SHOWN_PLACES
    return [*islice(names, _SHOWN_PLACES), *[f"and {more:,} more"] * (more > 0)]


def _entry(title: str, items: Iterable[str]) -> str:
    return f"  {title + ':':12}{', '.join(items)}"
