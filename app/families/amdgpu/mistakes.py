"""Plainer words for what people get wrong in AMD assembly than the templates can give."""

import re

from ...codec.parser import Parser, State
from ...isa.bits import Bits, overwrite
from ...isa.fields import Role
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.types.base import Source
from .relatives import listed, relatives_of
from .rules import PAIR_MARK
from .spellings import SUFFIXED_NAME
from .types.operands import run_text

# A clash over a number, not over a register or a modifier.
_CLASH = re.compile(r"(?![a-z]\w*[: ]).* conflicts with .* over bits? (\d+(?:[:,]\d+)*)")
_DESTINATION = re.compile(r"\bv_dual_\w+ v(\d{1,3}),")
_UNEXPECTED_DPP = re.compile(r"unexpected '(?:quad_perm|dpp8|(?:row|wave)_\w+)': (?!.*quad_perm)")
_IMAGE_DATA = re.compile(r"(image_\w+ )([va])(?:\d+|\[\d+:\d+\])")
_HALF = re.compile(r"\.[lh]\b")
_MOST_IMAGE_DATA = 5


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
    reason = (
        _about_encoding(target, source, mnemonic, message)
        or _about_pair(target, source, mnemonic, message)
        or _about_literal(target, mnemonic, message)
        or _about_halves(source, message)
        or _about_image_data(target, source, mnemonic)
        or message
    )
    having = [other for other in relatives_of(target) if any(Parser(source).readings(other, mnemonic))]
    return reason + (f" (this syntax is valid on {listed(having)})" if having else "")


def _about_encoding(target: Target, source: Source, mnemonic: str, message: str) -> str | None:
    suffix = found[2] if (found := SUFFIXED_NAME.match(source.text)) else None
    keys = target.keys_of(mnemonic)
    if suffix and f"{mnemonic}{suffix}" not in keys and "expected '" in message:
        return f"{mnemonic} has no {suffix} encoding on {target.name}, only {', '.join(keys)}"
    if not _UNEXPECTED_DPP.match(message):
        return None
    if not any("_dpp" in key for key in keys):
        return f"{mnemonic} has no DPP form on {target.name}"
    return None if suffix else "DPP does not go with these operands: it reads VGPRs, and has no room for a literal"


def _about_pair(target: Target, source: Source, mnemonic: str, message: str) -> str | None:
    seconds = [key.partition(PAIR_MARK)[2] for key in target.keys_of(mnemonic) if PAIR_MARK in key]
    _, is_pair, rest = source.text.partition("::")
    if not seconds:
        dual = mnemonic.replace("v_", "v_dual_", 1)
        hint = f": write {dual}" if dual != mnemonic and target.mnemonic_named(dual) else ""
        return f"only v_dual operations can be paired with '::'{hint}" if is_pair else None
    if (written := rest.partition(" ")[0]) not in seconds and (is_pair or "expected '::" in message):
        start = f"{written[:60]} cannot be the second of this pair" if written else "this is only the first of a pair"
        return f"{start}: expected '::' and one of {', '.join(sorted(seconds))}"
    numbers = _DESTINATION.findall(source.text)
    if "conflicts with" in message and len(numbers) == 2 and int(numbers[0]) % 2 == int(numbers[1]) % 2:
        return "of a pair's two destinations, one must be an even VGPR and the other an odd one"
    return None


def _about_literal(target: Target, mnemonic: str, message: str) -> str | None:
    if not (clash := _CLASH.match(message)):
        return None
    literals = (variant.by_name.get("LITERAL") for variant in target.variants_of(mnemonic))
    if any(literal and not Bits.parse(clash[1]).mask & ~literal.bits.mask for literal in literals):
        return "this is a second literal, and an instruction has room for only one: put it in a register"
    return None


def _about_halves(source: Source, message: str) -> str | None:
    if message.startswith("op_sel:") and "conflicts with" in message and _HALF.search(source.text):
        return "op_sel must agree with the registers' halves (.l is 0 and .h is 1), or be left out"
    return None


def _about_image_data(target: Target, source: Source, mnemonic: str) -> str | None:
    """The size with which the text would read, if the size is all that is wrong."""
    if not (data := _IMAGE_DATA.match(source.text)):
        return None
    for size in range(1, _MOST_IMAGE_DATA + 1):
        resized = Source(data[1] + run_text(data[2], 0, size) + source.text[data.end() :], source.context)
        if any(Parser(resized).readings(target, mnemonic)):
            return f"with this dmask, d16 and tfe the data is {size} register{'s' * (size > 1)}"
    return None


def _broken_rule(variant: Variant, state: State, source: Source) -> str | None:
    """The rule that a text breaks when it reads as the variant and yet gives no legal word."""
    word = overwrite(variant.default, state[2], state[1])
    for field in variant.fields:
        if field.role is Role.FIXED and field.bits.extract(word) != field.default:
            needed = field.type.format(field.default, source.context) or ""
            return f"{variant.mnemonic} needs{needed}" if needed.startswith(" ") else None
    return variant.facts.get("rule")
