"""`isaview run`: what straight-line code leaves in the registers."""

import argparse
import json
from collections.abc import Iterator, Mapping

from ..codec.registry import part_of
from ..listing.running import run_code
from ..semantics.display import lane_runs, readings
from ..semantics.machine import Machine
from ..semantics.registers import Value
from . import options

_MOST_TEXT_BYTES = 16 << 20


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_arch(parser, "the target", required=True)
    parser.add_argument(
        "--set",
        metavar="NAME=VALUE[,VALUE...]",
        type=_setting,
        action="append",
        default=[],
        help="a register or a constant: 7, 0x1f, 1.5, f16(1,2) or lane*4, for all lanes or for each",
    )
    style = parser.add_mutually_exclusive_group()
    style.add_argument("--json", action="store_true", help="one JSON object")
    style.add_argument("--steps", action="store_true", help="print what each instruction writes")
    parser.add_argument("text", nargs="*", metavar="TEXT", help="assembly or a listing; standard input without it")


def run(args: argparse.Namespace) -> int:
    text = " ".join(args.text) if args.text not in ([], ["-"]) else options.read_standard_input(_MOST_TEXT_BYTES)
    result = run_code(options.target_of(args), text, dict(args.set), options.mode_of(args))
    machine = part_of(Machine, result.target)
    if args.json:
        print(json.dumps(result.to_json()))
        return int(bool(result.stop))
    for step in result.steps if args.steps else ():
        options.write_lines(f"{found.address:04x}:  {found.text}\n" for found in step.instructions)
        options.write_lines(f"    {line}" for line in _lines(machine, step.written))
    options.write_lines(_lines(machine, {} if args.steps else result.written))
    if result.assumed:
        options.tell(f"note: not set, so read as 0: {', '.join(result.assumed)}")
    for note in result.notes:
        options.tell(f"note: {note}")
    if result.stop:
        options.tell(f"stopped at {result.stop}")
    return int(bool(result.stop))


def _setting(text: str) -> tuple[str, str]:
    name, is_assigned, value = text.partition("=")
    if not is_assigned:
        raise argparse.ArgumentTypeError("expected NAME=VALUE")
    return name, value


def _lines(machine: Machine, written: Mapping[str, Value]) -> Iterator[str]:
    for name, value in written.items():
        for lanes, bits in lane_runs(value):
            place = lanes and f"lane{'s' * ('-' in lanes)} {lanes}"
            cells = "  ".join(f"{text:>11}" for text in readings(bits, machine.width_of(name)))
            yield f"{name:8} {place:12}{cells}\n"
