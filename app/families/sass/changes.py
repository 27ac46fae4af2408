"""The kinds of operand that a SASS instruction may gain or lose from one target to the next."""

import re

from ...editing.changes.traits import Traits
from ...isa.model import Variant

_TRAITS = {
    "constant operands": re.compile(r"\bcx?\["),
    "uniform register operands": re.compile(r"(?:^|, )UR\b"),
    "immediate operands": re.compile(r"(?:^|, )[IFD]\b"),
    "memory descriptors": re.compile(r"\bdesc\["),
}


class SassTraits(Traits):
    def traits(self, variant: Variant) -> list[str]:
        return [name for name, pattern in _TRAITS.items() if pattern.search(variant.signature)]
