"""Finds the opcodes that nvdisasm knows, by filling each of the 8,192 at random."""

from collections.abc import Iterable
from random import Random

from .oracle import Nvdisasm
from .word import random_word

_FILLS = 128


def sweep(nvdisasm: Nvdisasm, opcodes: Iterable[int]) -> dict[int, list[int]]:
    """The words that print a line, legal or not, for each opcode that has any."""
    asked = []
    for opcode in opcodes:
        random = Random(f"sweep {opcode}")
        asked += [(opcode, random_word(opcode, random)) for _ in range(_FILLS)]
    found: dict[int, list[int]] = {}
    for (opcode, word), answer in zip(asked, nvdisasm.ask([word for _, word in asked]), strict=True):
        if answer.text:
            found.setdefault(opcode, []).append(word)
    return found
