"""Kernels of our own in which each instruction needs the one before, so that the compiler's stalls are latencies."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from .ptx import Case, compile_modules
from .snippets import Snippet, Source, read_snippets, registers_of, sourcings

_MATRIX_PARTNERS = 6  # the first links of the table
_OTHER_WORK = "fma.rn.f32 %r99, %r99, %r99, %r3; " * 16
_FIRST_RESULT = re.compile(r"^mma\.\S+ \{(%(?:r|f|fd)10)\b.*?\}, \{(%\w+)")


class Link(NamedTuple):
    """PTX that takes a value in register 0 of one kind, and leaves it in register 0 of another."""

    takes: str
    gives: str
    text: str
    snippet: Snippet


def compile_chains(sm: int) -> list[bytes]:
    """Cubins with every link before every link that can follow it, and with each snippet on its own."""
    links = [
        Link(own.shows[0], own.shows[1], text, own) for own in read_snippets(sm, "chains") for text in own.expansions()
    ]
    joints = {(link.takes, link.gives): link.text for link in reversed(links)} | {("r", "r"): ""}

    def chain(link: Link, followers: Sequence[Link], leaders: Sequence[Link] = ()) -> Case:
        pairs = [(link, other) for other in followers] + [(other, link) for other in leaders]
        texts = (
            f"{joints['r', first.takes]} {first.text} {later.text} {joints[later.gives, 'r']}"
            for first, later in pairs
            if first.gives == later.takes
        )
        return Case(link.snippet, " ".join(texts), {})

    cases = [chain(link, links) for link in links]
    # Fed with what all threads share, a chain moves between the two datapaths.
    cases += [replace(case, sources=dict.fromkeys(registers_of(case.body), Source.UNIFORM)) for case in cases]
    # Among other neighbours ptxas picks other registers and pipes.
    cases += [chain(link, (), links[::-1]) for link in links]
    partners = [*links[:_MATRIX_PARTNERS], *(link for link in links if link.takes == "rd" and "f64" in link.text)]
    snippets = list(read_snippets(sm))
    matrices = [both for own in snippets for both in _matrix_links(own)]
    for through_c, through_a in matrices:
        cases += [chain(through_c, [through_c, through_a, *partners], partners), chain(through_a, (), partners)]
    cases += [chain(matrix, [link], [link]) for matrix in matrices[0] for link in links]
    # Beside other work a matrix instruction shows that its long stall is no part of issuing it.
    cases += [Case(link.snippet, f"{link.text} {_OTHER_WORK}", {}) for link, _ in matrices]
    for own in snippets:
        first = own.expansions()[0]
        cases += [Case(own, first, sources) for sources in sourcings(first)[:2]]
    return [cubin for _, cubin, _ in compile_modules(cases, sm)]


def _matrix_links(snippet: Snippet) -> Iterator[tuple[Link, Link]]:
    """For each expansion that is one `mma`: with the chain's value in its accumulator, and in its first matrix."""
    for text in snippet.expansions():
        if found := _FIRST_RESULT.match(text):
            kind, bits = ("rd", 64) if "fd" in found[1] else ("r", 32)
            through_c, through_a = (
                Link(kind, kind, f"mov.b{bits} {entry}, %{kind}0; {text} mov.b{bits} %{kind}0, {found[1]};", snippet)
                for entry in found.groups()
            )
            yield through_c, through_a
