"""How many registers a kernel is given."""

from typing import NamedTuple, TypeAlias


class RegisterCount(NamedTuple):
    allocated: int
    reserved: int = 0
    """At the top, for the hardware's own use."""

    @property
    def usable(self) -> int:
        return max(self.allocated - self.reserved, 0)


RegisterCounts: TypeAlias = dict[str, RegisterCount]
"""By the letter that starts a register's name: R, v, a or s."""
