"""Whether an ALU group can read its operands, and with which bank swizzles: sections 4.7.4 to 4.7.9 of the guide.

A group reads in three cycles, and in each cycle one register of each channel. A bank swizzle gives each source's cycle.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...isa.bits import Bits
from ...isa.model import Variant
from .types.alu import (
    CHANNELS,
    CONSTANT_FILE,
    KCACHE_FIRST,
    PS,
    PV,
    SCALAR_SWIZZLES,
    TRANS,
    VECTOR_SWIZZLES,
    is_kcache,
    register_name,
)
from .words import assign_slots, sources_of, value_of

BANK_SWIZZLE = Bits.parse("52:50")
_CYCLES, _CONSTANT_PORTS, _MOST_TRANS_CONSTANTS = 3, 2, 2


class Conflict(NamedTuple):
    member: int  # by its place in the group
    rival: int | None
    rule: str
    message: str


class _Source(NamedTuple):
    select: int
    index_mode: int | None  # of a relative address
    channel: int

    @property
    def is_register(self) -> bool:
        return self.select < KCACHE_FIRST

    @property
    def is_constant(self) -> bool:
        """Of any kind, literals and inline numbers too."""
        return not self.is_register and self.select not in (PV, PS)

    def __str__(self) -> str:
        name = ("PV", "PS")[self.select == PS] if self.select in (PV, PS) else register_name(self.select)
        return name if self.select == PS else f"{name}.{CHANNELS[self.channel]}"


_Ports = dict[tuple[int, int], tuple[_Source, int]]
"""By cycle and channel: the register that is read, and for which member."""


class Reads:
    """What the members of one group read."""

    def __init__(self, members: Sequence[tuple[Variant, int]]) -> None:
        self.swizzles = [BANK_SWIZZLE.extract(word) for _, word in members]
        self._slots = list(assign_slots(members))
        self._sources = [
            [
                _Source(
                    source.select.extract(word),
                    value_of(variant, word, "INDEX_MODE") if source.relative.extract(word) else None,
                    source.channel.extract(word),
                )
                for source in sources_of(variant)
            ]
            for variant, word in members
        ]

    def names(self, member: int) -> Sequence[str]:
        """Of a member's bank swizzles. Each ends with the cycles of its three sources."""
        return SCALAR_SWIZZLES if self._slots[member] == TRANS else VECTOR_SWIZZLES

    def conflict(self) -> Conflict | None:
        """With the bank swizzles that the words have."""
        ports: _Ports = {}
        reserved = (self._reserve(member, swizzle, ports) for member, swizzle in enumerate(self.swizzles))
        return next(self._limits(), None) or next(filter(None, reserved), None)

    def choose(self, is_free: Sequence[bool]) -> list[int] | None:
        """Bank swizzles that work, with the present ones first. Only the free members get another."""

        def extend(chosen: list[int], ports: _Ports) -> list[int] | None:
            if (member := len(chosen)) == len(is_free):
                return chosen
            others = range(len(self.names(member))) if is_free[member] else ()
            for swizzle in dict.fromkeys((self.swizzles[member], *others)):
                if not self._reserve(member, swizzle, trial := dict(ports)) and (
                    whole := extend([*chosen, swizzle], trial)
                ):
                    return whole
            return None

        return None if next(self._limits(), None) else extend([], {})

    def _limits(self) -> Iterator[Conflict]:
        """What no bank swizzle can mend."""
        registers: list[dict[_Source, int]] = [{} for _ in CHANNELS]
        pairs: dict[_Source, int] = {}
        for member, sources in enumerate(self._sources):
            if self._slots[member] == TRANS and sum(own.is_constant for own in sources) > _MOST_TRANS_CONSTANTS:
                yield Conflict(member, None, "constants", "slot t can read only two constants, of any kind")
            for source in sources:
                if source.is_register:
                    registers[source.channel].setdefault(source, member)
                elif source.select >= CONSTANT_FILE or is_kcache(source.select):
                    pairs.setdefault(source._replace(channel=source.channel & 2), member)
        for channel, read in zip(CHANNELS, registers, strict=True):
            if len(read) > _CYCLES:
                message = f"the group reads {len(read)} registers in channel {channel} ({', '.join(map(str, read))})"
                yield _past_limit(list(read.values()), _CYCLES, "read-ports", f"{message}, which has three read ports")
        if len(pairs) > _CONSTANT_PORTS:
            listed = ", ".join(f"{pair}{CHANNELS[pair.channel + 1]}" for pair in pairs)
            message = f"the group reads {len(pairs)} pairs of constants ({listed}), and has ports for two"
            yield _past_limit(list(pairs.values()), _CONSTANT_PORTS, "constants", message)

    def _reserve(self, member: int, swizzle: int, ports: _Ports) -> Conflict | None:
        sources, names, is_trans = self._sources[member], self.names(member), self._slots[member] == TRANS
        if swizzle >= len(names):  # the word is illegal in itself
            return None
        constants = is_trans and sum(own.is_constant for own in sources)
        for place, (source, cycle) in enumerate(zip(sources, map(int, names[swizzle][-_CYCLES:]), strict=False)):
            if not source.is_constant and cycle < constants:
                message = f"{names[swizzle]} reads {source} in cycle {cycle}, which slot t needs for a constant"
                return Conflict(member, None, "bank-swizzle", message)
            if source.is_register and (is_trans or place != 1 or source != sources[0]):  # a square is read once
                holder, rival = ports.setdefault((cycle, source.channel), (source, member))
                if holder != source:
                    message = (
                        f"{names[swizzle]} reads {source} in cycle {cycle}, in which {holder} has that channel's port"
                    )
                    return Conflict(member, rival if rival != member else None, "bank-swizzle", message)
        return None


def _past_limit(members: list[int], limit: int, rule: str, message: str) -> Conflict:
    return Conflict(members[limit], members[0] if members[0] != members[limit] else None, rule, message)
