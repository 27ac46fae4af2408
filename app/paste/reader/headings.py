"""Lines that say what follows them: the GPU, the section and the function."""

import re
from dataclasses import dataclass, field, replace

from .machines import NUMBERED, machine_named

_NAME = rf"""["']?((?:{NUMBERED})\b|[a-z][a-z0-9]*+(?:[._]\d\b)*+)"""
_HEADER = re.compile(
    r"(?:\bcode for\s++|\.(?:target|gpu|arch)\s++|amdgcn-\w*+-\w*+--?|(?<!\()\bEF_CUDA_|_MACH_AMDGCN_|\basic\s?\(\s?"
    r"|\b[a-z]s/\w++/"  # Mesa's PS/RV770/R700
    r"""|(?:\barch(?==| =)|"target-cpu"|^\W*+(?:target|arch|architecture|asic|chip|gpu|device|isa|gfx_level))"""
    rf"""["']?\s*+[:=]\s*+){_NAME}""",
    re.IGNORECASE,
)
_ISA_VERSION = re.compile(r"\.hsa_code_object_isa\s++(\d\d?),\s?(\d),\s?(\d\d?)\b")
_OPTION = re.compile(
    rf"(?:-(?:mcpu|m?arch|b|binary|gpu-architecture|gpu-name|amdgpu-target|asic|gpuType)[= ]"
    rf"|\brga\b.{{0,80}} -c |\bcode=){_NAME}",
    re.IGNORECASE,
)
# Shorter names, and those that could be hex, count only in a header.
_MENTION = re.compile(
    rf"(?<![a-z0-9])((?:{NUMBERED})\b|b200\b|[g-z][a-z0-9]{{3,}}+|[a-f][a-z]{{3,}}+\d*+)", re.IGNORECASE
)
_GENERATION_IN_NAME = re.compile(r"(?<![a-z])gfx(?:[678]|1\d)(?:\d\d)?(?![a-z0-9])", re.IGNORECASE)
_SECTION = re.compile(
    r"""(?:^|\s)\.section\s++"?([^\s,"]++)|^\s*+"?(\.(?:text|data|rodata|amdgpu_metadata))\s*+$"""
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
    _header: str | None = None

    def read(self, line: str) -> None:
        scope = self.scope
        if machine := machine_in_header(line):
            self._header = machine
            if machine.rstrip("af") != (scope.machine or "").rstrip("af"):
                # cuobjdump repeats the GPU in `.headerflags`, after the function's name.
                function = scope.function if ".headerflags" in line.lower() else None
                scope = Scope(machine, function)
        else:
            self.options.update(filter(None, map(machine_named, _OPTION.findall(line))))
            self.mentions.update(dict.fromkeys(filter(None, map(machine_named, _MENTION.findall(line)))))
        if section := _SECTION.search(line):
            name = section[section.lastindex or 0].lower()
            scope = Scope(scope.machine, None, holds_code=name.startswith(".text"))
        if named := _FUNCTION.search(line):
            scope = Scope(scope.machine, named[named.lastindex or 0].strip())
            self.label = None
        elif array := _ARRAY.search(line):
            # Drivers keep a program for each generation side by side: `cwsr_trap_gfx8_hex`.
            generation = _GENERATION_IN_NAME.search(array[1])
            machine = machine_named(generation[0]) if generation else self._header
            scope = Scope(machine, array[1], scope.holds_code, starts_at_zero=True)
        elif label := _LABEL.match(line):
            self.label = label[1]
        self.scope = scope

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
    if version := _ISA_VERSION.search(line):
        return f"gfx{version[1]}{version[2]}{int(version[3]):x}"
    return next(filter(None, map(machine_named, _HEADER.findall(line))), None)
