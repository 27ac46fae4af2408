"""Replacing a SASS instruction in compiled code."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import ClassVar

from ...codec.decoder import identify
from ...codec.instruction import Instruction
from ...editing.edit_rules import EditRules, Move, RegisterRun, Surroundings
from ...isa.fields import Role
from ...isa.operands import Flow
from ...isa.types.base import Context
from ...objects.nv_info import RESERVED_REGISTERS
from .control import REUSE, STALL, YIELD

_BARRIERS = 16
_MOST_BEFORE_A_CALL = 32  # instructions between a return address and its call

# What ptxas always lists, by the name of the list. It makes the first two lists for any function that needs them.
_EXITS, _JUMP_TABLES = "EIATTR_EXIT_INSTR_OFFSETS", "EIATTR_INDIRECT_BRANCH_TARGETS"
_ALWAYS_LISTED = {
    _EXITS: ("EXIT",),
    _JUMP_TABLES: ("BRX", "BRXU", "JMX", "JMXU"),
    "EIATTR_COOP_GROUP_INSTR_OFFSETS": ("SHFL", "MATCH", "REDUX", "CREDUX"),
    "EIATTR_MBARRIER_INSTR_OFFSETS": ("SYNCS",),
}


def _immediate(instruction: Instruction, field: str, *keys: str) -> int | None:
    """The field's value, if the instruction is one of these variants."""
    variant = instruction.variant
    return variant.by_name[field].bits.extract(instruction.word) if variant and variant.key in keys else None


def _moved_constant(instruction: Instruction) -> int | None:
    return _immediate(instruction, "imm", "MOV_R_I_I")


def _displacement(instruction: Instruction) -> str | None:
    return next((value.text for value in instruction.fields if value.field.name == "displacement"), None)


def _modifiers_and_address(instruction: Instruction) -> list[str]:
    """The tokens of its name, and those between brackets."""
    kept, depth, is_name = [], 0, True
    for text, fields, _ in instruction.tokens:
        is_name = is_name and not any(field.role is Role.OPERAND for field in fields)
        depth += text.count("[") - text.count("]")
        if (depth or is_name) and not any(field.role is Role.GUARD for field in fields):
            kept.append(text.strip("@[ "))
    return list(filter(None, kept))


# Lists that also hold a part of each instruction, and how to get that part.
_ALSO_RECORDED: dict[str, Callable[[Instruction], object]] = {
    _JUMP_TABLES: _displacement,  # the table's entries count from it
    "EIATTR_MBARRIER_INSTR_OFFSETS": _modifiers_and_address,
    "EIATTR_INSTR_REG_MAP": _modifiers_and_address,
    "EIATTR_ATOM16_EMUL_INSTR_REG_MAP": _modifiers_and_address,
    "EIATTR_UNUSED_LOAD_BYTE_OFFSET": _modifiers_and_address,
}


class SassRules(EditRules):
    lists: ClassVar[Mapping[str, str]] = {
        mnemonic: name for name, mnemonics in _ALWAYS_LISTED.items() for mnemonic in mnemonics if name != _JUMP_TABLES
    }

    def registers(self, instruction: Instruction) -> Iterator[RegisterRun]:
        for operand in instruction.operands:
            if operand.file == "R" and operand.first is not None:
                yield RegisterRun("R", operand.first, operand.count or 1)

    def registers_acquired(self, instruction: Instruction) -> Iterator[RegisterRun]:
        if count := _immediate(instruction, "imm", "USETMAXREG_UP_I"):
            yield RegisterRun("R", 0, count - RESERVED_REGISTERS)

    def barriers(self, instruction: Instruction) -> int:
        if not instruction.variant or instruction.mnemonic != "BAR":
            return 0
        number = instruction.variant.by_name.get("barrier")
        return number.bits.extract(instruction.word) + 1 if number else _BARRIERS

    def reads_grid_depth(self, instruction: Instruction) -> bool:
        return "SR_CTAID.Z" in instruction.text

    def recorded(self, name: str, instruction: Instruction) -> object:
        return _ALSO_RECORDED[name](instruction) if name in _ALSO_RECORDED else None

    def absolute_addresses(self, instruction: Instruction) -> Iterator[str]:
        if (address := _absolute_target(instruction)) is not None:
            yield f"{address} is an absolute address, and no relocation makes it point into this function"

    def leaves_function(self, instruction: Instruction) -> bool:
        return instruction.effects.transfer in (Flow.CALL, Flow.RETURN)

    def broken_records(self, old: Instruction, new: Instruction, around: Surroundings) -> Iterator[str]:
        if around.listed is None:
            return
        for name, addresses in around.listed.items():
            if old.address not in addresses:
                continue
            if new.mnemonic != old.mnemonic:
                yield f"{name} records {old.mnemonic} at {old.address:#x}, and would be stale"
            elif self.recorded(name, new) != self.recorded(name, old):
                yield f"{name} describes {old.text} at {old.address:#x}, and would be stale"
        for name, mnemonics in _ALWAYS_LISTED.items():
            is_added = new.mnemonic in mnemonics and old.mnemonic != new.mnemonic
            is_kept = name in around.listed or name in (_EXITS, _JUMP_TABLES)
            if is_added and is_kept and old.address not in around.listed.get(name, ()):
                yield f"{name} records each {new.mnemonic}, and would lack this one"
        if _absolute_target(new) != _absolute_target(old):
            yield from self.absolute_addresses(new)
        yield from _addresses_in_code(old, new, around)

    def broken_by(self, moves: Sequence[Move], is_resized: bool) -> Iterator[tuple[int, str]]:
        loaded: dict[int, int] = {}  # the latest line to load each number
        for index, (instruction, old, new) in enumerate(moves):
            size = len(instruction.data)
            if (constant := _moved_constant(instruction)) is not None:
                loaded[constant] = index
            elif (is_resized or old != new) and _jumps_by_table(instruction):
                yield index, "this jump's destinations are recorded outside the code, and would not follow them"
            elif instruction.flow is Flow.CALL and old != new and old + size in loaded:
                yield loaded[old + size], f"this is the return address of a call that has moved: write {new + size:#x}"

    def legal_schedules(self, instruction: Instruction) -> str:
        def is_legal(word: int) -> bool:
            return identify(instruction.target, word, Context(instruction.address)) is not None

        word = instruction.word
        stall, ways = STALL.extract(word), []
        if is_legal(word ^ YIELD.mask):
            ways.append(f"S{stall:02} is legal {'with' if YIELD.extract(word) else 'without'} Y")
        if stalls := [other for other in range(16) if is_legal(STALL.replace(word, other))]:
            mark = "without" if YIELD.extract(word) else "with"
            ways.append(f"{mark} Y the stall may be S{stalls[0]:02} to S{stalls[-1]:02}")
        if word & REUSE and is_legal(word & ~REUSE):
            ways.append("it is legal without .reuse")
        return "; ".join(ways)


def _jumps_by_table(instruction: Instruction) -> bool:
    """A jump that names no place in the function, or a call that adds a register to one."""
    if instruction.branch_target is None:
        return instruction.effects.transfer is Flow.JUMP
    return instruction.flow is Flow.CALL and any(operand.file in ("R", "UR") for operand in instruction.operands)


def _absolute_target(instruction: Instruction) -> str | None:
    is_absolute = instruction.mnemonic == "JMP" or (instruction.variant and instruction.variant.key == "CALL_ABS_I")
    return _displacement(instruction) if is_absolute else None


def _addresses_in_code(old: Instruction, new: Instruction, around: Surroundings) -> Iterator[str]:
    """Offsets that only the instructions themselves record."""
    base = new.branch_target
    if new.effects.transfer is Flow.RETURN and base not in (None, around.address, old.branch_target):
        yield f"return addresses count from {around.address:#x}, not from {base:#x}"
    if (moved := _moved_constant(old)) is not None and _moved_constant(new) != moved:
        for call in islice(around.following(old.address), _MOST_BEFORE_A_CALL):
            if call.flow is Flow.CALL and call.address + len(call.data) == around.address + moved:
                yield f"{moved:#x} is the return address of the call at {call.address:#x}"
