"""Integer expressions as the GNU assembler and llvm-mc read them: 64 bits wide, with their order of operators."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from .lazy import lazy_pattern

NAME = r"[A-Za-z_.$][\w.$]*+"

_DEEPEST = 40
_INTEGER = (
    r"(?i:(?:0x([0-9a-f]{1,40})|(\d[0-9a-f]{0,40})h|0b([01]{1,160})|0([0-7]{1,40})|(0|[1-9]\d{0,40}))u?l{0,2})(?![\w.])"
)
_BASES = (16, 16, 2, 8, 10)
_TERM = lazy_pattern(rf"{_INTEGER}|'([ -\[\]-~])'|(\d{{1,9}}[bf](?![\w.])|(?!\.\d){NAME})|([-+~!(])\s*+")
_CHARACTER, _SYMBOL = 6, 7  # groups of _TERM
_BINARY_MARK = lazy_pattern(r"\s*+(<<|>>|[<>=!]=|<>|&&|\|\||[-+*/%&|^!<>])\s*+")
_CLOSING = lazy_pattern(r"\s*+\)")


class Operator(NamedTuple):
    operands: int
    strength: int
    apply: Callable[..., int]


Expression: TypeAlias = tuple[int | str | Operator, ...]
"""Numbers, symbols' names and operators, in postfix order."""


def signed(value: int, bits: int) -> int:
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def _divide(left: int, right: int) -> int:
    if not right:
        raise ArithmeticError("this divides by zero")
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


def _shift_count(count: int) -> int:
    if not 0 <= count < 64:
        raise ArithmeticError(f"this shifts by {count}: expected 0 to 63")
    return count


def _comparison(holds: Callable[[int, int], bool]) -> Operator:
    return Operator(2, 3, lambda left, right: -holds(left, right))  # true is all ones


# Unlike in C, bit operations bind tighter than addition.
_BINARY = {
    "||": Operator(2, 1, lambda left, right: bool(left or right)),
    "&&": Operator(2, 2, lambda left, right: bool(left and right)),
    "==": _comparison(operator.eq),
    "!=": _comparison(operator.ne),
    "<>": _comparison(operator.ne),
    "<": _comparison(operator.lt),
    "<=": _comparison(operator.le),
    ">": _comparison(operator.gt),
    ">=": _comparison(operator.ge),
    "+": Operator(2, 4, operator.add),
    "-": Operator(2, 4, operator.sub),
    "|": Operator(2, 5, operator.or_),
    "&": Operator(2, 5, operator.and_),
    "^": Operator(2, 5, operator.xor),
    "!": Operator(2, 5, lambda left, right: left | ~right),
    "*": Operator(2, 6, operator.mul),
    "/": Operator(2, 6, _divide),
    "%": Operator(2, 6, lambda left, right: left - right * _divide(left, right)),
    "<<": Operator(2, 6, lambda left, right: left << _shift_count(right)),
    ">>": Operator(2, 6, lambda left, right: left % (1 << 64) >> _shift_count(right)),
}
_UNARY = {
    "-": Operator(1, 7, operator.neg),
    "+": Operator(1, 7, operator.pos),
    "~": Operator(1, 7, operator.invert),
    "!": Operator(1, 7, operator.not_),
}


def parse_expression(
    text: str, start: int, is_symbol: Callable[[str], object] | None = None, depth: int = 0
) -> tuple[int, Expression] | None:
    """The longest expression at `start`, and its end. `is_symbol` tells which names it may hold."""
    if not (first := _parse_term(text, start, is_symbol, depth)):
        return None
    end, output, waiting = first[0], list(first[1]), list[Operator]()
    while (mark := _BINARY_MARK.match(text, end)) and (term := _parse_term(text, mark.end(), is_symbol, depth)):
        binary = _BINARY[mark[1]]
        while waiting and waiting[-1].strength >= binary.strength:
            output.append(waiting.pop())
        waiting.append(binary)
        end = term[0]
        output += term[1]
    return end, (*output, *reversed(waiting))


def _parse_term(
    text: str, start: int, is_symbol: Callable[[str], object] | None, depth: int
) -> tuple[int, Expression] | None:
    if depth > _DEEPEST or not (found := _TERM.match(text, start)):
        return None
    group = found.lastindex or 0
    end, token = found.end(), found[group]
    if group < _CHARACTER:
        number = int(token, _BASES[group - 1])
        return end, (number if number >> 64 else signed(number, 64),)  # one that is too large stays so, to be refused
    if group == _CHARACTER:
        return end, (ord(token),)
    if group == _SYMBOL:
        return (end, (token,)) if is_symbol and is_symbol(token) else None
    if token in _UNARY:
        inner = _parse_term(text, end, is_symbol, depth + 1)
        return inner and (inner[0], (*inner[1], _UNARY[token]))
    inner = parse_expression(text, end, is_symbol, depth + 1)
    closing = inner and _CLOSING.match(text, inner[0])
    return (closing.end(), inner[1]) if inner and closing else None


def evaluate(expression: Expression, value_of: Callable[[str], int] = int) -> int:
    """Raises `ArithmeticError`."""
    stack: list[int] = []
    for item in expression:
        if isinstance(item, int):
            stack.append(item)
        elif isinstance(item, str):
            stack.append(value_of(item))
        elif item.operands == 1:
            stack[-1] = int(item.apply(stack[-1]))
        else:
            right = stack.pop()
            stack[-1] = signed(item.apply(stack[-1], right), 64)
    return stack[0]


def evaluate_real(expression: Expression, value_of: Callable[[str], Any], real: Callable[[int], Any]) -> Any:
    """In the numbers that `real` makes: `+ - * /` neither wrap nor truncate, and the rest take whole numbers."""
    stack: list[Any] = []
    for item in expression:
        if not isinstance(item, Operator):
            stack.append(value_of(item) if isinstance(item, str) else real(item))
            continue
        stack, operands = stack[: -item.operands], stack[-item.operands :]
        if item.apply in (operator.add, operator.sub, operator.mul, operator.neg, operator.pos):
            stack.append(item.apply(*operands))
        elif item.apply is _divide:
            if not operands[1]:
                raise ArithmeticError("this divides by zero")
            stack.append(operands[0] / operands[1])
        elif all(abs(value) < 1 << 64 and value == int(value) for value in operands):
            stack.append(real(evaluate((*map(int, operands), item))))
        else:
            raise ArithmeticError("only +, -, * and / take a number that is not a 64-bit integer")
    return stack[0]


def read_integer(text: str, start: int) -> tuple[int, int] | None:
    """The end and the value of an expression that has no symbols."""
    try:
        found = parse_expression(text, start)
        return found and (found[0], evaluate(found[1]))
    except ArithmeticError:
        return None
