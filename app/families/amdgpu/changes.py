"""What comparing two AMD targets needs to know of the rules in `checks.py` and `rules.py`."""

from collections.abc import Hashable, Iterator
from functools import cache

from ...editing.changes.traits import Traits
from ...isa.model import Variant
from ...isa.template import Part, values_in
from .rules import is_odd_run, most_scalars, needs_even_vgprs, swaps_sources
from .types.codes import ABSENT, FIRST_VGPR
from .types.operands import Operand

# For each check of whole fields: what it forbids, and an example.
_FIELD_RULES = {
    "even_address": ("an odd-numbered address register", {"ADDR": 1}),
    "separate_destination": ("a destination that overlaps a source", {"VDST": 0, "SRC0": FIRST_VGPR}),
    "whole_accumulator": ("a SRC2 that partly overlaps the destination", {"VDST": 0, "SRC2": FIRST_VGPR + 2}),
}
# The same for the constant bus, by how many scalars it gives.
_BUS_RULES = {
    1: ("two scalar sources", {"SRC0": 0, "SRC1": 4}),
    2: ("three scalar sources", {"SRC0": 0, "SRC1": 4, "SRC2": 8}),
}
_ODD_VGPR = 65


class AmdTraits(Traits):
    def rules(self, variant: Variant) -> Iterator[tuple[str, int, int]]:
        odd_runs, lds_directs = _operand_settings(variant.syntax[1:])
        if needs_even_vgprs(variant):
            yield from (("runs of vector registers that start at an odd number", *setting) for setting in odd_runs)
        if "no_lds_direct" in variant.checks and not swaps_sources(variant):
            yield from (("`src_lds_direct`", *setting) for setting in lds_directs)
        rules = _FIELD_RULES | {"constant_bus": _BUS_RULES[most_scalars(variant)]}
        for breach, values in (rules[name] for name in variant.checks if name in rules):
            placed = [(variant.by_name[name].bits, value) for name, value in values.items() if name in variant.by_name]
            yield breach, sum(bits.mask for bits, _ in placed), sum(bits.deposit(value) for bits, value in placed)

    def quirks(self, variant: Variant) -> Hashable:
        return swaps_sources(variant), variant.facts.get("also reads")


@cache
def _operand_settings(parts: tuple[Part, ...]) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The masks and bits that make an operand an odd run of VGPRs, and those that make one `src_lds_direct`."""
    odd_runs, lds_directs = [], []
    for value in values_in(parts):
        if isinstance(operand := value.type, Operand):
            bits, flags, lds_direct = value.bits, len(operand.flags), operand.codes.lds_direct
            codes = [code for code in (_ODD_VGPR, FIRST_VGPR + _ODD_VGPR, lds_direct) if code != ABSENT]
            raws = [
                code << flags | low for code in codes for low in range(1 << flags) if not code >> bits.width - flags
            ]
            odd_runs += [(bits.mask, bits.deposit(raw)) for raw in raws if is_odd_run(*operand.split(raw))][:4]
            if value.fields[0].name == "SRC0":  # no target takes it elsewhere
                lds_directs += [(bits.mask, bits.deposit(r)) for r in raws if operand.split(r)[0] == lds_direct][:4]
    return odd_runs, lds_directs
