"""`isaview decode`: pasted hex, or a pasted listing."""

import argparse
import sys

from ..isa.errors import UserError
from ..listing import lines
from ..listing.lines import Style
from ..listing.pasted import PasteLister
from ..objects.text import text_pieces
from ..paste.choose import PasteResult, also_on, options_of, read_paste
from ..paste.reader import ORDERS
from . import options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_arch(parser, "the target; without it, the paste's header or the best reading")
    options.add_address(parser, "the address of the first word, in place of the paste's own")
    options.add_kind(parser)
    parser.add_argument("--order", choices=list(ORDERS), help="how the written digits map to memory")
    options.add_style(parser)
    parser.add_argument("hex", nargs="*", metavar="HEX", help="words or a listing; standard input without it")


def run(args: argparse.Namespace) -> int:
    from_arguments = args.hex not in ([], ["-"])
    text = " ".join(args.hex) if from_arguments else text_pieces(options.standard_input())
    lister, settings = PasteLister(), (args.arch, args.address, args.kind, args.order)
    result = read_paste(text, *settings, sys.maxsize, mode=options.mode_of(args), bulk_texts=lister.texts)
    if result.needs_a_choice:
        raise UserError(result.ambiguity())
    _tell_how_it_was_read(result, args.style)
    has_errors = result.has_errors
    if result.functions and not any(stretch.side for stretch in result.best.paste.stretches):
        from ..listing.writer import list_functions

        pieces = list_functions(result.functions, args.style, result.best.is_in_bulk)
        sys.stdout.buffer.writelines(piece.text for piece in pieces)
        return int(has_errors)
    for interpretation in [result.best, *result.tied] if args.style is Style.PLAIN else [result.best]:
        if result.tied and args.style is Style.PLAIN:
            sys.stdout.buffer.write(f"{lines.comment(f'--kind {interpretation.kind}')}\n".encode())
        sys.stdout.buffer.writelines(lister.listing(interpretation, args.style))
    return int(has_errors)


def _tell_how_it_was_read(result: PasteResult, style: Style) -> None:
    options.tell(f"read as {result.best.description}{also_on(result.best)}")
    for interpretation in result.others if style is Style.PLAIN else result.tied + result.others:
        text = interpretation.differing_texts([result.best])[0]
        options.tell(f"  or {options_of(interpretation, result.best)}: {text}")
    for message in result.messages:
        options.tell(f"{'error' if message.is_error else 'note'}: {message}")
