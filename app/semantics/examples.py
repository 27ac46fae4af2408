"""Which word of an instruction a page offers to try."""

from collections.abc import Iterator, Sequence

from ..asm.api import encode
from ..codec.api import decode
from ..codec.instruction import Instruction
from ..codec.registry import part_of
from ..editing.edit import example_of
from ..isa.evidence import evidence_for
from ..isa.model import Variant
from ..isa.target import Target
from .machine import Machine
from .operands import CannotRunError
from .registers import Registers
from .run import calls_of


def example_code(target: Target, variants: Sequence[Variant]) -> list[Instruction]:
    """The first that can run of: the machine's own example, what a compiler made, and each variant's example."""
    machine = part_of(Machine, target)
    for code in _candidates(machine, variants):
        registers = Registers(machine.lanes, machine.is_uniform, machine.initial_values())
        try:
            if any(
                list(calls_of(machine, found, registers)) for found in code if found.mnemonic == variants[0].mnemonic
            ):
                return code
        except CannotRunError:
            continue
    return example_of(target, variants[0]).instructions


def _candidates(machine: Machine, variants: Sequence[Variant]) -> Iterator[list[Instruction]]:
    target, mnemonic = machine.target, variants[0].mnemonic
    if text := machine.example_text(variants[0]):
        yield [found for found in encode(target, text) if isinstance(found, Instruction)]
    if evidence := evidence_for(target.id).get(mnemonic):
        yield list(decode(target, bytes.fromhex(evidence.bytes), 0, ""))
    yield from (example_of(target, variant).instructions for variant in variants)
