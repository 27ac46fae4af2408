"""Starting a target that isaview does not ship, for `isaview derive --output`."""

from pathlib import Path
from typing import ClassVar

from ..codec.family import FamilyPart
from ..isa.target import Target


class NewTargets(FamilyPart):
    module = "derive.new_targets"
    accepted: ClassVar[str] = ""
    """The names that `start` takes, in words. Empty for a family that derives only its shipped targets."""

    def start(self, name: str, output: Path) -> Target | None:
        """The target in its folder under `output`, ready to be derived. None if the name is not this family's."""
        return None
