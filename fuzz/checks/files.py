"""Checks of what files record about their functions, and of the code that writes files."""

import json
import re
from contextlib import suppress
from enum import IntEnum
from functools import lru_cache
from io import BytesIO
from itertools import pairwise

from isaview.analysis.diff import FunctionDiff
from isaview.analysis.diff_lines import Ignored
from isaview.analysis.function import Function
from isaview.codec.api import decode
from isaview.codec.watch import Watch
from isaview.isa.errors import UserError
from isaview.isa.lazy import cached_property
from isaview.listing.rewrite.api import Rewrite, rewrite_function
from isaview.listing.source.api import assemble
from isaview.objects import magic
from isaview.objects.binary import Binary, Code
from isaview.objects.changes import changed_file
from isaview.objects.metadata.annotations import annotate
from isaview.objects.metadata.gx2 import ROW_FORMATS
from isaview.objects.metadata.line_program import DEEPEST_INLINING
from isaview.objects.metadata.model import Metadata
from isaview.objects.text import as_text
from isaview.web.views.recorded import all_resources, chief_resources, descriptor_grids

from ..inputs import MOST_GENERATED, choose, exact_listing, sample_functions, shader_file, with_section

LINE_SECTIONS = re.compile(r"(?:\.rela?)?\.debug_(?!frame|loc)")
ATTRIBUTE_SECTIONS = re.compile(r"\.(?:nv\.(?:info|callgraph|constant[24]|proto)|note$|rodata|rela?\.[tnrd]|symtab)")
_PARTS = [name for name, member in vars(Metadata).items() if isinstance(member, cached_property)]
_LINES_ANNOTATED = 12
_NOP = {"sass": "[B------:R-:W-:Y:S01] NOP", "amdgpu": "s_nop 0"}


class Written(IntEnum):
    """What the rest of an input to `writers` is."""

    LISTING, FILE, SHADERS = range(3)


def line_tables(data: bytes) -> None:
    """A function's lines are in order and inside it, and do not depend on what was read before them."""
    sample, name, file = with_section(data)
    functions = _functions(file)
    if LINE_SECTIONS.match(name):
        assert [code.window.read() for code in functions] == [code.window.read() for code in _intact(sample)]
    for code in functions:
        lines = code.metadata.lines
        assert all(code.address <= address < code.address + code.window.size for address, _ in lines), lines
        assert all(one[0] < other[0] for one, other in pairwise(lines)), lines
        for address, line in lines:
            assert code.metadata.line_at(address) is line
            assert not line or len(line.chain) <= DEEPEST_INLINING + 1
            assert not line or all(isinstance(own.file, str) and own.line >= 0 for own in line.chain), line
    if functions[1:]:
        assert _functions(file)[-1].metadata.lines == functions[-1].metadata.lines


def attributes(data: bytes) -> None:
    """Each part of a function's metadata is of its stated type and inside the function. A `.gsh` is written back."""
    is_shader_file = data.startswith(magic.GFD)
    functions = _functions(data if is_shader_file else with_section(data)[2])
    for code in functions:
        own, span = code.metadata, range(code.address, code.address + code.window.size)
        for part in _PARTS:
            part == "lines" or getattr(own, part)
        assert all(value is None or (type(value) is int and value >= 0) for value in own.resources.values())
        assert all(own.resources.get(name) == value for name, value in own.summary.items()) or own.problems
        assert all(type(size) is int for sizes in own.launch_bounds.values() for size in sizes)
        for ordinal, offset, size, *names in own.parameters or ():
            assert {type(ordinal), type(offset), type(size)} == {int} and min(ordinal, offset, size) >= 0
            assert all(name is None or isinstance(name, str) for name in names)
        places = [relocation.address for relocation in own.relocations]
        assert places == sorted(places)
        assert all(address in span for address in (*places, *(found.address for found in own.subroutines)))
        json.dumps([chief_resources(own), all_resources(own), own.problems])
        if own.descriptor:
            assert all(grid or not word.value for word, grid, _ in descriptor_grids(own.descriptor))
        start = code.window.read()[: 16 * _LINES_ANNOTATED]
        annotations = annotate(code.target, own, list(decode(code.target, start, code.address, code.kind)))
        assert all(address in span for address in annotations.names | annotations.texts)
    if is_shader_file and functions and (written := shader_file(exact_listing(functions))):
        whole = [code for code in functions if code.window.size]
        for old, new in zip(whole, _functions(written), strict=True):
            assert new.window.read() == old.window.read()
            assert old.metadata.problems or _header(old) in (None, _header(new)), (_header(old), _header(new))


def writers(data: bytes) -> None:
    """What is written reads back as it was asked for, and the rest of the file as it was. Or else it is refused."""
    written, rest = choose(list(Written), data)
    if written is Written.SHADERS:
        check_shader_source(as_text(rest))
    elif written is Written.LISTING:
        code, text = choose(sample_functions(), rest)
        _check_patch(code, as_text(text))
    elif functions := [code for code in _functions(with_section(rest)[2]) if 0 < code.window.size <= 2048]:
        code = functions[len(set(rest)) % len(functions)]
        lines = exact_listing([code]).split("\n")
        lines.insert(len(lines) // 2 + 2, "\n".join([_NOP[code.target.family]] * (1 + sum(rest) % 70)))
        _check_patch(code, "\n".join(lines))


def check_shader_source(text: str) -> None:
    """A `.gsh` that is written is undamaged, and its exact listing gives it back."""
    if file := shader_file(text):
        functions = list((binary := Binary(BytesIO(file))).select())
        assert shader_file(listing := exact_listing(functions)) == file, listing
        assert not binary.damage and not any(code.metadata.problems for code in functions)


def _check_patch(code: Code, text: str) -> None:
    try:
        rewrite = rewrite_function(code, text, Watch(3, most_generated=MOST_GENERATED))
    except UserError as error:
        assert str(error)
        return
    code.window.stream.seek(0)
    before, after = code.window.stream.read(), changed_file(code.window.stream, rewrite.changes).read()
    pairs = list(zip(_intact(before), _functions(after), strict=not rewrite.risks))
    if rewrite.risks:
        return  # only force would write it
    for old, new in pairs:
        assert new.function == old.function
        if old.window.start == code.window.start:
            _check_rewritten(rewrite, new, text)
        elif not old.function.startswith((".debug_", ".nv_debug_")):  # a table that false flags call code does change
            diff = FunctionDiff(Function.of_code(old), Function.of_code(new), Ignored())
            assert not diff.changes, old.function
            assert _relative_lines(new) == _relative_lines(old) or old.metadata.problems, old.function
            assert new.metadata.parameters == old.metadata.parameters
        for part in _PARTS:
            getattr(old.metadata, part), getattr(new.metadata, part)
        assert old.metadata.problems or not new.metadata.problems, new.metadata.problems


def _check_rewritten(rewrite: Rewrite, new: Code, text: str) -> None:
    asked = assemble(new.target, text, new.address, for_file=True, mode=new.target.mode).results
    found = list(decode(new.target, rewrite.new.pieces[0].data, new.address))
    assert rewrite.new.pieces[0].data.startswith(new.window.read())
    if all(own.variant for own in asked):  # `patch` moves the labels that an edit has left behind
        assert [own.variant for own in found[: len(asked)]] == [own.variant for own in asked]
        assert all(ours.data == theirs.data for ours, theirs in zip(found, asked, strict=False)) or ".L_" in text
    old_lines = {line for _, line in rewrite.old.metadata.lines}
    assert all(line in old_lines for _, line in new.metadata.lines if line)
    assert not rewrite_function(new, exact_listing([new])).changes


def _functions(file: bytes) -> list[Code]:
    with suppress(UserError):
        return list(Binary(BytesIO(file)).select())
    return []


_intact = lru_cache(maxsize=32)(_functions)


def _relative_lines(code: Code) -> list[object]:
    return [(address - code.address, line) for address, line in code.metadata.lines]


def _header(code: Code) -> str | None:
    """Without what the writer works out: the places of the tables and the programs' sizes. As text, so NaN is NaN."""
    if not (header := getattr(code.metadata, "header", None)):
        return None
    kept = {name: own for name, own in header.dwords.items() if name not in (*ROW_FORMATS, "size", "copy_size")}
    return repr((kept, header.tables))
