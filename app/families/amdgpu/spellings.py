"""Other ways in which people write AMD assembly, and plainer words for what they get wrong."""

import re
from collections.abc import Iterable
from functools import cache

from ...codec.parser import Parser, State
from ...isa.bits import Bits, overwrite
from ...isa.fields import Role
from ...isa.model import Variant
from ...isa.target import Target, all_targets, name_targets
from ...isa.types.base import Source
from .rules import PAIR_MARK

SUFFIXED_NAME = re.compile(r"(\w+?)(_e32|_e64_dpp|_e64|_sdwa|_dpp)?\b")
_OPERANDS = re.compile(r"\s*\w+\s*")
_MISSING_COMMA = re.compile(r"(?<=[\w\])])[ \t](?=\s*(?:[vs][\d\[]|a\[|\d|vcc|exec|m0|ttmp|null|off\b))", re.IGNORECASE)
_RARE_MARKS = re.compile(r"fmt|format|inst_offset|_lo|['{]|[\da-f][ul]|,\s*$", re.IGNORECASE)
_OLD_FORMAT = re.compile(r"\b(?:([dn])fmt\s*:\s*(\w+)\s*,?\s*)(?:(?!\1)([dn])fmt\s*:\s*(\w+)\s*,?\s*)?", re.IGNORECASE)
_EARLY_FORMAT = re.compile(r"\b(format\s*:\s*\w+)\s*,\s*([^\s,:]+)(?![\w:])", re.IGNORECASE)  # before SOFFSET
# These are compiled only for the rare text that needs them.
_REWRITES = (
    (r",\s*$", ""),
    (r"\binst_offset\b", "     offset"),
    (r"\[\s*(\w+)_lo\s*,\s*\1_hi\s*\]", r" \1"),
    (r"\{\s*id\s*:([^,{}]+),\s*offset\s*:([^,{}]+),\s*size\s*:([^,{}]+)\}", r"hwreg(\1,\2,\3)"),
    (r"\b(0x[0-9a-f]+|\d+)u?l{0,2}\b", r"\1"),
)
# A clash over a number, not over a register or a modifier.
_CLASH = re.compile(r"(?![a-z]\w*[: ]).* conflicts with .* over bits? (\d+(?:[:,]\d+)*)")
_DESTINATION = re.compile(r"\bv_dual_\w+ v(\d{1,3}),")
_CHARACTER = re.compile(r"'([ -\[\]-~])'")


def in_todays_syntax(target: Target, text: str) -> str:
    """Rewrites the older and looser spellings that LLVM still reads."""
    if _RARE_MARKS.search(text):
        text = _CHARACTER.sub(lambda found: str(ord(found[1])), text)
        for pattern, replacement in _REWRITES:
            text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
        if (old := _OLD_FORMAT.search(text)) and _splits_formats(target):
            given = {"d": "1", "n": "0", old[1].lower(): old[2], (old[3] or "").lower(): old[4]}
            if given["d"] in map(str, range(16)):  # a larger one would spill into the other
                text = f"{text[: old.start()]}{text[old.end() :]} format:{given['d']}+16*{given['n']}"
        elif _EARLY_FORMAT.search(text) and not _splits_formats(target):
            text = _EARLY_FORMAT.sub(r"\2 \1", text)
    return "::".join(map(_with_commas, text.split("::")))


def _splits_formats(target: Target) -> bool:
    """Whether a typed buffer access has a data format and a number format, and not one for both."""
    return "MTBUF" in target.formats and any(field.name == "NFMT" for field in target.formats["MTBUF"].fields)


def _with_commas(text: str) -> str:
    head = _OPERANDS.match(text)
    return head[0] + _MISSING_COMMA.sub(",", text[head.end() :]) if head else text


@cache
def relatives_of(target: Target) -> list[Target]:
    relatives = (other for other in all_targets() if other.family == target.family and other.id != target.id)
    return [relative.in_mode(target.mode) for relative in relatives]


def listed(targets: Iterable[Target]) -> str:
    return " and ".join(name_targets(targets).rsplit(", ", 1))


def only_second(target: Target, text: str) -> str | None:
    """Why a pair cannot start as this text does, if its first operation is one of those that only come second."""
    name = text.partition(" ")[0]
    if not name.startswith("v_dual_") or target.mnemonic_named(name):
        return None
    is_second = any(entry.key.endswith(PAIR_MARK + name) for entry in target.index)
    return f"{name} can only be the second of a pair, after '::'" if is_second else None


def plainer_reason(target: Target, source: Source, mnemonic: str, message: str) -> str:
    if readings := list(Parser(source).readings(target, mnemonic)):
        return _broken_rule(*readings[0], source) or message
    having = [other for other in relatives_of(target) if any(Parser(source).readings(other, mnemonic))]
    suffix = found[2] if (found := SUFFIXED_NAME.match(source.text)) else None
    keys = target.keys_of(mnemonic)
    if suffix and f"{mnemonic}{suffix}" not in keys and "expected '" in message:
        message = f"{mnemonic} has no {suffix} encoding on {target.name}, only {', '.join(keys)}"
    elif "conflicts with" in message and _has_alike_destinations(source.text):
        message = "of a pair's two destinations, one must be an even VGPR and the other an odd one"
    elif (clash := _CLASH.match(message)) and _is_literal(target, mnemonic, Bits.parse(clash[1])):
        message = "this is a second literal, and an instruction has room for only one: put it in a register"
    return message + (f" (this syntax is valid on {listed(having)})" if having else "")


def _has_alike_destinations(text: str) -> bool:
    return len(numbers := _DESTINATION.findall(text)) == 2 and int(numbers[0]) % 2 == int(numbers[1]) % 2


def _is_literal(target: Target, mnemonic: str, bits: Bits) -> bool:
    literals = (variant.by_name.get("LITERAL") for variant in target.variants_of(mnemonic))
    return any(literal and not bits.mask & ~literal.bits.mask for literal in literals)


def _broken_rule(variant: Variant, state: State, source: Source) -> str | None:
    """The rule that a text breaks when it reads as the variant and yet gives no legal word."""
    word = overwrite(variant.default, state[2], state[1])
    for field in variant.fields:
        if field.role is Role.FIXED and field.bits.extract(word) != field.default:
            needed = field.type.format(field.default, source.context) or ""
            return f"{variant.mnemonic} needs{needed}" if needed.startswith(" ") else None
    return variant.facts.get("rule")
