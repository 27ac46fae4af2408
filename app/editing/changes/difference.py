"""One difference between two variants, and the wording that all kinds of them share."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal[
    "name", "opcode", "size", "fixed", "field", "combinations", "rule", "syntax", "defaults", "overlap"
]
_TOKEN = re.compile(r"\.?\w+|\s+|.")


class FieldChange(NamedTuple):
    """`before` and `after` are bits, empty on the side that lacks the field."""

    name: str
    before: str
    after: str
    values_added: list[str]
    values_removed: list[str]


class Difference(NamedTuple):
    kind: Kind
    summary: str  # what the second target does, to follow its name: "requires bit 76 to be 0"
    mask: int  # the bits concerned
    witness: tuple[int, int]  # a word for each target: the same one, unless the opcode or the defaults differ
    detail: str = ""
    field: FieldChange | None = None


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], most: int = 6) -> str:
    """`a, b and c`, or `a, b and 5 more`."""
    shown = [*items[:most], f"{len(items) - most} more"] if items[most + 1 :] else list(items)
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def quoted(texts: Sequence[str], most: int = 6) -> str:
    return listed([" to ".join(f"`{end}`" for end in text.split(" to ")) for text in texts], most)


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


def edits(before: str, after: str) -> list[tuple[str, str]]:
    """The pieces of one text that the other has something else in place of."""
    old, new = tokens(before), tokens(after)
    found = (edit for edit in SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if edit[0] != "equal")
    return [("".join(old[a:b]).strip(), "".join(new[c:d]).strip()) for _, a, b, c, d in found]
