"""From a GPU's name in a paste to the targets that it may be."""

from functools import lru_cache

from ..asm.tool_text import tool_texts
from ..isa.target import Target, all_targets
from ..objects.machines import target_for


@lru_cache(maxsize=256)
def targets_for(machine: str) -> tuple[Target, ...]:
    """Several for a generation, the likeliest first. None for a GPU that is not supported."""
    tools = {own.target.family: own for own in tool_texts()}
    members = (target for target in all_targets() if tools[target.family].is_of_generation(target, machine))
    return tuple(members) or tuple(filter(None, [target_for(machine)]))
