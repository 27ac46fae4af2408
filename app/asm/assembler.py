"""One statement to its result, and the results of a whole text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress, pairwise, repeat
from typing import NamedTuple, cast

from ..codec.diagnosis import EncodeError
from ..codec.encoder import MAX_STATEMENT_LENGTH, encode_one, read_back
from ..codec.instruction import Instruction, LineError
from ..codec.registry import syntax_of
from ..codec.unprinted import Incomplete
from ..codec.watch import Watch
from ..isa.target import Target
from ..isa.types.base import Context
from .statements import Statement

_COMMA_BETWEEN_OPERANDS = re.compile(r" ?, ?(?![^\[\](){}]{0,40}[\])}])")
_LONGEST_TIDIED = 300


class Origin(NamedTuple):
    """A place in the text from which addresses need not follow on."""

    results_before: int
    line: int
    is_directive: bool = False


class Finding(NamedTuple):
    """A hazard in good lines."""

    line: int | None  # of the text, where that is known
    address: int
    message: str


@dataclass
class Assembly:
    """Lines that repeat share one result, whose own address is that of the first."""

    results: list[Instruction | LineError]
    addresses: list[int]
    origins: list[Origin] = field(default_factory=list)
    references: list[tuple[int, int]] = field(default_factory=list)  # how many origins precede a branch, and its label
    obstacles: list[LineError] = field(default_factory=list)  # why good lines still cannot be written to a file
    incomplete: dict[int, Statement] = field(default_factory=dict)  # by index: lines that lack an unprinted operand
    lines: list[int] = field(default_factory=list)  # of a source: the line of the text that gave each result
    labels: dict[str, int] = field(default_factory=dict)  # of a source: each one's address
    alignments: dict[int, int] = field(default_factory=dict)  # by index: the boundary that a directive put a result on
    is_rigid: bool = False  # its bytes depend on distances in it, other than those of branches
    findings: list[Finding] = field(default_factory=list)  # each is also a note on its result
    scheduled: int = 0  # the lines whose control codes the text left open
    unchecked: int = 0  # the results at the end of a long text that were not searched for those
    fixes: int = 0  # the lines that were added or changed on request
    unfixable: str = ""  # why some could not be

    @property
    def errors(self) -> list[LineError]:
        if not any(issubclass(kind, LineError) for kind in set(map(type, self.results))):  # quicker than asking each
            return []
        return [result for result in self.results if isinstance(result, LineError)]

    def with_problems(self) -> Iterator[tuple[int, Instruction]]:
        """The good lines that have any, with their indexes. A long text has few, so no Python loop seeks them."""
        problems = map(getattr, self.results, repeat("problems"), repeat(None))
        return compress(enumerate(cast(list[Instruction], self.results)), problems)

    def add(self, result: Instruction | LineError, address: int, statement: Statement) -> None:
        self.results.append(result)
        self.addresses.append(address)
        self.lines.append(statement.line)
        if isinstance(result, Incomplete):
            self.incomplete[len(self.results) - 1] = statement
        elif isinstance(result, Instruction) and result.problems:
            self.check_known(result, statement)

    def check_known(self, result: Instruction | LineError, statement: Statement) -> None:
        if isinstance(result, Instruction) and result.unknown_bits:
            self.obstacles.append(statement.error(result.problems[0].message, statement.indent))

    def complete(self, target: Target, watch: Watch) -> None:
        """Gives each incomplete line the operand that the code around it sets up, or makes it an error."""
        starts = [0, *(origin.results_before for origin in self.origins), len(self.results)]
        for start, end in pairwise(starts if self.incomplete else ()):
            watch.checkpoint()
            code = [result if isinstance(result, Instruction) else None for result in self.results[start:end]]
            for offset, value in syntax_of(target).unprinted_values(code, self.addresses[start:end]):
                line, statement = code[offset], self.incomplete[start + offset]
                assert isinstance(line, Incomplete)
                self.results[start + offset] = (
                    line.completed(value)
                    if isinstance(value, int)
                    else watch.count(statement.error(line.refusal(value), statement.indent))
                )

    def extend(self, other: "Assembly", line: int) -> None:
        """Adds a section, whose addresses start afresh. Both are complete."""
        self.origins.append(Origin(len(self.results), line))
        self.references += [(one + len(self.origins), two + len(self.origins)) for one, two in other.references]
        self.origins += [origin._replace(results_before=origin[0] + len(self.results)) for origin in other.origins]
        self.alignments |= {index + len(self.results): own for index, own in other.alignments.items()}
        self.results += other.results
        self.addresses += other.addresses
        self.lines += other.lines
        self.obstacles += other.obstacles

    def insert(self, before: Mapping[int, Sequence[tuple[Instruction, int]]]) -> None:
        """Puts instructions, each with its address, before the results at these indexes."""
        results, addresses, lines, starts = list[Instruction | LineError](), list[int](), list[int](), list[int]()
        for index, own in enumerate(zip(self.results, self.addresses, strict=True)):
            starts.append(len(results))
            for result, address in (*before.get(index, ()), own):
                results.append(result)
                addresses.append(address)
                lines.append(self.lines[index])
        starts.append(len(results))
        self.origins = [origin._replace(results_before=starts[origin.results_before]) for origin in self.origins]
        self.alignments = {starts[index]: boundary for index, boundary in self.alignments.items()}
        self.results, self.addresses, self.lines = results, addresses, lines

    def placed(self) -> Iterator[Instruction | LineError]:
        """Each result at its own address."""
        for result, address in zip(self.results, self.addresses, strict=True):
            yield result if isinstance(result, LineError) or result.address == address else result.at(address)


def by_shortcut(target: Target, text: str, address: int) -> Instruction | None:
    """Spacing changes no meaning, so a line may be tidied into its printed form."""
    shortcut, text = syntax_of(target).shortcut, text.strip()
    if (found := shortcut(text, address)) or len(text) > _LONGEST_TIDIED:
        return found
    tidy = _COMMA_BETWEEN_OPERANDS.sub(", ", " ".join(text.split()))
    return shortcut(tidy, address) if tidy != text else None


def assemble_statement(
    target: Target, text: str, context: Context, kind: str, shown: Instruction | None = None
) -> Instruction:
    """`assemble_one` for a line of a text, which may name what is outside it, or stand beside the word `shown`.

    An `Incomplete` result is left for `Assembly.complete`.
    """

    def assemble(text: str, context: Context) -> Instruction:
        base = syntax_of(target).carried_over(shown.word) if shown else None
        found = read_back(target, encode_one(target, text, context, kind, base), context)
        return shown if shown and (found.word, found.text) == (base, shown.text) else found

    try:
        return assemble(text, context)
    except EncodeError:
        from .symbols import assemble_with_symbols  # only a failure pays for this import

        if len(text) <= MAX_STATEMENT_LENGTH and (
            found := assemble_with_symbols(target, text, context, assemble, shown)
        ):
            return found
        raise
