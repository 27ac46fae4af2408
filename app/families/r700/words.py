"""What the walk and the assembler both ask of a word: its variant, its fields, its sources and its slot."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ...isa.bits import Bits
from ...isa.model import Variant
from ...isa.target import Target
from .types.alu import CHANNELS, LITERAL, TRANS

CF, ALU, FETCH, PROGRAM = "cf", "alu", "fetch", "program"
SLOT_SIZE, FETCH_SIZE = 8, 16  # ADDR counts slots
UNPADDED_FETCH_SIZE = 12
SLOTS = CHANNELS + TRANS
MOST_LITERALS = 4
LONGEST_CLAUSE = {"alu": 128, "texture": 16, "vertex": 16}  # by `facts._flow`, in slots or in fetches

LAST = 1 << 31
END_OF_PROGRAM = 1 << 53
DST_ELEM = Bits.parse("62:61")

_OPCODE_BITS = {CF: Bits.parse("61:55").mask, ALU: Bits.parse("49:39").mask, FETCH: Bits.parse("10:8,4:0").mask}


class SourceFields(NamedTuple):
    select: Bits
    channel: Bits
    relative: Bits


def size_of(kind: str) -> int:
    return FETCH_SIZE if kind == FETCH else SLOT_SIZE


def variant_of(target: Target, word: int, kind: str) -> Variant | None:
    return _variant_with(target, word & _OPCODE_BITS[kind], kind)


@cache
def _variant_with(target: Target, opcode: int, kind: str) -> Variant | None:
    return next((variant for variant in target.candidates(opcode) if variant.kind == kind), None)


def value_of(variant: Variant, word: int, name: str) -> int:
    return variant.by_name[name].bits.extract(word)


def flow_of(variant: Variant | None) -> str:
    return variant.facts.get("_flow", "") if variant else ""


def clause_kind(flow: str) -> str:
    """The kind of the words in the clause that a flow starts, if it starts one."""
    return "" if flow not in LONGEST_CLAUSE else ALU if flow == ALU else FETCH


def count_bits(variant: Variant) -> Bits:
    return Bits.join(variant.by_name[name].bits for name in ("COUNT_3", "COUNT") if name in variant.by_name)


def has_end_bit(word: int) -> bool:
    """Bit 61 marks an ALU clause, in which END_OF_PROGRAM's bit is part of COUNT."""
    return bool(word & END_OF_PROGRAM) and not word >> 61 & 1


def goes_on(variant: Variant | None, word: int) -> bool:
    """Whether the next control-flow instruction can run after this one."""
    if variant and flow_of(variant) == "return" and not value_of(variant, word, "COND"):
        return False
    return flow_of(variant) != "end" and not has_end_bit(word)


@cache
def sources_of(variant: Variant) -> list[SourceFields]:
    """Only those that the opcode reads: the others hold anything."""
    printed = {value.fields[0].name for value in variant.values}
    return [
        SourceFields(*(variant.by_name[f"SRC{number}_{part}"].bits for part in ("SEL", "CHAN", "REL")))
        for number in range(3)
        if f"SRC{number}_SEL" in printed
    ]


def literal_sources(variant: Variant | None, word: int) -> list[SourceFields]:
    return [source for source in sources_of(variant) if source.select.extract(word) == LITERAL] if variant else []


def literal_channels(members: Sequence[tuple[Variant | None, int]]) -> set[int]:
    return {source.channel.extract(word) for variant, word in members for source in literal_sources(variant, word)}


def literal_size(members: Sequence[tuple[Variant | None, int]]) -> int:
    """The bytes of literals that follow a group."""
    return SLOT_SIZE * (max(literal_channels(members), default=-1) // 2 + 1)


def units_of(variant: Variant | None) -> str:
    return variant.facts["_units"] if variant else "any"


def assign_slots(members: Sequence[tuple[Variant | None, int]]) -> Iterator[str]:
    """The hardware's choice, with ALU_INST_PREFER_VECTOR set as every driver sets it. A slot may come twice."""
    filled: set[str] = set()
    for variant, word in members:
        units, slot = units_of(variant), CHANNELS[DST_ELEM.extract(word)]
        if units == "trans" or (units == "any" and slot in filled):
            slot = TRANS
        filled.add(slot)
        yield slot


def dwords(data: bytes) -> list[int]:
    return [int.from_bytes(data[start : start + 4], "little") for start in range(0, len(data) - 3, 4)]
