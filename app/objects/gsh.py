"""Wii U shader files (GFD, `.gsh`): big-endian blocks, some of which are R700 programs. Read and written."""

import struct
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING

from .metadata.reader import read_shader
from .parts import Function, Module, Part, Skipped
from .window import DamagedError, Window

if TYPE_CHECKING:
    from .metadata.gx2 import FileLayout

TITLE = "Wii U shaders"
_BLOCK = ">4sI8xIII4x"  # magic, header size, type, data size, id
_BLOCK_BYTES = 32
_END, _PADDING = 1, 2
_TEXTURE = "texture"
_HEADERS = {3: "vertex", 6: "pixel", 8: "geometry"}
_BLOCKS = {5: "vertex", 7: "pixel", 9: "geometry", 10: "geometry_copy", 12: _TEXTURE, 15: "compute"}
# Version 6.0 has no copy shaders, and numbers its texture blocks one lower.
_BLOCKS_6_0 = {5: "vertex", 7: "pixel", 9: "geometry", 11: _TEXTURE}


def parts(window: Window) -> Iterator[Part]:
    programs: list[Function] = []
    counts: Counter[int] = Counter()
    headers: dict[str, list[Window]] = defaultdict(list)
    offset, *file_header = window.unpack(">4x7I", 0, "the shader file's header")
    blocks = _BLOCKS_6_0 if file_header[:2] == [6, 0] else _BLOCKS
    ids: list[int] = []
    layout = cache(
        lambda: _layout(file_header, ids, counts[_PADDING] > 0, [p.window.start - window.start for p in programs])
    )
    damage = None
    try:
        while True:
            magic, header_size, kind, size, block_id = window.unpack(_BLOCK, offset, "a block header")
            if magic != b"BLK{" or header_size < _BLOCK_BYTES:
                raise DamagedError(f"damaged shader file: no block header at offset {offset:#x}")
            data = window.part(offset + header_size, size, f"a block of type {kind}")
            ids.append(block_id)
            if blocks.get(kind) == _TEXTURE:
                yield Skipped(_TEXTURE, "not machine code")
            elif kind in blocks:
                stage, number = blocks[kind], counts[kind]
                reader = partial(read_shader, stage, headers[stage.removesuffix("_copy")], number, layout)
                programs.append(Function(f"{stage}_shader_{number}", 0, data, {}, reader=reader))
            elif kind in _HEADERS:
                headers[_HEADERS[kind]].append(data)
            counts[kind] += 1
            offset += header_size + size
            if kind == _END or offset == window.size:
                break
    except DamagedError as error:
        damage = error
    if programs:
        yield Module("latte", TITLE, lambda: programs)
    if damage:
        raise damage


def _layout(header: list[int], ids: list[int], has_padding: bool, starts: list[int]) -> "FileLayout":
    from .metadata.gx2 import FileLayout

    alignment = min(0x200, *(start & -start for start in starts)) if has_padding else 1
    return FileLayout(tuple(header), () if ids == list(range(len(ids))) else tuple(ids), alignment)


def packed(shaders: Iterable[tuple[str, bytes | None, bytes]], layout: "FileLayout") -> bytes:
    """A file of these stages, headers and programs. A copy shader has no header."""
    data = bytearray(struct.pack(">4s7I", b"Gfx2", _BLOCK_BYTES, *layout.header))
    header_kinds, program_kinds = ({stage: kind for kind, stage in kinds.items()} for kinds in (_HEADERS, _BLOCKS))
    counts: Counter[int] = Counter()

    def add(kind: int, block: bytes) -> None:
        number, index = counts.total(), counts[kind] * (kind != _PADDING)
        block_id = layout.block_ids[number] if number < len(layout.block_ids) else number
        data.extend(struct.pack(">4s7I", b"BLK{", _BLOCK_BYTES, 1, 0, kind, len(block), block_id, index) + block)
        counts[kind] += 1

    for stage, header, program in shaders:
        if header is not None:
            add(header_kinds[stage], header)
        if (len(data) + _BLOCK_BYTES) % layout.program_alignment:
            add(_PADDING, bytes(-(len(data) + 2 * _BLOCK_BYTES) % layout.program_alignment))
        add(program_kinds[stage], program)
    add(_END, b"")
    return bytes(data)
