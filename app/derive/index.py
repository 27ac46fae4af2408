"""Writes a target's index, which lets a command load only the variants that its input needs."""

from pathlib import Path

from ..isa.index import FILE_NAME, format_index
from ..isa.target import Target


def write_index(folder: Path) -> None:
    target = Target(folder)
    inherited = target.parent.index if target.parent else []
    (folder / FILE_NAME).write_text(format_index(target.summarise(), inherited), encoding="utf-8")
