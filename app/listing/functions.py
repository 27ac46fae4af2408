"""Opens any input as functions to analyse: a container, raw code, a listing, hex or assembly."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import BinaryIO

from ..analysis.decoding import StepTable
from ..analysis.function import Function, Piece, joined
from ..codec.registry import programs_of
from ..codec.watch import MOST_GENERATED, Watch
from ..isa.errors import UserError
from ..isa.target import Target, find_target
from ..objects.binary import Binary, Code, matches
from ..objects.file_type import Content, identify
from ..objects.text import as_text

MAX_TEXT_BYTES = 64 << 20
_MOST_BAD_LINES = 100


class Opener:
    """`notes` and `errors` are complete once all the functions have been taken."""

    def __init__(
        self,
        arch: str | None = None,
        function: str | None = None,
        address: int | None = None,
        kind: str = "",
        mode: str = "",
        checkpoint: Callable[[], None] = lambda: None,
        most_text_code: int | None = None,
        most_generated: int = MOST_GENERATED,
        table_of: Callable[[Target], StepTable] | None = None,
    ) -> None:
        """`most_text_code` limits the bytes of code that a text may stand for, and `most_generated` its macros."""
        self._most_text_code, self._most_generated = most_text_code, most_generated
        self._arch, self._wanted, self._address, self._kind, self._mode = arch, function, address, kind, mode
        self._target = find_target(arch, mode) if arch else None
        self._checkpoint, self._table_of = checkpoint, table_of or cache(StepTable)
        self.notes: list[str] = []
        self.errors: list[str] = []
        self.lacks_control = False
        """The text gave no control code at all, so those of its functions are worked out."""

    def of_file(self, stream: BinaryIO, folder: Path | None = None, raw: bool = False) -> Iterator[Function]:
        """The stream must stay open while a function is analysed."""
        if not raw and identify(stream).content is Content.TEXT:
            stream.seek(0)
            if len(data := stream.read(MAX_TEXT_BYTES + 1)) > MAX_TEXT_BYTES:
                raise UserError(f"the text is longer than the limit of {MAX_TEXT_BYTES >> 20} MiB; open the binary")
            yield from self.of_text(as_text(data))
            return
        binary = Binary(
            stream,
            self._target,
            self._address or 0,
            self._kind,
            machine=self._arch,
            raw=raw,
            folder=folder,
            mode=self._mode,
        )
        yield from map(self.of_code, binary.select(self._wanted))
        self.notes += binary.skipped_lines()
        self.errors += binary.damage

    def of_code(self, code: Code) -> Function:
        function = Function.of_code(code)
        function.checkpoint, function.table = self._checkpoint, self._table_of(code.target)
        return function

    def of_text(self, text: str) -> list[Function]:
        """Where a listing has words, those count, and its text only names the functions."""
        from ..paste.reader import MAX_CODE_BYTES
        from .source.api import named_target

        target = self._target or named_target(text)
        limit = self._most_text_code or MAX_CODE_BYTES
        functions = self._assembled(target, text) if is_assembly(text, target) else self._pasted(text, limit)
        if sum(function.size for function in functions) > limit:
            raise UserError(f"the text holds more than the limit of {limit >> 10:,} KiB of code; open the binary")
        for function in functions:
            function.checkpoint, function.table = self._checkpoint, self._table_of(function.target)
        if not (wanted := self._wanted):
            return functions
        chosen = [function for function in functions if function.name == wanted]
        if chosen := chosen or [function for function in functions if matches(function.name or "", wanted)]:
            return chosen
        raise UserError(f"no function's name contains {wanted!r}")

    def _pasted(self, text: str, limit: int) -> list[Function]:
        from ..paste.choose import read_paste
        from ..paste.reader.clean import clean_lines
        from .outline import Outline

        result = read_paste(text, self._arch, self._address, self._kind, max_code=limit, mode=self._mode)
        if result.needs_a_choice:
            raise UserError(result.ambiguity())
        self.notes.append(f"read as {result.best.description}")
        for message in result.messages:
            (self.errors if message.is_error else self.notes).append(str(message))
        if result.functions:
            return list(map(Function.of_code, result.functions))
        functions: list[Function] = []
        for block in result.best.blocks:
            last, piece = functions[-1] if functions else None, Piece(block.address, block.data)
            goes_on = last and (last.target, last.name) == (block.target, block.function) and last.end <= block.address
            if last and goes_on and not programs_of(block.target):
                last.pieces.append(piece)
            else:
                functions.append(Function(block.target, block.function, [piece], block.kind))
        for function in functions:
            function.pieces = joined(function.pieces)
        outline = Outline(clean_lines(text))
        outline.describe(functions, outline.listed_places())
        return functions

    def _assembled(self, target: Target | None, text: str) -> list[Function]:
        from .outline import Outline, assembled_places
        from .source.api import assemble, lines_as_read

        if not target:
            raise UserError("this is assembly that names no GPU: choose its target (--arch)")
        watch = Watch(_MOST_BAD_LINES, self._checkpoint, self._most_generated)
        assembly = assemble(target, text, self._address, self._kind, watch, mode=self._mode)
        errors = [f"line {error.line}, column {error.column}: {error.error}" for error in assembly.errors]
        self.errors += errors
        outline, places = Outline(lines_as_read(target, text)), assembled_places(assembly)
        runs = outline.functions_of(target, assembly, places)
        if not runs:
            raise UserError(errors[0] if errors else "there is no code: expected an instruction on each line")
        if assembly.scheduled:
            self.lacks_control = assembly.scheduled >= sum(bool(own.variant) for _, run in runs for own in run)
            self.notes.append(
                f"{assembly.scheduled:,} lines have no control code, so their waits and issue cycles are isaview's own"
            )
        functions = [Function.of_instructions(own, name, self._kind) for name, own in runs]
        outline.describe(functions, places)
        return functions


def is_assembly(text: str, target: Target | None) -> bool:
    """Whether a text is to be assembled, since it has no words of its own to decode."""
    from ..paste.reader import extract

    try:
        words = [word for stretch in extract(text).stretches for word in stretch.words]
    except UserError:
        return True
    return not any(word.assembly for word in words) and target is not None and _has_statements(text, target)


def _has_statements(text: str, target: Target) -> bool:
    return any(target.mnemonic_named(name) for name in set(re.findall(r"\b[A-Za-z]\w*[g-zG-Z]\w*", text)))
