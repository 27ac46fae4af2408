"""R700 has no reference tool, so its description is written and only its index is generated."""

from pathlib import Path

from ...isa.target import Target
from ..index import write_index


def derive(target: Target, folder: Path) -> None:
    write_index(folder)
