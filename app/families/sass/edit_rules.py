"""Replacing a SASS instruction in compiled code."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ...codec.decoder import identify
from ...codec.instruction import Instruction
from ...editing.edit_rules import EditRules, Move, RegisterRun, Surroundings
from ...isa.register_use import RESERVED_REGISTERS, Mention, mentions, register_use
from ...isa.types.base import Context
from .control import REUSE, STALL, YIELD

_MOST_BEFORE_A_CALL = 32  # instructions between a return address and its call

# What ptxas always lists, by the name of the list. It makes the first two lists for any function that needs them.
_EXITS, _JUMP_TABLES = "EIATTR_EXIT_INSTR_OFFSETS", "EIATTR_INDIRECT_BRANCH_TARGETS"
_ALWAYS_LISTED = {
    _EXITS: ("EXIT",),
    _JUMP_TABLES: ("BRX", "BRXU", "JMX", "JMXU"),
    "EIATTR_COOP_GROUP_INSTR_OFFSETS": ("SHFL", "MATCH", "REDUX", "CREDUX"),
    "EIATTR_MBARRIER_INSTR_OFFSETS": ("SYNCS",),
}
# Lists that also hold a part of each instruction, and the text of that part.
_NAME_AND_ADDRESS = re.compile(r"^(?:@\S+ )?(\S+)|(\[[^\]]*\])")
_ALSO_RECORDED = {
    _JUMP_TABLES: re.compile(r"-?0x\w+$"),  # the table's entries count from this displacement
    "EIATTR_MBARRIER_INSTR_OFFSETS": _NAME_AND_ADDRESS,
    "EIATTR_INSTR_REG_MAP": _NAME_AND_ADDRESS,
    "EIATTR_ATOM16_EMUL_INSTR_REG_MAP": _NAME_AND_ADDRESS,
    "EIATTR_UNUSED_LOAD_BYTE_OFFSET": _NAME_AND_ADDRESS,
}
_ABSOLUTE_JUMP = re.compile(r"\b(?:JMP|CALL\.ABS)\S* (?:!?U?P\w, )?(0x\w+)$")
_JUMPS_BY_TABLE = re.compile(r"(?:@\S+ )?(?:BRX|JMX|JMP|CALL\.REL\S* U?R)")
_MOVES_CONSTANT = re.compile(r"MOV R\d+, (0x\w+)$")
_ACQUIRES = re.compile(r"USETMAXREG\.TRY_ALLOC.* (0x\w+)$")

_LOAD_OR_STORE = re.compile(r"(?:LD|ST)[GLSC]?")
_ACCUMULATOR = re.compile(r"64x(\d+)x\d+(\.F16)?")
_TENSOR_MEMORY_REPEAT = re.compile(r"\bx(\d+)")


class SassRules(EditRules):
    def registers(self, instruction: Instruction) -> Iterator[RegisterRun]:
        for mention in mentions(instruction.text):
            if mention.file == "R" and mention.number is not None:
                use = register_use(instruction.target.id, mention)
                width = (use and use.width) or _width_in_name(mention)
                # Failing both, alignment bounds it: pairs start at even registers, and fours at multiples of 4.
                bound = 1 if mention.number % 2 else 2 if mention.number % 4 else 4
                yield RegisterRun("R", mention.number, width or bound, bool(width) or bound == 1)

    def registers_acquired(self, instruction: Instruction) -> Iterator[RegisterRun]:
        if found := _ACQUIRES.search(instruction.text):
            yield RegisterRun("R", 0, int(found[1], 16) - RESERVED_REGISTERS)

    def leaves_function(self, instruction: Instruction) -> bool:
        return instruction.mnemonic in ("CALL", "RET")

    def broken_records(self, old: Instruction, new: Instruction, around: Surroundings) -> Iterator[str]:
        if around.listed is None:
            return
        for name, addresses in around.listed.items():
            if old.address not in addresses:
                continue
            part = _ALSO_RECORDED.get(name)
            if new.mnemonic != old.mnemonic:
                yield f"{name} records {old.mnemonic} at {old.address:#x}, and would be stale"
            elif part and part.findall(new.text) != part.findall(old.text):
                yield f"{name} describes {old.text} at {old.address:#x}, and would be stale"
        for name, mnemonics in _ALWAYS_LISTED.items():
            is_added = new.mnemonic in mnemonics and old.mnemonic != new.mnemonic
            is_kept = name in around.listed or name in (_EXITS, _JUMP_TABLES)
            if is_added and is_kept and old.address not in around.listed.get(name, ()):
                yield f"{name} records each {new.mnemonic}, and would lack this one"
        yield from _addresses_in_code(old, new, around)

    def broken_by(self, moves: Sequence[Move], is_resized: bool) -> Iterator[tuple[int, str]]:
        loaded: dict[int, int] = {}  # the latest line to load each number
        for index, (instruction, old, new) in enumerate(moves):
            size = len(instruction.data)
            if load := _MOVES_CONSTANT.search(instruction.text):
                loaded[int(load[1], 16)] = index
            elif (is_resized or old != new) and _JUMPS_BY_TABLE.match(instruction.text):
                yield index, "this jump's destinations are recorded outside the code, and would not follow them"
            elif instruction.mnemonic == "CALL" and old != new and old + size in loaded:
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


def _width_in_name(mention: Mention) -> int | None:
    """For the spellings of wide instructions that compiled code has not shown."""
    modifiers, is_address = mention.modifiers, "[" in mention.slot
    if ":64" in modifiers or mention.mnemonic in ("CALL", "RET"):
        return 2
    if _LOAD_OR_STORE.fullmatch(mention.mnemonic) and not is_address:
        return 4 if "128" in modifiers or "256" in modifiers else 2 if "64" in modifiers else 1
    shape = _ACCUMULATOR.search(".".join(modifiers))
    if mention.mnemonic.endswith("GMMA") and shape and not mention.slot.startswith("1/"):
        return int(shape[1]) // (4 if shape[2] else 2)
    if mention.mnemonic in ("LDTM", "STTM") and not is_address:
        repeat = _TENSOR_MEMORY_REPEAT.search(".".join(modifiers))
        each = 4 if "16dp256bit" in modifiers else 2 if "16dp128bit" in modifiers else 1
        return each * (int(repeat[1]) if repeat else 1)
    return None


def _addresses_in_code(old: Instruction, new: Instruction, around: Surroundings) -> Iterator[str]:
    """Offsets that only the instructions themselves record."""
    if (jump := _ABSOLUTE_JUMP.search(new.text)) and _ABSOLUTE_JUMP.findall(old.text) != [jump[1]]:
        yield f"{jump[1]} is an absolute address, and no relocation makes it point into this function"
    base = new.branch_target
    if new.mnemonic == "RET" and base not in (None, around.address, old.branch_target):
        yield f"return addresses count from {around.address:#x}, not from {base:#x}"
    if (moved := _MOVES_CONSTANT.match(old.text)) and _MOVES_CONSTANT.findall(new.text) != [moved[1]]:
        for call in islice(around.following(old.address), _MOST_BEFORE_A_CALL):
            if call.mnemonic == "CALL" and call.address + len(call.data) == around.address + int(moved[1], 16):
                yield f"{moved[1]} is the return address of the call at {call.address:#x}"
