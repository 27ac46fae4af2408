"""Marks the keywords, numbers, strings and comments in a definition."""

import io
import keyword
import tokenize
from functools import lru_cache
from itertools import accumulate

from markupsafe import Markup, escape

_CLASSES = {tokenize.COMMENT: "remark", tokenize.STRING: "literal", tokenize.NUMBER: "literal"}


@lru_cache(maxsize=1024)
def highlighted(code: str, names: str = "") -> Markup:
    """`names` are its operands and modifiers, parted by blanks."""
    starts = [0, 0, *accumulate(map(len, code.splitlines(keepends=True)))]
    pieces, done = list[str](), 0
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        word = "keyword" if keyword.iskeyword(token.string) else "given" if token.string in names.split() else ""
        if role := _CLASSES.get(token.type, word):
            start = starts[token.start[0]] + token.start[1]
            pieces += escape(code[done:start]), f'<span class="{role}">{escape(token.string)}</span>'
            done = start + len(token.string)
    return Markup("".join([*pieces, escape(code[done:])]))
