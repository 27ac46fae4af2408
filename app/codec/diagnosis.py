"""Says where and why a statement matches no variant."""

import re
from functools import cache

from ..isa.bits import Bits, overwrite
from ..isa.model import Variant
from ..isa.renames import caveat, renamed_on
from ..isa.target import Target, all_targets, name_targets
from ..isa.template import Literal, Value
from ..isa.types.base import OperandType, Source
from .decoder import violations
from .parser import Expectation, Parser, State

_NEXT_TOKEN = re.compile(r"\.?[\w?]+|.")
_LISTED_NUMBER = re.compile(r"\d[0-9a-f]{3,15}|[0-9a-f]{8,16}", re.IGNORECASE)
_LISTED_EXPECTATIONS = 8


class EncodeError(ValueError):
    def __init__(self, offset: int, message: str) -> None:
        super().__init__(message)
        self.offset = offset
        self.message = message


def read_mnemonic(target: Target, source: Source, pattern: re.Pattern[str]) -> str:
    """The mnemonic that the pattern's first group names, in any of its spellings."""
    if not (found := pattern.match(source.text)):
        raise EncodeError(source.offset_in_original(0), "expected an instruction's name")
    if not (mnemonic := target.mnemonic_named(found[1])):
        raise unknown_mnemonic(target, source, found.start(1), source.cased[found.start(1) : found.end(1)])
    source.name = found.span(1)
    return mnemonic


def unknown_mnemonic(target: Target, source: Source, start: int, name: str) -> EncodeError:
    message = f"{target.name} has no instruction {name[:60]}"
    if _LISTED_NUMBER.fullmatch(name):
        message += "; leave out the listing's address and words, or list the code with --exact"
    elif hint := rename_hint(target, name):
        message += f"; {hint}"
    elif relatives := [other for other in all_targets() if other is not target.usual and other.mnemonic_named(name)]:
        message += f"; it exists on {name_targets(relatives)}"
    elif guess := _closest(name, target.mnemonics):
        message += f"; did you mean {guess}?"
    return EncodeError(source.offset_in_original(start), message)


def rename_hint(target: Target, name: str) -> str | None:
    if not (own := renamed_on(target, name)):
        return None
    remark = caveat(target.family, own, name.lower())
    return f"there it is named {own}" + (f", and {remark}" if remark else "")


def in_another_mode(target: Target, source: Source, mnemonic: str) -> str | None:
    """What to say of a statement that reads only in another of the target's modes."""
    if target.modes and not any(Parser(source).readings(target, mnemonic)):
        for mode in target.modes:
            if any(Parser(source).readings(target.in_mode(mode), mnemonic)):
                return (
                    f"these operands are for {mode}, but an option, a header or the other lines make this {target.mode}"
                )
    return None


def explain_failure(target: Target, source: Source, mnemonic: str, word: int, known: int, kind: str) -> EncodeError:
    """Reads the statement again, tracing, and reports on the reading that got furthest."""
    source.refusals.clear()
    parser = Parser(source, tracing=True)
    readings = list(parser.readings(target, mnemonic, word, known))
    if readings:
        of_kind = [found for found in readings if not kind or found[0].kind == kind]
        reasons = [_why_illegal(variant, state, source) for variant, state in of_kind]
        return EncodeError(
            source.offset_in_original(0), min(reasons, key=len, default=f"this is no {kind} instruction")
        )
    furthest = max(expectation.position for expectation in parser.expectations)
    if refusals := [refusal for refusal in source.refusals if refusal.end > furthest]:
        refusal = max(refusals, key=lambda refusal: (refusal.end, "label" not in refusal.reason))
        return EncodeError(source.offset_in_original(refusal.start), refusal.reason)
    for start, end, mask in parser.clashes:
        if end > furthest:
            what = "the control code" if mask & known else "an earlier part of the instruction"
            message = f"{source.cased[start:end].strip()} conflicts with {what} over {Bits.of_mask(mask).describe()}"
            return EncodeError(source.offset_in_original(start), message)
    return _unexpected(source, parser.expectations, furthest)


def _why_illegal(variant: Variant, state: State, source: Source) -> str:
    word = overwrite(variant.default, state[2], state[1])
    if problems := violations(variant, word, source.context):
        return problems[0].message
    for choice, branch in state[3]:
        parts = choice.branches[branch].parts
        if choice.taken(word) != branch and (spelled := "".join(p.text for p in parts if isinstance(p, Literal))):
            return f"{spelled.strip()} does not go with these operands"
    return f"these operands do not go together in {variant.key}"


def _unexpected(source: Source, expectations: list[Expectation], furthest: int) -> EncodeError:
    # A short spelling (.F) may have matched the start of a longer word (.FOO): go back to where the word starts.
    token = next((found for found in _NEXT_TOKEN.finditer(source.text) if found.end() > furthest), None)
    starts = {expectation.position for expectation in expectations}
    position = token.start() if token and token.start() in starts else furthest
    parts = list(dict.fromkeys(expectation.part for expectation in expectations if expectation.position == position))
    wanted = list(dict.fromkeys(text for part in parts if (text := _describe(part))))
    listed = "; or ".join(wanted[:_LISTED_EXPECTATIONS]) + ("; ..." if len(wanted) > _LISTED_EXPECTATIONS else "")
    found = _NEXT_TOKEN.search(source.cased[position:].lstrip())
    if not found:
        return EncodeError(source.offset_in_original(position), f"the instruction ends early: expected {listed}")
    message = f"unexpected {found[0][:60]!r}: expected {listed}"
    spellings = [text for part in parts if isinstance(part, Value) for text in _spellings(part.type)]
    if (guess := _closest(found[0], spellings)) and guess.lower() != found[0].lower():
        message += f". Did you mean {guess}?"
    return EncodeError(source.offset_in_original(position), message)


@cache
def _spellings(kind: OperandType) -> list[str]:
    return [text.strip() for text in kind.suggestions()]


def _describe(part: Literal | Value | None) -> str:
    if part is None:
        return "the end of the instruction"
    if isinstance(part, Literal):
        return repr(part.text.strip()) if part.text.strip() else "a blank and an operand"
    expected = part.type.expected()
    return repr(expected) if len(expected) == 1 else expected


def _closest(name: str, choices: list[str]) -> str | None:
    from rapidfuzz import fuzz, process  # only a failure pays for this import

    found = process.extractOne(name[:100], choices, scorer=fuzz.ratio, processor=str.lower, score_cutoff=65)
    return found[0] if found else None
