"""The wave size that a lower-case text declares, and the one that its lane masks and matrix operands show."""

import re
from collections.abc import Iterator

WAVE32, WAVE64 = "wave32", "wave64"
# Each pattern starts with fixed text, which is searched for far faster than their alternation would be.
_DECLARATIONS = {
    r"// wave(32|64)(?: \(assumed\))?[ \t]*+$": {},  # isaview's listings
    r"\.amdhsa_wavefront_size32\s++([01])\b": {"1": WAVE32, "0": WAVE64},
    r"wavefront_size\W{0,2}[:=]\s*+(32|64|5|6)\b": {"5": WAVE32, "6": WAVE64},  # metadata; `amd_kernel_code_t` has log2
    r"wavefrontsize(?:(?<=\+wavefrontsize)|(?<=-mwavefrontsize))(32|64)\b": {},
    r"-mno-wavefrontsize(64)\b": {"64": WAVE32},
    r"wave(?<!\wwave)[_ ]size\s?[(:=]\s*+(32|64)\b": {},  # SP3, RGA and Mesa
    r"uc_version_w(32|64)_bit": {},
}
_MASK = r"(?P<mask>(?:vcc|exec)(?:_lo|_hi)?\b|(?:s|ttmp)(?:\d++|\[\d++:\d++\]))"
_OPERAND = r"[^,\n;/]{1,60}+,[ \t]*+"
_RUN = r"v\[(\d{1,3}):(\d{1,3})\]"
# The mask is a comparison's first operand, a carry's second and a selection's fourth.
_STATEMENT = (
    rf"v_(?<!\wv_)(?:(?:cmp_\w++[ \t]++(?=(?:{_OPERAND}){{2}})"
    rf"|(?:(?:add|sub|subrev)_co_|div_scale_|mad_(?:co_)?[iu]64_)\w++[ \t]++{_OPERAND}(?=(?:{_OPERAND}){{2}})"
    rf"|cndmask_\w++[ \t]++(?:{_OPERAND}){{3}}){_MASK}"
    rf"|dual_\w++[ \t]++v\d|s?wmmac?_(?P<result>[^\W_]++)\w++[ \t]++{_RUN},[ \t]*+(?:{_RUN})?)"
)
_COMMENT_MARKS = ("//", ";", "#")
_LONGEST_LEAD = 200


def declared(text: str) -> Iterator[str]:
    if "wave" in text or "uc_version" in text:
        for pattern, modes in _DECLARATIONS.items():
            yield from (modes.get(value, f"wave{value}") for value in re.findall(pattern, text, re.MULTILINE))


def shown(text: str) -> Iterator[str]:
    """One for each statement that reads in only one of the sizes."""
    for found in re.finditer(_STATEMENT, text) if "v_" in text else ():
        lead = text[max(found.start() - _LONGEST_LEAD, 0) : found.start()].rpartition("\n")[2]
        if not _is_commented_out(lead):
            yield _mode_of(found)


def _is_commented_out(lead: str) -> bool:
    """Some listings have their words first, so a statement counts if it opens a comment that follows something."""
    before, *comments = re.split("|".join(_COMMENT_MARKS), lead)
    return bool(comments) and (not before.strip() or bool(comments[-1].strip()))


def _mode_of(statement: re.Match[str]) -> str:
    if mask := statement["mask"]:
        return WAVE64 if mask in ("vcc", "exec") or ":" in mask else WAVE32
    if not statement["result"]:
        return WAVE32  # only wave32 has dual issue
    first, last, first_of_a, last_of_a = (int(number or 0) for number in statement.groups()[2:])
    # A wave shares out 256 results. RDNA 4 packs those of 16 bits in pairs; RDNA 3, whose A takes eight, does not.
    per_register = 2 if statement["result"].endswith("16") and last_of_a - first_of_a != 7 else 1
    return WAVE32 if (last - first + 1) * per_register == 8 else WAVE64
