"""The lines of a listing, with all that stands beside them, as the templates show them."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import NamedTuple

from markupsafe import Markup, escape

from ...analysis.function import Function
from ...analysis.hazards import NOT_JUDGED
from ...codec.instruction import Instruction, Problem
from ...codec.registry import programs_of
from ...editing.changes.difference import counted
from ...isa.operands import Flow
from ...listing.lines import folded, printed_words, word_column_width
from ...objects.metadata.annotations import Annotations, annotate
from ...objects.metadata.model import Metadata, SourceLine
from .arrows import arrows_of
from .following import awaited_in_words, wait_title
from .hazards import HazardRow, row_of
from .line_text import branch_link, text_markup
from .overview import doubt_at
from .subject import Frame, Subject

_MOST_CASES, _MOST_SETTERS, _MOST_AFFECTED = 16, 64, 3
_AWAITED_IN_A_TITLE, _AWAITED_IN_A_NOTE = 8, 1


class Origin(NamedTuple):
    """A line's place in the source."""

    brief: str
    whole: str


@dataclass(slots=True)
class Line:
    instruction: Instruction
    anchor: str
    address: str
    words: str
    text: Markup
    repeats: int
    """How many identical rows of data follow, folded into this one."""
    remarks: list[Problem]
    """What is wrong with it. Each takes a row under the line."""
    notes: list[str]
    """A few words after the text, as HTML: what a constant is, or whom a call calls."""
    origin: Origin | None
    is_new_origin: bool
    label: str = ""
    label_note: str = ""
    is_own_label: bool = False
    """The file has this label, so it is copied with the listing."""
    live: str = ""
    """The cell of its live registers, as HTML."""
    waits: str = ""
    """The attributes of whatever shows that it waits, as HTML."""
    hazards: Sequence[HazardRow] = ()
    """Each takes a row under the line."""
    marks: str = ""
    """The classes that say that it has a hazard, or is the cause of one."""


@dataclass
class Listing:
    lines: list[Line] = field(default_factory=list)
    jumps: str = ""
    """The arrows, as `arrows.js` takes them."""
    live_file: str = ""
    has_origins: bool = False


def listing_of(
    instructions: Sequence[Instruction], frame: Frame, function: Function | None, explains: bool = True
) -> Listing:
    """Of a run of a function's lines. Without `function`, there is nothing from analysis."""
    if not instructions:
        return Listing()
    here = {instruction.address for instruction in instructions}

    def url_of(address: int | None) -> str | None:
        if address in here:
            return f"#{frame.anchor(address)}"
        return frame.url(address) if address is not None and frame.page_with(address) is not None else None

    listing = Listing(has_origins=bool(frame.metadata.lines))
    width, texts, last_origin = word_column_width(instructions[0].target), dict[bytes, Markup](), None
    is_program = bool(programs_of(instructions[0].target))
    annotations = _annotations(instructions, frame.metadata, function)
    for instruction, repeats in folded(instructions):
        address, relocated = instruction.address, annotations.texts.get(instruction.address)
        is_placed = not (instruction.unknown_bits or relocated)
        is_shared = is_placed and not is_program
        if not (text := texts.get(instruction.data) if is_shared else None):
            target = instruction.branch_target
            url = url_of(target) if is_placed else None
            text = Markup(text_markup(instruction, url, relocated, explains, follows=function is not None))
            if is_shared and target is None and instruction.reads_anywhere:
                texts[instruction.data] = text
        source = frame.metadata.line_at(address)
        origin = source and origin_of(source, frame)
        words, notes = (
            printed_words(instruction).ljust(width),
            [str(escape(name)) for name in annotations.names.get(address, ())],
        )
        place = frame.anchor(address), frame.spell(address)
        line = Line(
            instruction, *place, words, text, repeats, [*instruction.problems], notes, origin, origin != last_origin
        )
        if address in frame.labels:
            line.label, line.is_own_label = frame.readable(frame.labels[address]), True
        listing.lines.append(line)
        last_origin = origin
    if function is not None:
        _Margins(Subject(function, frame), url_of, explains).add_to(listing)
    return listing


def _annotations(shown: Sequence[Instruction], metadata: Metadata, function: Function | None) -> Annotations:
    """What a descriptor or a shader's header names depends on the lines before, so a page is not enough for those."""
    target = shown[0].target
    if not (metadata.descriptor or metadata.shader):
        return annotate(target, metadata, shown)
    return annotate(target, metadata, [] if function is None else list(map(function.instruction, range(len(function)))))


def origin_of(source: SourceLine, frame: Frame) -> Origin:
    """In brief, the innermost line and the function's own."""
    chain = source.chain
    inner, outer = (PureWindowsPath(own.file).name[-24:] for own in (chain[0], chain[-1]))
    call = f" \N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK} {f'{outer}:' * (outer != inner)}{chain[-1].line}"
    whole = (
        f"{own.file}:{own.line}" + (f", in {frame.readable(own.function)}" if own.function else "") for own in chain
    )
    return Origin(f"{inner}:{source.line}{call * (len(chain) > 1)}", "\ninlined at ".join(whole))


class _Margins:
    """Adds what analysis found."""

    def __init__(self, subject: Subject, url_of: Callable[[int | None], str | None], explains: bool) -> None:
        self._subject, self._url_of, self._explains = subject, url_of, explains
        self._function, self._frame = subject
        blocks = self._function.blocks
        self._loops = {blocks[loop.header].first: (n, loop) for n, loop in enumerate(self._function.loops, 1)}

    def add_to(self, listing: Listing) -> None:
        function = self._function
        listing.live_file = next(iter(function.liveness.counts), "")
        shown = {at: line for line in listing.lines if (at := function.line_at(line.instruction.address)) is not None}
        for at, line in shown.items():
            self._add_label(at, line)
            if listing.live_file:
                line.live = self._live(at, listing.live_file)
            line.notes += self._notes(at)
            if function.steps[at].sync:
                self._add_waits(at, line)
        self._add_hazards(shown)
        listing.jumps = self._jumps(shown) if shown else ""

    def _add_hazards(self, shown: dict[int, Line]) -> None:
        """The gravest come last, so that their marks stay."""
        affected: dict[int, dict[int, None]] = defaultdict(dict)  # by the cause
        for hazard in sorted(self._function.hazards, key=lambda own: own.severity == "error"):
            line = shown.get(hazard.line)
            if hazard.rule == NOT_JUDGED:
                if line and not doubt_at(self._function, hazard.line):
                    line.notes.append(f'<span title="{escape(hazard.message)}">not judged</span>')
                continue
            if line and not line.instruction.has_error:  # an illegal word has its remark
                said = hazard.message, hazard.with_fix  # by decoding and by encoding
                line.remarks = [remark for remark in line.remarks if remark.message not in said]
                line.hazards, line.marks = [row_of(self._subject, hazard), *line.hazards], f" early {hazard.severity}"
            if hazard.cause in shown and hazard.cause != hazard.line:
                affected[hazard.cause][hazard.line] = None
                if not shown[hazard.cause].hazards:
                    shown[hazard.cause].marks = f" cause {hazard.severity}"
        for cause, lines in affected.items():
            links = [
                branch_link(self._subject.url(at), self._subject.spell(at)) for at in sorted(lines)[:_MOST_AFFECTED]
            ]
            shown[cause].notes.append(f"hazard at {', '.join(links)}" + " and more" * (len(lines) > _MOST_AFFECTED))

    def _add_label(self, at: int, line: Line) -> None:
        if not line.label and at in self._function.labels:
            line.label = self._frame.readable(self._function.labels[at])
        if at in self._loops:
            number, loop = self._loops[at]
            line.label = line.label or f".L_{line.instruction.address:x}"
            line.label_note = f"loop {number}, {counted(loop.counts.instructions, 'instruction')}"

    def _live(self, at: int, file: str) -> str:
        liveness = self._function.liveness
        if at in self._function.flow.padding:
            return ""
        count, peak, is_certain = liveness.counts[file][at], liveness.peaks[file].live, liveness.is_certain(at)
        counts = ", ".join(f"{own[at]} {name}" for name, own in liveness.counts.items()) if self._explains else ""
        title = counts and f' title="Live: {"" if is_certain else "at least "}{counts}"'
        classes = f"live s{round(10 * count / peak)}{' peak' * (count == peak)}"
        return f'<span class="{classes}" data-n="{count}{"" if is_certain else "+"}"{title}></span>'

    def _notes(self, at: int) -> Iterator[str]:
        function = self._function
        if call := function.calls.get(at):
            name = (
                self._frame.readable(call.name) if call.name else "" if call.address is None else f"{call.address:#x}"
            )
            url = self._frame.page_of_callee(call.name) if call.name else None
            yield branch_link(url, name) if url else str(escape(name or "callee not known"))
        elif (transfer := function.flow.transfers.get(at)) and transfer.targets and function.steps[at].distance is None:
            addresses = [function.addresses[to] for to in transfer.targets]
            cases = [branch_link(self._url_of(to) or "", f"{to:#x}") for to in addresses[:_MOST_CASES]]
            yield (
                "to " + ", ".join(cases) + f" and {len(addresses) - _MOST_CASES} more" * (len(addresses) > _MOST_CASES)
            )
        if (doubt := doubt_at(function, at)) and function.steps[at].variant:  # an illegal word has its remark
            yield f'<b class="doubt">{doubt}</b>'

    def _add_waits(self, at: int, line: Line) -> None:
        function, subject = self._function, self._subject
        if not (waits := function.waits.at(at)):
            return
        title = "\n".join(
            f"{wait_title(function, wait)} {awaited_in_words(subject, [wait], _AWAITED_IN_A_TITLE)}."
            for wait in (waits if self._explains else ())
        )
        setters = " ".join(subject.anchor(setter) for wait in waits for setter in wait.lines[-_MOST_SETTERS:])
        line.waits = f' data-setters="{setters}"' + f' title="{escape(title)}"' * bool(title)
        if not line.instruction.control:  # waiting is what the instruction is for
            line.text = Markup(f'<span class="waits"{line.waits}>{line.text}</span>')
            line.notes.append(f"for {escape(awaited_in_words(subject, waits, _AWAITED_IN_A_NOTE))}")

    def _jumps(self, shown: dict[int, Line]) -> str:
        transfers, page = self._function.flow.transfers.items(), range(min(shown), max(shown) + 1)
        jumps = [(at, to) for at, transfer in transfers if transfer.kind is Flow.JUMP for to in transfer.targets]

        def end(at: int) -> str:
            return shown[at].anchor if at in shown else "above" if at < page.start else "below"

        arrows = [[end(arrow.source), end(arrow.target), arrow.lane, arrow.is_back] for arrow in arrows_of(jumps, page)]
        return json.dumps(arrows, separators=(",", ":")) if jumps else ""
