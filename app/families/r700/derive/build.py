"""R700 has no reference tool, so its definition is written and only its index is generated."""

from pathlib import Path

from ....derive.index import write_index
from ....isa.target import Target


def derive(target: Target, folder: Path) -> None:
    write_index(folder)
