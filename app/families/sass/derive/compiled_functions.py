"""Compiled code as whole functions, to learn latencies from and to measure `check` on."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import BinaryIO

from ....analysis.decoding import StepTable
from ....analysis.function import Function
from ....isa.errors import UserError
from ....isa.target import Target
from ....objects.binary import Binary, Code
from .word import SIZE


def functions_in(stream: BinaryIO, target: Target) -> Iterator[Function]:
    table = StepTable(target)
    return (_function(code, table) for code in _code_in(stream, target))


def sample_of(
    paths: Iterable[Path], target: Target, instructions: int, longest: int, table: StepTable | None = None
) -> Iterator[Function]:
    """Distinct functions of up to `longest` instructions, chosen at random until they have so many in all."""
    table, distinct = StepTable(target) if table is None else table, dict[int, Code]()
    with ExitStack() as files:
        for path in paths:
            for code in _code_in(files.enter_context(path.open("rb")), target):
                if code.window.size <= longest * SIZE:
                    distinct.setdefault(hash(code.window.read()), code)
        for code in Random(0).sample(list(distinct.values()), len(distinct)):
            if instructions <= 0:
                return
            instructions -= code.window.size // SIZE
            yield _function(code, table)


def _code_in(stream: BinaryIO, target: Target) -> Iterator[Code]:
    try:
        yield from Binary(stream, target).select()
    except UserError:  # it has no code for this target
        return


def _function(code: Code, table: StepTable) -> Function:
    function = Function.of_code(code)
    function.table = table
    return function
