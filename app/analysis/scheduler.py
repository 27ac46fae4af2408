"""What `encode` and `patch` ask of a family whose words carry their own scheduling."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, NamedTuple

from ..codec.family import FamilyPart

if TYPE_CHECKING:
    from .function import Function


class Schedule(NamedTuple):
    """Both are by line."""

    words: Mapping[int, int] = {}  # those that change
    notes: Mapping[int, str] = {}  # what is left to the code after the function


class Scheduler(FamilyPart):
    module = "scheduler"

    def schedule(self, function: "Function", open_bits: Mapping[int, int], amendable: Collection[int]) -> Schedule:
        """Chooses the `open_bits` of each line, and adds to the control codes of `amendable` lines what they lack.

        A line in both is an instruction under another's control code. Other lines stay, so hazards may remain.
        """
        return Schedule()
