"""`isaview diff`: what changed between two builds."""

import argparse
import json
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from tempfile import SpooledTemporaryFile

from ..analysis.diff import FunctionDiff, Status
from ..analysis.diff_lines import Change, Ignored
from ..analysis.diff_record import record_of
from ..analysis.diff_rows import folded_rows, note_of
from ..analysis.function import Function
from ..isa.errors import UserError
from ..listing.diffing import Input, diff_inputs
from ..listing.functions import Opener
from ..listing.lines import printable
from ..objects.names import Demangler
from ..objects.short_names import short_name
from . import options

_MARKS = {None: " ", Change.ADDED: ">", Change.REMOVED: "<", Change.REGISTERS: "r", Change.CONTROL: "c"}
_WIDEST_SIDE = 100
_SHOWN_MNEMONICS = 4
_HELD_IN_MEMORY = 8 << 20


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_arch(parser, "the target of raw code or text, or the one to take from a container")
    options.add_kind(parser)
    parser.add_argument("--function", metavar="F", help="only functions of this name, or else whose name contains it")
    parser.add_argument("--ignore-registers", action="store_true", help="which register an operand names is no change")
    parser.add_argument("--ignore-control", action="store_true", help="a control code or a reuse flag is no change")
    style = parser.add_mutually_exclusive_group()
    style.add_argument("--json", action="store_true", help="one JSON object a function")
    style.add_argument("--brief", action="store_true", help="only the table, without the lines")
    for side in ("old", "new"):
        parser.add_argument(side, metavar=side.upper(), help="a binary, a listing or assembly, or - for standard input")


def run(args: argparse.Namespace) -> int:
    if args.old == args.new == "-":
        raise UserError("only one side can be standard input")
    ignored = Ignored(args.ignore_registers, args.ignore_control)
    opener = partial(Opener, args.arch, kind=args.kind, mode=options.mode_of(args))
    counts = Counter[Status]()

    def counted(functions: Iterable[FunctionDiff]) -> Iterator[FunctionDiff]:
        for function in functions:
            counts[function.status] += 1
            yield function

    with options.opened(args.old) as old, options.opened(args.new) as new:
        diff = diff_inputs(Input.of_path(args.old, old), Input.of_path(args.new, new), args.function, ignored, opener)
        if args.json:
            for function in counted(diff.take()):
                print(json.dumps(asdict(record_of(function))))
        else:
            _report((own for own in counted(diff.take()) if own.status is not Status.SAME), args.brief)
    sys.stdout.flush()
    for message in [*diff.notes, *(f"error: {error}" for error in diff.errors)]:
        options.tell(message)
    options.tell("functions: " + ", ".join(f"{counts[status]:,} {status}" for status in Status if counts[status]))
    return 2 if diff.errors else int(counts.total() > counts[Status.SAME])


def _report(functions: Iterable[FunctionDiff], is_brief: bool) -> None:
    """The table comes first, so the lines wait in a file."""
    demangled, rows = Demangler(), []
    with SpooledTemporaryFile(_HELD_IN_MEMORY, "w+", encoding="utf-8") as lines:
        for diff in functions:
            name = demangled(diff.function.name or "code")
            rows.append(_table_row(diff, "".join(short_name(name)[:2])))
            if diff.changes and not is_brief:
                lines.writelines(
                    f"{printable(line)}\n" for line in ("", f"{name} ({diff.machine})", *_side_by_side(diff))
                )
        options.write_lines(_table(rows))
        lines.seek(0)
        shutil.copyfileobj(lines, sys.stdout)


def _table_row(diff: FunctionDiff, name: str) -> dict[str, str]:
    figures = {
        title: " -> ".join(str(own) for own in dict.fromkeys(pair) if own is not None)
        for title, pair in diff.figures.items()
    }
    mix = [f"{mnemonic} {new - old:+}" for mnemonic, (old, new) in diff.mix.items()]
    shown = ", ".join(mix[:_SHOWN_MNEMONICS]) + ", ..." * (len(mix) > _SHOWN_MNEMONICS)
    return {"status": diff.status, "target": diff.machine, **figures, "mix": shown, "function": name}


def _table(rows: list[dict[str, str]]) -> Iterator[str]:
    titles = dict.fromkeys(title for row in rows for title, cell in row.items() if cell)
    columns = sorted(titles, key=lambda title: (title == "function", title == "mix"))
    widths = {title: max(len(title), *(len(row.get(title, "")) for row in rows)) for title in columns}
    for row in [{title: title for title in columns}, *rows] if rows else ():
        yield printable("  ".join(row.get(title, "").ljust(widths[title]) for title in columns).rstrip()) + "\n"


def _side_by_side(diff: FunctionDiff) -> Iterator[str]:
    def half(function: Function | None, line: int | None) -> str:
        if function is None or line is None:
            return ""
        own = function.instruction(line)
        control, note = own.control and not diff.ignored.control, note_of(function, line, own)
        return f"{own.address:04x}: {f'{own.control} ' * bool(control)}{own.text}{f'  ; {note}' * bool(note)}"

    rows = [
        row if isinstance(row, int) else (half(diff.old, row.old), _MARKS.get(row.change, "|"), half(diff.new, row.new))
        for row in folded_rows(diff.rows)
    ]
    width = min(max(len(row[0]) for row in rows if not isinstance(row, int)), _WIDEST_SIDE)
    for row in rows:
        yield f"  ... {row:,} lines alike" if isinstance(row, int) else f"  {row[0]:{width}} {row[1]} {row[2]}".rstrip()
