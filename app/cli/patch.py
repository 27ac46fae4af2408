"""`isaview patch`: a copy of a binary with one instruction replaced."""

import argparse
import sys
from pathlib import Path

from ..isa.target import find_target
from ..listing import lines
from ..listing.binary import Binary
from ..listing.pages import Lines
from ..listing.patching import RefusedEditError, only_function_at, plan_patch
from . import options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_arch(parser, "the target of raw code, or the one to choose in a container")
    options.add_address(parser, "the instruction's address, as disasm lists it", required=True)
    options.add_kind(parser)
    parser.add_argument("--function", metavar="F", help="the function, where several have this address")
    parser.add_argument(
        "--file-offset", metavar="N", type=options.number, help="the copy to edit, where a function occurs twice"
    )
    parser.add_argument("--output", metavar="OUT", type=Path, required=True, help="where to write the copy")
    parser.add_argument("file", metavar="FILE", type=Path, help="an uncompressed binary, or raw code")
    parser.add_argument("text", metavar="TEXT", help="the new instruction")


def run(args: argparse.Namespace) -> int:
    target = find_target(args.arch) if args.arch else None
    with options.opened(str(args.file)) as original:
        functions = Binary(original, target, kind=args.kind).select(args.function)
        chosen = (code for code in functions if args.file_offset in (None, code.file_offset(args.address)))
        try:
            patch = plan_patch(Lines(only_function_at(chosen, args.address)), args.address, args.text)
        except RefusedEditError as error:
            options.tell(f"isaview: {error}")
            return 1
        with options.replacing(args.output, like=args.file if args.file.is_file() else None) as copy:
            patch.apply(original, copy)
    digits = lines.address_digits(args.address + 1)
    sys.stdout.write(f"- {lines.plain_line(patch.old, digits)}+ {lines.plain_line(patch.new, digits)}")
    options.tell(f"wrote {args.output}, changed at file offset {patch.file_offset:#x}")
    return 0
