"""AMD source text as llvm-mc reads it."""

import re
from collections.abc import Mapping
from typing import ClassVar

from ...asm.dialect import Dialect

_REGISTER = r"(?:[sva]|acc|ttmp)\d++(?:\.[lh])?|(?:vcc|exec|flat_scratch|xnack_mask)(?:_lo|_hi)?|m0|scc|null|off"
_FLAG = r"glc|slc|dlc|sc[01]|nt|nv|offen|idxen|lds|gds|tfe|lwe|unorm|da|r128|[ad]16|clamp|high|done|compr|vm|row_en"
_GPU = re.compile(r"gfx(\d\d?)(\d)([0-9a-f])")
_VERSION = tuple(f".amdgcn.gfx_generation_{part}" for part in ("number", "minor", "stepping"))
_OLD_VERSION = tuple(f".option.machine_version_{part}" for part in ("major", "minor", "stepping"))


class AmdDialect(Dialect):
    fixed_text = (
        rf"(?:{_REGISTER})(?![\w.$])"
        rf"|(?<=[\w\])|]\s)(?:{_FLAG})(?![\w.$])"
        r"|[a-z]\w*+\s*+:(?!:)"  # a modifier's name
        r"|[\w.$]++(?:@\w++)++(?:\s*+[-+]\s*+\d++)?"
    )
    indexed_files = r"[sva]|ttmp"
    filler = "s_nop 0"
    blocks: ClassVar[Mapping[str, str]] = {
        ".amdhsa_kernel": ".end_amdhsa_kernel",
        ".amd_kernel_code_t": ".end_amd_kernel_code_t",
        ".amdgpu_metadata": ".end_amdgpu_metadata",
        ".amdgpu_pal_metadata": ".end_amdgpu_pal_metadata",
        ".amd_amdgpu_hsa_metadata": ".end_amd_amdgpu_hsa_metadata",
        ".amdgpu_code_object_metadata": ".end_amdgpu_code_object_metadata",
        ".amdgpu_runtime_metadata": ".end_amdgpu_runtime_metadata",
    }
    blocks_with_data = (".amdhsa_kernel", ".amd_kernel_code_t")
    undeclared_symbols = _OLD_VERSION  # llvm-mc has them except for HSA, where sources define them for themselves
    late_spellings = ("lit({})", "{}")

    def predefined_symbols(self, gpu: str) -> dict[str, int]:
        names = gpu.lower(), self.target.id, *self.target.aliases
        if not (version := next(filter(None, map(_GPU.fullmatch, names)), None)):
            return {}
        numbers = int(version[1]), int(version[2]), int(version[3], 16)
        return dict(zip(_VERSION + _OLD_VERSION, 2 * numbers, strict=True))
