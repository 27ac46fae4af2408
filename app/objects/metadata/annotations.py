"""What a function's metadata says about its instructions: names for operands, and text with relocations applied."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...codec.family import FamilyPart
from ...codec.instruction import Instruction
from ...codec.registry import part_of
from ...isa.target import Target
from .model import Metadata, Parameter, Relocation


class Annotations(NamedTuple):
    """By address. An instruction with nothing to add is left out."""

    names: dict[int, tuple[str, ...]]
    texts: dict[int, str]


class Annotator(FamilyPart):
    module = "annotator"

    def names(self, metadata: Metadata, instructions: Sequence[Instruction]) -> Iterator[tuple[int, str]]:
        """An instruction's address, and the name of something that it is sure to read."""
        return iter(())

    def relocated(self, instruction: Instruction, relocation: Relocation) -> str | None:
        """Its text with the symbol in place of the bits, if the vendor's tools have a way to write that."""
        return None


def annotate(target: Target, metadata: Metadata, instructions: Sequence[Instruction]) -> Annotations:
    """For all the instructions of one function. A paste's empty `Metadata` gives the names that its target fixes."""
    annotator = part_of(Annotator, target)
    found = list(annotator.names(metadata, instructions))
    texts = {}
    for instruction in instructions if metadata.relocations else ():
        for relocation in metadata.relocations_in(instruction.address, len(instruction.data)):
            if relocation.text and (text := annotator.relocated(instruction, relocation)):
                texts[instruction.address] = text
            elif relocation.text:
                found.append((instruction.address, relocation.text))
    names: dict[int, tuple[str, ...]] = {}
    for address, name in dict.fromkeys(found):
        names[address] = (*names.get(address, ()), name)
    return Annotations(names, texts)


def part_of_value(name: str, size: int, offset: int, width: int) -> str:
    """The name of `width` bytes at `offset` from the start of a value of `size` bytes."""
    first, stop = max(offset, 0), min(offset + width, size)
    if stop - first == size:
        return name
    if (size, stop - first) == (8, 4) and first in (0, 4):
        return f"{name}, {'high' if first else 'low'} half"
    return f"{name}, byte {first}" if stop - first == 1 else f"{name}, bytes {first} to {stop - 1}"


def parameters_in(parameters: Sequence[Parameter], offset: int, width: int) -> Iterator[str]:
    for parameter in parameters:
        if parameter.offset < offset + width and offset < parameter.offset + parameter.size:
            yield part_of_value(parameter.title, parameter.size, offset - parameter.offset, width)
