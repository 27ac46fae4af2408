"""Assembles a text in two passes: what depends on a label is sized in the first, and encoded in the second."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from ..codec.addresses import ADDRESS_SPACE
from ..codec.diagnosis import EncodeError
from ..codec.instruction import Instruction, LineError, raw_data
from ..codec.registry import family_of, part_of, syntax_of
from ..codec.unprinted import Incomplete
from ..codec.watch import TooManyErrors, Watch
from ..isa.expressions import NAME, Expression
from ..isa.lazy import cached_property
from ..isa.target import Target
from ..isa.types.base import Context
from .assembler import Assembly, Origin, assemble_statement, by_shortcut
from .dialect import Dialect
from .directives import Layout, lay_out, settle
from .expander import Environment, Expander
from .modes import Modes
from .operands import Pieces, fold, spell
from .rehearsal import Rehearsal
from .sections import Section, Sections
from .statements import PAST_THE_END, Statement, pieces_in, split_labels, uncommented_lines
from .symbol_table import HERE, Symbols, undefined

_NAME = re.compile(NAME)
_ROW = 16  # bytes of filler that make a line
_DEPENDS_ON_ADDRESS = re.compile(r"\s*+\.(?:\w*align|org\b)", re.IGNORECASE)


class _Deferred(NamedTuple):
    """A result that is only a stand-in of the right size."""

    section: Section
    place: int  # among the section's results
    size: int
    origins_before: int
    statement: Statement
    content: Pieces | Layout


class Assembler:
    def __init__(
        self, target: Target, text: str, address: int, kind: str, watch: Watch, modes: Modes, environment: Environment
    ) -> None:
        self._target, self._kind, self._watch, self._modes = target, kind, watch, modes
        self._family, self._dialect = family_of(target), part_of(Dialect, target)
        self._lines = uncommented_lines(text, syntax_of(target).comment_marks)
        self._environment = environment._replace(
            symbols={**self._dialect.predefined_symbols(environment.gpu), **environment.symbols}
        )
        self._sections = Sections(address)
        self._symbols = Symbols(self._environment.symbols, self._sections.here)
        self._rehearsal = Rehearsal(target, self._lines, watch, self._environment)
        self._expander = Expander(target, self._lines, self._symbols, watch, environment, self._rehearsal.expand)
        self._origins_before: dict[str, int] = {}  # of each label
        self._deferred: list[_Deferred] = []
        self._by_expanded_text: dict[tuple[str, Target], Instruction] = {}
        self._by_text: dict[tuple[str, Target], Instruction] = {}
        self._shortcut = lru_cache(maxsize=1)(by_shortcut)  # a line that is not plain after all is not tried twice

    def assemble(self) -> Assembly:
        try:
            self._first_pass()
            self._second_pass()
            for section in self._sections.by_name.values():
                section.assembly.complete(self._target, self._watch)
        except TooManyErrors as stop:
            stand_ins = {id(deferred.section.assembly.results[deferred.place]) for deferred in self._deferred}
            whole = self._sections.joined()
            pairs = zip(whole.results, whole.addresses, strict=True)
            kept = [pair for pair in pairs if id(pair[0]) not in stand_ins and not isinstance(pair[0], Incomplete)]
            return Assembly([*(result for result, _ in kept), stop.last], [*(start for _, start in kept), 0])
        whole = self._sections.joined()
        whole.labels = {name: label.address for name, label in self._symbols.labels.items()}
        whole.is_rigid = self._symbols.has_measured
        return whole

    def _first_pass(self) -> None:
        by_line: dict[str, Instruction] = {}  # compiled code repeats most of its lines
        macros = 0
        while found := self._place_plain_lines(by_line):
            number, line = found
            if self._expander.only_instruction(line):
                if same_anywhere := self._place(*pieces_in(number, line, syntax_of(self._target).separator)):
                    by_line[line] = same_anywhere
            else:
                self._place_all(self._expander.expand(number, line))
                if macros != (macros := self._expander.definitions):  # a macro may take an instruction's name
                    by_line.clear()
        self._place_all(self._expander.unclosed())

    def _place_plain_lines(self, by_line: dict[str, Instruction]) -> tuple[int, str] | None:
        """Takes lines while each is an earlier one or an instruction as it prints, and gives the first that is not."""
        section, switches, checkpoint = self._sections.current, self._modes.switches, self._watch.checkpoint
        results, addresses, numbers = section.assembly.results, section.assembly.addresses, section.assembly.lines
        address, limit = section.address, ADDRESS_SPACE - self._family.longest if section.is_code else 0
        only_instruction, target, left = self._expander.only_instruction, None, None
        for number, line in self._expander.lines:
            if number in switches:
                by_line.clear()
                target = None
            if not (found := by_line.get(line)) and (text := only_instruction(line)):
                checkpoint()
                target = target or self._target_at(number)
                if (printed := self._shortcut(target, text, address)) and printed.reads_anywhere:
                    found = by_line[line] = printed
            if not found or address >= limit:
                left = number, line
                break
            results.append(found)
            addresses.append(address)
            numbers.append(number)
            address += len(found.data)
        section.address = address
        return left

    def _place_all(self, expanded: Iterable[Statement | LineError]) -> None:
        known, near_the_end = self._by_expanded_text, ADDRESS_SPACE - self._family.longest
        for found in expanded:
            if isinstance(found, LineError):
                self._add_error(found)
                continue
            key, section = (found.text, self._target_at(found.line)), self._sections.current
            if (earlier := known.get(key)) and section.is_code and section.address < near_the_end:
                self._add(section, earlier, found)
                continue
            for statement in split_labels(found):
                if (same_anywhere := self._place(statement)) and statement is found:
                    known[key] = same_anywhere

    def _add_error(self, error: LineError) -> None:
        self._sections.current.assembly.results.append(self._watch.count(error))
        self._sections.current.assembly.addresses.append(self._sections.current.address)
        self._sections.current.assembly.lines.append(error.line)

    def _place(self, statement: Statement) -> Instruction | None:
        """Gives the instruction, if the statement's text alone decides it."""
        self._watch.checkpoint()
        section = self._sections.current
        try:
            if statement.is_label:
                self._origins_before[self._symbols.add_label(statement.text)] = len(section.assembly.origins)
            elif not statement.text.lstrip().startswith("."):
                return self._instruction(section, statement)
            elif self._sections.switch(statement.text, statement.line):
                pass
            elif section.is_code:
                self._directive(section, statement)
            else:
                self._count_data(section, statement.text)
        except EncodeError as error:
            self._add_error(statement.error(error.message, error.offset or statement.indent))
        return None

    def _add(self, section: Section, result: Instruction | LineError, statement: Statement) -> None:
        size = self._family.unit if isinstance(result, LineError) else len(result.data)
        if section.address + size > ADDRESS_SPACE:
            raise EncodeError(statement.indent, PAST_THE_END)
        section.assembly.add(result, section.address, statement)
        section.address += size

    def _defer(self, section: Section, stand_in: bytes, statement: Statement, content: Pieces | Layout) -> None:
        index, origins = len(section.assembly.results), len(section.assembly.origins)
        self._add(section, raw_data(self._target, section.address, stand_in), statement)
        self._deferred.append(_Deferred(section, index, len(stand_in), origins, statement, content))

    def _directive(self, section: Section, statement: Statement) -> None:
        if (name := statement.text.split()[0].lower()) in self._dialect.blocks_with_data:
            raise EncodeError(0, f"{name} puts a header among the code, which is not supported: put it in .rodata")
        layout = lay_out(statement.text, section.address, self._symbols, self._sections.are_named)
        if not layout:
            raise EncodeError(0, "expected a directive's name")
        if layout.address != section.address:
            section.assembly.origins.append(Origin(len(section.assembly.results), statement.line, is_directive=True))
            section.address = layout.address
        if len(layout.data) > _ROW and self._expander.is_expanding:
            self._watch.generate(len(layout.data) // _ROW, statement.error)
        if layout.late:
            self._defer(section, layout.data, statement, layout)
        elif layout.code_padding:
            words, odd_bytes = divmod(layout.code_padding, self._family.unit)
            self._watch.generate(words, statement.error)
            self._fill(section, statement, b"\0", odd_bytes)
            self._place_all(repeat(statement.reading(self._dialect.filler), words))
        else:
            self._fill(section, statement, layout.data, layout.times)
        if layout.boundary:
            alignments, index = section.assembly.alignments, len(section.assembly.results)
            alignments[index] = max(alignments.get(index, 0), layout.boundary)

    def _fill(self, section: Section, statement: Statement, data: bytes, times: int) -> None:
        if data and times:
            self._watch.generate(len(data) * (times - 1) // _ROW, statement.error)
            rows, rest = divmod(times, in_a_row := max(_ROW // len(data), 1))
            row, last = (raw_data(self._target, section.address, data * count) for count in (in_a_row, rest))
            if (end := section.address + len(data) * times) > ADDRESS_SPACE:
                raise EncodeError(statement.indent, PAST_THE_END)
            results, assembly = [row] * rows + [last] * bool(rest), section.assembly
            assembly.results += results
            assembly.addresses += range(section.address, end, len(row.data))
            assembly.lines += [statement.line] * len(results)
            section.address = end

    def _count_data(self, section: Section, text: str) -> None:
        try:
            layout = None if _DEPENDS_ON_ADDRESS.match(text) else lay_out(text, section.address, self._symbols)
        except EncodeError:
            layout = None
        if layout:
            section.address += len(layout.data) * layout.times
            section.has_data |= bool(layout.data)
        else:
            self._sections.lose_count()

    def _instruction(self, section: Section, statement: Statement) -> Instruction | None:
        if not section.is_code and section.has_data:
            raise EncodeError(0, f"this is in the section {section.name}, which holds data: write .text before it")
        section.is_code = True
        target, written = self._target_at(statement.line), statement
        if not (result := self._shortcut(target, statement.text.strip(), section.address)):
            pieces = fold(statement.text, self._dialect, self._symbols, self._is_symbol)
            if len(pieces) > 1 or not self._names.isdisjoint(_NAME.findall(text := spell(pieces, ()))):
                self._defer(section, bytes(self._size_of(statement, pieces, section.address)), statement, pieces)
                return None
            statement = statement if text == statement.text else statement.reading(text)
            try:
                result = self._by_text.get((text, target)) or self._encode(statement, Context(section.address))
            except EncodeError as error:
                self._add(section, self._error(statement, error), statement)
                return None
            if result.reads_anywhere:
                self._by_text[text, target] = result
        self._add(section, result, statement)
        return result if result.reads_anywhere and statement is written else None

    @cached_property
    def _names(self) -> set[str]:
        """All that the text defines, also further on."""
        return self._rehearsal.defined_names()

    def _is_symbol(self, name: str) -> bool:
        if self._symbols.defines(name) or name in self._names or name == HERE:
            return True
        return name[0].isdigit() and name[:-1] in self._names

    def _target_at(self, line: int) -> Target:
        return self._target.in_mode(self._modes.at(line)) if self._target.modes else self._target

    def _size_of(self, statement: Statement, pieces: Pieces, address: int) -> int:
        """With every label here, and every other number that is not known yet as 0."""
        if self._family.unit == self._family.longest:
            return self._family.unit
        late = [piece for piece in pieces if not isinstance(piece, str)]
        guesses = [[spelling.format(0)] * len(late) for spelling in self._dialect.late_spellings]
        guesses.insert(0 if all(len(expression) == 1 for expression in late) else len(guesses), [HERE] * len(late))
        texts = [spell(pieces, guess) for guess in guesses]
        labels = dict.fromkeys([HERE, *self._names.intersection(_NAME.findall(texts[0]))], address)
        try:
            return len(self._first_that_encodes(statement, texts, Context(address, labels)).data)
        except EncodeError:
            return self._family.unit

    def _second_pass(self) -> None:
        self._deferred.reverse()
        while self._deferred:
            self._watch.checkpoint()
            section, index, size, origins_before, statement, content = deferred = self._deferred[-1]
            assembly = section.assembly
            result: Instruction | LineError
            try:
                if isinstance(content, Layout):
                    result = raw_data(self._target, assembly.addresses[index], settle(content, self._symbols))
                elif len((result := self._resolved(deferred, content)).data) != size:
                    raise EncodeError(0, "this instruction's size depends on a label's address")
            except EncodeError as error:
                result = self._error(statement, error)
            assembly.results[index] = result
            if isinstance(result, Incomplete):
                assembly.incomplete[index] = statement
            else:
                assembly.check_known(result, statement)
            labels = self._labels_in(content, section)
            assembly.references += [(origins_before, self._origins_before.get(name, origins_before)) for name in labels]
            self._deferred.pop()

    def _labels_in(self, content: Pieces | Layout, section: Section) -> Mapping[str, int]:
        """Those of this section that a statement names, with their addresses."""
        pieces = [late.expression for late in content.late] if isinstance(content, Layout) else content
        names = (name for piece in pieces for name in (_NAME.findall(piece) if isinstance(piece, str) else piece))
        found = {name: self._symbols.labels.get(name) for name in names if isinstance(name, str)}
        return {name: label.address for name, label in found.items() if label and label.section == section.stretch}

    def _resolved(self, deferred: _Deferred, pieces: Pieces) -> Instruction:
        """A place becomes a label, which only a branch can take. Anything else must be a number."""
        section, statement = deferred.section, deferred.statement
        labels, places, numbers = dict(self._labels_in(pieces, section)), list[Expression](), list[int | str]()
        for piece in (piece for piece in pieces if not isinstance(piece, str)):
            if (address := self._symbols.address_in(section.stretch, piece)) is None:
                numbers.append(self._symbols.number(piece))
            else:
                name = str(piece[0]) if len(piece) == 1 and _NAME.fullmatch(str(piece[0])) else f".L{len(labels)}$"
                labels[name] = address
                numbers.append(name)
                places.append(piece)
        texts = (
            spell(pieces, [number if isinstance(number, str) else spelling.format(number) for number in numbers])
            for spelling in self._dialect.late_spellings
        )
        context = Context(section.assembly.addresses[deferred.place], labels)
        try:
            return self._first_that_encodes(statement, texts, context)
        except EncodeError:
            if places and self._takes_numbers(statement, pieces, context):
                raise self._symbols.needs_relocation(places[0]) from None
            raise

    def _takes_numbers(self, statement: Statement, pieces: Pieces, context: Context) -> bool:
        """Whether its operands are no branch target, and are right but for being addresses."""
        try:
            return self._encode(statement.reading(spell(pieces, ["0"] * len(pieces))), context).branch_target is None
        except EncodeError:
            return False

    def _first_that_encodes(self, statement: Statement, texts: Iterable[str], context: Context) -> Instruction:
        *others, last = self._readings(statement, texts)
        for reading in others:
            try:
                return self._encode(reading, context)
            except EncodeError:
                continue
        try:
            return self._encode(last, context)
        except EncodeError as error:
            raise error if last is statement else EncodeError(statement.indent, error.message) from None

    @staticmethod
    def _readings(statement: Statement, texts: Iterable[str]) -> Iterator[Statement]:
        return (statement if text == statement.text else statement.reading(text) for text in dict.fromkeys(texts))

    def _encode(self, statement: Statement, context: Context) -> Instruction:
        target, text = self._target_at(statement.line), statement.text
        if statement.origin and (found := by_shortcut(target, text, context.address)):
            return found
        # Where a branch prints an address, nvdisasm's reference to a label is as good as that address.
        for name, address in context.labels.items():
            if f"`({name})" in text:
                found = by_shortcut(target, text.replace(f"`({name})", f"{address:#x}"), context.address)
                if found and found.branch_target == address:
                    return found
        return assemble_statement(target, text, context, self._kind)

    def _error(self, statement: Statement, error: EncodeError) -> LineError:
        """In a source with sections, a name that no operand takes is likely a symbol."""
        message, name = error.message, _NAME.match(statement.text, error.offset)
        is_operand = name and statement.text[: error.offset].rstrip().endswith((",", "[", ":"))
        if name and is_operand and self._sections.are_named and not re.match(self._dialect.fixed_text, name[0]):
            message = f"{message}; {undefined(name[0])}"
        return self._watch.count(statement.error(message, error.offset or statement.indent))
