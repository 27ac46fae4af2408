"""GFX9 register and source operands. They all share one space of 512 codes, of which a field reaches a part."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ....isa.lazy import cached_property
from ....isa.types.base import Context, OperandType, Parsed, Row, Source
from .numbers import INLINE_FLOATS, INLINE_INTEGERS, NUMBER_KINDS, read_integer

VCC, M0, LDS_DIRECT, LITERAL, FIRST_VGPR = 106, 124, 254, 255, 256
EXTENSIONS = {249: "SDWA", 250: "DPP"}  # the values of SRC0 that bring a dword of further fields

# Each numbered file's first code and length.
_FILES = {"s": (0, 102), "ttmp": (108, 16), "v": (FIRST_VGPR, 256), "a": (FIRST_VGPR, 256)}
_PAIRS = {102: "flat_scratch", 104: "xnack_mask", VCC: "vcc", 126: "exec"}
_HALVES = {code + high: name + half for code, name in _PAIRS.items() for high, half in enumerate(("_lo", "_hi"))}
_SINGLES = _HALVES | {M0: "m0", LDS_DIRECT: "src_lds_direct"}
# Values that the hardware supplies, as 32 or 64 bits.
_SUPPLIED = {
    **dict(enumerate(("src_shared_base", "src_shared_limit", "src_private_base", "src_private_limit"), 235)),
    239: "src_pops_exiting_wave_id",
    **dict(enumerate(("src_vccz", "src_execz", "src_scc"), 251)),
}
_CODES_BY_NAME = {
    spelling: (code, dwords)
    for names, dwords in ((_SINGLES, 1), (_PAIRS, 2), (_SUPPLIED, 0))
    for code, name in names.items()
    for spelling in (name, name.removeprefix("src_"))
}
# The registers behind a code: LDS_DIRECT takes its address from M0; VCCZ and EXECZ test a pair.
_STANDS_FOR = {M0: ("m0", 0, 1), LDS_DIRECT: ("m0", 0, 1), 251: ("vcc", 0, 2), 252: ("exec", 0, 2), 253: ("scc", 0, 1)}

# The classes that an operand may accept: their codes, and their names in messages.
CLASSES: dict[str, tuple[Sequence[int], str]] = {
    "sgpr": (range(M0), "an SGPR"),
    "m0": ([M0], "m0"),
    "exec": ([126, 127], "exec"),
    "constant": ([*INLINE_INTEGERS, *INLINE_FLOATS], "an inline constant"),
    "aperture": (range(235, 239), ""),
    "state": ([239, 251, 252, 253], ""),
    "lds_direct": ([LDS_DIRECT], ""),
    "literal": ([LITERAL], ""),
    "vgpr": (range(FIRST_VGPR, 512), "a VGPR"),
    "agpr": (range(FIRST_VGPR, 512), "an accumulation register"),
}

_REGISTER = re.compile(r"(ttmp|acc|[vsa])(?:(\d{1,9})(?!\w)|\[)")
_NAME = re.compile(r"[a-z_]\w*")
_WRAPPERS = (
    ("sext", re.compile(r"sext\(")),
    ("neg", re.compile(r"neg\(|-(?=[a-z|\[])")),
    ("abs", re.compile(r"abs\(|\|")),
)
_CLOSING = {"(": ")", "|": "|", "-": ""}


class Form(NamedTuple):
    """What the flag bits of an operand say."""

    dwords: int
    wrappers: frozenset[str]
    scalar: bool
    acc: bool


class Named(NamedTuple):
    """Registers as the text names them."""

    end: int
    code: int
    dwords: int  # 0 for a value that has any width
    acc: bool = False


class Operand(OperandType):
    """`dwords` registers, or a constant read as `number`, from the classes that it `accepts`.

    The code is `first + step * field`. `flags` names the bits that are joined below the field: `neg`, `abs` and
    `sext` wrap the text; `acc` turns VGPRs into accumulation registers; `scalar` moves the code down by 256; each
    `more` adds a register. With no registers, or at the code `off`, it prints "off". The word does not hold the size
    of an operand of `any_size`.
    """

    def __init__(
        self,
        width: int,
        accepts: str,
        dwords: int = 1,
        number: str = "b32",
        flags: str = "",
        first: int = 0,
        step: int = 1,
        off: int | None = None,
        any_size: bool = False,
    ) -> None:
        super().__init__(width)
        self.accepts, self.dwords, self.flags = accepts.split(), dwords, flags.split()
        self._kind = NUMBER_KINDS[number]
        self._first, self._step, self._off, self._any_size = first, step, off, any_size
        self._field_width = width - len(self.flags)

    def split(self, value: int) -> tuple[int, Form]:
        """The code and the form."""
        form = self._forms[value & (1 << len(self.flags)) - 1]
        return self._first + self._step * (value >> len(self.flags)) - FIRST_VGPR * form.scalar, form

    def format(self, value: int, context: Context) -> str | None:
        code, form = self.split(value)
        if form.dwords == 0 or code == self._off:
            return "off"
        text = self._code_text(code, form) if code in self._codes and form.dwords > 0 else None
        if text is None or not form.wrappers:
            return text
        if "abs" in form.wrappers:
            text = f"|{text}|"
        if "neg" in form.wrappers:
            text = f"-{text}" if text[0].isalpha() or text[0] == "|" else f"neg({text})"
        return f"sext({text})" if "sext" in form.wrappers else text

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        text, position, closing, wrappers = source.text, start, "", set()
        for name, pattern in _WRAPPERS:
            if name in self.flags and (opening := pattern.match(text, position)):
                position, closing = opening.end(), _CLOSING[opening[0][-1]] + closing
                wrappers.add(name)
        named = self._read(source, position)
        if not named or not text.startswith(closing, named.end):
            return ()
        end, care = named.end + len(closing), (1 << len(self.flags)) - 1
        if named.code < 0:
            return [Parsed(end, flags, care) for flags, form in enumerate(self._forms) if form.dwords == 0]
        scalar = "scalar" in self.flags and named.code < FIRST_VGPR
        field = (named.code + FIRST_VGPR * scalar - self._first) // self._step << len(self.flags)
        if named.code < FIRST_VGPR and "acc" in self.flags:  # a constant leaves the bit to other operands
            care = ~(1 << self.flags[::-1].index("acc")) & (1 << self.width) - 1
        else:
            care = -1
        form = Form(named.dwords or self.dwords, frozenset(wrappers), scalar, named.acc and "acc" in self.flags)
        return [Parsed(end, field | flags, care) for flags in self._flags_by_form.get(form, ())]

    def expected(self) -> str:
        choices = [CLASSES[name][1] for name in self.accepts if CLASSES[name][1]]
        choices += [CLASSES["agpr"][1]] * ("acc" in self.flags)
        choices += ["off"] * (self._off is not None or self.dwords == 0)
        listed = " or ".join(filter(None, (", ".join(choices[:-1]), choices[-1])))
        return f"{listed} ({self.dwords} registers wide)" if self.dwords > 1 else listed

    def rows(self) -> Sequence[Row]:
        """A run of numbered registers or integers is one row."""
        if self.flags:
            return ()
        texts = {field: self.format(field, Context()) for field in range(1 << self.width)}
        if "literal" in self.accepts and "vgpr" in self.accepts:
            texts |= EXTENSIONS
        legal = [(field, text) for field, text in texts.items() if text and not self.misalignment(field)]
        rows = []
        for _, grouped in groupby(legal, lambda entry: re.sub(r"^(-?|[vsa]|ttmp)\[?[\d:]+]?$", r"\1#", entry[1])):
            (field, text), *rest = grouped
            pattern = f"{field}..{rest[-1][0]}" if rest else f"{field:0{self.width}b}"
            rows.append(Row(pattern, f"{text} to {rest[-1][1]}" if rest else text, field))
        return rows

    def suggestions(self) -> Sequence[str]:
        texts = (self.format(field << len(self.flags), Context()) for field in range(1 << self._field_width))
        first_of_each = {re.sub(r"-?\d+", "", text): text for text in reversed(list(texts)) if text}
        return [text for text in reversed(first_of_each.values()) if text != "literal"]

    def registers(self, value: int, context: Context) -> Sequence[tuple[str, int, int | None]]:
        """The run of registers that the value names, in the files of `data/amdgpu/effects.toml`."""
        code, form = self.split(value)
        if form.dwords <= 0 or code == self._off:
            return ()
        if code >= FIRST_VGPR:
            file = "a" if form.acc or "agpr" in self.accepts else "v"
            return [(file, code - FIRST_VGPR, None if self._any_size else form.dwords)]
        if code in _HALVES:
            return [(_PAIRS[code & ~1], code & 1, form.dwords)]
        if code in _STANDS_FOR:
            return [_STANDS_FOR[code]]
        if code >= M0:
            return ()
        file = "s" if code < _FILES["ttmp"][0] else "ttmp"
        number = code - _FILES[file][0]
        return [(file, number - number % _alignment(form.dwords), form.dwords)]

    def misalignment(self, value: int) -> str | None:
        """Why the scalar registers of this value cannot be named together."""
        code, form = self.split(value)
        numbered = code < M0 and code not in _HALVES
        return _misalignment(code, form.dwords) if numbered and code != self._off else None

    def size_for(self, flags: Sequence[str]) -> int:
        """The number of registers when these flags are set; negative if they are illegal."""
        return self.dwords + flags.count("more")

    @cached_property
    def _forms(self) -> list[Form]:
        forms = []
        for value in range(1 << len(self.flags)):
            on = [name for bit, name in enumerate(reversed(self.flags)) if value >> bit & 1]
            forms.append(Form(self.size_for(on), frozenset(on) & {"neg", "abs", "sext"}, "scalar" in on, "acc" in on))
        return forms

    @cached_property
    def _flags_by_form(self) -> dict[Form, list[int]]:
        found = defaultdict(list)
        for flags, form in enumerate(self._forms):
            found[form].append(flags)
        return found

    @cached_property
    def _codes(self) -> frozenset[int]:
        return frozenset(code for name in self.accepts for code in CLASSES[name][0])

    def _code_text(self, code: int, form: Form) -> str | None:
        if code >= FIRST_VGPR:
            return _range_text("a" if form.acc or "agpr" in self.accepts else "v", code - FIRST_VGPR, form.dwords)
        if code in INLINE_INTEGERS or code in INLINE_FLOATS:
            return self._kind.constant_text(code)
        if code in _SINGLES or code in _SUPPLIED:
            return {1: _SINGLES | _SUPPLIED, 2: _PAIRS | _SUPPLIED}.get(form.dwords, {}).get(code)
        if code == LITERAL:
            return "literal"
        file = "s" if code < _FILES["ttmp"][0] else "ttmp"
        number = code - _FILES[file][0]
        return _range_text(file, number - number % _alignment(form.dwords), form.dwords)

    def _read(self, source: Source, start: int) -> Named | None:
        """A code of -1 is the "off" that flags give."""
        text = source.text
        name = found[0] if (found := _NAME.match(text, start)) else ""
        if name == "off":
            return Named(start + 3, -1 if self._off is None else self._off, 0)
        if name in _CODES_BY_NAME:
            named: Named | None = Named(start + len(name), *_CODES_BY_NAME[name])
        elif _REGISTER.match(text, start + text.startswith("[", start)):
            named = _read_list(source, start) if text[start] == "[" else _read_range(source, start)
        else:
            return self._read_constant(source, start) if "constant" in self.accepts else None
        if not named or named.code not in self._codes or named.code == self._off:
            return None
        if named.code >= FIRST_VGPR and "acc" not in self.flags and named.acc != ("agpr" in self.accepts):
            return None
        if self._any_size:
            named = named._replace(dwords=self.dwords)
        sizes = sorted({form.dwords for form in self._forms if form.dwords > 0})
        if named.dwords not in sizes and (named.dwords or self.dwords > 2):
            wanted = " or ".join(map(str, sizes))
            source.refuse(start, named.end, f"has the wrong size: expected {wanted} register{'s' * (sizes != [1])}")
        elif named.code < M0 and (reason := _misalignment(named.code, named.dwords)):
            source.refuse(start, named.end, f"is misaligned: {reason}")
        elif self._any_size and named.code + self.dwords > 512:
            source.refuse(start, named.end, f"leaves no room for the {self.dwords} registers that are read")
        else:
            return named
        return None

    def _read_constant(self, source: Source, start: int) -> Named | None:
        found = self._kind.read(source.text, start, fold="neg" not in self.flags)
        if found and (code := self._kind.inline.get(self._kind.pattern(found[1]))):
            return Named(found[0], code, 0)
        if found and (reason := self._kind.objection(found[1])):
            source.refuse(start, found[0], reason)
        elif "literal" not in self.accepts and (found or source.text.startswith("lit(", start)):
            reason = "would need a literal, which no 64-bit encoding (VOP3, SDWA, memory) has: put it in a register"
            source.refuse(start, found[0] if found else source.text.find(")", start) + 1, reason)
        return None


class ImageData(Operand):
    """One register for each `channel` flag, or for each of a gather's `texels`; `half` packs two in one."""

    def __init__(self, width: int, flags: str, texels: int = 0, least: int = 1) -> None:
        super().__init__(width, "vgpr", flags=flags, first=FIRST_VGPR)
        self._texels, self._least = texels, least

    def size_for(self, flags: Sequence[str]) -> int:
        values = self._texels or flags.count("channel") or 1
        size = ((values + 1) // 2 if "half" in flags else values) + flags.count("more")
        return size if size >= self._least else -1


def _alignment(dwords: int) -> int:
    return min(dwords, 4) or 1


def _misalignment(code: int, dwords: int) -> str | None:
    if code % _alignment(dwords) == 0:
        return None
    return f"{dwords} scalar registers must start at a multiple of {_alignment(dwords)}"


def _range_text(file: str, number: int, dwords: int) -> str | None:
    if number + dwords > _FILES[file][1]:
        return None
    return f"{file}{number}" if dwords == 1 else f"{file}[{number}:{number + dwords - 1}]"


def _read_range(source: Source, start: int) -> Named | None:
    """`v1`, `v[1]` or `v[1:2]`."""
    text = source.text
    if not (found := _REGISTER.match(text, start)):
        return None
    file = "a" if found[1] == "acc" else found[1]
    if found[2]:
        end, low, high = found.end(), int(found[2]), int(found[2])
    else:
        first = read_integer(text, found.end())
        last = read_integer(text, first[0] + 1) if first and text.startswith(":", first[0]) else first
        if not first or not last or not text.startswith("]", last[0]):
            return None
        end, low, high = last[0] + 1, first[1], last[1]
    base, count = _FILES[file]
    if not 0 <= low <= high < count:
        source.refuse(start, end, f"is out of range: expected {file}0 to {file}{count - 1}, the lowest first")
        return None
    return Named(end, base + low, high - low + 1, file == "a")


def _read_list(source: Source, start: int) -> Named | None:
    """`[v1,v2]`."""
    whole = _read_range(source, start + 1)
    while whole and source.text.startswith(",", whole.end):
        item = _read_range(source, whole.end + 1)
        if not item or (item.code, item.acc) != (whole.code + whole.dwords, whole.acc):
            return None
        whole = whole._replace(end=item.end, dwords=whole.dwords + item.dwords)
    return whole._replace(end=whole.end + 1) if whole and source.text.startswith("]", whole.end) else None
