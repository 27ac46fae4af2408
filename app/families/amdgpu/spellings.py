"""Other ways in which people write AMD assembly."""

import re

from ...isa.target import Target

SUFFIXED_NAME = re.compile(r"(\w+?)(_e32|_e64_dpp|_e64|_sdwa|_dpp)?\b")
_OPERANDS = re.compile(r"\s*\w+\s*")
_MISSING_COMMA = re.compile(r"(?<=[\w\])])[ \t](?=\s*(?:[vs][\d\[]|a\[|\d|vcc|exec|m0|ttmp|null|off\b))", re.IGNORECASE)
_RARE_MARKS = re.compile(r"fmt|format|inst_offset|_lo\s*,\s*\w+_hi|['{]|,\s*$", re.IGNORECASE)
_OLD_FORMAT = re.compile(r"\b(?:([dn])fmt\s*:\s*(\w+)\s*,?\s*)(?:(?!\1)([dn])fmt\s*:\s*(\w+)\s*,?\s*)?", re.IGNORECASE)
_EARLY_FORMAT = re.compile(r"\b(format\s*:\s*\w+)\s*,\s*([^\s,:]+)(?![\w:])", re.IGNORECASE)  # before SOFFSET
# These are compiled only for the rare text that needs them.
_REWRITES = (
    (r",\s*$", ""),
    (r"\binst_offset\b", "     offset"),
    (r"\[\s*(\w+)_lo\s*,\s*\1_hi\s*\]", r" \1"),
    (r"\{\s*id\s*:([^,{}]+),\s*offset\s*:([^,{}]+),\s*size\s*:([^,{}]+)\}", r"hwreg(\1,\2,\3)"),
)
_CHARACTER = re.compile(r"'([ -\[\]-~])'")


def in_todays_syntax(target: Target, text: str) -> str:
    """Rewrites the older and looser spellings that LLVM still reads."""
    if _RARE_MARKS.search(text):
        text = _CHARACTER.sub(lambda found: str(ord(found[1])), text)  # before the text loses its case and blanks
        for pattern, replacement in _REWRITES:
            text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
        if (old := _OLD_FORMAT.search(text)) and _splits_formats(target):
            given = {"d": "1", "n": "0", old[1].lower(): old[2], (old[3] or "").lower(): old[4]}
            if given["d"] in map(str, range(16)):  # a larger one would spill into the other
                text = f"{text[: old.start()]}{text[old.end() :]} format:{given['d']}+16*{given['n']}"
        elif _EARLY_FORMAT.search(text) and not _splits_formats(target):
            text = _EARLY_FORMAT.sub(r"\2 \1", text)
    return "::".join(map(_with_commas, text.split("::")))


def _splits_formats(target: Target) -> bool:
    """Whether a typed buffer access has a data format and a number format, and not one for both."""
    return "MTBUF" in target.formats and any(field.name == "NFMT" for field in target.formats["MTBUF"].fields)


def _with_commas(text: str) -> str:
    head = _OPERANDS.match(text)
    return head[0] + _MISSING_COMMA.sub(",", text[head.end() :]) if head else text
