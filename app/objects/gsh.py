"""Wii U shader files (GFD, `.gsh`): big-endian blocks, some of which are R700 programs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from .metadata.reader import read_shader
from .parts import Function, Module, Part, Skipped
from .window import DamagedError, Window

_BLOCK = ">4sI8xII8x"  # magic, header size, type, data size
_BLOCK_BYTES = 32
_END = 1
_TEXTURE = "texture"
_HEADERS = {3: "vertex", 6: "pixel", 8: "geometry"}
_BLOCKS = {5: "vertex", 7: "pixel", 9: "geometry", 10: "geometry_copy", 12: _TEXTURE, 15: "compute"}
# Version 6.0 has no copy shaders, and numbers its texture blocks one lower.
_BLOCKS_6_0 = {5: "vertex", 7: "pixel", 9: "geometry", 11: _TEXTURE}


def parts(window: Window) -> Iterator[Part]:
    programs: list[Function] = []
    counts: Counter[int] = Counter()
    headers: dict[str, list[Window]] = defaultdict(list)
    offset, *version = window.unpack(">4xIII16x", 0, "the shader file's header")
    blocks = _BLOCKS_6_0 if version == [6, 0] else _BLOCKS
    damage = None
    try:
        while True:
            magic, header_size, kind, size = window.unpack(_BLOCK, offset, "a block header")
            if magic != b"BLK{" or header_size < _BLOCK_BYTES:
                raise DamagedError(f"damaged shader file: no block header at offset {offset:#x}")
            data = window.part(offset + header_size, size, f"a block of type {kind}")
            if blocks.get(kind) == _TEXTURE:
                yield Skipped(_TEXTURE, "not machine code")
            elif kind in blocks:
                stage, number = blocks[kind], counts[kind]
                reader = partial(read_shader, stage, headers[stage.removesuffix("_copy")], number)
                programs.append(Function(f"{stage}_shader_{number}", 0, data, {}, reader=reader))
                counts[kind] += 1
            elif kind in _HEADERS:
                headers[_HEADERS[kind]].append(data)
            offset += header_size + size
            if kind == _END or offset == window.size:
                break
    except DamagedError as error:
        damage = error
    if programs:
        yield Module("latte", "Wii U shaders", lambda: programs)
    if damage:
        raise damage
