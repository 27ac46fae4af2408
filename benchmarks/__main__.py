"""`python -m benchmarks FILE...` prints the tables of `docs/performance.md`."""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from . import commands, many_targets
from .measure import heading


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="cubins and AMD code objects")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each command; the median is reported")
    parser.add_argument("--only-disasm", action="store_true", help="for files on which the other peers take minutes")
    parser.add_argument("--every-style", action="store_true", help="also time the commands that have no peer")
    parser.add_argument("--no-server", action="store_true", help="time only the commands")
    parser.add_argument(
        "--many-targets", action="store_true", help="measure only the catalog and a worker's start, with 30 targets"
    )
    parser.add_argument("--soak", type=int, metavar="REQUESTS", help="measure only a worker's memory in a long run")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        # An installed package has its bytecode, whatever this shell says about writing it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(scratch, "bytecode"))
        if args.many_targets:
            many_targets.measure(Path(scratch))
            return
        if args.soak:
            from . import soak

            soak.measure(Path(scratch), args.soak)
            return
        heading("Work", "isaview", "Peer", "Ratio")
        peer = commands.one_word(Path(scratch), args.repeats)
        for path in args.files:
            commands.binary(path, Path(scratch), args.repeats, args.only_disasm, args.every_style)
        if args.every_style:
            commands.r700(Path(scratch), args.repeats)
        if not args.no_server:
            from . import server  # only now: a child's peak memory starts at ours

            heading("Request", "Result")
            server.measure(Path(scratch), peer, args.files)


main()
