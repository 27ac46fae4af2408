"""Addresses in SASS that are no branch offsets: return addresses, and the base of a jump table."""

from collections import defaultdict
from collections.abc import Iterator

from ...analysis.diff_addresses import Anchor, CodeAddresses, Place, Reference, field_mask
from ...analysis.function import Function
from ...analysis.step import Step
from ...isa.operands import Flow

_TABLE_JUMPS = ("BRX", "BRXU")
_PC_READERS = ("LEPC", "ULEPC")
_ABI_RETURN_REGISTER = 20


class SassAddresses(CodeAddresses):
    branch_spelling = "`({})"

    def references(self, function: Function) -> dict[int, Reference]:
        found, start = super().references(function), Place(Anchor.START, function.address)
        for line, reference in found.items():
            step, named = function.steps[line], function.line_at(reference.address or 0)
            if reference.address == start.address and _counts_from_its_target(step):
                found[line] = reference._replace(places=(start,))
            elif step.mnemonic in _PC_READERS and named and _is_call(function, named - 1):
                found[line] = reference._replace(places=(Place(Anchor.RETURN, function.addresses[named]),))
        for line, step in enumerate(function.steps):
            if step.mnemonic in _TABLE_JUMPS and line not in found:
                text = next(own.text for own in function.instruction(line).fields if own.field.name == "displacement")
                base = function.addresses[line] + step.size + int(text or "0", 0)
                place = start if base == start.address else Place(Anchor.TARGET, base)
                found[line] = Reference(field_mask(function, line, "displacement"), base, "({} - . - 0x10)", (place,))
        return found | dict(self._moved_addresses(function))

    def _moved_addresses(self, function: Function) -> Iterator[tuple[int, Reference]]:
        """The `MOV` of each call's return address. Before SM90, that of an `LEPC` too, which is subtracted again."""
        loaders: dict[int, list[int]] = defaultdict(list)  # by the number, since the last call
        readers: list[int] = []  # of the program counter, since the last call
        start, is_loaded = Place(Anchor.START, function.address), False
        relocated = {own.address for own in function.metadata.relocations if own.target not in (None, start.address)}
        for line, step in enumerate(function.steps):
            is_loaded |= function.addresses[line] in relocated and step.transfer is Flow.NEXT
            if step.variant and step.variant.key == "MOV_R_I_I":
                if function.symbol_in(line) is None:
                    loaders[step.field("imm") or 0].append(line)
            elif step.mnemonic in _PC_READERS:
                is_loaded |= step.distance is not None
                readers += [line] * (step.distance is None)
            elif _is_call(function, line):
                for own in () if is_loaded else (*readers, line):
                    place = Place(Anchor.RETURN if own == line else Anchor.PC, function.addresses[own] + step.size)
                    address = place.address if own == line else function.addresses[own]
                    # It counts from the function's start, which in an excerpt is address 0.
                    lines = loaders.get(address - function.address) or loaders.get(address, [])
                    if (mover := _only_mover(function, lines, line if own == line else None)) is not None:
                        spelling = "{} - {}" if own == line else "{} - 0x10 - {}"
                        yield mover, Reference(field_mask(function, mover, "imm"), address, spelling, (place, start))
                loaders.clear()
                readers, is_loaded = [], False

    def anchor_after(self, function: Function, line: int) -> Anchor | None:
        step = function.steps[line]
        if step.mnemonic in _PC_READERS and step.distance is None:
            return Anchor.PC
        return Anchor.RETURN if step.transfer is Flow.CALL else None

    def unfollowed(self, function: Function, references: dict[int, Reference]) -> Iterator[tuple[int, str]]:
        metadata = function.metadata
        known = {place for reference in references.values() for place in reference.places}
        known |= {Place(Anchor.RETURN, own.target) for own in metadata.relocations if own.target is not None}
        has_pointers = any(step.transfer is Flow.CALL and _counts_from_its_target(step) for step in function.steps)
        entries = {own.address - function.address for own in metadata.subroutines if has_pointers}
        for line, step in enumerate(function.steps):
            address, anchor = function.addresses[line], self.anchor_after(function, line)
            is_known = anchor and Place(anchor, address + step.size) in known
            if anchor is Anchor.PC and not is_known:
                yield line, "it is not known what is worked out from this address"
            elif anchor and not is_known and _is_call(function, line):
                yield line, "no line before this call is seen to load its return address"
            elif step.transfer is Flow.JUMP and step.distance is None and address not in metadata.jump_tables:
                if function.symbol_in(line) is None:
                    yield line, "the file has no table of this jump's destinations"
            elif step.mnemonic in ("MOV", "UMOV", "SEL") and line not in references and step.field("imm") in entries:
                yield line, "this number may be a pointer to the subroutine at that offset"


def _counts_from_its_target(step: Step) -> bool:
    """`RET.REL R4 0x0`, and a call through a register."""
    has_register = step.field("Ra") is not None or step.field("URa") is not None
    return step.transfer in (Flow.CALL, Flow.RETURN) and step.distance is not None and has_register


def _is_call(function: Function, line: int) -> bool:
    """Not a guarded one that only jumps."""
    step = function.steps[line]
    if step.transfer is not Flow.CALL or not step.conditional:
        return step.transfer is Flow.CALL
    destination = function.conventions.destination(function, line)
    return not destination or destination.kind is not Flow.JUMP


def _only_mover(function: Function, lines: list[int], call: int | None) -> int | None:
    """Of lines that load the same number, since an argument may happen to equal a return address."""
    steps = function.steps
    if len(lines) > 1 and call is not None:
        lines = [line for line in lines if not any(step.kills & steps[line].writes for step in steps[line + 1 : call])]
    if len(lines) > 1 and call is not None:
        destination = function.conventions.destination(function, call)
        entry = function.line_at(destination.addresses[0]) if destination and destination.addresses else None
        returns = (step.field("Ra") for step in steps[entry or len(steps) :] if step.transfer is Flow.RETURN)
        register = next(returns, _ABI_RETURN_REGISTER)
        lines = [line for line in lines if steps[line].field("Rd") == register]
    return lines[0] if len(lines) == 1 else None
