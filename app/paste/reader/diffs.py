"""Takes a diff apart into its two sides: unified, context, normal and side-by-side diffs, and git's word diffs."""

import re

from .model import Side

_MARGIN = r"([ \t>]*?)"  # a mail's quotes, or Markdown's indentation
_UNIFIED = re.compile(rf"{_MARGIN}@@ -\d++(?:,\d++)? \+\d++(?:,\d++)? @@")
_CONTEXT = re.compile(rf"{_MARGIN}(\*\*\*|---) \d++(?:,\d++)? (?:\*\*\*\*|----)\s*+$")
_NORMAL = re.compile(rf"{_MARGIN}\d++(?:,\d++)?([acd])\d++(?:,\d++)?\s*+$")
_SIGNED = re.compile(
    rf"{_MARGIN}([-+<])(?![-+]{{2}}|[a-z]++[ >/]).*?(?:0[xX][0-9a-fA-F]|[0-9a-fA-F]{{2}}[ ,]|[0-9a-fA-F]{{8}})"
)
_FILE_HEADER = re.compile(r"(?:---|\+\+\+|\*\*\*)(?:\s|$)|diff |index [0-9a-f]++\.\.|\*{15}|\\ No newline|Only in ")
_GUTTER = re.compile(r"(?<=\s)(?:[|>](?=\t)|<$)")
_REMOVED_WORDS, _ADDED_WORDS = re.compile(r"\[-(.{1,400}?)-\]"), re.compile(r"\{\+(.{1,400}?)\+\}")


def split_diff(lines: list[str]) -> tuple[Side, Side] | None:
    """The sides before and after, if the lines are a diff."""
    if sides := _side_by_side(lines):
        return sides
    if hunk := next(filter(None, map(_UNIFIED.match, lines)), None):
        return _by_marks(lines, hunk[1], "-+")
    if hunk := next(filter(None, map(_CONTEXT.match, lines)), None):
        return _context_sides(lines, hunk[1])
    # With no header, it takes hex on both sides to tell a diff from a list's bullets or a mail's quotes.
    margins = {(found[1], found[2]) for found in map(_SIGNED.match, lines) if found}
    for margin, mark in sorted(margins):
        if mark == "-" and (margin, "+") in margins:
            return _by_marks(lines, margin, "-+")
        if mark == "<" and any(line.startswith(f"{margin}> ") or _NORMAL.match(line) for line in lines):
            return _by_marks(lines, margin, "<>")
    return None


def _by_marks(lines: list[str], margin: str, marks: str) -> tuple[Side, Side]:
    before, after = Side([], set()), Side([], set())
    has_word_marks = not any(line.startswith((f"{margin}-", f"{margin}+")) and _SIGNED.match(line) for line in lines)
    for number, line in enumerate(lines, 1):
        body = line.removeprefix(margin)
        old = new = line
        if hunk := (_UNIFIED if marks == "-+" else _NORMAL).match(line):
            before.hunks.add(number)
            after.hunks.add(number)
            old = new = _blanked(line, hunk.end())  # git adds the line that opens the array or function
        elif _FILE_HEADER.match(body):
            old = new = ""
        elif body.startswith(tuple(marks)):
            text = _blanked(line, len(line) - len(body) + 1)
            old, new = (text, "") if body[0] == marks[0] else ("", text)
        elif has_word_marks:
            old = _REMOVED_WORDS.sub(r"\1", _ADDED_WORDS.sub("", line))
            new = _ADDED_WORDS.sub(r"\1", _REMOVED_WORDS.sub("", line))
        before.lines.append(old)
        after.lines.append(new)
    return before, after


def _context_sides(lines: list[str], margin: str) -> tuple[Side, Side]:
    """Each hunk gives one side and then the other, but leaves out a side that has only unchanged lines."""
    sides = Side([""] * len(lines), set()), Side([""] * len(lines), set())
    parts: list[tuple[bool, int, list[int]]] = []  # whether it is the side after, its header, and its lines
    for index, line in enumerate(lines):
        body = line.removeprefix(margin)
        if header := _CONTEXT.match(line):
            parts.append((header[2] == "---", index, []))
        elif parts and body.startswith(("  ", "! ", "+ ", "- ")):
            parts[-1][2].append(index)
        elif not _FILE_HEADER.match(body) or body.startswith("*" * 15):
            sides[0].lines[index] = sides[1].lines[index] = line.replace("*" * 15, "")
    for place, (is_after, start, own) in enumerate(parts):
        _, other_start, others = parts[max(place - 1, 0) if is_after else min(place + 1, len(parts) - 1)]
        sides[is_after].hunks.add(min(start, other_start) + 1)
        for index in own or [index for index in others if lines[index].startswith(f"{margin}  ")]:
            sides[is_after].lines[index] = _blanked(lines[index], len(margin) + 1)
    return sides


def _side_by_side(lines: list[str]) -> tuple[Side, Side] | None:
    """`diff -y` marks changes in a gutter. Unlike a table, it has lines whose halves are the same."""
    mark = next(filter(None, map(_GUTTER.search, lines)), None)
    if not mark:
        return None
    column = len(mark.string[: mark.start()].expandtabs())
    wide = [line.expandtabs() for line in lines]
    left, right = [line[:column] for line in wide], [_blanked(line, column + 1) for line in wide]
    if any(old.split() == new.split() != [] for old, new in zip(left, right, strict=True)):
        return Side(left, set()), Side(right, set())
    return None


def _blanked(line: str, length: int) -> str:
    return " " * length + line[length:]
