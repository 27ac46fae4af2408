"""What a cubin says that a function needs follows its code: registers, barriers and the grid's depth."""

from collections.abc import Iterator

from .. import nv_info
from ..metadata.cubin import BARRIERS_MASK, BARRIERS_SHIFT, SYMBOL_BITS, CubinFunction
from ..nv_info import Attribute, Record
from .attributes import Attributes
from .elf_copy import ElfCopy
from .model import Needs, StaleError

_MOST_REGISTERS, _REGISTERS_OF_A_BLOCK = 255, 1 << 16
_REGISTER_STEP, _WARP = 8, 32


class Resources:
    def __init__(self, copy: ElfCopy, function: CubinFunction, attributes: Attributes) -> None:
        self._copy, self._function, self._attributes, self._cubin = copy, function, attributes, function.image
        self._is_linked = copy.elf.header.e_type == "ET_EXEC"

    def follow_registers(self, old: int, new: int) -> Iterator[str]:
        """`old` and `new` are how many the code names. Gives notes."""
        function, count = self._function, self._function.summary.get("registers")
        old, new = old + nv_info.RESERVED_REGISTERS, new + nv_info.RESERVED_REGISTERS
        if count is None or new == old:
            return
        if new < old:  # any other count has a reason that the code does not show, such as a callee
            if count == old and function.is_kernel and not self._is_reconfigured and not self._calls_out:
                self._set_count(function, new)
                yield f"the register count falls from {count} to {new}"
        elif new > count:
            users = [function, *(own for own in self._callers() if (own.summary.get("registers") or new) < new)]
            for user in users:
                self._set_count(user, min(new, _MOST_REGISTERS))
            yield f"the register count rises from {count} to {new}" + ", for its callers too" * (len(users) > 1)
            if (limit := self._attributes.get(Attribute.MAXREG_COUNT)) and limit.value < new:
                self._attributes.set(limit.attribute, limit._replace(value=min(new, _MOST_REGISTERS)))
            for user in users:
                _check_count(user, new)

    def follow_launch(self, old: Needs, new: Needs) -> None:
        held, attributes = self._function.resources.get("barriers") or 0, self._attributes
        is_deeper = new.has_grid_depth > old.has_grid_depth and not attributes.get(Attribute.CTAIDZ_USED)
        has_more_barriers = new.barriers > max(old.barriers, held)
        if is_deeper:
            attributes.set(Attribute.CTAIDZ_USED, Record(nv_info.FLAG_FORMAT, Attribute.CTAIDZ_USED, 0))
        if has_more_barriers:
            number = self._function.section.number
            header = self._copy.headers[number]
            is_flagged = header.sh_flags >> BARRIERS_SHIFT & BARRIERS_MASK or self._flags_hold_barriers
            if is_flagged:
                flags = header.sh_flags & ~(BARRIERS_MASK << BARRIERS_SHIFT) | new.barriers << BARRIERS_SHIFT
                self._copy.headers[number] = header._replace(sh_flags=flags)
            if attributes.get(Attribute.NUM_BARRIERS) or not is_flagged:
                attributes.set(
                    Attribute.NUM_BARRIERS, Record(nv_info.BYTE_FORMAT, Attribute.NUM_BARRIERS, new.barriers)
                )
        if (is_deeper or has_more_barriers) and self._callers():
            name = "CTAIDZ_USED" if is_deeper else "NUM_BARRIERS"
            raise StaleError(f"EIATTR_{name} of the kernels that call this function would be stale")

    @property
    def _flags_hold_barriers(self) -> bool:
        return bool(self._copy.elf.header.EI_ABIVERSION < 8)

    @property
    def _is_reconfigured(self) -> bool:
        return Attribute.REG_RECONFIG in self._function.attributes

    @property
    def _calls_out(self) -> bool:
        return self._cubin.callees(self._function.symbol) != set()

    def _callers(self) -> list[CubinFunction]:
        """All that may reach it, in a linked cubin. Elsewhere the linker is yet to add up their needs."""
        if self._function.is_kernel or not self._is_linked:
            return []
        sections = (section for section in self._cubin.sections() if section.holds_code)
        others = [CubinFunction(self._cubin, self._copy.elf.contents(section), 0) for section in sections]
        callees = {own.symbol: self._cubin.callees(own.symbol) for own in others}
        reached = {self._function.symbol}
        while more := {own for own, calls in callees.items() if calls is None or calls & reached} - reached:
            reached |= more
        return [own for own in others if own.symbol in reached - {self._function.symbol}]

    def _set_count(self, function: CubinFunction, count: int) -> None:
        copy, number = self._copy, function.section.number
        if copy.headers[number].sh_info >> SYMBOL_BITS:
            copy.headers[number] = copy.headers[number]._replace(sh_info=count << SYMBOL_BITS | function.symbol)
        if section := self._cubin.named_sections().get(".nv.info"):
            offset = 0
            for record in nv_info.records(copy.elf, section):
                if record.attribute == Attribute.REGCOUNT and record.values[:1] == (function.symbol,):
                    copy.write(section, offset + 8, 4, count)
                offset += 4 + len(record.data)


def _check_count(function: CubinFunction, count: int) -> None:
    if count > _MOST_REGISTERS:
        raise StaleError(f"the register count would be {count}, with the two that are reserved; the most is 255")
    if Attribute.REG_RECONFIG in function.attributes:
        raise StaleError(f"the register count would be {count}, but its warps share out the count that it has")
    threads = function.resources.get("max_threads") or 0
    if (count + -count % _REGISTER_STEP) * (threads + -threads % _WARP) > _REGISTERS_OF_A_BLOCK:
        raise StaleError(f"with a register count of {count}, a block could not have its {threads} threads")
