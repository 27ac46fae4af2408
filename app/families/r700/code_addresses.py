"""Addresses in an R700 program: where its control flow jumps, and where its clauses are."""

from ...analysis.diff_addresses import CodeAddresses, Reference, field_mask
from ...analysis.function import Function
from .lines import Line


class R700Addresses(CodeAddresses):
    def references(self, function: Function) -> dict[int, Reference]:
        found = {}
        lines = [function.instruction(line) for line in range(len(function))]
        starters = {id(own.parent) for own in lines if isinstance(own, Line)}
        for line, own in enumerate(lines):
            if own.place.target is not None or id(own) in starters:  # a clause is listed under its starter
                found[line] = Reference(field_mask(function, line, "ADDR"), own.place.target)
        return found
