"""Lines that say what follows them: the GPU, the section and the function."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...asm.tool_text import in_any_family, tool_texts
from ...codec.memo import Bounded

_NUMBERED = in_any_family(lambda tools: tools.numbered_gpus)
_GPU_KEY = in_any_family(lambda tools: tools.gpu_keys)
_METADATA = in_any_family(lambda tools: tools.metadata_directives)
_FUNCTION_DIRECTIVE = rf"\.{in_any_family(lambda tools: tools.function_directives)}"
_NAME = rf"""["']?({_NUMBERED}\b|[a-z][a-z0-9]*+(?:[._]\d\b)*+)"""
_HEADER = re.compile(
    rf"(?:\bcode for\s++|\.(?:target|gpu|arch)\s++|{in_any_family(lambda tools: tools.before_gpu_in_header)}"
    rf"""|(?:\barch(?==| =)|"target-cpu"|^\W*+(?:target|arch|architecture|chip|gpu|device|isa|{_GPU_KEY}))"""
    rf"""["']?\s*+[:=]\s*+){_NAME}""",
    re.IGNORECASE,
)
_OPTION = re.compile(
    rf"(?:-(?:mcpu|m?arch)[= ]|{in_any_family(lambda tools: tools.before_gpu_in_command)}){_NAME}", re.IGNORECASE
)
# Shorter names, and those that could be hex, count only in a header.
_MENTION = re.compile(
    rf"(?<![a-z0-9])({in_any_family(lambda tools: tools.numbered_gpus + tools.hex_like_gpus)}\b"
    r"|[g-z][a-z0-9]{3,}+|[a-f][a-z]{3,}+\d*+)",
    re.IGNORECASE,
)
_SECTION = re.compile(
    rf"""(?:^|\s)\.section\s++"?([^\s,"]++)|^\s*+"?(\.(?:text|data|rodata|{_METADATA}))\s*+$"""
    r"|(?:Contents|Disassembly|Hex dump) of section '?([^\s:']++)",
    re.IGNORECASE,
)
_FUNCTION = re.compile(
    rf"\bFunction\s?:\s++(\S(?:(?!\s++{_FUNCTION_DIRECTIVE}).)*+)"
    r"|assembler code for function (.{1,4096}):\s*+$"
    r"|^[\s>]*+(?:[0-9a-f]{8,16}\s++)?<(?!L\d+>|\.L|BB\d)(.{1,65536})>:\s*+$"
    r"|(?:^|\s)\.text\.([\w$.]++)[:,]",
    re.IGNORECASE,
)
_LABEL = re.compile(r"[\s>]*+(?!BB\d|label_|_L\d|[A-Z][a-z]++:)([A-Za-z_][\w$.]*+):\s*+(?:$|;|//)")
_ARRAY = re.compile(
    r"(?<![\w$&])([A-Za-z_]\w*+)\s*+(?:\[[^\[\]]{0,40}\]\s*+){0,2}+"
    r"(?:__attribute__\s?\(\(.{0,40}\)\)\s*+|:\s?&?\[[^\[\]]{0,40}\]\s*+)?=\s*+(?:\{|&?\[|$)"
)
_LONG_NAME = re.compile(r"(?<!\w)(\w{48,}+)", re.ASCII)
_REMEMBERED_LINES = 1 << 12
_LONGEST_REMEMBERED = 256
REPORT = in_any_family(lambda tools: tools.reports) + r"|Idx Name\s|(?:DYNAMIC )?SYMBOL TABLE:"
"""Opens a disassembler's other output, which lasts until its listing resumes."""
AFTER_REPORT = "code for |Disassembly of section "


@dataclass(frozen=True)
class Scope:
    """Where a line stands. A new one starts at each heading."""

    machine: str | None = None
    function: str | None = None
    holds_code: bool = True
    starts_at_zero: bool = False


class _Signs(NamedTuple):
    """What a line names, and which kinds of heading it may be."""

    header: str | None
    options: set[str]
    mentions: dict[str, None]
    has_section: bool
    has_function: bool


@dataclass
class Headings:
    scope: Scope = field(default_factory=Scope)
    options: set[str] = field(default_factory=set)
    """GPUs named on a pasted command line."""
    mentions: dict[str, None] = field(default_factory=dict)
    label: str | None = None
    """The last label, which names a function if an instruction comes next."""
    _header: str | None = None
    _signs: Bounded[str, _Signs] = field(default_factory=lambda: Bounded(_REMEMBERED_LINES))

    def read(self, line: str) -> None:
        """Long listings repeat their lines but for mangled names, so a line without those is searched only once."""
        pieces = _LONG_NAME.split(line)
        scope, signs = self.scope, self._signs_in(" ".join("name".join(pieces[::2]).split()))
        if machine := signs.header:
            self._header = machine
            if machine.rstrip("af") != (scope.machine or "").rstrip("af"):
                function = scope.function if re.search(_FUNCTION_DIRECTIVE, line.lower()) else None
                scope = Scope(machine, function)
        else:
            self.options.update(signs.options)
            self.mentions |= signs.mentions
            for name in pieces[1::2] if not scope.machine else ():
                self.mentions |= _mentions_in(name)
        if signs.has_section and (section := _SECTION.search(line)):
            name = section[section.lastindex or 0].lower()
            scope = Scope(scope.machine, None, holds_code=name.startswith(".text"))
        if signs.has_function and (named := _FUNCTION.search(line)):
            scope = Scope(scope.machine, named[named.lastindex or 0].strip())
            self.label = None
        elif "=" in line and (array := _ARRAY.search(line)):
            machine = _first(tools.gpu_in_identifier(array[1]) for tools in tool_texts()) or self._header
            scope = Scope(machine, array[1], scope.holds_code, starts_at_zero=True)
        elif label := _LABEL.match(line):
            self.label = label[1]
        self.scope = scope

    def _signs_in(self, line: str) -> _Signs:
        if signs := self._signs.get(line):
            return signs
        options = {*filter(None, map(machine_named, _OPTION.findall(line)))}
        has_section, has_function = bool(_SECTION.search(line)), bool(_FUNCTION.search(line))
        signs = _Signs(machine_in_header(line), options, _mentions_in(line), has_section, has_function)
        return self._signs.remember(line, signs) if len(line) <= _LONGEST_REMEMBERED else signs

    def start_function(self, name: str | None) -> None:
        self.scope, self.label = Scope(self.scope.machine, name), None

    def leave_gap(self) -> None:
        """Lines are left out here, so the next words do not continue the last."""
        self.scope = replace(self.scope, starts_at_zero=False)

    def reach_words(self, beside_assembly: bool) -> Scope:
        """The scope of a line that holds words."""
        if self.label and beside_assembly and self.label != self.scope.function:
            self.scope = Scope(self.scope.machine, self.label)
        self.label = None
        return self.scope


def machine_in_header(line: str) -> str | None:
    """The GPU that a line declares the code after it to be for."""
    in_parts = _first(tools.gpu_in_header(line) for tools in tool_texts())
    return in_parts or _first(map(machine_named, _HEADER.findall(line)))


def machine_named(spelling: str) -> str | None:
    """`sm_80` for `SM80` or `Ampere`, `GFX8` for `VI` or `fiji`; None for a word that names no GPU."""
    name = spelling.lower()
    for tools in tool_texts():
        if machine := tools.gpu_named(name):
            return machine
    return None


def _mentions_in(text: str) -> dict[str, None]:
    return dict.fromkeys(filter(None, map(machine_named, _MENTION.findall(text))))


def _first(machines: Iterable[str | None]) -> str | None:
    return next(filter(None, machines), None)
