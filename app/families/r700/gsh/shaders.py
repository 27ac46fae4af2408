"""Cuts a source into its shaders, and tells the stage of each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ....codec.diagnosis import EncodeError
from ....codec.instruction import Instruction, LineError
from ....objects.metadata.gx2 import LAYOUTS
from ..lines import END
from .headers import names_of
from .settings import Setting, read_setting

COPY = "geometry_copy"
_HEADING = re.compile(r"\s*+// Function: (?:(\w+)_shader_\d+\s*+$)?")
_COMMENT = re.compile(r"(?:;|//)\s*+(\$)?")
_FIRST_INSTRUCTION = re.compile(r"\s*+00\s")
_OPENING_DIRECTIVE = re.compile(r"\s*+\.(?:macro|set|equ|include)\b", re.IGNORECASE)
_EXPORT = re.compile(r"EXP(?:_DONE)?: (POS|PIX)")


@dataclass
class ShaderSource:
    first_line: int
    stage: str = ""  # as a heading gives it
    lines: list[str] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)
    has_code: bool = False
    has_ended: bool = False


def split_shaders(text: str, errors: list[LineError]) -> list[ShaderSource]:
    """One starts at a heading, or with the first header line, macro or instruction `00` after a program's end."""
    shaders = [ShaderSource(1)]
    for number, line in enumerate(text.split("\n"), 1):
        heading, comment = _HEADING.match(line), _COMMENT.search(line)
        code = line[: comment.start()] if comment else line
        opens = _FIRST_INSTRUCTION.match(code) or _OPENING_DIRECTIVE.match(code)
        if (heading and shaders[-1].has_code) or (opens and shaders[-1].has_ended):
            shaders.append(ShaderSource(number))
        shader = shaders[-1]
        shader.lines.append(line)
        shader.stage = heading[1] or "" if heading else shader.stage
        shader.has_code |= bool(code.strip(" \t\ufeff"))
        shader.has_ended |= END in code.upper()
        if comment and comment[1]:
            if shader.has_ended:
                shaders.append(ShaderSource(number + 1))
            try:
                shaders[-1].settings.append(read_setting(line[comment.start(1) :], number, comment.start(1) + 1))
            except EncodeError as error:
                errors.append(LineError(number, comment.start(1) + 1, error.message))
    if len(shaders) > 1 and not shaders[-1].has_code:
        trailing = shaders.pop()
        shaders[-1].settings += trailing.settings
    return shaders


def stage_of(shader: ShaderSource, code: Sequence[Instruction]) -> str:
    """From its heading, or else from what it exports, or else from what its header lines set."""
    if shader.stage:
        if shader.stage not in (*LAYOUTS, COPY):
            raise EncodeError(0, f"isaview cannot write the header of a {shader.stage} shader")
        return shader.stage
    exports = {found[1] for line in code if (found := _EXPORT.match(line.text))}
    stages = {{"POS": "vertex", "PIX": "pixel"}[export] for export in exports}
    names = {setting.name for setting in shader.settings}
    stages = stages or {stage for stage in ("vertex", "pixel") if not names - names_of(stage)}
    if len(stages) != 1:
        raise EncodeError(
            0,
            "this is not plainly one vertex shader, which exports POS, or one pixel shader, which exports PIX: "
            "start each with a line such as // Function: vertex_shader_0",
        )
    return stages.pop()
