"""What someone typed into the one box: a name or words, hex, or assembly."""

import re
from typing import Literal, NamedTuple

from ...codec.instruction import Instruction
from ...isa.errors import UserError
from ...isa.target import all_targets
from ...paste.choose import also_on
from .code import assembled, guess_target, read_code

_HEX_DIGIT = re.compile(r"[0-9a-fA-F]")
_ONLY_NUMBERS = re.compile(r"(?:0[xX]|[0-9a-fA-F\W_]|\\x)++")
_SHORTEST_WORD = 8  # hex digits; FADD and DADD are hex too
_LONGEST_SEARCH = 6  # words


class Intent(NamedTuple):
    page: Literal["search", "decode", "encode"]
    arch: str = ""
    instructions: tuple[Instruction, ...] = ()
    description: str = ""
    problem: str = ""


def intent_of(text: str, prefer: str = "") -> Intent:
    pasted, has_text_beside = _as_paste(text)
    if pasted and has_text_beside:
        return pasted
    target = guess_target(text, prefer) if len(text.split()) > 1 else None
    if target:
        result = assembled(target, text)
        is_clean = bool(result.instructions) and not result.errors
        has_operands = any(mark in _without_target(text) for mark in ",;")
        if is_clean or (has_operands and not (pasted and len(pasted.instructions) > 1)):
            problem = result.errors[0].error if result.errors else ""
            return Intent("encode", target.id, tuple(result.instructions), f"{target.name} assembly", problem)
    return pasted or Intent("search")


def _without_target(text: str) -> str:
    """A search may name a target, which is no operand ("FADD, sm90") and no hex ("b200 0x223")."""
    words = text.split(maxsplit=_LONGEST_SEARCH)
    if len(words) <= _LONGEST_SEARCH:
        names = {name for target in all_targets() for name in (target.id, *target.aliases)}
        if len(kept := [word for word in words if word.lower().rstrip(",") not in names]) < len(words):
            return " ".join(kept).rstrip(",")
    return text


def _as_paste(text: str) -> tuple[Intent | None, bool]:
    """Also whether it is a listing, whose hex counts for more than the assembly beside it."""
    if len(_HEX_DIGIT.findall(_without_target(text)[:4000])) < _SHORTEST_WORD:
        return None, False
    try:
        result = read_code(text)
    except UserError as error:
        is_meant_as_hex = _ONLY_NUMBERS.fullmatch(text) or text.count("\n") > 1
        return Intent("decode", problem=str(error)) if is_meant_as_hex else None, False
    interpretation = result.best
    has_text_beside = any(word.assembly for stretch in interpretation.paste.stretches for word in stretch.words)
    problem = "This reads otherwise on other targets. Open it to choose one." if result.needs_a_choice else ""
    description = interpretation.description + also_on(interpretation)
    return Intent("decode", "", tuple(interpretation.instructions), description, problem), has_text_beside
