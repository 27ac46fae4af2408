"""How LLVM, SP3, RGA and the drivers write about GCN and its successors."""

import re
from collections.abc import Iterable, Mapping
from typing import ClassVar

from ...asm.tool_text import ToolText
from ...isa.target import Target
from . import waves

_PREFIX = "(?:[sv]|ds|t?buffer|image|flat|global|scratch)_"
_GENERATION = r"gfx([678]|1\d)(?:[._](\d))?(?:[._]\d)*+"  # not GFX9, which is also said of later GPUs' code
_GENERATION_IN_IDENTIFIER = r"(?i)(?<![a-z])gfx(?:[678]|1\d)(?:\d\d)?(?![a-z0-9])"
_ISA_VERSION = r"\.hsa_code_object_isa\s++(\d\d?),\s?(\d),\s?(\d\d?)\b"


class AmdToolText(ToolText):
    numbered_gpus = (r"gfx\d[0-9a-f]{2,3}", r"gfx\d{1,2}(?:-\d)?-generic", "vega(?:[12]0)?")
    gpu_names: ClassVar[Mapping[str, str]] = {
        "GFX6": "si gcn1.0 tahiti pitcairn verde capeverde oland hainan",
        "GFX7": "ci gcn1.1 bonaire hawaii kabini kaveri mullins",
        "GFX8": "vi gcn1.2 tonga fiji iceland carrizo stoney ellesmere baffin "
        "polaris polaris10 polaris11 polaris12 vegam",
        "RDNA": "rdna navi",
        "GFX10.1": "gcn1.5 rdna1",
        "gfx1010": "navi10",
        "gfx1011": "navi12",
        "gfx1012": "navi14",
        "gfx1030": "rdna2 navi21 navi22 navi23 navi24 vangogh rembrandt",
        "GFX11": "rdna3",
        "gfx1100": "navi31 navi32 navi33",
        "GFX11.5": "rdna3.5",
        "gfx1200": "rdna4 navi44 navi48",
        "gfx908": "cdna1 arcturus mi100",
        "gfx90a": "cdna2 aldebaran mi200 mi210 mi250 mi250x",
        "gfx942": "cdna3 mi300 mi300a mi300x",
        "gfx950": "cdna4 mi350 mi350x mi355x",
    }
    target_like_words = (r"gfx\d{1,3}[0-9a-f]", r"rdna\d?")
    before_gpu_in_header = (r"amdgcn-\w*+-\w*+--?", "_MACH_AMDGCN_", r"\basic\s?\(\s?")
    gpu_keys = ("asic", "gfx_level")
    before_gpu_in_command = (r"-(?:amdgpu-target|asic|gpuType)[= ]", r"\brga\b.{0,80} -c ")

    header_directives = ("amdgcn_target",)
    descriptive_directives = (
        "amdhsa_code_object_version",
        "amdgpu_hsa_kernel",
        "hsa_code_object_(?:version|isa)",
        "amdgpu_lds",
        "amd_amdgpu_(?:isa|pal_metadata)",
    )
    metadata_directives = ("amdgpu_metadata",)
    function_openings = (r"shader \w++[ \t]*+$", r"disas(?:m|sembly):[ \t]*+$")  # SP3 and RGA; Mesa

    relocated_symbol = r"(?<![\w$.])([\w$.]++)@(?:gotpc)?(?:rel|abs)(?:32|64)(?:@lo|@hi)?+(?:\+\d++)?"

    instruction_starts = (rf"(?i:{_PREFIX}\w++(?!\s?[\[(=:]|\.\w)|exp(?=\s++(?:mrt|pos|param|null)))",)
    word_after_operands = r"0[xX][0-9a-fA-F]{8}\b(?!,\s?(?:[-|g-z]|exec|abs|\d\b))"  # not a first operand
    assembly_sign = rf"(?i)^(?:{_PREFIX}|exp\s)"

    mnemonic = r"(\w+?)(?:_e32|_e64|_dpp|_sdwa)?\b"
    register = r"(?:[sva]|ttmp)(?:\d+|\[\d+(?=[:\]]))|[rp]\d+"  # `p10` and `r128` must agree as well
    symbolic_register = r"(?i)\b(?:[sva]\[[a-z_]|[sv]_\w++\s*+,)"  # v[vgprTmp+1], s_base

    def gpu_named(self, name: str) -> str | None:
        generation = name.startswith("gfx") and re.fullmatch(_GENERATION, name)
        return "GFX" + ".".join(filter(None, generation.groups())) if generation else super().gpu_named(name)

    def is_of_generation(self, target: Target, generation: str) -> bool:
        digits = "1" if generation == "RDNA" else generation.removeprefix("GFX").replace(".", "")
        return target.id.startswith(f"gfx{digits}")

    def gpu_in_header(self, line: str) -> str | None:
        version = re.search(_ISA_VERSION, line)
        return f"gfx{version[1]}{version[2]}{int(version[3]):x}" if version else None

    def gpu_in_identifier(self, identifier: str) -> str | None:
        """Drivers keep a program for each generation side by side: `cwsr_trap_gfx8_hex`."""
        found = re.search(_GENERATION_IN_IDENTIFIER, identifier)
        return self.gpu_named(found[0].lower()) if found else None

    def modes_declared(self, text: str) -> Iterable[str]:
        return waves.declared(text)

    def modes_shown(self, text: str) -> Iterable[str]:
        return waves.shown(text)

    def without_extras(self, assembly: str) -> str:
        return self.without_forced_literals(assembly).lower().replace("_e32", "")

    def without_forced_literals(self, assembly: str) -> str:
        """Older LLVM prints the number alone."""
        return re.sub(r"\blit\((\w++)\)", r"\1", assembly) if "lit(" in assembly else assembly
