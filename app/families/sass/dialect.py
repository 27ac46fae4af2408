"""SASS as source text, with symbols and macros."""

from ...asm.dialect import Dialect


class SassDialect(Dialect):
    fixed_text = (
        r"U?[RP](?:\d++|[ZT])[\w.]*+"
        r"|\[\s*+B[-\d][^\[\]]*+\]|(?:--|\d\w):[-\w:]++|[&?]\w++(?=\s*+=|\s*+$)|\{[^{}]*+\}"  # control codes and notes
        r"|(?:`|32@\w++)\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\)"  # what a linker fills in
    )
    indexed_files = "U?[RP]"
    filler = "[B------:R-:W-:Y:S00] NOP"
