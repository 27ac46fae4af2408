"""Options and plumbing that the code commands share."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from ..isa.errors import UserError
from ..isa.target import Target, find_target
from ..isa.waves import WAVES, chosen_mode
from ..listing.lines import Style, printable
from ..objects.text import as_text

_BUFFER_BYTES = 64 << 10  # it holds many functions, which are each read with a seek


def add_arch(parser: argparse.ArgumentParser, help_text: str, required: bool = False) -> None:
    parser.add_argument("--arch", metavar="A", required=required, help=help_text)
    add_wave(parser)


def add_wave(parser: argparse.ArgumentParser) -> None:
    help_text = "the wave size of RDNA code; without it, what the input tells, or else 32"
    parser.add_argument("--wave", type=int, choices=WAVES, help=help_text)


def mode_of(args: argparse.Namespace) -> str:
    """Empty unless the options choose one."""
    return chosen_mode(args.wave, args.arch)


def target_of(args: argparse.Namespace) -> Target:
    return find_target(args.arch, mode_of(args))


def add_address(parser: argparse.ArgumentParser, help_text: str, required: bool = False) -> None:
    parser.add_argument("--address", metavar="N", type=number, required=required, help=help_text)


def add_kind(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--kind", metavar="K", default="", help="how to read R700 words: cf, alu, fetch or program")


def add_style(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(style=Style.PLAIN)
    choice = parser.add_mutually_exclusive_group()
    for style, help_text in (
        (Style.JSON, "one JSON object a line"),
        (Style.EXACT, "text that encodes to the same bytes"),
    ):
        choice.add_argument(f"--{style.value}", dest="style", action="store_const", const=style, help=help_text)


def number(text: str) -> int:
    try:
        return int(text, 0)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected a decimal or 0x number, not {text[:40]!r}") from None


def tell(message: str) -> None:
    for line in message.split("\n"):
        print(printable(line), file=sys.stderr)


def write_lines(lines: Iterator[str]) -> None:
    """Many at a time, which is quicker than the stream's own buffering."""
    while text := "".join(islice(lines, 1024)):
        sys.stdout.write(text)


def standard_input() -> BinaryIO:
    if sys.stdin.isatty():
        tell("reading standard input; end it with Ctrl-D")
    return sys.stdin.buffer


def read_standard_input(limit: int) -> str:
    data = standard_input().read(limit + 1)
    if len(data) > limit:
        raise UserError(f"the input is longer than the limit of {limit >> 20} MiB")
    return as_text(data)


@contextmanager
def opened(name: str) -> Iterator[BinaryIO]:
    """A file that can be sought in. A pipe, or `-` for standard input, is copied to a temporary one."""
    with sys.stdin.buffer if name == "-" else Path(name).open("rb", _BUFFER_BYTES) as stream:
        if stream.seekable():
            yield stream
            return
        from shutil import copyfileobj
        from tempfile import TemporaryFile

        with TemporaryFile() as copy:
            copyfileobj(stream, copy)
            yield copy
