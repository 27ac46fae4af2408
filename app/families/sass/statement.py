"""A word as its modifiers and operands, under the names that definitions of meaning give them.

Fields are named after their bits, which differ between variants and targets. The printed order does not.
"""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from ...codec.instruction import Instruction
from ...isa.fields import Role
from ...isa.model import Variant
from ...isa.template import Choice, Literal, Part, Value, ungrouped
from ...isa.types.base import Context
from .types import Float

_OPERAND = re.compile(
    r"(?P<sign>[-~!]?)(?P<bars>\|?)(?P<place>SR_\w+\.[XYZ]|\w*(?:\[[^]]*\])+|\w+)(?P<inner>[^|]*)\|?(?P<outer>.*)"
)
_INTEGER = re.compile(r"-?0x[0-9a-f]+")
_RESULTS = {"Rd": "D", "Rd2": "D2", "Rh": "D2"}
_WRITTEN_PREDICATES = ("Pu", "Pv", "Ps", "Ps2")
_READ_PREDICATES = ("Pp", "Pq", "Pr")


class Argument(NamedTuple):
    place: str  # a register, a constant or a word such as `SR_LANEID`; empty for an immediate
    number: int = 0  # an immediate's bits
    is_float: bool = False
    sign: str = ""  # -, ~ or !
    is_absolute: bool = False
    suffix: str = ""  # such as `H0_H0`
    is_printed: bool = True  # an optional operand is left out at its default


class Statement(NamedTuple):
    guard: Argument
    modifiers: Sequence[str]
    arguments: dict[str, Argument]  # D, S0, S1 and so on in the printed order, and predicates by their fields' names


class _Piece(NamedTuple):
    text: str
    value: Value | None
    is_printed: bool


def statement_of(instruction: Instruction) -> Statement:
    assert instruction.variant
    return _statement(instruction.variant, instruction.word, instruction.address, instruction.text)


@lru_cache(maxsize=1024)  # a page runs the same lines at each keystroke
def _statement(variant: Variant, word: int, address: int, text: str) -> Statement:
    guard, head = Argument("PT"), text.split()
    if head[0].startswith("@"):
        guard = Argument(head[0].lstrip("@!"), sign="!" * ("!" in head.pop(0)))
    arguments: dict[str, Argument] = {}
    sources, upper_half = (f"S{number}" for number in count()), None
    for pieces in _operands(variant, word, Context(address)):
        values = [piece.value for piece in pieces if piece.value]
        argument = _argument(pieces, values, word)
        is_half = argument.is_float and values[0].bits.width == 16
        if is_half and upper_half:
            arguments[upper_half] = argument._replace(number=arguments[upper_half].number << 16 | argument.number)
            continue
        name = _name(argument, values, arguments) or next(sources)
        arguments[name], upper_half = argument, name if is_half else None
    return Statement(guard, head[0].split(".")[1:], arguments)


def _name(argument: Argument, values: Sequence[Value], taken: Container[str]) -> str | None:
    if argument.place in ("PR", "UPR"):
        return "PR"
    if argument.suffix == "SIGN":
        return next(name for name in _READ_PREDICATES if name not in taken)
    field = next((value.fields[0].name.removeprefix("U") for value in values if hasattr(value.type, "registers")), "")
    return field if field in (*_WRITTEN_PREDICATES, *_READ_PREDICATES) else _RESULTS.get(field)


def _argument(pieces: Sequence[_Piece], values: Sequence[Value], word: int) -> Argument:
    text = "".join(piece.text for piece in pieces).strip().replace(".reuse", "")
    is_printed = any(piece.is_printed for piece in pieces if piece.value and piece.text)
    if values and isinstance(values[0].type, Float):
        suffix = "".join(piece.text for piece in pieces if piece.text.startswith("."))
        return Argument("", values[0].bits.extract(word), is_float=True, suffix=suffix[1:])
    if _INTEGER.fullmatch(text):
        return Argument("", int(text, 16), is_printed=is_printed)
    if not (found := _OPERAND.fullmatch(text)):
        return Argument(text)
    suffix = (found["inner"] + found["outer"])[1:]
    return Argument(found["place"], 0, False, found["sign"], bool(found["bars"]), suffix, is_printed or not values)


def _operands(variant: Variant, word: int, context: Context) -> list[list[_Piece]]:
    """What stands between the commas after the mnemonic and its modifiers."""
    operands: list[list[_Piece]] = []
    has_mnemonic = False
    for part, is_printed in _spelled_out(variant.syntax, word, True):
        if isinstance(part, Literal):
            first, *others = re.split(r", ?" if operands else " ", part.text) if has_mnemonic else [""]
            has_mnemonic |= part.is_mnemonic
            if operands:
                operands[-1].append(_Piece(first, None, is_printed))
            operands += [[_Piece(other.rstrip(","), None, is_printed)] for other in others]
        elif operands and part.fields[0].role is not Role.CONTROL:
            operands[-1].append(_Piece(part.text(word, context) or "", part, is_printed))
    return [pieces for pieces in operands if any(piece.text for piece in pieces)]


def _spelled_out(parts: Sequence[Part], word: int, is_printed: bool) -> Iterator[tuple[Literal | Value, bool]]:
    """What the word prints, and the optional operands that it leaves out."""
    for part in ungrouped(parts):
        if isinstance(part, Choice):
            taken, first = part.branches[part.taken(word)].parts, part.branches[0].parts
            is_left_out = not taken and any(map(_marks_an_operand, first))
            yield from _spelled_out(first if is_left_out else taken, word, is_printed and not is_left_out)
        elif isinstance(part, Literal | Value):
            yield part, is_printed


def _marks_an_operand(part: Part) -> bool:
    """A comma, or the condition of an `EXIT`, which stands alone."""
    return "," in part.text if isinstance(part, Literal) else isinstance(part, Value) and part.fields[0].name == "Pp"
