"""How nvdisasm, cuobjdump and nvcc write."""

import re
from collections.abc import Mapping
from typing import ClassVar

from ...asm.tool_text import HEX, ToolText
from ...isa.lazy import cached_property
from ...isa.target import all_targets

_SCHEDULING_AND_NOTES = r"\s[&?]\w.*|\(\*.*"


class SassToolText(ToolText):
    numbered_gpus = (r"sm_?\d{2,3}[af]?",)
    gpu_names: ClassVar[Mapping[str, str]] = {
        "sm_70": "volta v100",
        "sm_75": "turing",
        "sm_80": "ampere",
        "sm_89": "ada",
        "sm_90": "hopper",
    }
    hex_like_gpus = ("a100", "b200", "b300")
    target_like_words = numbered_gpus
    before_gpu_in_header = (r"(?<!\()\bEF_CUDA_",)
    before_gpu_in_command = (r"-(?:b|binary|gpu-architecture|gpu-name)[= ]", r"\bcode=")

    header_directives = function_directives = ("headerflags",)
    descriptive_directives = ("section(?:info|flags)", "other", "elftype")
    banners = (
        r"Fatbin \w+ code:",
        r"(?:arch|code version|host|compile_size|producer|identifier|ptxasOptions) =",
        r"(?:compressed|has debug info)\s*+$",
        r"member \S++\s*+$",
        r"(?:STT_)?(?:OBJECT|FUNC|NOTYPE|SECTION)\s++(?:STB_)?(?:LOCAL|GLOBAL|WEAK)\s",
    )
    reports = ("Resource usage:", r"\.version \d", r"\d\d-?bit (?:ELF|elf)\b")
    margin_notes = ("## ", r" (?:\+-{4}|\| *+(?:\||GPR|# |[1-9]\d{0,2} ++[|:^vx]))")  # source lines; life ranges
    annotations: ClassVar[Mapping[str, str]] = {"(*": r'\(\*"[^"\n]*+"\*\)'}

    has_subroutines = True
    jump_table = r'\(\*"BRANCH_TARGETS ([^"]*+)"'
    relocated_symbol = r"32@(?:lo|hi|fn)\(\(?([\w$.]++)\)?|(?:(?<=\.ABS )|(?<=\.ABS\.NOINC ))`\(([\w$]++)\)"

    instruction_starts = (
        r"(?i:@!?U?P[0-7T]\s++[A-Z][\w.]++)",
        r"(?:EXIT|NOP)\b",
        r"[a-z][\w.]++(?=\s++u?[rp][\dzt]++,)",
    )
    operand_starts = (
        r"U?R[\dZ]|U?P[\dTR]\b|S?B\d|SR|\[|`\(|(?i:c\[|g?desc\[|tmem\[)",
        rf"0[xX](?:{HEX}{{1,7}}\b(?!,?\s*+0[xX])|{HEX}{{8,12}}\s*+;)",
    )
    is_default_assembly = True

    mnemonic = r"(?:@\S+\s+)?(\w+)"
    label_reference = r"`\("
    register = r"u?[rp](?:\d+|z|t)"

    def gpu_named(self, name: str) -> str | None:
        gpu = super().gpu_named(name) or self._products.get(name)
        return gpu and re.sub(r"^sm_?", "sm_", gpu)

    @cached_property
    def _products(self) -> dict[str, str]:
        relatives = (target for target in all_targets() if target.family == self.target.family)
        return {alias: target.id for target in relatives for alias in target.aliases}

    def without_extras(self, assembly: str) -> str:
        return re.sub(_SCHEDULING_AND_NOTES, "", assembly)
