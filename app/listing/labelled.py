"""An exact listing of one function, with a label wherever a line holds an address, so that lines can be moved."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from ..analysis.diff_addresses import Anchor, CodeAddresses, Place, Reference
from ..analysis.function import Function
from ..asm.api import assemble
from ..codec.instruction import Instruction
from ..codec.registry import part_of
from ..isa.lazy import cached_property
from . import lines
from .marks import Marks

# A symbol keeps its name only where that cannot be a register, a modifier or one of the labels made here.
_OWN_NAME = re.compile(r"(?:\$|_Z|__)[\w.$]{0,200}", re.ASCII)
ANCHORED_LABEL = re.compile(r"\.L_(start|return|pc)(?:_\d+)?")
_LABELS_IN_ORDER = (Anchor.RETURN, Anchor.PC, Anchor.START, Anchor.TARGET)


class Names:
    """Hands out labels. The functions of one listing share it, since a label is defined only once."""

    def __init__(self) -> None:
        self._counts: dict[Anchor, Iterator[int]] = defaultdict(count)
        self._symbols: set[str] = set()

    def fresh(self, anchor: Anchor) -> str:
        number = next(self._counts[anchor])
        return f".L_{anchor.value}" + f"_{number}" * bool(number or anchor is not Anchor.START)

    def takes(self, symbol: str) -> bool:
        is_free = symbol not in self._symbols and bool(_OWN_NAME.fullmatch(symbol))
        self._symbols.add(symbol)
        return is_free


class LabelledListing:
    def __init__(self, function: Function, names: Names | None = None) -> None:
        self.function, self.marks = function, Marks(function)
        self.references = part_of(CodeAddresses, function.target).references(function)
        names = names or Names()
        self.labels = {
            Place(Anchor.TARGET, address): symbol
            for address, symbol in function.symbols.items()
            if function.line_at(address) is not None and names.takes(symbol)
        }
        places = {self._nameable(place) for reference in self.references.values() for place in reference.places}
        places |= {place for marks in self.marks.by_line.values() for mark in marks for place in mark.places}
        for place in sorted(places - self.labels.keys(), key=lambda place: place.address):
            self.labels[place] = names.fresh(place.anchor)

    def text(self) -> tuple[str, int]:
        """The listing, and how many of its words are illegal."""
        function, labels, statements = self.function, defaultdict(list), self._statements
        for place, name in sorted(self.labels.items(), key=lambda item: _LABELS_IN_ORDER.index(item[0].anchor)):
            labels[place.address].append(f"{name}:\n")
        for address, symbol in function.symbols.items():
            if self.labels.get(Place(Anchor.TARGET, address)) != symbol:
                labels[address].append(lines.label(symbol, lines.Style.EXACT))
        texts, errors, known = [], 0, dict[object, tuple[str, bool]]()
        for line, (step, address) in enumerate(zip(function.steps, function.addresses, strict=True)):
            if not line % 1024:
                function.checkpoint()
            if line in statements:
                text, has_error = f"{lines.INDENT}{statements[line]}\n", False
            elif not (found := known.get(step)):
                instruction = function.instruction(line)
                text, has_error = lines.exact_line(instruction), instruction.has_error
                if instruction.reads_anywhere:
                    known[step] = text, has_error
            else:
                text, has_error = found
            if marks := self.marks.by_line.get(line):
                spelled = (mark.spelled([self.labels[place] for place in mark.places]) for mark in marks)
                text = f"{text[:-1]}  // {' '.join(spelled)}\n"
            texts += [*labels.get(address, ()), text]
            errors += has_error
        return "".join([*texts, *labels.get(function.end, ())]), errors

    def labels_of(self, line: int) -> list[str]:
        """Those that a line's operands name."""
        places = self.references[line].places if line in self.references else ()
        return [self.labels[self._nameable(place)] for place in places]

    def _nameable(self, place: Place) -> Place:
        """Where no line starts, an address is given from the function's start."""
        is_between_lines = self.function.line_at(place.address) is not None
        is_after_last = place.address == self.function.end and place.anchor is not Anchor.TARGET
        return place if is_between_lines or is_after_last else Place(Anchor.START, self.function.address)

    def _statement(self, instruction: Instruction, reference: Reference) -> str:
        named = (self._nameable(place) for place in reference.places)
        operands = [
            self.labels[own] + f" {'+-'[offset < 0]} {abs(offset):#x}" * bool(offset)
            for place, own in zip(reference.places, named, strict=True)
            for offset in [place.address - own.address]
        ]
        operand = reference.spelling.format(*operands)
        if " " in operands[0]:  # nvdisasm's backquote is for a bare label
            operand = operand.removeprefix("`")
        text = "".join(
            token.text.replace(token.text.strip(" ,"), operand)
            if any(field.bits.mask & reference.mask for field in token.fields)
            else token.text
            for token in instruction.tokens
        )
        return instruction.exact.replace(instruction.text, text, 1) + lines.problem_comment(instruction)

    @cached_property
    def _statements(self) -> dict[int, str]:
        """By line. Each is assembled in its place first, and one that would not give its bytes keeps its number."""
        function = self.function
        instructions = {line: function.instruction(line) for line in self.references}
        statements = {line: self._statement(instructions[line], own) for line, own in self.references.items()}
        rows = [f".org {function.addresses[line]:#x}\n{statement}" for line, statement in statements.items()]
        rows += [f".org {place.address:#x}\n{name}:" for place, name in self.labels.items()]
        trial = assemble(function.target, "\n".join(rows))
        results = dict(zip(trial.lines, trial.results, strict=True))
        return {
            line: statement
            for number, (line, statement) in enumerate(statements.items(), 1)
            if isinstance(found := results.get(2 * number), Instruction)
            and (found.data, found.unknown_bits) == (instructions[line].data, 0)
        }
