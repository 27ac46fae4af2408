"""The input of the commands that take whole functions."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..analysis.function import Function
from ..listing.functions import Opener
from ..objects.names import Demangler
from . import options


class FunctionInput:
    """The functions of a command's FILE. Each can be analysed until the next is taken."""

    def __init__(self, args: argparse.Namespace) -> None:
        self._args, self._demangled = args, Demangler()
        self._opener = Opener(args.arch, args.function, args.address, args.kind, options.mode_of(args))

    @staticmethod
    def configure(parser: argparse.ArgumentParser) -> None:
        options.add_arch(parser, "the target of raw code or text, or the one to take from a container")
        options.add_address(parser, "the address of raw code; in a container, added to every address")
        options.add_kind(parser)
        parser.add_argument(
            "--function", metavar="F", help="only functions of this name, or else whose name contains it"
        )
        parser.add_argument("--raw", action="store_true", help="read the file as raw code, whatever it seems to be")
        parser.add_argument("file", metavar="FILE", help="a binary, a listing or assembly, or - for standard input")

    def __iter__(self) -> Iterator[Function]:
        name = self._args.file
        with options.opened(name) as stream:
            folder = None if name == "-" else Path(name).resolve().parent
            for function in self._opener.of_file(stream, folder, self._args.raw):
                yield function
                self._opener.errors += function.metadata.problems

    def title_of(self, function: Function) -> str:
        return self._demangled(function.name) if function.name else "code"

    def finish(self, more_errors: Iterable[str] = ()) -> int:
        """Tells how the input was read, and gives the exit status that follows from that."""
        sys.stdout.flush()
        errors = [*dict.fromkeys(self._opener.errors), *more_errors]
        for message in [*self._opener.notes, *(f"error: {error}" for error in errors)]:
            options.tell(message)
        return int(bool(errors))
