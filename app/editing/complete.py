"""What may come next in a statement that is being typed."""

import re
from typing import NamedTuple

from ..codec.diagnosis import EncodeError
from ..codec.encoder import MAX_STATEMENT_LENGTH
from ..codec.parser import Parser
from ..codec.registry import syntax_of
from ..isa.target import Target
from ..isa.template import Literal, Value
from ..isa.types.base import Context, Source, squeeze

_LONGEST_SPELLING = 48
_WORD_END = re.compile(r"[^\W_]|\)")
_NUMBER_START = re.compile(r"-?\d[\d.]*$|-$")


class Suggestion(NamedTuple):
    start: int  # it replaces the text from here to the end
    text: str


class Completion(NamedTuple):
    mnemonic: str | None  # None while the name itself is being typed
    suggestions: list[Suggestion]


def complete(target: Target, text: str) -> Completion:
    """`text` is the statement up to the caret."""
    syntax = syntax_of(target)
    if len(text) > MAX_STATEMENT_LENGTH:
        return Completion(None, [])
    try:
        statement = syntax.take_control(text)[0]
    except EncodeError:
        return Completion(None, [])
    if text.rstrip().endswith(",") and not statement.rstrip().endswith(","):  # a finished statement may end in one
        statement = statement.rstrip() + text[len(text.rstrip()[:-1].rstrip()) :]
    source = Source(statement, Context())
    named = syntax.mnemonic_pattern.match(source.text)
    if not named:
        return Completion(None, [])
    if named.end(1) == len(source.text) and not statement[-1].isspace():
        start = source.offset_in_original(named.start(1))
        names = [name for name in target.mnemonics if name.lower().startswith(named[1])]
        if names:
            is_finished = len(names) == 1 and len(names[0]) == len(named[1])
            return Completion(None, [] if is_finished else [Suggestion(start, name) for name in names])
    try:
        mnemonic = syntax.mnemonic_of(source)
    except EncodeError:
        stems = (named[1].rsplit("_", parts)[0] for parts in (1, 2))  # a suffix may be half typed
        if not (stem := next(filter(None, map(target.mnemonic_named, stems)), None)):
            return Completion(None, [])
        mnemonic = stem
    parser = Parser(source, tracing=True)
    list(parser.readings(target, mnemonic))
    found: dict[Suggestion, None] = {}
    whole_from: set[int] = set()
    for position, part in dict.fromkeys(parser.expectations):
        if isinstance(part, Value):
            position = part.type.last_item(source.text, position)
        if part and position > named.start(1) and len(source.text) - position < _LONGEST_SPELLING:
            found.update(dict.fromkeys(_continuations(source, position, part)))
            if position < len(source.text) and _is_whole(source, position, part):
                whole_from.add(source.offset_in_original(position))
    # A word that is whole already comes first, so that Tab never turns `vcc` into `vcc_lo`.
    is_whole = found and whole_from and text[-1].isalnum()
    whole = [Suggestion(max(whole_from), text[max(whole_from) :])] if is_whole else []
    return Completion(mnemonic, [*whole, *found])


def _is_whole(source: Source, position: int, part: Literal | Value) -> bool:
    """Whether all that has been typed since `position` reads as the part."""
    if isinstance(part, Literal):
        return part.spelling.end(source.text, position) == len(source.text)
    return any(parsed.end == len(source.text) for parsed in part.type.parse(source, position))


def _continuations(source: Source, position: int, part: Literal | Value) -> list[Suggestion]:
    """The part's spellings that start with what has been typed since `position`."""
    typed = source.text[position:].lstrip()
    after_blank = source.original[-1].isspace()
    if (typed[-1:].isalnum() and after_blank) or (not typed and _WORD_END.match(source.original[-1])):
        return []  # a finished word has no more to it, and nothing follows one that may be unfinished
    if _NUMBER_START.match(typed):
        return []  # only its author knows how a number goes on
    start = source.offset_in_original(position) if typed else len(source.original)
    is_apart = source.original[start - 1].isspace()
    follows_word = source.original[:start].rstrip()[-1:].isalnum()
    found = []
    for spelling in [part.text] if isinstance(part, Literal) else part.type.suggestions():
        core = squeeze(spelling).lower()
        if len(core) <= len(typed) or not core.startswith(typed) or not any(map(str.isalnum, core)):
            continue
        # After a word, `.FTZ` and `_e64` are joined to it, and a name stands apart.
        if not follows_word or (is_apart if core[0].isalnum() else not is_apart or core[0] not in "._"):
            found.append(Suggestion(start, spelling.strip()))
    return found
