"""A whole `.gsh` from a source, and the header lines that an exact listing needs for that."""

from collections.abc import Callable, Iterable, Iterator
from typing import cast

from ....asm.assembler import Assembly
from ....asm.image import image
from ....asm.statements import with_plain_line_ends
from ....asm.whole_programs import renumbered
from ....codec.diagnosis import EncodeError
from ....codec.instruction import Instruction, LineError
from ....isa.target import Target
from ....objects import gsh
from ....objects.binary import Code
from ....objects.metadata.gx2 import FileLayout, Header, ShaderFunction
from .headers import HeaderBuilder, Needs, settings_for
from .settings import Setting
from .shaders import COPY, split_shaders, stage_of

_LAYOUT_NAMES = {f"GFD_{name.upper()}": name for name in FileLayout._fields}
_MOST_ALIGNMENT = 0x1000


def header_lines(code: Code) -> Iterator[Setting]:
    if isinstance(code.metadata, ShaderFunction) and (header := code.metadata.header):
        layout, usual = code.metadata.file_layout(), FileLayout()
        for name, field in _LAYOUT_NAMES.items():
            if (value := getattr(layout, field)) != getattr(usual, field):
                yield Setting(
                    name, None, "", str(value) if isinstance(value, int) else f'"{" ".join(map(str, value))}"'
                )
        yield from settings_for(header, Needs.of(code.target, code.window.read()))


def shader_file(target: Target, text: str, assemble: Callable[[str], Assembly]) -> bytes | list[LineError]:
    errors, layout = list[LineError](), FileLayout()
    shaders: list[tuple[str, Header | None, bytes]] = []
    for source in split_shaders(with_plain_line_ends(text), errors):
        layout = _with_settings(layout, source.settings, errors)
        source.settings = [setting for setting in source.settings if setting.name not in _LAYOUT_NAMES]
        assembly = assemble(own_text := "\n".join(source.lines))
        program = assembly.errors or image(assembly, own_text)
        if isinstance(program, list):
            errors += (_moved_down(error, source.first_line - 1) for error in program)
            continue
        try:
            stage = stage_of(source, cast(list[Instruction], assembly.results))
            header = _header(stage, Needs.of(target, program), source.settings, shaders, errors)
            shaders.append((stage, header, program))
        except EncodeError as error:
            errors.append(LineError(source.first_line, 1, error.message))
    return sorted(errors) or gsh.packed(
        ((stage, head and head.packed(), data) for stage, head, data in shaders), layout
    )


def _moved_down(error: LineError, lines: int) -> LineError:
    return LineError(error.line + lines, error.column, renumbered(error.error, lambda line: line + lines))


def _header(
    stage: str,
    needs: Needs,
    settings: list[Setting],
    earlier: list[tuple[str, Header | None, bytes]],
    errors: list[LineError],
) -> Header | None:
    """A copy shader has none, but its size is in that of the geometry shader before it."""
    if stage != COPY:
        builder = HeaderBuilder(stage, needs, settings)
        errors += builder.errors
        return builder.header
    owner = earlier[-1][1] if earlier else None
    if settings or (not errors and (not owner or owner.stage != "geometry")):
        raise EncodeError(0, "a copy shader follows its geometry shader, which has the header lines of both")
    if owner:
        owner.dwords["copy_size"] = [needs.size]
    return None


def _with_settings(layout: FileLayout, settings: Iterable[Setting], errors: list[LineError]) -> FileLayout:
    for setting in (setting for setting in settings if setting.name in _LAYOUT_NAMES):
        try:
            numbers = tuple(setting._replace(value=word).integer(32, {}) for word in setting.text.split())
            field = _LAYOUT_NAMES[setting.name]
            if field == "header" and len(numbers) != len(layout.header):
                raise EncodeError(0, f"expected {len(layout.header)} numbers")
            if field == "program_alignment" and (len(numbers) != 1 or not 0 < numbers[0] <= _MOST_ALIGNMENT):
                raise EncodeError(0, f"expected a number from 1 to {_MOST_ALIGNMENT}")
            layout = layout._replace(**{field: numbers[0] if field == "program_alignment" else numbers})  # type: ignore[arg-type]
        except EncodeError as error:
            errors.append(LineError(setting.line, setting.column, error.message))
    return layout
