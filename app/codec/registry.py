"""What a family of targets needs beyond its descriptions. A target names its family's module."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from ..isa.target import Target

if TYPE_CHECKING:
    from .family import Family


@cache
def family_of(target: Target) -> "Family":
    family: Family = import_module(f"..families.{target.family}.family", __package__).FAMILY
    return family
