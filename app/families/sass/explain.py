"""What only SASS has to explain: control codes, truth tables, float immediates and register use."""

import operator
import re
from functools import cache, lru_cache
from itertools import count, permutations, product, takewhile
from typing import TYPE_CHECKING

from ...codec.instruction import Instruction
from ...codec.tokens import Token
from ...editing.explain import Meanings
from ...isa.fields import Role
from ...isa.model import Variant
from ...isa.types.basic import Register
from .control import NO_BARRIER
from .types import Float

if TYPE_CHECKING:
    from ...isa.operands import Operand

_INPUTS = {"a": 0xF0, "b": 0xCC, "c": 0xAA}
_OPERATORS = {"&": operator.and_, "|": operator.or_, "^": operator.xor}
_TRUTH_TABLES = ("lut", "lut_u", "lut_v")  # the fields; a predicate operation has one for each result
_CONSTANT_INPUTS = {"RZ": 0, "URZ": 0, "PT": 0xFF, "UPT": 0xFF, "!PT": 0, "!UPT": 0}


class SassMeanings(Meanings):
    def scheduling(self, instruction: Instruction, brief: bool = False) -> dict[str, str]:
        return scheduling(instruction, brief)

    def operand(self, instruction: Instruction, token: Token) -> str | None:
        return operand(instruction, token)


def scheduling(instruction: Instruction, brief: bool = False) -> dict[str, str]:
    """A sentence for each control field, in the order of events. `brief` leaves out those that do nothing."""
    return _scheduling(instruction.variant, instruction.word, brief) if instruction.variant else {}


@lru_cache(maxsize=64)  # a page asks once for each field
def _scheduling(variant: Variant, word: int, brief: bool) -> dict[str, str]:
    wait, write, read, stall, stays = (
        variant.by_name[name].bits.extract(word) for name in ("wait", "write_barrier", "read_barrier", "stall", "yield")
    )
    *others, last = [str(bit) for bit in range(wait.bit_length()) if wait >> bit & 1] or [""]
    awaited = f"barriers {', '.join(others)} and {last}" if others else f"barrier {last}"
    cycles = f"{stall} cycle{'s' * (stall != 1)}"
    sentences = {
        "wait": (bool(wait), f"Waits first for {awaited}.", "Waits for no barrier."),
        "read_barrier": (read != NO_BARRIER, f"Holds barrier {read} until its sources are read.", ""),
        "write_barrier": (write != NO_BARRIER, f"Holds barrier {write} until its result is written.", ""),
        "stall": (True, f"The next instruction issues at least {cycles} later." if stall else "Sets no stall.", ""),
        "yield": (not stays, "Another warp may go first.", "The scheduler prefers to stay on this warp."),
    }
    return {name: on if active else off for name, (active, on, off) in sentences.items() if active or not brief}


def operand(instruction: Instruction, token: Token) -> str | None:
    if not token.fields:
        return None
    field = token.fields[0]
    if isinstance(field.type, Float):
        return f"The float's bits are {field.bits.extract(instruction.word):#0{field.type.width // 4 + 2}x}."
    if field.name in _TRUTH_TABLES:
        return _truth_table(field.bits.extract(instruction.word), _logic_inputs(instruction))
    if field.role is Role.GUARD or not isinstance(field.type, Register):
        return None
    # A field that is printed twice, as in `tmem[UR4], idesc[UR5]`, has an operand for each time.
    own = (found for found in instruction.operands if found.fields == token.fields and found.names)
    return next((_use_in_words(found) for found in own if f"{found.file}{found.first}" == token.text), None)


def _use_in_words(found: "Operand") -> str:
    verb = "Reads and writes" if found.read and found.written else "Writes" if found.written else "Reads"
    first, *others = found.names or ()
    last = f" to `{others[-1]}`" if others else ""
    return f"{verb} `{first}`{last}" + ("." if "P" in found.file else f" ({32 * (1 + len(others))} bits).")


def _logic_inputs(instruction: Instruction) -> list[str]:
    """The three operands before the first truth table, as they are spelled."""
    before = takewhile(lambda token: not token.fields or token.fields[0].name not in _TRUTH_TABLES, instruction.tokens)
    return "".join(token.text for token in before).removesuffix(", ").split(", ")[-3:]


def _truth_table(table: int, operands: list[str]) -> str:
    names = dict(zip(_INPUTS, (name.replace(".reuse", "") for name in operands), strict=True))
    a, b, c = (_CONSTANT_INPUTS.get(names[letter], column) for letter, column in _INPUTS.items())
    rows = ((a >> row & 1) * 4 + (b >> row & 1) * 2 + (c >> row & 1) for row in range(8))
    here = formula(sum((table >> index & 1) << row for row, index in enumerate(rows)))
    spelt = re.sub("[abc]", lambda letter: names[letter[0]], here)
    return f"Computes `{formula(table)}`, which here is `{spelt}`."


def formula(table: int) -> str:
    """A short expression in `a`, `b` and `c` with this truth table."""
    text = _formulas()[table]
    return text[1:-1] if text.startswith("(") else text


@cache
def _formulas() -> dict[int, str]:
    known = {0x00: "0", 0xFF: "~0"} | {table: name for name, table in _INPUTS.items()}
    # An operator costs two and a negation one, so that `a & ~b` is preferred to `a ^ (a & b)`.
    by_cost = [list(_INPUTS.values())]
    for cost in count(1):
        if len(known) == 256:
            break
        found = {}
        for left_cost in reversed(range(cost - 1)):
            pairs = product(by_cost[left_cost], by_cost[cost - 2 - left_cost], _OPERATORS.items())
            for left, right, (sign, apply) in pairs:
                if (table := apply(left, right)) not in known and table not in found:
                    first, second = sorted((known[left], known[right]), key=lambda text: text.lstrip("(~"))
                    found[table] = f"({_chained(first, sign)} {sign} {_chained(second, sign)})"
        found = {table ^ 0xFF: f"~{known[table]}" for table in by_cost[-1] if table ^ 0xFF not in known} | found
        known |= found
        by_cost.append(list(found))
    # Selection and majority are better known in a longer form.
    for (s, selector), (x, chosen), (y, other) in permutations(_INPUTS.items()):
        known[selector & chosen | ~selector & other] = f"(({s} & {x}) | (~{s} & {y}))"
    return known | {0xE8: "((a & b) | (a & c) | (b & c))"}


def _chained(text: str, sign: str) -> str:
    """`(a & b) & c` needs no brackets."""
    return text[1:-1] if re.fullmatch(rf"\(~?\w \{sign} ~?\w\)", text) else text
