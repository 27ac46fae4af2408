"""Finds the code of a GPU ELF file that has lost its section table, as one that is cut off has.

The symbols give names and sizes, and each tool's fixed layout gives places. Code is only placed where the two agree.
"""

import re
import struct
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import accumulate, islice

from .elf import CodeSection, Elf, Symbol
from .elf_layouts import PF_X, SHN_LORESERVE

_HEADER_BYTES = 64
_SYMBOL = struct.Struct("<IBBHQQ")  # name, binding and type, visibility, section, value, size
_FUNCTION_TYPES = (2, 10)  # STT_FUNC, and a version 2 AMD kernel
_MOST_TABLES = 4
_MOST_TRIES = 16
_PT_LOAD = 1
_NULL_SYMBOL = rb"\0{24}\0*+"
_NAMES = rb"\0(?:[ -~\x80-\xff]++\0)++"
# From SM70 on, a cubin's section ends in a branch to itself and NOPs.
_CUBIN_TRAILER = rb"(?s)\x47\x79(?:\0\0\xf0|\xfc\0\xfc)\xff{5}\x83\x03....(?:\x18\x79\0{10}....)*+"
_CUBIN_ALIGNMENT = 128
_MC_TEXT_SECTION = 2


def code_sections(elf: Elf, kinds: tuple[str, ...]) -> list[CodeSection]:
    """A section that cannot be placed has no contents."""
    if elf.layouts.bits != 64:
        return []
    data = elf.window.read()
    is_cubin = elf.header.e_machine == "EM_CUDA"
    tables = list(islice(_symbol_tables(elf, data, is_cubin), 1 if is_cubin else 2))
    if not tables:
        return []
    start, end, names = tables[-1]
    symbols: dict[int, list[Symbol]] = defaultdict(list)
    for symbol in elf.symbols_in(elf.window.part(start, end - start, "the symbol table"), names, kinds):
        symbols[symbol.section].append(symbol)
    code = {n: symbols[n] for n in sorted(symbols) if n > 0 and any(s.kind != "STT_NOTYPE" for s in symbols[n])}
    if is_cubin:
        return list(_cubin_sections(elf, data, end, code))
    if elf.header.e_type == "ET_REL":
        return list(_object_sections(elf, data, start, code))
    return list(_linked_sections(elf, code, is_stripped=len(tables) < 2))


def _matches(elf: Elf, pattern: bytes, data: bytes, *span: int) -> Iterator[re.Match[bytes]]:
    """No more than the file could have records, since a few packed bytes can hold millions."""
    return islice(re.compile(pattern).finditer(data, *span), elf.most_records)


def _records(elf: Elf, data: bytes, start: int) -> Iterator[tuple[int, ...]]:
    """Symbols from `start` on, for as long as they make sense."""
    sections = elf.header.e_shnum or SHN_LORESERVE
    for offset in range(start, len(data) - _SYMBOL.size + 1, _SYMBOL.size)[: elf.most_records]:
        record = _, info, _, section, value, size = _SYMBOL.unpack_from(data, offset)
        placed = section < sections and not value >> 32
        if not any(record) or info >> 4 > 2 or size >> 32 or not (placed or section >= SHN_LORESERVE):
            return
        yield record


def _symbol_tables(elf: Elf, data: bytes, is_cubin: bool) -> Iterator[tuple[int, int, bytes]]:
    """The start, end and names of each: a dynamic table comes before the full one."""
    end = tries = 0
    for null_symbol in _matches(elf, _NULL_SYMBOL, data):
        start = null_symbol.end() & ~7
        records = list(_records(elf, data, start)) if start >= end else []
        end = max(end, start + _SYMBOL.size * len(records))
        functions = [
            name for name, info, _, section, *_ in records if info & 0xF in _FUNCTION_TYPES and section and name
        ]
        if not functions:
            continue
        offsets = [name for name, *_ in records if name]
        if (
            names := _names_before(elf, data, start, offsets)
            if is_cubin
            else _names_after(elf, data, end, functions, offsets)
        ):
            yield start, end, names
        if (tries := tries + 1) == _MOST_TABLES:
            return


def _names_before(elf: Elf, data: bytes, end: int, offsets: list[int]) -> bytes | None:
    """A cubin's names follow those of its sections, and may have gaps."""
    last_base = end - max(offsets)
    bases = deque((run.start() for run in _matches(elf, _NAMES, data, 0, end) if run.start() < last_base), _MOST_TRIES)
    for base in reversed(bases):
        if all(data[base + offset] and not data[base + offset - 1] for offset in offsets):
            return data[base:end]
    return None


def _names_after(elf: Elf, data: bytes, start: int, functions: list[int], offsets: list[int]) -> bytes | None:
    """LLVM's are the next run of strings that the symbols point into. A few point at the tail of another's name."""
    last = max(offsets)
    runs = (run[0] for run in _matches(elf, _NAMES, data, start) if len(run[0]) > last + 1)
    for run in islice(runs, _MOST_TRIES):
        for names in (run, run[run.index(0, 1) :]):  # the bytes before a table can look like one more string
            has_functions = len(names) > last + 1 and all(names[offset] not in b".\0" for offset in functions)
            if has_functions and 2 * sum(not names[offset - 1] for offset in offsets) > len(offsets):
                return names
    return None


def _cubin_sections(elf: Elf, data: bytes, start: int, code: dict[int, list[Symbol]]) -> Iterator[CodeSection]:
    """They lie back to back in the order of their numbers, so the first one's end places them all."""
    owners = [max(symbols, key=lambda symbol: (not symbol.value, symbol.size)) for symbols in code.values()]
    trailers = _matches(elf, _CUBIN_TRAILER, data, start)
    # NOPs that run to the cut may be only part of a trailer.
    ends = {match.end() for match in trailers if match.end() % _CUBIN_ALIGNMENT == 0 and match.end() + 16 <= len(data)}
    offset = min(ends) - owners[0].size if ends and owners else -1
    stops = list(accumulate((owner.size for owner in owners), initial=offset))
    agrees = offset >= start and all(stop in ends for stop in stops[1:] if stop + 16 <= len(data))
    for owner, symbols, place in zip(owners, code.values(), stops, strict=False):
        contents = elf.window.clipped(max(place, 0), owner.size * agrees)
        yield CodeSection(f".text.{owner.name}", 0, owner.size, contents, symbols)


def _object_sections(elf: Elf, data: bytes, end: int, code: dict[int, list[Symbol]]) -> Iterator[CodeSection]:
    """LLVM writes `.text` first, after zeros that align it. Nothing says where a function's own section is."""
    offset = len(data) - len(data[_HEADER_BYTES:].lstrip(b"\0")) & ~3
    for number, symbols in code.items():
        size = max(symbol.value + symbol.size for symbol in symbols)
        is_placed = number == _MC_TEXT_SECTION and elf.header.e_shstrndx == 1 and offset.bit_count() == 1
        contents = elf.window.clipped(offset, size * (is_placed and offset + size <= end))
        # With one byte more than its contents, a last function of no stated size counts as cut off.
        yield CodeSection(".text", 0, size + 1, contents, symbols)


def _linked_sections(elf: Elf, code: dict[int, list[Symbol]], is_stripped: bool) -> Iterator[CodeSection]:
    """The program headers come first, and say where the code is."""
    symbols = [symbol for section in code.values() for symbol in section]
    segments = (s for s in elf.segments() if s.p_type == _PT_LOAD and s.p_flags & PF_X)
    for segment in islice(segments, 1):
        contents = elf.window.clipped(segment.p_offset, segment.p_filesz)
        yield CodeSection(".text", segment.p_vaddr, segment.p_filesz, contents, symbols, is_stripped)
