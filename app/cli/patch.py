"""`isaview patch`: a copy of a binary with one instruction, or one whole function, replaced."""

import argparse
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..isa.errors import UserError
from ..listing import lines
from ..listing.patching import BadTextError, Editor, RefusedEditError, UnsafeEditError, only_function
from ..objects.binary import Binary, Code
from ..objects.changes import Change, changed_file
from . import options
from .output import Output

_MOST_TEXT_BYTES = 256 << 20
_MOST_REASONS = 50


class _Planned(NamedTuple):
    changes: list[Change]
    result: str
    """For standard output."""
    messages: list[str]


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_arch(parser, "the target of raw code, or the one to choose in a container")
    options.add_address(parser, "the instruction's address, as disasm lists it; without it, F's whole listing is read")
    options.add_kind(parser)
    parser.add_argument("--function", metavar="F", help="the function to put back, or the one that has this address")
    parser.add_argument(
        "--file-offset", metavar="N", type=options.number, help="the copy to edit, where a function occurs twice"
    )
    parser.add_argument("--output", metavar="OUT", type=Output, required=True, help="the copy; - is standard output")
    parser.add_argument("--force", action="store_true", help="write an edit that would be refused as unsafe")
    parser.add_argument("file", metavar="FILE", type=Path, help="an uncompressed binary, or raw code")
    # With nargs="?", an option between FILE and TEXT would leave TEXT unrecognised.
    parser.add_argument("text", metavar="TEXT", help="with --address, the new instruction").required = False


def run(args: argparse.Namespace) -> int:
    is_whole = args.address is None
    if (is_whole and (not args.function or args.text not in (None, "-"))) or not (is_whole or args.text is not None):
        raise UserError("give --address and TEXT for one instruction, or --function and its listing on standard input")
    target = options.target_of(args) if args.arch else None
    output: Output = args.output
    with options.opened(str(args.file)) as original:
        output.refuse_redirection_to(original)
        binary = Binary(original, target, kind=args.kind, machine=args.arch, mode=options.mode_of(args))
        chosen = (
            code
            for code in binary.select(args.function)
            if args.file_offset in (None, code.file_offset(code.address if is_whole else args.address))
        )
        try:
            planned = _whole_function(args, chosen) if is_whole else _one_instruction(args, chosen)
        except RefusedEditError as error:
            _tell_refusal(error)
            return 1
        with output.writing(like=args.file if args.file.is_file() else None) as copy:
            shutil.copyfileobj(changed_file(original, planned.changes), copy)
    reports = [stream for stream in (sys.stdout, sys.stderr) if not output.mixes_with(stream)]
    if reports:
        reports[0].write(planned.result)
    for message in planned.messages if sys.stderr in reports else ():
        options.tell(message)
    return 0


def _one_instruction(args: argparse.Namespace, functions: Iterable[Code]) -> _Planned:
    patch = Editor(only_function(functions, args.address)).plan(args.address, args.text, args.force)
    digits = lines.address_digits(args.address + 1)
    result = f"- {lines.plain_line(patch.old, digits)}+ {lines.plain_line(patch.new, digits)}"
    wrote = f"wrote {args.output}, changed at file offset {patch.file_offset:#x}"
    return _Planned([patch.change], result, [*(f"forced: {risk}" for risk in patch.risks), wrote])


def _whole_function(args: argparse.Namespace, functions: Iterable[Code]) -> _Planned:
    from ..listing.rewrite.api import function_for, rewrite_function

    text = options.read_standard_input(_MOST_TEXT_BYTES)
    args.output.refuse_source(text)
    rewrite = rewrite_function(function_for(text, functions), text)
    changes = rewrite.accepted(args.force)
    messages = [*(f"forced: {risk}" for risk in rewrite.risks), *(f"note: {note}" for note in rewrite.notes)]
    sizes = f"the function had {rewrite.old.size:,} bytes, and has {rewrite.new.size:,}"
    return _Planned(changes, "", [*messages, f"wrote {args.output}: {sizes if changes else 'nothing has changed'}"])


def _tell_refusal(error: RefusedEditError) -> None:
    reasons = list(error.risks) if isinstance(error, UnsafeEditError) else str(error).split("\n")
    for reason in reasons[:_MOST_REASONS]:
        options.tell(reason if isinstance(error, BadTextError) else f"isaview: {reason}")
    if more := len(reasons[_MOST_REASONS:]):
        options.tell(f"and {more:,} more")
    if isinstance(error, UnsafeEditError | BadTextError):
        options.tell("nothing was written" + "; --force writes it anyway" * isinstance(error, UnsafeEditError))
