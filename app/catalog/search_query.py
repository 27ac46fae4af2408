"""Takes a query apart: the targets, formats and opcode that it names, in any order, and the text that is left."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ..asm.tool_text import in_any_family
from ..isa.target import gpu_names
from .search_lexicon import FILLER, Lexicon, joined, words

_LONGEST_NAME = 7  # in words: "NVIDIA GeForce RTX 4070 Ti Laptop GPU"
_OPCODE = re.compile(r"(?:op(?:code)?\W*)?(0x[0-9a-f]{1,8}|[0-9]{1,8})(?: op(?:code)?)?")
_LIKE_A_TARGET = re.compile(in_any_family(lambda tools: tools.target_like_words))
_SAYS_OPCODE = {"op", "opcode"}
_SAYS_FORMAT = {"format", "formats", "encoding", "encodings"}


@dataclass(frozen=True)
class Query:
    text: str
    archs: int
    formats: tuple[str, ...] = ()  # results are kept to these
    possible_formats: tuple[str, ...] = ()  # the whole text is an ordinary word that also names these
    unknown_target: str = ""

    @property
    def opcode(self) -> int | None:
        number = _OPCODE.fullmatch(self.text.lower())
        return int(number[1], 16 if "x" in number[1] else 10) if number else None


def parse(text: str, lexicon: Lexicon) -> Query:
    archs, tokens = _take_targets(text.split(), lexicon)
    unknown = next((token for token in tokens if _LIKE_A_TARGET.fullmatch(joined(token))), "")
    if unknown:
        tokens = _without(tokens, tokens.index(unknown), 1)
    rest = " ".join(tokens)
    prefix = next((prefix for prefix in lexicon.prefixes if rest.lower().startswith(prefix)), "")
    if prefix and words(rest[len(prefix) :]):
        rest, archs = rest[len(prefix) :], archs or lexicon.prefixes[prefix]
    archs = archs or lexicon.everywhere

    if found := _take(tokens, lexicon.format_names.get):
        name, others = found
        formats = tuple(lexicon.format_names[name])
        about = [token for token in others if joined(token) not in _SAYS_FORMAT]
        within = Query(_unless_filler(" ".join(about)), archs, formats, unknown_target=unknown)
        # "global load" is plain English, but "global opcode 20" and "global format" name the format.
        if name not in lexicon.plain_format_names or about != others or within.opcode is not None:
            return within
        if not within.text:
            return Query(rest, archs, possible_formats=formats, unknown_target=unknown)
    return Query(rest if rest == text else _unless_filler(rest), archs, unknown_target=unknown)


def _take_targets(tokens: list[str], lexicon: Lexicon) -> tuple[int, list[str]]:
    """The targets that the tokens name, and the other tokens. Of two names that overlap, the narrower counts."""

    def archs_named(name: str) -> int:
        return lexicon.target_names.get(name) or lexicon.target_names.get(gpu_names().target_of(name) or "", 0)

    archs = 0
    while found := _take(tokens, lambda name: not name.isdigit() and archs_named(name)):
        named, tokens = archs_named(found[0]), found[1]
        archs = archs & named or archs | named
    # A number alone is a card's, such as 4090, unless the query says otherwise.
    if not archs and _SAYS_OPCODE.isdisjoint(map(joined, tokens)) and (found := _take(tokens, archs_named)):
        return archs_named(found[0]), found[1]
    return archs, tokens


def _take(tokens: list[str], is_name: Callable[[str], object]) -> tuple[str, list[str]] | None:
    """The longest run of tokens that is a name, and the other tokens."""
    keys = [joined(token) for token in tokens]
    for length in range(min(_LONGEST_NAME, len(tokens)), 0, -1):
        for start in range(len(tokens) - length + 1):
            if is_name(name := "".join(keys[start : start + length])):
                return name, _without(tokens, start, length)
    return None


def _without(tokens: list[str], start: int, length: int) -> list[str]:
    """The words that lead up to a name go with it: "LDG on the H100" leaves "LDG"."""
    before = tokens[:start]
    while before and before[-1].lower() in FILLER - _SAYS_OPCODE:
        before.pop()
    if before:
        before[-1] = before[-1].rstrip(",:")
    return before + tokens[start + length :]


def _unless_filler(text: str) -> str:
    return "" if FILLER.issuperset(words(text)) else text
