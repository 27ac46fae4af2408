"""Addresses in SASS that are no branch offsets: return addresses, and the base of a jump table."""

from ...analysis.diff_addresses import CodeAddresses, Reference, field_mask
from ...analysis.function import Function
from ...isa.operands import Flow


class SassAddresses(CodeAddresses):
    def references(self, function: Function) -> dict[int, Reference]:
        found = super().references(function)
        loaded: dict[int, int] = {}  # the latest line to load each number
        places: list[int] = []  # that the next call's return address is worked out from
        for line, step in enumerate(function.steps):
            if step.variant and step.variant.key == "MOV_R_I_I" and function.symbol_in(line) is None:
                loaded[step.field("imm") or 0] = line
            elif step.mnemonic in ("BRX", "BRXU") and line not in found:
                text = next(own.text for own in function.instruction(line).fields if own.field.name == "displacement")
                base = function.addresses[line] + step.size + int(text or "0", 0)
                found[line] = Reference(field_mask(function, line, "displacement"), base)
            elif step.mnemonic == "LEPC" and line not in found:  # before SM90, its offset is subtracted again
                places.append(function.addresses[line])
            elif step.transfer is Flow.CALL:
                for place in [*places, function.addresses[line] + step.size]:
                    # It counts from the function's start, which in an excerpt is address 0.
                    if (mover := loaded.pop(place - function.address, loaded.get(place))) is not None:
                        found[mover] = Reference(field_mask(function, mover, "imm"), place)
                places.clear()
        return found
