"""What an instruction's page says of the time that it takes."""

from collections.abc import Sequence
from typing import TypedDict

from ..codec.family import FamilyPart
from ..isa.model import Variant


class Delay(TypedDict):
    result: str  # which of the instruction's, and in which of its forms
    cycles: str
    readers: str


class TimingNotes(TypedDict):
    remarks: list[str]
    delays: list[Delay]
    method: str


class TimingDescriber(FamilyPart):
    module = "timing_notes"

    def describe(self, variants: Sequence[Variant]) -> TimingNotes | None:
        """Of one instruction's variants. None if there is nothing to say."""
        return None
