"""Lets hundreds of probes, each written as a plain sequence of questions, share a few runs of LLVM."""

from collections.abc import Generator, Iterable, Sequence
from typing import TypeAlias, TypeVar

from .llvm import Llvm

Result = TypeVar("Result")
# Yields bytes to disassemble or lines to assemble, and is sent what `Llvm` answers for each.
Asking: TypeAlias = Generator[Sequence[bytes | str], list[bytes | str], Result]


def run_together(llvm: Llvm, probes: Iterable[Asking[Result]]) -> list[Result]:
    """The probes' results, in their order."""
    waiting = dict(enumerate(probes))
    asked: dict[int, Sequence[bytes | str]] = {}
    answers: dict[bytes | str, bytes | str] = {}
    results: dict[int, Result] = {}
    while waiting:
        for number, probe in list(waiting.items()):
            try:
                asked[number] = (
                    probe.send([answers[case] for case in asked[number]]) if number in asked else next(probe)
                )
            except StopIteration as finished:
                results[number] = finished.value
                del waiting[number]
        cases = dict.fromkeys(case for number in waiting for case in asked[number] if case not in answers)
        words = [case for case in cases if isinstance(case, bytes)]
        lines = [case for case in cases if isinstance(case, str)]
        answers.update(zip(words, llvm.disassemble(words), strict=True))
        answers.update(zip(lines, llvm.assemble(lines), strict=True))
    return [results[number] for number in sorted(results)]
