"""`isaview disasm`: a container, or raw code."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..listing.lines import Style, printable
from ..listing.writer import list_functions, list_with_labels
from ..objects.binary import Binary, Code
from ..objects.names import Demangler
from ..objects.parts import base_machine
from . import options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_arch(parser, "the target of raw code, or the one to list from a container")
    options.add_address(parser, "the address of raw code; in a container, added to every address")
    options.add_kind(parser)
    parser.add_argument("--function", metavar="F", help="only functions of this name, or else whose name contains it")
    parser.add_argument("--list", action="store_true", help="list the functions, not their instructions")
    parser.add_argument("--raw", action="store_true", help="read the file as raw code, whatever it seems to be")
    options.add_style(parser)
    parser.add_argument("file", metavar="FILE", help="a binary, or - for standard input")


def run(args: argparse.Namespace) -> int:
    target, mode = options.target_of(args) if args.arch else None, options.mode_of(args)
    errors = 0
    with options.opened(args.file) as stream:
        folder = None if args.file == "-" else Path(args.file).resolve().parent
        binary = Binary(
            stream, target, args.address or 0, args.kind, machine=args.arch, raw=args.raw, folder=folder, mode=mode
        )
        if args.list:
            _list_names(binary.select(args.function), args.style)
        else:
            chosen = _telling_assumed_mode(binary.select(args.function))
            has_labels = args.style is Style.EXACT and args.function
            with _progress() as advance:
                for listed in list_with_labels(chosen) if has_labels else list_functions(chosen, args.style):
                    sys.stdout.buffer.write(listed.text)
                    errors += listed.errors
                    advance(listed.code_bytes)
    sys.stdout.flush()
    for line in binary.skipped_lines():
        options.tell(line)
    for reason in binary.damage:
        options.tell(f"error: {reason}")
    if errors:
        options.tell(f"error: {errors:,} of the words could not be decoded")
    return int(bool(errors or binary.damage))


def _telling_assumed_mode(functions: Iterable[Code]) -> Iterator[Code]:
    is_told = False
    for code in functions:
        if code.is_mode_assumed and not is_told:
            is_told = True
            options.tell(
                f"note: the file does not tell its wave size, so {code.target.mode} is assumed; --wave sets it"
            )
        yield code


def _list_names(functions: Iterable[Code], style: Style) -> None:
    import json

    rows: list[dict[str, Any]] = [
        {"arch": code.target.id, "machine": code.source and code.source.machine, "function": code.function or ""}
        | {"address": code.address, "size": code.window.size, "file_offset": code.window.file_offset}
        for code in functions
    ]
    # The vendor's name for the GPU stands in for the target wherever it tells more.
    machines = Counter(arch for arch, _ in {(row["arch"], row["machine"]) for row in rows})
    for row, name in zip(rows, Demangler().each(row["function"] for row in rows), strict=True):
        if style is Style.JSON:
            print(json.dumps(row | {"demangled": name}))
        else:
            machine = row["machine"] or row["arch"]
            gpu = machine if machines[row["arch"]] > 1 or machine != base_machine(machine) else row["arch"]
            print(f"{gpu:7} {row['address']:#10x} {row['size']:10}  {printable(name)}")


@contextmanager
def _progress() -> Iterator[Callable[[int], object]]:
    """A listing that scrolls by on the terminal is its own progress."""
    if not sys.stderr.isatty() or sys.stdout.isatty():
        yield lambda size: None
        return
    from tqdm import tqdm

    with tqdm(desc="code listed", unit="B", unit_scale=True, delay=0.3, leave=False) as bar:
        yield bar.update
