"""The names that a `.gsh` gives to the constant registers and samplers that its shaders use."""

import re
from collections.abc import Iterator, Sequence

from ...codec.instruction import Instruction
from ...objects.metadata.annotations import Annotator
from ...objects.metadata.gx2 import Variable
from ...objects.metadata.model import Metadata

_CONSTANT = re.compile(r"\bC(\d+)\.([xyzw])\b")  # not one that an index register moves
_SAMPLER = re.compile(r"^SAMPLE\w* .*, s(\d+)\b")
_SHAPE = re.compile(r"bool|u?int|float|[biu]?vec(\d)|mat(\d)(?:x(\d))?")
_CONSTANT_REGISTERS = 256


class R700Annotator(Annotator):
    def names(self, metadata: Metadata, instructions: Sequence[Instruction]) -> Iterator[tuple[int, str]]:
        if not (shader := metadata.shader):
            return
        in_registers = [u for u in shader.uniforms if u.block is None] if shader.mode == "UniformRegister" else []
        uniforms = dict(pair for uniform in in_registers for pair in _dwords(uniform))
        samplers = {sampler.location: sampler.name for sampler in shader.samplers}
        for instruction in instructions:
            dwords = (
                4 * int(number) + "xyzw".index(channel) for number, channel in _CONSTANT.findall(instruction.text)
            )
            names = [*map(uniforms.get, dwords), *(samplers.get(int(n)) for n in _SAMPLER.findall(instruction.text))]
            yield from ((instruction.address, name) for name in names if name)


def _dwords(uniform: Variable) -> Iterator[tuple[int, str]]:
    """Each element of an array, and each column of a matrix, has a register of its own."""
    if not (shape := _SHAPE.fullmatch(uniform.type)) or not uniform.name or uniform.location < 0:
        return
    columns, rows = int(shape[2] or 1), int(shape[1] or shape[3] or shape[2] or 1)
    for register in range(min(max(uniform.elements, 1) * columns, _CONSTANT_REGISTERS)):
        element, column = divmod(register, columns)
        name = uniform.name + f"[{element}]" * (uniform.elements > 1) + f"[{column}]" * (columns > 1)
        for row in range(rows):
            yield uniform.location + 4 * register + row, name + f".{'xyzw'[row]}" * (rows > 1)
