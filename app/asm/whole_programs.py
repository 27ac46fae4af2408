"""Expands a source for a family that assembles whole programs, and so reads its own lines and labels."""

import re
from collections.abc import Callable

from ..codec.diagnosis import EncodeError
from ..codec.family import Programs
from ..codec.instruction import LineError
from ..codec.registry import part_of, syntax_of
from ..codec.watch import TooManyErrors, Watch
from ..isa.expressions import NAME
from .assembler import Assembly
from .dialect import Dialect
from .expander import Environment, Expander
from .operands import fold, spell
from .rehearsal import Rehearsal
from .statements import Statement, uncommented_lines
from .symbol_table import Symbols

_NEEDS_EXPANDING = re.compile(rf"(?im)^[ \t]*+(?:\.(?!long\b|byte\b|org\b)|{NAME}[ \t]*+=)")
_LINE_NUMBER = re.compile(r"(?<=\bline )\d+")


def assemble_programs(
    programs: Programs, text: str, address: int, kind: str, watch: Watch, environment: Environment
) -> Assembly:
    if not environment.symbols and not _NEEDS_EXPANDING.search(text):
        return programs.assemble(text, address, kind, watch)
    try:
        statements, errors = _expand(programs, text, watch, environment)
    except TooManyErrors as stop:
        return Assembly([stop.last], [0])
    expanded = programs.assemble("\n".join(statement.text for statement in statements), address, kind, watch)
    results = [_placed(result, statements) if isinstance(result, LineError) else result for result in expanded.results]
    origins = [origin._replace(line=statements[origin.line - 1].line) for origin in expanded.origins]
    return Assembly([*results, *errors], expanded.addresses + [0] * len(errors), origins)


def _expand(
    programs: Programs, text: str, watch: Watch, environment: Environment
) -> tuple[list[Statement], list[LineError]]:
    target, dialect = programs.target, part_of(Dialect, programs.target)
    environment = environment._replace(symbols={**dialect.predefined_symbols(environment.gpu), **environment.symbols})
    symbols = Symbols(environment.symbols)
    lines = uncommented_lines(text, syntax_of(target).comment_marks)
    statements, errors = list[Statement](), list[LineError]()
    rehearsal = Rehearsal(target, lines, watch, environment)
    for found in Expander(target, lines, symbols, watch, environment, rehearsal.expand).everything():
        if isinstance(found, LineError):
            errors.append(watch.count(found))
            continue
        try:
            folded = spell(fold(found.text, dialect, symbols, symbols.constants.__contains__), ())
            statements.append(found if folded == found.text else found.reading(folded))
        except EncodeError as error:
            errors.append(watch.count(found.error(error.message, found.indent)))
    return statements, errors


def _placed(error: LineError, statements: list[Statement]) -> LineError:
    """An error in the expanded text, as one in the source."""

    def statement_at(line: int) -> Statement:
        return statements[min(line, len(statements)) - 1] if statements else Statement(1, 0, "")

    message = renumbered(error.error, lambda line: statement_at(line).line)
    return statement_at(error.line).error(message, error.column - 1)


def renumbered(message: str, line_in_source: Callable[[int], int]) -> str:
    """A message about a part of a source, or about its expansion, with the source's own line numbers."""
    return _LINE_NUMBER.sub(lambda number: str(line_in_source(int(number[0]))), message)
