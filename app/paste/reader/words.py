"""Decides which numbers are machine words: those written like most others, in lines that look like code."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

from .bases import respell_other_bases
from .digits import WordReader
from .model import Message, Word
from .rows import Row
from .runs import Run, Shape, runs_of

if TYPE_CHECKING:
    from .like_lines import LikeLines

Words = dict[int, list["Word | LikeLines"]]
"""By the `id` of their row."""

_DIGITS = re.compile(r"(?:0[xX])?[0-9a-fA-F]*\d[0-9a-fA-F]*|\s")
_COMMENT_LEAD = re.compile(r"(?:;|//)[^;/]*+$")
_NUMBER_LETTERS = "0123456789abcdefABCDEFx"
_SKELETON_CHARACTERS = 120


@dataclass
class Choice:
    words: Words
    word_bytes: int
    notation: str
    messages: list[Message]


def choose_words(rows: list[Row]) -> Choice:
    links = [row for row in rows if row.is_link]
    if links and all(len(number.digits) % 2 == 0 and not number.mistyped for row in links for number in row.numbers):
        return Choice({id(r): [Word(bytes.fromhex(n.digits), r.line) for n in r.numbers] for r in links}, 1, "hex", [])
    own: Words = {id(r): [Word(bytes.fromhex(word), r.line) for word in r.own_words] for r in rows if r.own_words}
    if own and all(row.own_words or not row.numbers for row in rows):
        return _with_followers(rows, own, "hex", [])
    notation = respell_other_bases([row for row in rows if not row.own_words])
    runs = [run for row in rows for run in runs_of(row)]
    if not runs:
        return _with_followers(rows, own, "hex", [])
    shape = _usual_shape(runs)
    kept, left_out = _sort_runs(runs, shape)
    numbers = [number for run in kept for number in run.numbers]
    prefixed = 2 * sum(number.prefixed for number in numbers) >= len(numbers)
    reader = WordReader(numbers)
    words = own
    for run in (run for run in kept if not run.row.own_words):
        width = run.shape.digits if run.row.assembly and run.shape.digits else shape.digits
        words.setdefault(id(run.row), []).extend(reader.read(run, width))
    lines = sorted({run.row.line for run in left_out if not run.row.own_words})
    if lines:
        listed = ", ".join(map(str, lines[:8])) + (", ..." if len(lines) > 8 else "")
        where = f"line{'s' * (len(lines) > 1)} {listed}"
        reader.messages.append(Message(f"numbers on {where} were not taken as code"))
    return _with_followers(rows, words, notation or ("0x" if prefixed else "hex"), reader.messages)


def _with_followers(rows: list[Row], words: Words, notation: str, messages: list[Message]) -> Choice:
    """A run of like lines is code if the line above it is."""
    for row in rows:
        if row.followers and words.get(id(row)):
            words[id(row)].append(row.followers)
    covered: Counter[int] = Counter()
    for word in chain.from_iterable(words.values()):
        covered[word.width] += word.size
    return Choice(words, max(covered, key=covered.__getitem__, default=0), notation, messages)


def _usual_shape(runs: list[Run]) -> Shape:
    """Words beside assembly outrank lists of numbers, which outrank numbers in comments and prose."""
    votes: dict[Shape, list[int]] = {}
    for run in runs:
        tier = 0 if run.row.assembly else 3 if run.in_prose else 2 if run.shape.in_comment else 1
        if tier == 1 and len(run.numbers) == 1 and len(run.numbers[0].digits) < 5:
            tier = 4  # a stray number on a line of its own
        digits = sum(1 if number.mistyped else len(number.digits) for number in run.numbers)
        digits += 2 * run.row.followers.size if run.row.followers else 0
        # In prose, 0x marks a word better than length does: hashes and dates are bare.
        votes.setdefault(run.shape, [0] * 5)[tier] += digits * (4 if run.numbers[0].prefixed and tier == 3 else 1)
    return max(votes, key=lambda shape: (votes[shape], not shape.in_comment, shape.digits))


def _sort_runs(runs: list[Run], shape: Shape) -> tuple[list[Run], list[Run]]:
    """The runs that are code, and those that look like it but were left out."""
    usual_rows = {id(run.row) for run in runs if run.shape == shape}
    in_listing = any(run.row.assembly for run in runs if run.shape == shape)
    fitting, left_out = [], []
    for run in runs:
        if run.shape == shape or _continues_list(run, shape, in_listing, id(run.row) in usual_rows):
            fitting.append(run)
        elif id(run.row) not in usual_rows and _looks_like_code(run, shape):
            left_out.append(run)
    listed = [run for run in fitting if run.row.assembly]
    if listed and all(run.row.address for run in listed):
        # Every instruction has its address, so other rows are second halves or no code, like a dump of registers.
        strays = {id(run) for run in fitting if not run.row.address and not _could_follow(run, listed[0])}
        left_out += [run for run in fitting if id(run) in strays]
        fitting = [run for run in fitting if id(run) not in strays]
    firm = [run for run in fitting if not run.in_prose]
    if not firm and any(run.numbers[0].prefixed for run in fitting):
        firm = [run for run in fitting if run.numbers[0].prefixed]
    if not firm or len(firm) == len(fitting):
        return fitting, left_out
    firm_ids = {id(run) for run in firm}
    # Lines of one form stand or fall together: a log's prefix or `code[3] =` is not prose.
    forms = Counter(_skeleton(run) for run in {id(run.row): run for run in fitting}.values())
    firm_forms = {_skeleton(run) for run in firm}
    code_lines = {run.row.line for run in firm}
    listed_frame = _frame(listed[0]) if listed else ""
    kept = []
    for run in fitting:
        form = _skeleton(run)
        labelled = run.row.prose == 1 and not code_lines.isdisjoint(range(run.row.line - 1, run.row.line + 2))
        repeated = form in firm_forms or (not listed and forms[form] > max(len(firm), 2))
        # A listing may have other words than assembly on a line: `(invalid instruction) ; ffff0202`.
        undecoded = bool(listed) and run.row.prose and _frame(run) == listed_frame != ""
        if id(run) in firm_ids or (run.row.prose and repeated) or labelled or undecoded:
            kept.append(run)
            code_lines.add(run.row.line)
        else:
            left_out.append(run)
    return kept, left_out


def _continues_list(run: Run, shape: Shape, in_listing: bool, row_has_words: bool) -> bool:
    """Whether a run of another shape is code all the same."""
    row = run.row
    if run.shape.in_comment == shape.in_comment and run.numbers[0].prefixed and not in_listing:
        # Numbers printed without their leading zeros.
        return not run.in_prose and not row.assembly
    if row_has_words or run.in_prose:
        return False
    if row.assembly:
        return True
    if run.shape.in_comment != shape.in_comment:
        return run.shape.digits == shape.digits and (shape.in_comment or (in_listing and row.address is not None))
    longest = max(len(number.digits) for number in run.numbers)
    if in_listing:
        return abs(longest - shape.digits) <= 2 and shape.digits >= 8
    return not row.prose and (longest >= 5 or longest * 2 >= shape.digits or row.address is not None)


def _could_follow(run: Run, listed: Run) -> bool:
    is_short = sum(len(number.digits) for number in run.numbers) <= 32
    is_alike = run.numbers[0].prefixed == listed.numbers[0].prefixed
    return is_short and is_alike and (run.shape.in_comment or run.row.prose <= 1)


def _looks_like_code(run: Run, shape: Shape) -> bool:
    if run.in_prose:
        return run.shape.digits == shape.digits
    return sum(len(number.digits) for number in run.numbers) >= 8


def _frame(run: Run) -> str:
    """The comment that holds a run, without its numbers."""
    if not run.shape.in_comment:
        return ""
    text, first, last = run.row.text, run.numbers[0].column - 1, run.numbers[-1].column - 1
    lead = _COMMENT_LEAD.search(text[max(first - 32, 0) : first])
    tail = text[last : last + 64].lstrip(_NUMBER_LETTERS)
    return "".join((lead[0] + tail).split()) if lead else ""


def _skeleton(run: Run) -> str:
    return _DIGITS.sub("", run.row.text[: min(run.row.numbers[0].column - 1, _SKELETON_CHARACTERS)])
