"""What a function opens with: its resources, its loops and its mix."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from ...analysis.function import Function
from ...analysis.loops import Counts, Loop
from ...analysis.registers import UNKNOWN
from ...isa.lazy import cached_property
from .hazards import HazardSummary, summary_of
from .mix import Mix, brief_mix, mix_of
from .subject import Subject

_FEWEST_SUMMED_LINES = 8
_MOST_LOOPS = 200
_DEEPEST_INDENT = 6
_MIX_OF_A_LOOP = 5


class LoopRow(NamedTuple):
    number: int
    indent: int
    url: str
    span: str
    counts: Counts
    mix: str
    is_irreducible: bool


class PeakRow(NamedTuple):
    file: str
    live: int
    url: str
    is_certain: bool


@dataclass
class Overview:
    subject: Subject

    @property
    def function(self) -> Function:
        return self.subject.function

    @property
    def is_trivial(self) -> bool:
        """A few lines in a row speak for themselves."""
        return len(self.function) < _FEWEST_SUMMED_LINES and not self.function.loops

    @cached_property
    def mix(self) -> Mix | None:
        return mix_of(self.function.target, self.function.counts.mix)

    @cached_property
    def peaks(self) -> list[PeakRow]:
        liveness = self.function.liveness
        is_certain = not liveness.uncertain_lines
        return [
            PeakRow(file, live, self.subject.url(line), is_certain) for file, (live, line) in liveness.peaks.items()
        ]

    @cached_property
    def hazards(self) -> HazardSummary:
        return summary_of(self.subject)

    @cached_property
    def loops(self) -> list[LoopRow]:
        return [self._row(number, loop) for number, loop in enumerate(self.function.loops[:_MOST_LOOPS], 1)]

    @cached_property
    def doubts(self) -> list[tuple[str, int, str]]:
        """What the analysis could not know: a phrase for one such line, how many there are, and the first one's URL."""
        function, counts, first = self.function, Counter[str](), dict[str, int]()
        for block in function.blocks:
            for line in range(block.first, block.stop):
                if doubt := doubt_at(function, line):
                    counts[doubt] += 1
                    first.setdefault(doubt, line)
        return [(doubt, count, self.subject.url(first[doubt])) for doubt, count in counts.items()]

    def _row(self, number: int, loop: Loop) -> LoopRow:
        subject, blocks = self.subject, self.function.blocks
        own = loop.all_blocks
        span = f"{subject.spell(blocks[own[0]].first)}\N{EN DASH}{subject.spell(blocks[own[-1]].last)}"
        url, mix = subject.url(blocks[loop.header].first), brief_mix(loop.counts.mix, _MIX_OF_A_LOOP)
        return LoopRow(number, min(loop.depth - 1, _DEEPEST_INDENT), url, span, loop.counts, mix, loop.is_irreducible)


def doubt_at(function: Function, line: int) -> str:
    step, transfer = function.steps[line], function.flow.transfers.get(line)
    if transfer and transfer.kind and transfer.is_unresolved:
        return "unresolved jump"
    is_unknown = (step.reads | step.writes) & UNKNOWN or not step.transfer
    return "unknown effects" if is_unknown and line not in function.flow.padding else ""
