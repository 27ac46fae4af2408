"""Wii U shader files (GFD, `.gsh`): big-endian blocks, some of which are R700 programs."""

from collections import Counter
from collections.abc import Iterator

from .parts import Function, Module, Part, Skipped
from .window import DamagedError, Window

MAGIC = b"Gfx2"
_BLOCK = ">4sI8xII8x"  # magic, header size, type, data size
_BLOCK_BYTES = 32
_END = 1
_TEXTURE_IMAGE = 12
_PROGRAMS = {5: "vertex", 7: "pixel", 9: "geometry", 10: "geometry_copy", 15: "compute"}


def parts(window: Window) -> Iterator[Part]:
    programs: list[Function] = []
    counts: Counter[int] = Counter()
    [offset] = window.unpack(">4xI24x", 0, "the shader file's header")
    damage = None
    try:
        while True:
            magic, header_size, kind, size = window.unpack(_BLOCK, offset, "a block header")
            if magic != b"BLK{" or header_size < _BLOCK_BYTES:
                raise DamagedError(f"damaged shader file: no block header at offset {offset:#x}")
            data = window.part(offset + header_size, size, f"a block of type {kind}")
            if kind in _PROGRAMS:
                programs.append(Function(f"{_PROGRAMS[kind]}_shader_{counts[kind]}", 0, data, {}))
                counts[kind] += 1
            elif kind == _TEXTURE_IMAGE:
                yield Skipped("texture", "not machine code")
            offset += header_size + size
            if kind == _END or offset == window.size:
                break
    except DamagedError as error:
        damage = error
    if programs:
        yield Module("latte", "Wii U shaders", lambda: programs)
    if damage:
        raise damage
