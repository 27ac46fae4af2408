"""What comparing two targets asks of their family."""

from collections.abc import Hashable, Iterable

from ...codec.family import FamilyPart
from ...isa.model import Variant


class Traits(FamilyPart):
    module = "changes"

    def rules(self, variant: Variant) -> Iterable[tuple[str, int, int]]:
        """What the variant's `checks` forbid, in words, each with a mask and bits that are a case of it."""
        return ()

    def quirks(self, variant: Variant) -> Hashable:
        """What else tells its legal words from those of a variant with the same template and `rules`."""
        return None

    def traits(self, variant: Variant) -> list[str]:
        """What sets a variant apart from its siblings, as plural nouns: "constant operands"."""
        return [f"{variant.format} encodings"]
