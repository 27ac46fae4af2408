"""Opens two inputs of any kind, and matches their functions."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ..analysis.decoding import StepTable
from ..analysis.diff import FunctionDiff, Status, diff_functions
from ..analysis.diff_lines import Ignored
from ..analysis.diff_record import DiffRecord, record_of
from ..analysis.function import Function
from ..isa.errors import UserError
from .functions import Opener


class Input(NamedTuple):
    name: str
    """What messages call it."""
    stream: BinaryIO
    folder: Path | None = None

    @classmethod
    def of_path(cls, path: str | PathLike[str], stream: BinaryIO) -> "Input":
        """`-` is standard input, which has no folder."""
        return cls(str(path), stream, None if path == "-" else Path(path).resolve().parent)


@dataclass
class Diff:
    """Valid while both streams are open."""

    functions: deque[FunctionDiff] = field(default_factory=deque)
    notes: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """Parts of the inputs that could not be read, and so were not compared."""
    lacks_control: bool = False

    def take(self) -> Iterator[FunctionDiff]:
        """Each function once. It is let go, with its analysis, before the next is compared."""
        while self.functions:
            yield self.functions.popleft()

    def record(self) -> DiffRecord:
        functions = list(map(record_of, self.take()))
        is_same = not self.errors and all(function.status == Status.SAME for function in functions)
        return DiffRecord(is_same, functions, self.notes, self.errors)


def diff_inputs(
    old: Input, new: Input, function: str | None, ignored: Ignored, opener: Callable[..., Opener] = Opener
) -> Diff:
    """`opener` has the settings that both sides share."""
    diff, opener = Diff(), partial(opener, table_of=cache(StepTable))  # most words are on both sides
    before, after = (_functions(own, function, opener, diff) for own in (old, new))
    if not (before or after):
        raise UserError(f"no function's name contains {function!r}")
    if diff.lacks_control and not ignored.control:
        diff.notes.append("a side has no control codes, so those and reuse flags are not compared")
    diff.functions = diff_functions(before, after, ignored._replace(control=ignored.control or diff.lacks_control))
    return diff


def _functions(own: Input, wanted: str | None, new_opener: Callable[..., Opener], diff: Diff) -> list[Function]:
    """A side may lack the wanted function, which was then added or removed. Code without names is taken whole."""
    opened = partial(Opener.of_file, stream=own.stream, folder=own.folder)
    try:
        try:
            functions = list(opened(opener := new_opener(function=wanted)))
        except UserError:
            if not wanted:
                raise
            first = next(opened(opener := new_opener()))  # which raises if the name was not the trouble
            functions = [] if first.name else [first]
    except UserError as error:
        raise UserError(f"{own.name}: {error}") from error
    diff.notes += [f"{own.name}: {note}" for note in opener.notes]
    diff.errors += [f"{own.name}: {error}" for error in opener.errors]
    diff.lacks_control |= opener.lacks_control
    return functions
