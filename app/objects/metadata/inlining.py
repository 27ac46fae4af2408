"""Inlined calls, from DWARF's `.debug_info`.

pyelftools parses the entries that matter. They are found by skimming, since a C++ unit has far too many for it.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from elftools.dwarf.ranges import BaseAddressEntry

from .debug_info import DebugInfo, reading
from .image import once
from .line_program import DEEPEST_INLINING, Rows, leb128
from .model import SourceLine

_NUMBER, _STRING = rb"[\x80-\xff]*+[\0-\x7f]", rb"[^\0]*+\0"
_FORMS_BY_SIZE = {
    0: "flag_present implicit_const",
    1: "data1 flag ref1 strx1 addrx1",
    2: "data2 ref2 strx2 addrx2",
    3: "strx3 addrx3",
    4: "data4 ref4 strx4 addrx4 strp line_strp sec_offset ref_addr",
    8: "data8 ref8 ref_sig8 addr",
    16: "data16",
}
_SHORT_BLOCK = b"|".join(re.escape(bytes([size])) + b".{%d}" % size for size in range(128))
_PATTERNS = {
    **{form: b".{%d}" % size for size, forms in _FORMS_BY_SIZE.items() for form in forms.split()},
    **dict.fromkeys(("sdata", "udata", "ref_udata", "strx", "addrx", "loclistx", "rnglistx"), _NUMBER),
    **dict.fromkeys(("exprloc", "block", "block1"), b"(?:%b)" % _SHORT_BLOCK),
    "string": _STRING,
}
_MOST_REFERENCES = 8


class _Call(NamedTuple):
    offset: int
    caller: int | None
    """The offset of the inlined call that it is within."""


def with_inlining(debug_info: DebugInfo, rows: Rows, start: int, size: int) -> Rows:
    """A function's rows, each with the calls that it was inlined at."""
    if not (found := _functions(debug_info).get(start)):
        return rows
    unit, calls = found
    with reading(".debug_info", unit.cu_offset):
        files = debug_info.line_unit(unit.get_top_DIE().attributes["DW_AT_stmt_list"].value).files
        scopes: dict[int | None, tuple[str | None, SourceLine | None, int]] = {None: (None, None, 0)}
        spans = []
        for offset, caller in calls:
            entry, (outer, outer_call, depth) = unit.get_DIE_from_refaddr(offset), scopes[caller]
            file, line, column = (_value(entry, f"call_{key}") or 0 for key in ("file", "line", "column"))
            if depth == DEEPEST_INLINING:
                raise ValueError("inlining is too deep")
            scopes[offset] = _name(entry), SourceLine(files.get(file, ""), line, column, outer, outer_call), depth + 1
            spans += [(low, high, offset) for low, high in _ranges(entry) if start <= low < min(high, start + size)]

    lines = dict(rows)
    places = sorted({*lines, *(end for low, high, _ in spans for end in (low, high) if end < start + size)})
    innermost: list[int | None] = [None] * len(places)
    for low, high, offset in spans:  # a call comes before those within it
        first, stop = bisect_left(places, low), bisect_left(places, high)
        innermost[first:stop] = [offset] * (stop - first)
    changes: Rows = []
    current = None
    for place, scope in zip(places, innermost, strict=True):
        current = lines.get(place, current)
        function, call, _ = scopes[scope]
        changes.append((place, current and current._replace(function=function, inlined_at=call)))
    return changes


@once
def _functions(debug_info: DebugInfo) -> dict[int, tuple[Any, list[_Call]]]:
    """Those with inlined calls, by where their code starts."""
    data, found = debug_info.section(".debug_info"), {}
    with reading(".debug_info", 0):
        for unit in debug_info.dwarf().iter_CUs() if data else ():
            with reading(".debug_info", unit.cu_offset):
                for offset, calls in _skim(unit, data).items():
                    found[_value(unit.get_DIE_from_refaddr(offset), "low_pc")] = unit, calls
    return found


def _skim(unit: Any, data: bytes) -> dict[int, list[_Call]]:
    """The inlined calls of each subprogram, by its entry's offset."""
    kinds: dict[int, tuple[str, bool, re.Pattern[bytes] | None]] = {}
    calls: dict[int, list[_Call]] = defaultdict(list)
    parents: list[tuple[int, int | None]] = [(0, None)]  # the subprogram and the call around each open entry
    offset, end = unit.cu_die_offset, unit.cu_offset + unit.size
    while offset < end and parents:
        code, body = leb128(data, offset)
        if not code:
            parents.pop()
            offset = body
            continue
        if code not in kinds:
            kind = unit.get_abbrev_table().get_abbrev(code)
            forms = [_PATTERNS.get(form.removeprefix("DW_FORM_")) for _, form in kind.iter_attr_specs()]
            is_usual = all(forms) and unit.dwarf_format() == 32 and unit["version"] > 2
            pattern = re.compile(b"".join(filter(None, forms)), re.DOTALL) if is_usual else None
            kinds[code] = kind["tag"], kind.has_children(), pattern
        tag, has_children, pattern = kinds[code]
        function, call = parents[-1]
        if tag == "DW_TAG_subprogram":
            function, call = offset, None
        elif tag == "DW_TAG_inlined_subroutine":
            calls[function].append(_Call(offset, call))
            call = offset
        if has_children:
            parents.append((function, call))
        match = pattern and pattern.match(data, body)
        offset = match.end() if match else offset + unit.get_DIE_from_refaddr(offset).size
    return calls


def _value(entry: Any, name: str) -> Any:
    attribute = entry.attributes.get(f"DW_AT_{name}")
    return attribute and attribute.value


def _name(entry: Any) -> str | None:
    for _ in range(_MOST_REFERENCES):
        if name := _value(entry, "linkage_name") or _value(entry, "name"):
            return str(name, errors="replace")
        links = [key for key in ("DW_AT_abstract_origin", "DW_AT_specification") if key in entry.attributes]
        if not links:
            break
        entry = entry.get_DIE_from_attribute(links[0])
    return None


def _ranges(entry: Any) -> Iterator[tuple[int, int]]:
    if (offset := _value(entry, "ranges")) is not None:
        base = _value(entry.cu.get_top_DIE(), "low_pc") or 0
        for item in entry.dwarfinfo.range_lists().get_range_list_at_offset(offset, entry.cu):
            if isinstance(item, BaseAddressEntry):
                base = item.base_address
            else:
                origin = 0 if item.is_absolute else base
                yield origin + item.begin_offset, origin + item.end_offset
    elif high := entry.attributes.get("DW_AT_high_pc"):
        low = _value(entry, "low_pc")
        yield low, high.value + (0 if "addr" in high.form else low)
