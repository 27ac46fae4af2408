"""The `isaview` command: picks a subcommand and imports only its module.

A subcommand's module has `configure(parser)` and `run(args) -> exit status`.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..isa.errors import UserError

COMMANDS = {
    "serve": "run the web viewer",
    "decode": "decode pasted hex or a pasted listing",
    "disasm": "disassemble a binary or raw code",
    "encode": "assemble text into words",
    "patch": "replace one instruction in a copy of a binary",
    "search": "find instructions",
    "show": "draw an instruction's bit grids",
    "export": "print a target's description as JSON",
    "derive": "regenerate a target's description (maintainers)",
    "accuracy": "measure a target against its reference tool (maintainers)",
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="isaview", description="Explore GPU machine code.")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if arguments[:1] == [name]:
            command = import_module(f".{name}", __package__)
            command.configure(subparser)
            subparser.set_defaults(run=command.run)
    args = parser.parse_args(arguments)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader left (`| head`). Python flushes again at exit, so give it somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (UserError, OSError) as error:
        print(f"isaview: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status
