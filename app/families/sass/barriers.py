"""Which earlier SASS instructions a wait is for."""

from collections.abc import Iterable

from ...codec.instruction import Instruction

_BARRIERS = range(6)
_MOST_SETTERS = 32


def setters_of_waits(instructions: Iterable[Instruction]) -> dict[int, dict[int, list[Instruction]]]:
    """By the address of each instruction that waits: each barrier, and those that set it since the last wait.

    This follows the order of addresses, not branches. Where a barrier is waited on again with nothing
    setting it in between, as on two arms of a branch, the same setters are given.
    """
    setters: dict[int, list[Instruction]] = {barrier: [] for barrier in _BARRIERS}
    drained: set[int] = set()
    waits = {}
    for instruction in instructions:
        fields = instruction.variant.by_name if instruction.variant else {}
        if "wait" not in fields:
            continue
        word = instruction.word
        mask = fields["wait"].bits.extract(word)
        waited = [barrier for barrier in _BARRIERS if mask >> barrier & 1]
        drained.update(waited)
        # DEPBAR waits until few enough are outstanding, so it drains nothing.
        if instruction.mnemonic == "DEPBAR" and "barrier" in fields:
            waited += {fields["barrier"].bits.extract(word)} & set(_BARRIERS)
        if waited:
            waits[instruction.address] = {barrier: setters[barrier][-_MOST_SETTERS:] for barrier in waited}
        for barrier in {fields[name].bits.extract(word) for name in ("write_barrier", "read_barrier")} & set(setters):
            if barrier in drained:
                drained.remove(barrier)
                setters[barrier] = []
            setters[barrier].append(instruction)
    return waits
