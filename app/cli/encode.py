"""`isaview encode`: assembly to words."""

import argparse
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from ..asm.assembler import Assembly
from ..asm.expander import Environment
from ..codec.instruction import Instruction, LineError
from ..codec.registry import part_of
from ..isa.errors import UserError
from ..isa.expressions import NAME, read_integer
from ..listing.lines import LineWriter, Style, address_digits
from ..listing.source.api import Care, assemble
from ..objects.source_format import SourceFormat
from . import options
from .output import Output

MAX_TEXT_BYTES = 256 << 20
_MOST_NOTES = 20


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_arch(parser, "the target", required=True)
    options.add_address(parser, "the address of the first instruction")
    options.add_kind(parser)
    result = parser.add_mutually_exclusive_group()
    result.add_argument("--json", action="store_true", help="one JSON object a line")
    result.add_argument(
        "--output",
        metavar="FILE",
        type=Output,
        help="write the code, raw or as a .gsh, if every line is good; - is standard output",
    )
    parser.add_argument("--fix", action="store_true", help="add the waits and stalls that the text lacks")
    parser.add_argument(
        "--include", "-I", metavar="DIR", type=Path, action="append", default=[], help="where .include looks for files"
    )
    parser.add_argument(
        "--define", "-D", metavar="NAME=VALUE", type=_symbol, action="append", default=[], help="set a symbol"
    )
    parser.add_argument("text", nargs="*", metavar="TEXT", help="assembly or a listing; standard input without it")


def run(args: argparse.Namespace) -> int:
    target = options.target_of(args)
    text = " ".join(args.text) if args.text not in ([], ["-"]) else options.read_standard_input(MAX_TEXT_BYTES)
    if args.output:
        args.output.refuse_source(text)
    environment, mode = Environment(args.include, dict(args.define), args.arch), options.mode_of(args)
    care = Care.FIX if args.fix else Care.CHECK

    def assembled(source: str) -> Assembly:
        assembly = assemble(target, source, args.address, args.kind, None, bool(args.output), mode, environment, care)
        if not assembly.results:
            raise UserError("there is nothing to encode: expected an instruction on each line")
        return assembly

    if args.output:
        return _write(args.output, part_of(SourceFormat, target), text, assembled, args.fix)
    assembly = assembled(text)
    errors = assembly.errors
    if not args.json:
        _tell_errors(errors)
    options.write_lines(_listing(assembly, Style.JSON if args.json else Style.PLAIN))
    _tell_of_safety(assembly, args.fix)
    return int(bool(errors))


def _symbol(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    if not re.fullmatch(NAME, name) or not (found := read_integer(value, 0)) or found[0] < len(value):
        raise argparse.ArgumentTypeError("expected a name, = and an integer")
    return name, found[1]


def _write(
    output: Output, source_format: SourceFormat, text: str, assembled: Callable[[str], Assembly], fixes: bool
) -> int:
    def with_notes(source: str) -> Assembly:
        assembly = assembled(source)
        if not assembly.errors and not assembly.obstacles:
            _tell_notes(assembly)
            _tell_findings(assembly)
        _tell_of_safety(assembly, fixes)
        return assembly

    code = source_format.file(text, output.suffix, with_notes)
    if isinstance(code, list):
        _tell_errors(code)
        options.tell(f"{output} was not written")
        return 1
    with output.writing() as stream:
        stream.write(code)
    return 0


def _tell_errors(errors: list[LineError]) -> None:
    for error in errors:
        options.tell(f"line {error.line}, column {error.column}: {error.error}")


def _listing(assembly: Assembly, style: Style) -> Iterator[str]:
    line_of = LineWriter(style, address_digits(max(assembly.addresses) + 1), {}).line
    for result, address in zip(assembly.results, assembly.addresses, strict=True):
        if isinstance(result, Instruction):
            yield line_of(result, address)
        elif style is Style.JSON:
            yield json.dumps(result.to_json()) + "\n"


def _tell_notes(assembly: Assembly) -> None:
    """Each once, at the first address that it concerns."""
    notes: dict[str, int] = {}
    told_apart = {finding.message for finding in assembly.findings}
    for index, instruction in assembly.with_problems():
        for problem in instruction.problems:
            if problem.message not in told_apart:
                notes.setdefault(f"{problem.severity}: {problem.message}", assembly.addresses[index])
    for note, address in list(notes.items())[:_MOST_NOTES]:
        options.tell(f"{address:#x}: {note}")
    if len(notes) > _MOST_NOTES:
        options.tell(f"and {len(notes) - _MOST_NOTES} more notes; encode without --output to see them")


def _tell_findings(assembly: Assembly) -> None:
    for line, address, message in assembly.findings[:_MOST_NOTES]:
        options.tell(f"{f'line {line}, at ' * bool(line)}{address:#x}: hazard: {message}")


def _tell_of_safety(assembly: Assembly, fixes: bool) -> None:
    """In brief. The results' notes have the details."""
    if assembly.fixes:
        options.tell(f"--fix added or changed {assembly.fixes:,} line{'s' * (assembly.fixes > 1)}")
    if assembly.unfixable:
        options.tell(assembly.unfixable)
    if count := len(assembly.findings):
        line, address, _ = assembly.findings[0]
        place = f"{'the first ' * (count > 1)}at {f'line {line}' if line else hex(address)}"
        advice = "that --fix cannot mend" if fixes else "--fix adds missing waits"
        options.tell(f"{count:,} hazard{'s' * (count > 1)}, {place}{',' if fixes else ':'} {advice}")
    if assembly.unchecked:
        options.tell(f"the last {assembly.unchecked:,} lines were not checked for hazards: isaview check does all")
