"""Reads clauses: ALU groups with their slots and literals, and fetches."""

from collections.abc import Iterator

from ...codec.instruction import Place
from ...isa.model import Variant
from ...isa.target import Target
from .lines import Fault, Line, data_line, read_line
from .types.alu import (
    CHANNELS,
    KCACHE_FIRST,
    KCACHE_SIZE,
    PS,
    PV,
    TRANS,
    GroupScope,
    is_kcache,
    literal_text,
    register_name,
)
from .types.control import CONSTANTS_PER_LINE, LOCK_LOOP_INDEX, locked_count
from .words import (
    ALU,
    DST_ELEM,
    FETCH,
    FETCH_SIZE,
    LAST,
    SLOT_SIZE,
    SLOTS,
    UNPADDED_FETCH_SIZE,
    assign_slots,
    dwords,
    flow_of,
    literal_size,
    sources_of,
    units_of,
    value_of,
    variant_of,
)

_NUMBER_WIDTH = 7
_PAIRS = {"x": "xy", "y": "xy", "z": "zw", "w": "zw"}


class ClauseReader:
    """Numbers groups and fetches through a whole program. Words with no `parent` are read as they were given."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._number = 0

    def read(self, kind: str, data: bytes, address: int, parent: Line | None = None) -> Iterator[Line]:
        lines = self._groups(data, address, parent) if kind == ALU else self._fetches(data, address, parent)
        for line in lines:
            line.parent = parent
            line.needs_origin = parent is not None and line.address == address
            yield line

    def _next_prefix(self) -> str:
        self._number += 1
        return f"{self._number - 1:>{_NUMBER_WIDTH}}  "

    def _fetches(self, data: bytes, address: int, parent: Line | None) -> Iterator[Line]:
        for start in range(0, len(data), FETCH_SIZE):
            piece = data[start : start + FETCH_SIZE]
            variant = variant_of(self._target, int.from_bytes(piece, "little"), FETCH)
            if len(piece) == UNPADDED_FETCH_SIZE:
                line = read_line(self._target, piece.ljust(FETCH_SIZE, b"\0"), address + start, FETCH, variant)
                line.data = piece
                line.report("the code is cut off: a fetch has a fourth word, of padding")
            else:
                line = read_line(self._target, piece, address + start, FETCH, variant)
            if parent and parent.variant:
                line.place, line.is_numbered = Place(self._next_prefix()), True
                needed = line.variant.facts.get("_clause") if line.variant else None
                if needed and needed != flow_of(parent.variant):
                    line.report(f"{line.mnemonic} belongs in a {needed} clause, not under {parent.mnemonic}")
            yield line

    def _groups(self, data: bytes, address: int, parent: Line | None) -> Iterator[Line]:
        start = 0
        before: list[Line] = []
        while len(data) - start >= SLOT_SIZE:
            lines = self._group(data, start, address, parent, has_previous=bool(before))
            group = lines[0].group
            for line in group:
                if line.variant and (parent or before):
                    _check_previous(line, line.variant, before)
                if line.variant and parent and parent.variant:
                    _check_partners(line, line.variant)
                    _resolve_constants(line, line.variant, parent.variant, parent.word)
            start += sum(len(line.data) for line in lines)
            before = group
            yield from lines
        if start < len(data):
            yield read_line(self._target, data[start:], address + start, ALU, None)

    def _group(self, data: bytes, start: int, address: int, parent: Line | None, has_previous: bool) -> list[Line]:
        """The instructions of the group at `start`, and then its literal slots."""
        members: list[tuple[Variant | None, int]] = []
        for offset in range(start, len(data) - SLOT_SIZE + 1, SLOT_SIZE)[: len(SLOTS)]:
            word = int.from_bytes(data[offset : offset + SLOT_SIZE], "little")
            members.append((variant_of(self._target, word, ALU), word))
            if word & LAST:
                break
        end = start + SLOT_SIZE * len(members)
        needed = literal_size(members) if members[-1][1] & LAST else 0
        pool = data[end : end + needed]
        previous = self._number - 1 if has_previous else None
        is_lone = not parent and not start and len(members) == 1 and end + len(pool) == len(data)
        prefix = "" if is_lone else self._next_prefix()
        bundle = (address + start, data[start : end + len(pool)])
        group: list[Line] = []
        for index, slot in enumerate(assign_slots(members)):
            offset = start + SLOT_SIZE * index
            scope = GroupScope(slot, previous, dwords(pool))
            line = read_line(
                self._target, data[offset : offset + SLOT_SIZE], address + offset, ALU, members[index][0], scope
            )
            line.place = Place(" " * len(prefix) if index else prefix, bundle=bundle, slot=slot)
            line.group, line.is_numbered = group, True
            _check_slot(line, group)
            group.append(line)
        _check_ending(group, needed, len(pool), is_open=not parent and end == len(data))
        return group + [self._literal_slot(group[-1], pool, offset) for offset in range(0, len(pool), SLOT_SIZE)]

    def _literal_slot(self, last: Line, pool: bytes, offset: int) -> Line:
        line = data_line(self._target, pool[offset : offset + SLOT_SIZE], last.address + SLOT_SIZE + offset)
        values = zip(CHANNELS[offset // 4 :], dwords(line.data), strict=False)
        comment = "literal " + ", ".join(f"{channel} = {literal_text(value)}" for channel, value in values)
        line.place = Place(" " * len(last.place.prefix), comment.strip(), bundle=last.place.bundle)
        line.group, line.is_numbered = last.group, True
        return line


def _check_slot(line: Line, earlier: list[Line]) -> None:
    slot = line.place.slot
    if any(other.place.slot == slot for other in earlier):
        line.report(f"two instructions of this group need slot {slot}", DST_ELEM.mask)
    elif earlier and SLOTS.index(earlier[-1].place.slot) > SLOTS.index(slot):
        line.report(f"slot {slot} comes after {earlier[-1].place.slot}: the order is x, y, z, w, t", DST_ELEM.mask)


def _check_ending(group: list[Line], needed: int, present: int, is_open: bool) -> None:
    """Where words given alone stop after an instruction (`is_open`), the rest of its group is merely not shown."""
    last = group[-1]
    if not last.word & LAST:
        if len(group) == len(SLOTS):
            last.report("a group has at most five instructions, but LAST is not set in the fifth", LAST)
        elif is_open:
            last.add_note("LAST is not set, so the group goes on in the next word", LAST)
        else:
            last.report("the clause ends inside a group: LAST is not set", LAST)
    elif present < needed:
        if is_open:
            last.add_note(f"the literals are in the {needed} bytes after the group, which are not given")
        else:
            last.report(f"the clause ends inside this group's literals, which need {needed} bytes and have {present}")


def _check_previous(line: Line, variant: Variant, before: list[Line]) -> None:
    word = line.word
    for source in sources_of(variant):
        select = source.select.extract(word)
        if select not in (PV, PS):
            continue
        slot = TRANS if select == PS else CHANNELS[source.channel.extract(word)]
        name = "PS" if select == PS else f"PV.{slot}"
        if not before:
            message = f"{name} has no value in the first group of a clause"
            line.add_fault(Fault("previous-result", message, "read a register"), source.select.mask)
        elif all(other.place.slot != slot for other in before):
            message = f"{name} reads slot {slot}, which the group before leaves empty"
            line.add_fault(Fault("previous-result", message, "read a register", "note"), source.select.mask)


def _partner_slots(line: Line) -> str:
    return {"four": CHANNELS, "pair": _PAIRS.get(line.place.slot, "")}.get(units_of(line.variant), "")


def missing_slots(line: Line) -> list[str]:
    """Those that a reduction or a 64-bit instruction leaves empty, if this is the first that it fills."""
    needed = _partner_slots(line)
    filled = [other.place.slot for other in line.group if other.variant is line.variant and other.place.slot in needed]
    return [slot for slot in needed if slot not in filled] if filled[:1] == [line.place.slot] else []


def _check_partners(line: Line, variant: Variant) -> None:
    if _partner_slots(line) and missing_slots(line):
        line.add_note(f"{variant.mnemonic} must fill the slots {', '.join(_partner_slots(line))} of its group")


def _resolve_constants(line: Line, variant: Variant, clause: Variant, clause_word: int) -> None:
    """Says which constant of which buffer each KC0[n] and KC1[n] is."""
    meanings = {}
    for source in sources_of(variant):
        if not is_kcache(select := source.select.extract(line.word)):
            continue
        cache, index = divmod(select - KCACHE_FIRST, KCACHE_SIZE)
        mode, bank, first = (
            value_of(clause, clause_word, f"KCACHE_{part}{cache}") for part in ("MODE", "BANK", "ADDR")
        )
        name = register_name(select)
        if index >= locked_count(mode):
            locked = f"only {locked_count(mode)} constants" if mode else "nothing"
            message = f"{name} is not locked: the clause's KCACHE{cache} locks {locked}"
            line.add_fault(Fault("constants", message, f"lock it in the clause's KCACHE{cache}"), source.select.mask)
        else:
            loop = "AL+" if mode == LOCK_LOOP_INDEX else ""
            meanings[name] = f"{name} is CB{bank}[{loop}{CONSTANTS_PER_LINE * first + index}]"
    if meanings:
        line.place = line.place._replace(comment=", ".join(meanings.values()))
