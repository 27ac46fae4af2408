"""The `isaview` command: picks a subcommand and imports only its module.

A subcommand's module has `configure(parser)` and `run(args) -> exit status`.
"""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import NoReturn

from ..isa.errors import UserError

COMMANDS = {
    "serve": "run the web viewer",
    "decode": "decode pasted hex or a pasted listing",
    "disasm": "disassemble a binary or raw code",
    "analyze": "find each function's loops, blocks, live registers and waits",
    "diff": "show what changed between two builds",
    "check": "find hazards: missing waits, short stalls and misused registers",
    "encode": "assemble text into words",
    "patch": "replace one instruction, or a whole function, in a copy of a binary",
    "run": "run straight-line code, and print the registers that it writes",
    "search": "find instructions",
    "show": "draw an instruction's bit grids",
    "export": "print a target's definition as JSON",
    "derive": "regenerate a target's definition (maintainers)",
    "accuracy": "measure a target against its reference tool (maintainers)",
}
_LONG_RUNNING = ("serve", "derive", "accuracy")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """The message quotes arguments, which must not steer the terminal."""
        from ..listing.lines import printable

        super().error(printable(message))


def main(argv: Sequence[str] | None = None) -> int:
    """Without `argv`, the command is the whole process, and sets that up to suit itself."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    if argv is not None or any(name in _LONG_RUNNING for name in arguments[:1]):
        return _run(arguments)
    gc.set_threshold(1_000_000, 50)  # a run keeps nearly all that it builds
    # NumPy's linear algebra, which nothing here uses, would start a busy thread on every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    status = None

    @atexit.register  # the first to be registered runs last
    def leave_without_freeing() -> None:
        if status is not None:
            _drop_unwritable_output()
            os._exit(status)

    status = _run(arguments)
    return status


def _run(arguments: list[str]) -> int:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the shell (`2>&-`)
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115, PTH123
    try:
        args = _parse(arguments)
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader left (`| head`)
        _drop_unwritable_output()
        return 0
    except (UserError, OSError) as error:
        _drop_unwritable_output()
        from .options import tell

        tell(f"isaview: {error}")
        return 2
    except MemoryError:
        print("isaview: out of memory: give it a smaller part of the input", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def _parse(arguments: list[str]) -> argparse.Namespace:
    # Adding an argument makes a formatter, and asking for the terminal's width takes a slow import.
    unprinted = partial(argparse.HelpFormatter, width=80)
    parser = _Parser(prog="isaview", description="Explore GPU machine code.", formatter_class=unprinted)
    parser.add_argument("--version", action="version", version=_version() if "--version" in arguments else "")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    chosen = [name for name in arguments[:1] if name in COMMANDS]
    for name in chosen or COMMANDS:
        about = COMMANDS[name]
        subparser = subparsers.add_parser(name, help=about, description=about, formatter_class=unprinted)
        if chosen:
            command = import_module(f".{name}", __package__)
            command.configure(subparser)
            subparser.set_defaults(run=command.run)
        subparser.formatter_class = argparse.HelpFormatter
    parser.formatter_class = argparse.HelpFormatter
    if not arguments:
        parser.exit(2, parser.format_help())
    return parser.parse_args(arguments)


def _version() -> str:
    from importlib.metadata import version  # slow to import

    return f"isaview {version('isaview')}"


def _drop_unwritable_output() -> None:
    """Python flushes again at exit, and would report the same failure as a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
