"""`isaview patch`: a copy of a binary with one instruction replaced."""

import argparse
import shutil
import sys
from pathlib import Path

from ..listing import lines
from ..listing.patching import Editor, RefusedEditError, UnsafeEditError, only_function_at, patched_file
from ..objects.binary import Binary
from . import options
from .output import Output


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_arch(parser, "the target of raw code, or the one to choose in a container")
    options.add_address(parser, "the instruction's address, as disasm lists it", required=True)
    options.add_kind(parser)
    parser.add_argument("--function", metavar="F", help="the function, where several have this address")
    parser.add_argument(
        "--file-offset", metavar="N", type=options.number, help="the copy to edit, where a function occurs twice"
    )
    parser.add_argument("--output", metavar="OUT", type=Output, required=True, help="the copy; - is standard output")
    parser.add_argument("--force", action="store_true", help="write an edit that would be refused as unsafe")
    parser.add_argument("file", metavar="FILE", type=Path, help="an uncompressed binary, or raw code")
    parser.add_argument("text", metavar="TEXT", help="the new instruction")


def run(args: argparse.Namespace) -> int:
    target = options.target_of(args) if args.arch else None
    output: Output = args.output
    with options.opened(str(args.file)) as original:
        output.refuse_redirection_to(original)
        binary = Binary(original, target, kind=args.kind, machine=args.arch, mode=options.mode_of(args))
        functions = binary.select(args.function)
        chosen = (code for code in functions if args.file_offset in (None, code.file_offset(args.address)))
        try:
            patch = Editor(only_function_at(chosen, args.address)).plan(args.address, args.text, args.force)
        except RefusedEditError as error:
            options.tell(f"isaview: {error}")
            if isinstance(error, UnsafeEditError):
                options.tell("nothing was written; --force writes it anyway")
            return 1
        with output.writing(like=args.file if args.file.is_file() else None) as copy:
            shutil.copyfileobj(patched_file(original, [patch]), copy)
    digits = lines.address_digits(args.address + 1)
    change = f"- {lines.plain_line(patch.old, digits)}+ {lines.plain_line(patch.new, digits)}"
    reports = [stream for stream in (sys.stdout, sys.stderr) if not output.mixes_with(stream)]
    if reports:
        reports[0].write(change)
    if sys.stderr in reports:
        for risk in patch.risks:
            options.tell(f"forced: {risk}")
        options.tell(f"wrote {output}, changed at file offset {patch.file_offset:#x}")
    return 0
