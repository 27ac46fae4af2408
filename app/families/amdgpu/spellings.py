"""Other ways in which people write AMD assembly, and plainer words for what they get wrong."""

import re
from functools import cache

from ...codec.parser import Parser, State
from ...isa.bits import Bits, overwrite
from ...isa.fields import Role
from ...isa.model import Variant
from ...isa.target import Target, all_targets
from ...isa.types.base import Source

_OPERANDS = re.compile(r"\s*\w+\s*")
_MISSING_COMMA = re.compile(r"(?<=[\w\])])[ \t](?=\s*(?:[vs][\d\[]|a\[|\d|vcc|exec|m0|ttmp|off\b))", re.IGNORECASE)
_RARE_MARKS = re.compile(r"fmt|format|inst_offset|_lo|['{]|[\da-f][ul]|,\s*$", re.IGNORECASE)
_OLD_FORMAT = re.compile(r"\b(?:([dn])fmt\s*:\s*(\w+)\s*,?\s*)(?:(?!\1)([dn])fmt\s*:\s*(\w+)\s*,?\s*)?", re.IGNORECASE)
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
_CHARACTER = re.compile(r"'([ -\[\]-~])'")


def in_todays_syntax(text: str) -> str:
    """Rewrites the older and looser spellings that LLVM still reads."""
    if _RARE_MARKS.search(text):
        text = _CHARACTER.sub(lambda found: str(ord(found[1])), text)
        for pattern, replacement in _REWRITES:
            text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
        if old := _OLD_FORMAT.search(text):
            given = {"d": "1", "n": "0", old[1].lower(): old[2], (old[3] or "").lower(): old[4]}
            if given["d"] in map(str, range(16)):  # a larger one would spill into the other
                text = f"{text[: old.start()]}{text[old.end() :]} format:{given['d']}+16*{given['n']}"
    head = _OPERANDS.match(text)
    return head[0] + _MISSING_COMMA.sub(",", text[head.end() :]) if head else text


@cache
def relatives_of(target: Target) -> list[Target]:
    return [other for other in all_targets() if other.family == target.family and other.id != target.id]


def plainer_reason(target: Target, source: Source, mnemonic: str, message: str) -> str:
    if readings := list(Parser(source).readings(target, mnemonic)):
        return _broken_rule(*readings[0], source) or message
    having = [other.name for other in relatives_of(target) if any(Parser(source).readings(other, mnemonic))]
    suffix = source.text.split(" ")[0].rpartition("_")[2]
    keys = [variant.key for variant in target.variants_of(mnemonic)]
    if suffix in ("e32", "e64", "sdwa", "dpp") and f"{mnemonic}_{suffix}" not in keys and "expected '" in message:
        message = f"{mnemonic} has no _{suffix} encoding on {target.name}, only {', '.join(keys)}"
    elif (clash := _CLASH.match(message)) and _is_literal(target, mnemonic, Bits.parse(clash[1])):
        message = "this is a second literal, and an instruction has room for only one: put it in a register"
    return message + (f" (this syntax is valid on {' and '.join(having)})" if having else "")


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
