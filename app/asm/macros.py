"""A macro's parameters, the arguments of a call, and its body with those put in, all as llvm-mc has them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..codec.diagnosis import EncodeError
from ..isa.expressions import NAME
from .statements import STRING, Statement

_OPERATOR = r"[-+~/*=|^&!<>]++"
_TOKEN = re.compile(rf"{STRING}|\s*+({_OPERATOR})\s*+|\s*+,\s*+|\s++|[^-+~/*=|^&!<>\s,()\"]++|.")
_KEYWORD = re.compile(rf"({NAME})\s*+=(?!=)\s*+")
_PARAMETER = re.compile(rf"({NAME})(?:\s*+:\s*+(req|vararg)\b)?(\s*+=\s*+)?")
_SEPARATOR = re.compile(r"[\s,]*+")
_BRACKETED = re.compile(r"<((?:[^!>]|!.)*+)>\s*+,?\s*+")
_USE = re.compile(r"\\(\(\)|[@+]|[\w.$]++)")
_ALTERNATE_USE = re.compile(rf"{_USE.pattern}&?|([\w.$]++)&?")

Evaluate = Callable[[str], int]


class Parameter(NamedTuple):
    name: str
    default: str = ""
    qualifier: str = ""  # req or vararg


@dataclass
class Macro:
    name: str
    parameters: Sequence[Parameter]
    body: Sequence[Statement]
    calls: int = field(default=0, compare=False)

    def bind(self, text: str, evaluate: Evaluate | None) -> dict[str, str]:
        """The value of each parameter in a call with these arguments. `evaluate` is given under `.altmacro`."""
        by_name = {parameter.name: parameter for parameter in self.parameters}
        values, start, place = dict[str, str](), 0, 0
        text = text.strip()
        while start < len(text):
            if keyword := _KEYWORD.match(text, start):
                if keyword[1] not in by_name:
                    raise EncodeError(0, f"the macro {self.name} has no parameter {keyword[1]}")
                parameter, start = by_name[keyword[1]], keyword.end()
            elif place < len(self.parameters):
                parameter, place = self.parameters[place], place + 1
            else:
                raise EncodeError(0, f"the macro {self.name} takes {len(self.parameters)} arguments, and has more here")
            if parameter.qualifier == "vararg":
                values[parameter.name], start = text[start:], len(text)
            else:
                start, values[parameter.name] = _read_argument(text, start, evaluate)
        for name, default, qualifier in self.parameters:
            if qualifier == "req" and not values.get(name):
                raise EncodeError(0, f"the macro {self.name} needs a value for {name}")
            values[name] = values.get(name) or default
        return values


def read_parameters(text: str) -> Iterator[Parameter]:
    start = 0
    while (start := _after_separator(text, start)) < len(text):
        if not (found := _PARAMETER.match(text, start)):
            raise EncodeError(0, f"expected a parameter's name, not {text[start:][:40]!r}")
        start, default = _read_argument(text, found.end(), None) if found[3] else (found.end(), "")
        yield Parameter(found[1], default, found[2] or "")


def _after_separator(text: str, start: int) -> int:
    found = _SEPARATOR.match(text, start)
    return found.end() if found else start


def read_arguments(text: str, evaluate: Evaluate | None) -> Iterator[str]:
    start, text = 0, text.strip()
    while start < len(text):
        start, value = _read_argument(text, start, evaluate)
        yield value


def _read_argument(text: str, start: int, evaluate: Evaluate | None) -> tuple[int, str]:
    """It ends at a comma or a blank outside parentheses, unless the blank is beside an operator."""
    if evaluate and (bracketed := _BRACKETED.match(text, start)):
        return bracketed.end(), re.sub("!(.)", r"\1", bracketed[1])
    pieces, depth, end = [], 0, len(text)
    is_evaluated = evaluate is not None and text.startswith("%", start)
    for token in _TOKEN.finditer(text, start + is_evaluated):
        piece = token[0]
        if not depth and piece.strip() in ("", ","):
            end = token.end()
            break
        depth += (piece == "(") - (piece == ")")
        pieces.append(piece[1:-1] if piece[0] == '"' else token[1] or piece)
    return end, str(evaluate("".join(pieces))) if evaluate and is_evaluated else "".join(pieces)


def substitute(text: str, values: Mapping[str, str], is_alternate: bool) -> str:
    r"""`values` also has `@` and `+`. Under `.altmacro` a parameter needs no backslash, and `&` may end its name."""

    def value_for(use: re.Match[str]) -> str:
        name = use[use.lastindex or 1]
        return "" if name == "()" else values.get(name, use[0])

    if is_alternate:
        return _ALTERNATE_USE.sub(value_for, text)
    return _USE.sub(value_for, text) if "\\" in text else text
