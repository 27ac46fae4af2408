"""`isaview check`: the hazards in each function, and what could not be judged."""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from textwrap import wrap

from ..analysis.function import Function
from ..analysis.hazards import NOT_JUDGED
from ..analysis.record import FunctionRecord
from ..codec.instruction import Instruction
from ..codec.printer import print_control
from ..listing.lines import printable
from . import options
from .function_input import FunctionInput

_WIDTH = 120


def configure(parser: argparse.ArgumentParser) -> None:
    FunctionInput.configure(parser)
    parser.add_argument("--json", action="store_true", help="one JSON object a finding")


def run(args: argparse.Namespace) -> int:
    functions, totals = FunctionInput(args), Counter[str]()
    for function in functions:
        if args.json:
            options.write_lines(json.dumps(own.to_json()) + "\n" for own in FunctionRecord(function).check())
        elif function.hazards:
            options.write_lines(printable(line) + "\n" for line in _report(function, functions.title_of(function)))
        totals.update(own.severity for own in function.hazards if own.rule != NOT_JUDGED)
        totals[NOT_JUDGED] += len({own.line for own in function.hazards if own.rule == NOT_JUDGED})
        totals.update(function=1, instruction=sum(block.stop - block.first for block in function.blocks))
    status = functions.finish()
    counted = {noun: f"{totals[noun]:,} {noun}{'s' * (totals[noun] != 1)}" for noun in (*totals, "error")}
    found = [counted["error"], *([counted["note"]] if totals["note"] else []), f"{totals[NOT_JUDGED]:,} not judged"]
    if totals["function"]:
        options.tell(f"{counted['instruction']} in {counted['function']}: {', '.join(found)}")
    return status or int(totals["error"] > 0)


def _text(instruction: Instruction) -> str:
    control = print_control(instruction.variant, instruction.word) if instruction.variant else ""
    return f"{control} {instruction.text}".strip()


def _report(function: Function, title: str) -> Iterator[str]:
    yield f"{title}  ({function.target.full_id})"
    addresses, unjudged = function.addresses, defaultdict(list)
    width = len(f"{function.end:#x}")
    for line, cause, rule, message, fix, severity in function.hazards:
        if rule == NOT_JUDGED:
            unjudged[message].append(f"{addresses[line]:#x}")
            continue
        yield f"  {addresses[line]:#x}: {severity}: {message} [{rule}]"
        for shown in (line,) if cause is None else (cause, line):
            yield f"      {addresses[shown]:<#{width}x}  {_text(function.instruction(shown))}"
        if fix:
            yield f"      fix: {fix}"
    for reason, places in unjudged.items():
        yield f"  not judged: {reason}"
        yield from wrap(" ".join(dict.fromkeys(places)), _WIDTH, initial_indent=" " * 6, subsequent_indent=" " * 6)
    yield ""
