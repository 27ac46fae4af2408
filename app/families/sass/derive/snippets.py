"""The PTX snippet tables in `data/sass/ptx/`, and the kernel that is built around a snippet.

`data/sass/ptx/README.md` describes the tables' notation.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from importlib.resources import files
from itertools import product

# Register prefix and width in bits. All are declared untyped, so any instruction of that width takes them.
_WIDTHS = {"p": 1, "b": 8, "h": 16, "r": 32, "f": 32, "rd": 64, "fd": 64, "q": 128}
_REGISTER = re.compile(rf"%({'|'.join(_WIDTHS)})(\d+)\b")
_CHOICE = re.compile(r"<(?:([A-Z])=)?([^<>]*)>")
_SECTION = re.compile(r"== (\d+)-(\d*) ?(.*)")
# Immediates that suit integer and float readings alike, by width.
_IMMEDIATES = {16: "0x4249", 32: "0x40490fd3", 64: "0x4009210000000000"}
_SMALL_IMMEDIATE = "6"
KERNEL_LINES = 7
SNIPPET_LINE = 2  # the source line that a kernel's line table gives to the snippet, and to nothing else


class Source(Enum):
    """Where an input comes from. The compiler picks an operand form by it."""

    THREAD = "a value per thread"
    PARAMETER = "a kernel parameter"
    UNIFORM = "a value that all threads share"
    IMMEDIATE = "a large constant"
    SMALL = "a small constant"


@dataclass(frozen=True)
class Snippet:
    place: str
    text: str
    shows: tuple[str, ...]  # the mnemonics for which its first expansion is the evidence
    directives: str

    def expansions(self) -> list[str]:
        """Every combination of the `<a|b>` choices. Choices with the same letter move in step."""
        choices: list[tuple[object, list[str]]] = []
        named: dict[str, list[str]] = {}
        for index, match in enumerate(_CHOICE.finditer(self.text)):
            if match[2] in named:
                choices.append((match[2], named[match[2]]))
            else:
                choices.append((match[1] or index, match[2].split("|")))
                named.setdefault(match[1], choices[-1][1])
        sizes = {axis: len(options) for axis, options in choices}
        template = _CHOICE.sub("%s", self.text.replace("%", "%%"))
        picks = (dict(zip(sizes, pick, strict=True)) for pick in product(*map(range, sizes.values())))
        return [_name_registers(template % tuple(o[pick[axis]] for axis, o in choices)) for pick in picks]


def _name_registers(text: str) -> str:
    """Spell out `%f32_1` (a register that holds the type) and `%r1..4` (a list)."""

    def by_type(match: re.Match[str]) -> str:
        kind = match[1]
        if kind in ("f32", "f64"):
            return "%f" if kind == "f32" else "%fd"
        element, _, count = kind.partition("x")
        tiny = re.fullmatch(r"u?e(\d)m(\d)", element)
        bits = (4 if element == "e2m1" else 8) if tiny else int(re.sub(r"\D", "", element))
        total = bits * int(count or 1)
        return "%b" if tiny and total == 8 else {32: "%r", 64: "%rd", 128: "%q"}.get(total, "%h")

    def as_list(match: re.Match[str]) -> str:
        return ", ".join(f"%{match[1]}{number}" for number in range(int(match[2]), int(match[3]) + 1))

    return re.sub(r"%([a-z]+)(\d+)\.\.(\d+)", as_list, re.sub(r"%([a-z]+\d\w*)_(?=\d)", by_type, text))


def read_snippets(sm: int, folder: str = "") -> Iterator[Snippet]:
    """The snippets whose section includes this SM."""
    for path in sorted((files("isaview.data") / "sass" / "ptx" / folder).iterdir(), key=lambda path: path.name):
        if not path.name.endswith(".txt"):
            continue
        wanted, directives = True, ""
        source = path.read_text(encoding="utf-8")
        # An entry is a line and the indented lines after it.
        for entry in re.finditer(r"^[^#\s].*(?:\n +\S.*)*", source, re.MULTILINE):
            if section := _SECTION.fullmatch(entry[0]):
                wanted, directives = int(section[1]) <= sm <= int(section[2] or sm), section[3]
            elif wanted:
                shows, _, text = " ".join(entry[0].split()).rpartition(" => ")
                line = source.count("\n", 0, entry.start()) + 1
                yield Snippet(f"{path.name}:{line}", text, tuple(shows.split()), directives)


def registers_of(body: str) -> dict[str, tuple[int, bool]]:
    """Each register's width, and whether it is a result: numbers 1 to 9 are inputs, the others results."""
    found = _REGISTER.findall(body)
    return {f"%{prefix}{number}": (_WIDTHS[prefix], not 1 <= int(number) <= 9) for prefix, number in found}


def sourcings(body: str) -> list[dict[str, Source]]:
    """Ways to feed a snippet, the plainest first. Registers that are not named come per thread."""
    inputs = [name for name, (width, result) in registers_of(body).items() if not result]
    if not inputs:
        return [{}]
    numbers = [name for name in inputs if registers_of(name)[name][0] in _IMMEDIATES][:4]
    uniform = dict.fromkeys(inputs, Source.UNIFORM)
    ways = [{}, uniform]
    for name in numbers:
        ways += [{name: Source.PARAMETER}, {name: Source.UNIFORM}]
        if not re.search(rf"\[{name}\b", body):  # ptxas can crash on an absurd address
            ways += [{name: Source.IMMEDIATE}, {name: Source.SMALL}, uniform | {name: Source.SMALL}]
    return [way for index, way in enumerate(ways) if way not in ways[:index]]


def _load(name: str, width: int, slot: int, source: Source) -> str:
    if width == 1:
        return _load("%word", 32, slot, source) + f" setp.gt.s32 {name}, %word, 9;"
    if source is Source.THREAD or width not in _IMMEDIATES:
        return f"ld.global.b{width} {name}, [%data+{16 * slot}];"
    if source in (Source.IMMEDIATE, Source.SMALL):
        return f"mov.b{width} {name}, {_SMALL_IMMEDIATE if source is Source.SMALL else _IMMEDIATES[width]};"
    parameter = f"ld.param.b{width} {name}, [values+{8 * (slot % 32)}];"
    if source is Source.PARAMETER:
        return parameter
    return f"{parameter} xor.b{width} {name}, {name}, %block{width};"


def _store(name: str, width: int, slot: int, uniform: bool) -> str:
    if width == 1:
        return f"selp.b32 %word, %block32, 9, {name}; " + _store("%word", 32, slot, uniform)
    store = f"st.global.b{width} [%data+{16 * slot}], {name};"
    if uniform and width in (32, 64):
        # Work stays on the uniform datapath when its result is an operand of a vector instruction.
        return f"xor.b{width} {name}, {name}, %thread{width}; {store}"
    return store


def kernel(name: str, body: str, sources: Mapping[str, Source], directives: str) -> str:
    """`KERNEL_LINES` lines of PTX: load the snippet's inputs, run it and store its results."""
    registers = registers_of(body)
    uniform = Source.UNIFORM in sources.values()
    declarations, loads, stores = [], [], []
    for slot, (register, (width, result)) in enumerate(registers.items()):
        declarations.append(f".reg .{f'b{width}' if width > 1 else 'pred'} {register};")
        loads.append(_load(register, width, slot, sources.get(register, Source.THREAD)))
        if result:
            stores.append(_store(register, width, slot, uniform))
    return " ".join(
        [
            f".visible .entry {name}(.param .u64 base, .param .align 8 .b8 values[256]) {directives} {{",
            ".reg .b64 %data, %block64, %thread64; .reg .b32 %word, %block32, %thread32; .reg .b16 %block16;",
            *declarations,
            "\n.loc 1 1 0\n",
            "mov.u32 %thread32, %tid.x; cvt.u64.u32 %thread64, %thread32;",
            "mov.u32 %block32, %ctaid.x; cvt.u64.u32 %block64, %block32; cvt.u16.u32 %block16, %block32;",
            "ld.param.u64 %data, [base]; mad.wide.u32 %data, %thread32, 4096, %data;",
            *loads,
            f"\n.loc 1 {SNIPPET_LINE} 0\n{{ {body} }}\n.loc 1 {SNIPPET_LINE + 1} 0\n",
            *stores,
            "ret; }",
        ]
    )
