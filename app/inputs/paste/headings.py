"""Lines that say what follows them: the GPU, the section and the function."""

import re
from dataclasses import dataclass, field

_MACHINE = r"(sm_?\d{2,3}[af]?|gfx\d[0-9a-f]{2,3}|gfx\d{1,2}(?:-\d)?-generic|rv\d{3}|vega|r700)\b"
_HEADER = re.compile(
    rf"(?:\bcode for\s++|\.target\s++|\barch = |amdgcn-amd-\w++--|(?<!\()\bEF_CUDA_){_MACHINE}", re.IGNORECASE
)
_OPTION = re.compile(rf"(?:-(?:mcpu|arch|b|binary|gpu-architecture)[= ]|\bcode=){_MACHINE}", re.IGNORECASE)
_MENTION = re.compile(rf"(?<![a-z0-9])(?:{_MACHINE}|(h100|b200(?![\da-f])|mi[23]00|r7xx|latte))", re.IGNORECASE)
_SECTION = re.compile(
    r"""(?:^|\s)\.section\s++"?([^\s,"]++)|^\s*+(\.(?:text|data|rodata|amdgpu_metadata))\s*+$"""
    r"|(?:Contents|Disassembly|Hex dump) of section '?([^\s:']++)",
    re.IGNORECASE,
)
_FUNCTION = re.compile(
    r"\bFunction\s?:\s++(\S(?:(?!\s++\.headerflags).)*+)"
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


@dataclass(frozen=True)
class Scope:
    """Where a line stands. A new one starts at each heading."""

    machine: str | None = None
    function: str | None = None
    holds_code: bool = True
    starts_at_zero: bool = False


@dataclass
class Headings:
    scope: Scope = field(default_factory=Scope)
    options: set[str] = field(default_factory=set)
    """GPUs named on a pasted command line."""
    mentions: dict[str, None] = field(default_factory=dict)
    label: str | None = None
    """The last label, which names a function if an instruction comes next."""

    def read(self, line: str) -> None:
        scope = self.scope
        if header := _HEADER.search(line):
            machine = _machine_name(header[1])
            if machine.rstrip("af") != (scope.machine or "").rstrip("af"):
                # cuobjdump repeats the GPU in `.headerflags`, after the function's name.
                function = scope.function if ".headerflags" in line.lower() else None
                scope = Scope(machine, function)
        else:
            self.options.update(_machine_name(name) for name in _OPTION.findall(line))
            self.mentions.update((_machine_name(a or b), None) for a, b in _MENTION.findall(line))
        if section := _SECTION.search(line):
            name = section[section.lastindex or 0].lower()
            scope = Scope(scope.machine, None, holds_code=name.startswith(".text"))
        if named := _FUNCTION.search(line):
            scope = Scope(scope.machine, named[named.lastindex or 0].strip())
            self.label = None
        elif array := _ARRAY.search(line):
            scope = Scope(scope.machine, array[1], scope.holds_code, starts_at_zero=True)
        elif label := _LABEL.match(line):
            self.label = label[1]
        self.scope = scope

    def start_function(self, name: str | None) -> None:
        self.scope, self.label = Scope(self.scope.machine, name), None

    def reach_words(self, beside_assembly: bool) -> Scope:
        """The scope of a line that holds words."""
        if self.label and beside_assembly and self.label != self.scope.function:
            self.scope = Scope(self.scope.machine, self.label)
        self.label = None
        return self.scope


def _machine_name(spelling: str) -> str:
    return re.sub(r"^sm_?", "sm_", spelling.lower()).replace("r7xx", "r700")
