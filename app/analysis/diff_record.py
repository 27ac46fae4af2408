"""The public record of a diff: the command's JSON, the Python object and the API's schema."""

from dataclasses import dataclass

from .diff import FunctionDiff
from .function import Function


@dataclass(frozen=True)
class DiffLine:
    address: int
    bytes: str
    control: str
    text: str


@dataclass(frozen=True)
class LineChange:
    change: str
    old: DiffLine | None
    new: DiffLine | None


@dataclass(frozen=True)
class Build:
    """A function on one side."""

    arch: str
    function: str | None
    figures: dict[str, int | None]


@dataclass(frozen=True)
class FunctionChange:
    arch: str
    function: str | None
    status: str
    old: Build | None
    new: Build | None
    mix: dict[str, tuple[int, int]]
    """The old and the new count of each mnemonic whose count changed."""
    lines: list[LineChange]


@dataclass(frozen=True)
class DiffRecord:
    same: bool
    functions: list[FunctionChange]
    notes: list[str]
    errors: list[str]


def record_of(diff: FunctionDiff) -> FunctionChange:
    def build(function: Function | None, side: int) -> Build | None:
        figures = {name: pair[side] for name, pair in diff.figures.items()}
        return None if function is None else Build(function.target.id, function.name, figures)

    rows = diff.rows if diff.changes else []
    lines = [
        LineChange(change.value, _line(diff.old, old), _line(diff.new, new)) for old, new, change in rows if change
    ]
    names = diff.function.target.id, diff.function.name
    return FunctionChange(*names, diff.status.value, build(diff.old, 0), build(diff.new, 1), diff.mix, lines)


def _line(function: Function | None, line: int | None) -> DiffLine | None:
    if function is None or line is None:
        return None
    found = function.instruction(line)
    return DiffLine(found.address, found.data.hex(), found.control, found.text)
