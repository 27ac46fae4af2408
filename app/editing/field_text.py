"""Reading what someone types into one field, and finding that field again in another variant."""

import re
from collections.abc import Iterator

from ..codec.instruction import Instruction
from ..codec.tokens import Token, tokenize
from ..isa.bits import overwrite
from ..isa.fields import Field
from ..isa.types.base import Source
from ..isa.types.basic import Table
from .choices import spelling_of

_NUMBER = re.compile(r"[-+]?(?:0x[0-9a-f]+|0b[01]+|[0-9]+)", re.IGNORECASE)
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*]")


def read_field(instruction: Instruction, field: Field, text: str) -> tuple[int | None, str]:
    """The word with this text in the field; or None, and the reason if the field's type gives one."""
    part, word, context = spelling_of(instruction, field), instruction.word, instruction.context
    # The punctuation before a name may be left out. Before a digit, a dot could also make 5 into 0.5.
    leads = ("", ",", ".") if isinstance(part.type, Table) else ("", ",")
    sources = [Source(lead + text, context) for lead in leads]
    for source in sources:
        for end, value, care in part.type.parse(source, 0):
            if end == len(source.text):
                whole = overwrite(word, part.bits.deposit(care), part.bits.deposit(value))
                # The text may also decide joined fields. They stay as they are if they already agree with it.
                own = overwrite(word, field.bits.mask, whole)
                return own if part.text(own, context) == part.text(whole, context) else whole, ""
    # A name that only stands for a choice, such as `literal`, is in no statement, but the field shows it.
    if row := next(
        (row for row in field.type.rows() if text == row.text == field.type.format(row.value, context)), None
    ):
        return field.bits.replace(word, row.value), ""
    return None, next((refusal.reason for source in sources for refusal in source.refusals), "")


def read_list_entry(instruction: Instruction, field: Field, text: str) -> int | None:
    """The word with this text in a field that shows a whole list, such as `[v4, v9]`, of which it is one entry."""
    if all(other.type is not field.type for other in spelling_of(instruction, field).fields[1:]):
        return None
    source = Source(text, instruction.context)
    whole = (found.value for found in field.type.parse(source, 0) if found.end == len(source.text))
    return next((field.bits.replace(instruction.word, value) for value in whole), None)


def spell_number(instruction: Instruction, field: Field, text: str) -> str | None:
    """A bare number in the field's own notation, if that has one place for it: `R5`, `offset:-8`."""
    part = spelling_of(instruction, field)
    if not _NUMBER.fullmatch(text) or isinstance(part.type, Table):
        return None
    samples = [
        (part.text(word, instruction.context) or "").strip(" ,")
        for word in (instruction.word, field.bits.replace(instruction.word, 1))
    ]
    return next((_NUMBER.sub(text, sample) for sample in samples if len(_NUMBER.findall(sample)) == 1), None)


def statements_with(instruction: Instruction, field: Field, text: str) -> Iterator[str]:
    """The instruction's text with `text` for the field's; then also without the operand's signs and suffixes."""
    tokens, index = _tokens_showing(instruction, field)
    if index is None or not text:
        return
    texts = [token.text for token in tokens]
    texts[index] = texts[index].replace(texts[index].strip(" ,"), text, 1)
    yield (decorated := "".join(texts))
    if not tokens[index].text:  # what stands next to a modifier that is left out is another operand
        return
    for outwards in (range(index - 1, -1, -1), range(index + 1, len(tokens))):
        for at in outwards:
            if texts[at] and (not tokens[at].fields or {" ", ","} & set(texts[at])):
                break
            texts[at] = ""
    if (bare := "".join(texts)) != decorated:
        yield bare


def field_holding(after: Instruction, text: str, before: Instruction, field: Field) -> Field | None:
    """The field of `after` that reads as `text`, and has taken the place that `field` had in `before`."""
    tokens, index = _tokens_showing(before, field)
    if index is None:
        return None
    operand = _operand_number(tokens, index)
    kept = {old.field for old in before.fields} & {new.field for new in after.fields}
    # `[R4]` can become `[0x5]`, but that sets the offset, which was there all along, and not the register.
    neighbours = kept - {field} if field in kept and tokens is before.tokens else set()
    for at, token in enumerate(after.tokens):
        is_in_place = token.fields and _operand_number(after.tokens, at) == operand
        if is_in_place and token.fields[0] not in neighbours and _reads_as(after, token.fields[0], text):
            return token.fields[0]
    return None


def _reads_as(instruction: Instruction, field: Field, text: str) -> bool:
    return read_field(instruction, field, text)[0] == instruction.word


def _tokens_showing(instruction: Instruction, field: Field) -> tuple[list[Token], int | None]:
    """A field that now hands its place to another, as a source does to its literal, shows with another value."""
    tokens = instruction.tokens
    if instruction.variant and not any(token.fields[:1] == (field,) for token in tokens):
        tokens = tokenize(instruction.variant, field.bits.replace(instruction.word, 0), instruction.context)
    return tokens, next((at for at, token in enumerate(tokens) if token.fields[:1] == (field,)), None)


def _operand_number(tokens: list[Token], index: int) -> int:
    own = tokens[index].text
    before = "".join(token.text for token in tokens[:index]) + own[: len(own) - len(own.lstrip(" ,"))]
    return _BRACKETED.sub("", before).count(",")
