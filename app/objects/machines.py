"""From a vendor's name for a GPU to a target."""

from ..isa.errors import UserError
from ..isa.target import Target, all_targets, find_target, name_targets


def target_for(machine: str) -> Target | None:
    """The target for a vendor's name of a GPU, if there is one."""
    try:
        return find_target(machine)
    except UserError:
        return None


def known_targets() -> str:
    return name_targets(all_targets(), by_id=True)
