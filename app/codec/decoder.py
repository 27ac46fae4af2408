"""One word to one instruction, with the reasons where it is illegal."""

from ..isa.bits import Bits
from ..isa.checks import yields_to
from ..isa.model import Variant
from ..isa.target import Target
from ..isa.template import Value, printed
from ..isa.types.base import Context
from .instruction import Instruction, Problem, raw_data
from .memo import Bounded
from .printer import printer_of
from .registry import family_of
from .tokens import tokenize

_REMEMBERED_WORDS = 1 << 15


def identify(target: Target, word: int, context: Context, kind: str = "") -> tuple[Variant, str] | None:
    """The variant and the text of a word that its tables allow. The family's `checks` are not run."""
    for variant in target.candidates(word):
        if word & variant.mask == variant.match and (not kind or variant.kind == kind):
            text = printer_of(variant)(word, context)
            if text is not None:
                return variant, text
    return None


def decode_one(
    target: Target, data: bytes, address: int = 0, kind: str = "", scope: object = None, is_trial: bool = False
) -> Instruction:
    """The instruction at the start of `data`, which may go on past it.

    A trial gives the same text and legality, but no notes, and does not explain an unknown opcode. Those can
    load much of the target and of its relatives.
    """
    family = family_of(target)
    word = int.from_bytes(data[: family.longest], "little")
    context = Context(address, scope=scope)
    if found := identify(target, word, context, kind):
        variant, text = found
        problems: list[Problem] = []
    else:
        nearest = nearest_variants(target, word, context, kind)
        # The bits that make the word illegal may also give it another length than that variant's.
        fitting = [pair for pair in nearest if pair[0].size_of(word) == family.size_of(word, pair[0].kind)]
        if not fitting:
            size = family.size_of(word, kind)
            if len(data) < size:
                return _cut_off(target, address, data, size)
            if is_trial:
                return raw_data(target, address, data[:size], Problem("error", "no instruction"))
            problems = nearest[0][1] if nearest else [family.unknown_opcode(data[:size], kind)]
            return _with_notes(raw_data(target, address, data[:size], *problems))
        variant, problems = fitting[0]
        text = "".join(token.text for token in tokenize(variant, word, context)).strip()
    size = variant.size_of(word)
    if len(data) < size:
        has_opcode = not variant.opcode_mask >> 8 * len(data)
        return _cut_off(target, address, data, size, variant.mnemonic if has_opcode else None)
    problems += family.check(variant, word, context)
    instruction = Instruction(target, address, data[:size], variant, text, problems, scope)
    return instruction if is_trial else _with_notes(instruction)


class StreamDecoder:
    """`decode_one` for the words of one stream, most of which have come before."""

    def __init__(self, target: Target, is_trial: bool = False) -> None:
        self._target, self._is_trial = target, is_trial
        self._seen: Bounded[bytes, Instruction] = Bounded(_REMEMBERED_WORDS)

    def decode(self, word: bytes, address: int) -> Instruction:
        """The caller may add notes to it."""
        return self.shared(word, address).at(address)

    def shared(self, word: bytes, address: int) -> Instruction:
        """One that must not be changed. If it `reads_anywhere`, it has the address where the word first stood."""
        if not (instruction := self._seen.get(word)):
            instruction = decode_one(self._target, word, address, is_trial=self._is_trial)
            if instruction.reads_anywhere:
                self._seen.remember(word, instruction)
        return instruction


def _with_notes(instruction: Instruction) -> Instruction:
    instruction.problems += family_of(instruction.target).decode_notes(instruction)
    return instruction


def nearest_variants(
    target: Target, word: int, context: Context, kind: str = ""
) -> list[tuple[Variant, list[Problem]]]:
    """The variants with this word's opcode and what each objects to, the closest first."""
    candidates = [variant for variant in target.candidates(word) if not kind or variant.kind == kind]
    objections = [
        (variant, violations(variant, word, context))
        for variant in candidates
        # A longer opcode that wins the overlap has claimed the word, however illegal the rest of it is.
        if not any(other.opcode_mask & ~variant.opcode_mask and yields_to(variant, other) for other in candidates)
    ]
    return sorted(objections, key=lambda entry: len(entry[1]) + (word & entry[0].mask ^ entry[0].match).bit_count())


def violations(variant: Variant, word: int, context: Context) -> list[Problem]:
    problems = []
    for field in variant.fields:
        if field.is_constant and (value := field.bits.extract(word)) != field.default:
            wrong = Bits.of_mask(field.bits.deposit(value ^ field.default))
            needed = f"{wrong.extract(variant.match):0{wrong.width}b}"
            problems.append(Problem("error", f"{wrong.describe()} must be {needed} in {variant.key}", wrong.mask))
    reported = 0
    for part in (*printed(variant.syntax, word), *variant.legal):
        if isinstance(part, Value) and part.bits.mask & ~reported and part.text(word, context) is None:
            problems.append(_undefined(variant, part, word))
            reported |= part.bits.mask
    return problems


def _undefined(variant: Variant, part: Value, word: int) -> Problem:
    holdings = ", ".join(f"{field.name}={field.bits.extract(word)}" for field in part.fields)
    what = "is undefined" if len(part.fields) == 1 else "is not a legal combination"
    where = Bits.of_mask(part.bits.mask).describe()
    rule = part.type.objection(part.bits.extract(word))
    return Problem("error", f"{holdings} ({where}) {what} in {variant.key}{rule and f': {rule}'}", part.bits.mask)


def _cut_off(target: Target, address: int, data: bytes, size: int, mnemonic: str | None = None) -> Instruction:
    message = f"the code is cut off: {mnemonic or 'this instruction'} needs {size} bytes and has {len(data)}"
    return raw_data(target, address, data, Problem("error", message))
