"""Operands that name a place: a branch's label, or a symbol whose bits a linker fills in."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import product
from typing import TypeAlias

from ..codec.decoder import decode_one
from ..codec.diagnosis import EncodeError
from ..codec.instruction import Instruction, Problem
from ..codec.registry import syntax_of
from ..codec.tokens import FieldValue, Token, tokenize
from ..isa.model import Variant
from ..isa.target import Target
from ..isa.template import Value, printed, values_in
from ..isa.types.base import Context
from ..isa.types.basic import Integer

AssembleOne: TypeAlias = Callable[[str, Context], Instruction]

_LABEL = re.compile(r"`\(([^()\s]+)\)|[\s,]([A-Za-z_.$][\w.$]*+)\s*+$")
_TOOLS_LABEL = re.compile(r"\.L(?:_x_|_|tmp)\d+|(?:\.L)?BB\d+(?:_\d+)?|L\d+|label_[0-9a-fA-F]+")
_HEX_NUMBER = re.compile(r"-?0x[0-9a-f]+")
_STAND_INS = (0x140, 0x4)  # too large for an inline constant; small enough for a constant bank
_MOST_SYMBOLS = 2


@dataclass
class Unresolved(Instruction):
    """An instruction that names something outside its text. `data` has stand-ins for that, and is never given out."""

    symbols: dict[int, str] = field(default_factory=dict)  # by the mask of their bits

    def at(self, address: int) -> Instruction:
        return replace(self, address=address)

    @property
    def unknown_bits(self) -> int:
        return sum(self.symbols)

    @property
    def reads_anywhere(self) -> bool:
        return False

    @property
    def branch_target(self) -> None:
        return None

    @property
    def exact(self) -> str:
        return f"{self.control} {self.text}".lstrip()

    @property
    def tokens(self) -> list[Token]:
        assert self.variant
        return [
            token._replace(text=self.symbols.get(_mask_of(token), token.text))
            for token in tokenize(self.variant, self.word, self.context)
        ]

    @property
    def fields(self) -> list[FieldValue]:
        return [value for value in super().fields if not value.field.bits.mask & self.unknown_bits]


def label_in(text: str) -> str | None:
    """The name that a statement would branch to, if it is a branch."""
    found = _LABEL.search(text)
    return found and (found[1] or found[2])


def is_from_a_tool(name: str, text: str) -> bool:
    """An excerpt may lack such a label. A missing one that a person chose is more likely a slip."""
    return f"`({name})" in text or bool(_TOOLS_LABEL.fullmatch(name))


@cache
def may_branch(variant: Variant | None) -> bool:
    return variant is not None and any(map(_is_relative, values_in(variant.syntax)))


def aimed(branch: Instruction, address: int, destination: int) -> Instruction:
    """The branch at another address or with another destination, and all its other bits."""
    assert branch.variant
    part = next(part for part in printed(branch.variant.syntax, branch.word) if _is_relative(part))
    assert isinstance(part, Value) and isinstance(part.type, Integer)
    steps = (destination - address - part.type.bias) // part.type.scale
    word = part.bits.replace(branch.word, steps % (1 << part.bits.width))
    moved = decode_one(branch.target, word.to_bytes(len(branch.data), "little"), address)
    if moved.branch_target != destination:
        raise EncodeError(0, f"a branch at {address:#x} cannot reach {destination:#x}")
    return replace(moved, problems=branch.problems.copy())


def assemble_with_symbols(
    target: Target, text: str, context: Context, assemble: AssembleOne, shown: Instruction | None
) -> Instruction | None:
    """For a statement that does not encode as it stands. `shown` is the word that a listing has beside it."""
    name = label_in(text)
    if name and name not in context.labels and is_from_a_tool(name, text):
        try:
            near, far = (assemble(text, Context(context.address, {name: context.address + n})) for n in (16, 32))
        except EncodeError:
            pass
        else:
            return _unresolved(text, near, far, [name], f"{name} is outside this text, so the offset is unknown")
    pieces = syntax_of(target).split_at_symbols(text)
    symbols = pieces[1::2]
    if not 0 < len(symbols) <= _MOST_SYMBOLS:
        return None

    def readings(choices: Sequence[int]) -> Iterator[Instruction]:
        for numbers in product(choices, repeat=len(symbols)):
            pieces[1::2] = [f"{number:#x}" for number in numbers]
            try:
                found = assemble("".join(pieces), context)
            except EncodeError:
                continue
            if found.branch_target is None:
                yield found

    if shown:
        numbers = dict.fromkeys([0, *(int(number, 16) for number in _HEX_NUMBER.findall(shown.text))])
        found = min(readings(list(numbers)), key=lambda found: (found.word ^ shown.word).bit_count(), default=None)
        note = Problem("note", f"a linker fills in {symbols[-1]}: its bits are those that the listing shows")
        return found and replace(found, problems=[*found.problems, note])
    one, other = (next(readings([factor * number for number in _STAND_INS]), None) for factor in (1, 2))
    reason = f"the value of {symbols[-1]} is outside this text: it needs a relocation, and a linker fills it in"
    return one and other and _unresolved(text, one, other, symbols, reason)


def _unresolved(text: str, one: Instruction, other: Instruction, symbols: list[str], reason: str) -> Unresolved:
    """`one` and `other` have different stand-ins for the symbols, which shows where their bits are."""
    masks = [mask for token in one.tokens if (mask := _mask_of(token)) & (one.word ^ other.word)]
    by_mask = dict(zip(masks, symbols, strict=False))
    note = Problem("note", reason, sum(by_mask))
    written = " ".join(syntax_of(one.target).take_control(text)[0].split())
    return Unresolved(one.target, one.address, one.data, one.variant, written, [note, *one.problems], symbols=by_mask)


def _mask_of(token: Token) -> int:
    return sum(field.bits.mask for field in token.fields)


def _is_relative(part: object) -> bool:
    return isinstance(part, Value) and isinstance(part.type, Integer) and part.type.relative
