"""Register and source operands. They all share one space of 512 codes, of which a field reaches a part."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from ....isa.expressions import read_integer
from ....isa.lazy import cached_property, lazy_pattern
from ....isa.types.base import Context, OperandType, Parsed, Row, Source
from .codes import CLASSES, CODE_COUNT, FIRST_VGPR, OperandCodes, codes_in
from .numbers import INLINE_FLOATS, INLINE_INTEGERS, NUMBER_KINDS
from .wrappers import WRAPPERS, flags_set, read_wrappers, wrap

# The registers behind a name: LDS_DIRECT takes its address from M0; VCCZ and EXECZ test a pair.
_STANDS_FOR = {
    "m0": ("m0", 0, 1),
    "src_lds_direct": ("m0", 0, 1),
    "src_vccz": ("vcc", 0, 2),
    "src_execz": ("exec", 0, 2),
    "src_scc": ("scc", 0, 1),
}

_REGISTER = lazy_pattern(r"(ttmp|acc|[vsa])(?:(\d{1,9})(?!\w)|\[)")
_NUMBERED = lazy_pattern(r"^(-?|[vsa]|ttmp)\[?[\d:]+]?(\.[lh])?$")
_NAME = lazy_pattern(r"[a-z_]\w*")
_HALF = lazy_pattern(r"\.([lh])\b")
_HIGH_HALF = 128  # in a 32-bit encoding, this bit of a 16-bit operand's VGPR number picks the half


class Form(NamedTuple):
    """What the flag bits of an operand say."""

    dwords: int
    wrappers: frozenset[str]
    scalar: bool
    acc: bool
    high: bool = False  # the upper 16 bits of a VGPR


class Named(NamedTuple):
    """Registers as the text names them."""

    end: int
    code: int
    dwords: int  # 0 for a value that has any width
    acc: bool = False
    high: bool | None = None  # None where the text names no half


class Operand(OperandType):
    """`dwords` registers, or a constant read as `number`, from the classes that it `accepts`.

    The code is `first + step * (field ^ invert)`. `flags` names the bits that are joined below the field: `neg`, `abs`
    and `sext` wrap the text; `acc` turns VGPRs into accumulation registers; `scalar` moves the code down by 256; `high`
    picks a VGPR's half; each `more` adds a register. With no registers, or at the code `off`, it prints "off". The word
    does not hold the size of an operand of `any_size`.

    With `halves`, the top bit of a VGPR's number picks its half instead. A `plain_low` half prints with no `.l`.
    """

    tables = ("operand_codes",)

    def __init__(
        self,
        width: int,
        operand_codes: Mapping[str, Any],
        accepts: str,
        dwords: int = 1,
        number: str = "b32",
        flags: str = "",
        first: int = 0,
        step: int = 1,
        off: int | None = None,
        any_size: bool = False,
        halves: bool = False,
        plain_low: bool = False,
        invert: int = 0,
    ) -> None:
        super().__init__(width)
        self.accepts, self.dwords, self.flags = accepts.split(), dwords, flags.split()
        self.codes = codes_in(operand_codes)
        self._vector_files = ("a" if "agpr" in self.accepts else "v", "a")  # by the `acc` flag
        self.kind = NUMBER_KINDS[number]
        self._first, self._step, self._off, self._any_size = first, step, off, any_size
        self._field_width, self._invert = width - len(self.flags), invert
        self._half_in_code, self.plain_low = halves, plain_low
        self.is_vgpr_field = first == FIRST_VGPR and "scalar" not in self.flags
        self.is_source_field = (first, step, invert, 1 << self._field_width) == (0, 1, 0, CODE_COUNT)
        """It holds the code itself, so its top bit says that the byte below is a VGPR's number."""
        self.has_halves = halves or "high" in self.flags

    def split(self, value: int) -> tuple[int, Form]:
        """The code and the form."""
        field, flags = divmod(value, len(forms := self.forms))
        form = forms[flags]
        code = self._first + self._step * (field ^ self._invert) - FIRST_VGPR * form.scalar
        if self._half_in_code and code >= FIRST_VGPR + _HIGH_HALF:
            return code - _HIGH_HALF, form._replace(high=True)
        return code, form

    def format(self, value: int, context: Context) -> str | None:
        code, form = self.split(value)
        if form.dwords == 0 or code == self._off:
            return "off"
        text = self._code_text(code, form) if code in self._accepted and form.dwords > 0 else None
        return wrap(text, form.wrappers) if text and form.wrappers else text

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        position, wrappers, closing = read_wrappers(source.text, start, self.flags)
        named = self._read(source, position)
        if not named or not source.text.startswith(closing, named.end):
            return ()
        end, care = named.end + len(closing), (1 << len(self.flags)) - 1
        if named.code < 0:
            return [Parsed(end, flags, care) for flags, form in enumerate(self.forms) if form.dwords == 0]
        code, high = named.code, bool(named.high)
        if self._half_in_code and high:
            code, high = code + _HIGH_HALF, False
        scalar = "scalar" in self.flags and code < FIRST_VGPR
        field = ((code + FIRST_VGPR * scalar - self._first) // self._step ^ self._invert) << len(self.flags)
        # A constant leaves `acc` to other operands, and text that names no half leaves `high` to op_sel.
        names_half = named.high is not None or (self.plain_low and code >= FIRST_VGPR)
        left_open = self._flag_bit("acc") * (code < FIRST_VGPR) | self._flag_bit("high") * (not names_half)
        care = ~left_open & (1 << self.width) - 1 if left_open else -1
        form = Form(named.dwords or self.dwords, wrappers, scalar, named.acc and "acc" in self.flags, high)
        return [Parsed(end, field | flags, care) for flags in self._flags_by_form.get(form, ())]

    def expected(self) -> str:
        choices = [CLASSES[name] for name in self.accepts if CLASSES[name]]
        choices += [CLASSES["agpr"]] * ("acc" in self.flags)
        choices += ["a half such as v1.h"] * (self.has_halves and not self.plain_low)
        choices += ["off"] * (self._off is not None or self.dwords == 0)
        listed = " or ".join(filter(None, (", ".join(choices[:-1]), choices[-1])))
        return f"{listed} ({self.dwords} registers wide)" if self.dwords > 1 else listed

    def objection(self, value: int) -> str:
        code, form = self.split(value)
        if form.dwords < 0:
            return "dmask, d16 and tfe give it too few registers"
        if code in self._accepted and (code >= FIRST_VGPR or code in self.codes.file_of):
            return f"its {form.dwords} registers would run past the last one"
        return f"it takes {self.expected()}"

    def rows(self) -> Sequence[Row]:
        """A run of numbered registers or integers is one row."""
        if self.flags:
            return ()
        texts = {field: self.format(field, Context()) for field in range(1 << self.width)}
        if "literal" in self.accepts and "vgpr" in self.accepts:
            texts |= self.codes.extensions
        legal = [(field, text) for field, text in texts.items() if text and not self.misalignment(field)]
        rows = []
        for _, grouped in groupby(legal, lambda entry: _NUMBERED.sub(r"\1#\2", entry[1])):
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
            return [(self._vector_files[form.acc], code - FIRST_VGPR, None if self._any_size else form.dwords)]
        if file := self.codes.file_of.get(code):
            return [(file, self._aligned_number(file, code, form), form.dwords)]
        if pair := self.codes.pairs.get(code & ~1):
            return [(pair, code & 1, form.dwords)]
        name = self.codes.names[1].get(code)
        return [_STANDS_FOR[name]] if name in _STANDS_FOR else ()

    def misalignment(self, value: int) -> str | None:
        """Why the scalar registers of this value cannot be named together."""
        code, form = self.split(value)
        return _misalignment(code, form.dwords) if code in self.codes.file_of and code != self._off else None

    def size_for(self, flags: Sequence[str]) -> int:
        """The number of registers when these flags are set; negative if they are illegal."""
        return self.dwords + flags.count("more")

    def _flag_bit(self, name: str) -> int:
        return 1 << self.flags[::-1].index(name) if name in self.flags else 0

    @cached_property
    def forms(self) -> list[Form]:
        """By the value of the flags."""
        forms = []
        for value in range(1 << len(self.flags)):
            on = flags_set(self.flags, value)
            forms.append(Form(self.size_for(on), WRAPPERS.intersection(on), "scalar" in on, "acc" in on, "high" in on))
        return forms

    @cached_property
    def _flags_by_form(self) -> dict[Form, list[int]]:
        found = defaultdict(list)
        for flags, form in enumerate(self.forms):
            found[form].append(flags)
        return found

    @cached_property
    def _accepted(self) -> frozenset[int]:
        return frozenset[int]().union(*(self.codes.classes.get(name, ()) for name in self.accepts))

    def _code_text(self, code: int, form: Form) -> str | None:
        if code >= FIRST_VGPR:
            text = self._range_text(self._vector_files[form.acc], code - FIRST_VGPR, form.dwords)
            half = ".h" if form.high else ".l" * (self.has_halves and not self.plain_low)
            return text and text + half
        if code in INLINE_INTEGERS or code in INLINE_FLOATS:
            return self.kind.constant_text(code)
        if file := self.codes.file_of.get(code):
            return self._range_text(file, self._aligned_number(file, code, form), form.dwords)
        if code in (self.codes.literal, self.codes.null):
            return "null" if code == self.codes.null else "literal"
        return self.codes.names.get(form.dwords, {}).get(code)

    def _aligned_number(self, file: str, code: int, form: Form) -> int:
        """The first register of a scalar run: the low bits of a misaligned code are ignored."""
        number = code - self.codes.files[file].start
        return number - number % _alignment(form.dwords)

    def _range_text(self, file: str, number: int, dwords: int) -> str | None:
        return run_text(file, number, dwords) if number + dwords <= len(self.codes.files[file]) else None

    def _read(self, source: Source, start: int) -> Named | None:
        """A code of -1 is the "off" that flags give."""
        text = source.text
        name = found[0] if (found := _NAME.match(text, start)) else ""
        if name == "off":
            return Named(start + 3, -1 if self._off is None else self._off, 0)
        if name in self.codes.by_name:
            named: Named | None = Named(start + len(name), *self.codes.by_name[name])
        elif _REGISTER.match(text, start + text.startswith("[", start)):
            named = (_read_list if text[start] == "[" else read_range)(self.codes, source, start)
        else:
            return self._read_constant(source, start) if "constant" in self.accepts else None
        if not named or named.code not in self._accepted or named.code == self._off:
            return None
        if named.code >= FIRST_VGPR and "acc" not in self.flags and named.acc != ("agpr" in self.accepts):
            return None
        if self._any_size or named.code == self.codes.null:
            named = named._replace(dwords=self.dwords)
        if named.code >= FIRST_VGPR and (half := _HALF.match(text, named.end)):
            named = named._replace(end=half.end(), high=half[1] == "h")
        sizes = sorted({form.dwords for form in self.forms if form.dwords > 0})
        if named.dwords not in sizes and (named.dwords or self.dwords > 2):
            wanted = " or ".join(map(str, sizes))
            source.refuse(start, named.end, f"has the wrong size: expected {wanted} register{'s' * (sizes != [1])}")
        elif named.code in self.codes.file_of and (reason := _misalignment(named.code, named.dwords)):
            source.refuse(start, named.end, f"is misaligned: {reason}")
        elif named.high is not None and not self.has_halves:
            source.refuse(start, named.end, "is half of a register, and this operand takes a whole one")
        elif self._half_in_code and named.code >= FIRST_VGPR + _HIGH_HALF:
            source.refuse(start, named.end, "is out of reach: a 16-bit operand is in v0 to v127, except with _e64")
        elif self._any_size and named.code + self.dwords > CODE_COUNT:
            source.refuse(start, named.end, f"leaves no room for the {self.dwords} registers that are read")
        else:
            return named
        return None

    def _read_constant(self, source: Source, start: int) -> Named | None:
        found = self.kind.read(source.text, start, fold="neg" not in self.flags)
        if found and (code := self.kind.inline.get(self.kind.pattern(found[1]))):
            return Named(found[0], code, 0)
        if found and (reason := self.kind.objection(found[1])):
            source.refuse(start, found[0], reason)
        elif "literal" not in self.accepts and (found or source.text.startswith("lit(", start)):
            reason = f"would need a literal, which {self.codes.without_literal}: put it in a register"
            source.refuse(start, found[0] if found else source.text.find(")", start) + 1, reason)
        return None


class ImageData(Operand):
    """One register for each `channel` flag, or for each of a gather's `texels`; `half` packs two in one."""

    def __init__(
        self, width: int, operand_codes: Mapping[str, Any], flags: str, texels: int = 0, least: int = 1
    ) -> None:
        super().__init__(width, operand_codes, "vgpr", flags=flags, first=FIRST_VGPR)
        self._texels, self._least = texels, least

    def size_for(self, flags: Sequence[str]) -> int:
        values = self._texels or flags.count("channel") or 1
        size = ((values + 1) // 2 if "half" in flags else values) + flags.count("more")
        return size if size >= self._least else -1


def run_text(file: str, first: int, count: int) -> str:
    return f"{file}{first}" if count == 1 else f"{file}[{first}:{first + count - 1}]"


def _alignment(dwords: int) -> int:
    return 4 if dwords > 2 else dwords or 1


def _misalignment(code: int, dwords: int) -> str | None:
    if code % _alignment(dwords) == 0:
        return None
    return f"{dwords} scalar registers must start at a multiple of {_alignment(dwords)}"


def read_range(codes: OperandCodes, source: Source, start: int) -> Named | None:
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
    base, count = codes.files[file].start, len(codes.files[file])
    if not 0 <= low <= high < count:
        source.refuse(start, end, f"is out of range: expected {file}0 to {file}{count - 1}, the lowest first")
        return None
    return Named(end, base + low, high - low + 1, file == "a")


def _read_list(codes: OperandCodes, source: Source, start: int) -> Named | None:
    """`[v1,v2]`."""
    whole = read_range(codes, source, start + 1)
    while whole and source.text.startswith(",", whole.end):
        item = read_range(codes, source, whole.end + 1)
        if not item or (item.code, item.acc) != (whole.code + whole.dwords, whole.acc):
            return None
        whole = whole._replace(end=item.end, dwords=whole.dwords + item.dwords)
    return whole._replace(end=whole.end + 1) if whole and source.text.startswith("]", whole.end) else None
