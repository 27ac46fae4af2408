"""What a file tells about a function's flow, and its code does not."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple


class Links(NamedTuple):
    """By address. Raw code and pastes have few of these, or none."""

    labels: Mapping[int, str] = {}
    entries: Collection[int] | None = None  # of its subroutines; None if they are not known
    jump_tables: Mapping[int, Sequence[int]] = {}
    symbols: Mapping[int, str] = {}  # what a linker or a loader is yet to write there
    names: Mapping[int, str] = {}  # of the functions around it
    is_kernel: bool = False  # nothing ran before its first line
    register_count: int | None = None  # of the main file
