"""Puts numbers in the place of the symbols and the arithmetic in an instruction's operands."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeAlias

from ..codec.encoder import MAX_STATEMENT_LENGTH
from ..isa.expressions import NAME, Expression, Operator, parse_expression
from .dialect import Dialect
from .symbol_table import Symbols, is_constant

Pieces: TypeAlias = list[str | Expression]
"""A statement's text, between the expressions whose values are not known yet."""

_AFTER_OPERAND = re.compile(r"[\w\])]\s*+\Z")
_WORD_CHARACTER = re.compile(r"[\w.$]")


@cache
def _token_pattern(fixed_text: str) -> re.Pattern[str]:
    """Within brackets, a symbol may look like a register: `s[s0]`."""
    return re.compile(
        rf"(?P<fixed>{fixed_text})|(?P<file>{NAME}(?=\[))|(?P<call>{NAME}\s*+\(|`\()"
        rf"|(?P<start>{NAME}|\d(?:[eEpP][-+]|[\w.])*+|\.\d[\w.]*+|[-~!('])|[\[\]]"
    )


def fold(text: str, dialect: Dialect, symbols: Symbols, is_symbol: Callable[[str], object]) -> Pieces:
    """`v[base + 1]` becomes `v7`. Raises `EncodeError`."""
    if len(text) > MAX_STATEMENT_LENGTH:
        return [text]
    tokens, in_brackets = _token_pattern(dialect.fixed_text), _token_pattern("(?!)")
    pieces: Pieces = [""]
    copied = position = number_end = depth = 0
    while token := (in_brackets if depth else tokens).search(text, position):
        start, position = token.span()
        depth = max(depth + (token[0] == "[") - (token[0] == "]"), 0)
        if token["call"] and not text[:start].strip():
            position -= 1  # a mnemonic, whose operand starts with a parenthesis
        if not token["start"] or not (found := parse_expression(text, start, is_symbol)):
            continue
        follows_number = number_end > 0 and not text[number_end:start].strip()
        position = number_end = max(position, found[0])
        if _is_plain(found[1]):
            continue
        bound = symbols.bind(found[1])
        is_subtracted = token[0] == "-" and depth and _AFTER_OPERAND.search(text, max(start - 8, 0), start)
        # Its value must not join a neighbour: `25 ~3` is not 25 - 4, `v1!0` not v11, and `(1+1).5` not 2.5.
        touches_word = start and _WORD_CHARACTER.match(text, start - 1)
        before = "+" if is_subtracted else "," if follows_number else " " if touches_word else ""
        after = "," if _WORD_CHARACTER.match(text, position) else ""
        pieces[-1] = f"{pieces[-1]}{text[copied:start]}{before}"
        if is_constant(bound):
            pieces[-1] = f"{pieces[-1]}{symbols.number(bound, start)}{after}"
        else:
            pieces += [bound, after]
        copied = position
    pieces[-1] = f"{pieces[-1]}{text[copied:]}"
    unindex = _indexed_register(dialect.indexed_files).sub
    return [unindex(r"\1\2", piece) if isinstance(piece, str) and "[" in piece else piece for piece in pieces]


def _is_plain(expression: Expression) -> bool:
    """A number, with a minus or without. It stays as it is written, since its spelling may matter to its operand."""
    number, *rest = expression
    return isinstance(number, int) and (not rest or (len(rest) == 1 and _is_minus(rest[0])))


def _is_minus(item: object) -> bool:
    return isinstance(item, Operator) and item.apply(1) == -1


@cache
def _indexed_register(files: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w.$])({files})\[\s*+(0|[1-9]\d*+)\s*+\]")


def spell(pieces: Pieces, values: Iterable[str]) -> str:
    """The statement with these texts for its expressions."""
    remaining = iter(values)
    return "".join([piece if isinstance(piece, str) else next(remaining) for piece in pieces])
