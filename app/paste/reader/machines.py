"""The names that tools give to GPUs and their generations, in one spelling each."""

import re

NUMBERED = r"sm_?\d{2,3}[af]?|gfx\d[0-9a-f]{2,3}|gfx\d{1,2}(?:-\d)?-generic|rv\d{3}|r[67]00|vega(?:[12]0)?"
_NUMBERED = re.compile(NUMBERED)
_GENERATION = re.compile(r"gfx([678]|1\d)(?:[._]\d)*+")  # not GFX9, which is any of several targets
_NAMES = {
    "GFX6": "si gcn1.0 tahiti pitcairn verde capeverde oland hainan",
    "GFX7": "ci gcn1.1 bonaire hawaii kabini kaveri mullins",
    "GFX8": "vi gcn1.2 tonga fiji iceland carrizo stoney ellesmere baffin polaris polaris10 polaris11 polaris12 vegam",
    "GFX10": "gcn1.5 rdna rdna1 rdna2 navi navi10 navi12 navi14 navi21 navi22 navi23 navi24 vangogh",
    "GFX11": "rdna3 rdna3.5 navi31 navi32 navi33",
    "GFX12": "rdna4 navi44 navi48",
    "gfx908": "cdna1 arcturus mi100",
    "gfx90a": "cdna2 aldebaran mi200 mi210 mi250 mi250x",
    "gfx942": "cdna3 mi300 mi300a mi300x",
    "gfx950": "cdna4 mi350 mi350x mi355x",
    "sm_70": "volta v100",
    "sm_75": "turing",
    "sm_80": "ampere a100",
    "sm_89": "ada",
    "sm_90": "hopper h100",
    "sm_100": "b200",
    "r700": "r7xx latte",
    "Evergreen": "evergreen cedar redwood juniper cypress barts turks caicos cayman",
}
_MACHINES = {name: machine for machine, names in _NAMES.items() for name in names.split()}


def machine_named(spelling: str) -> str | None:
    """`sm_80` for `SM80` or `Ampere`, `GFX8` for `VI` or `fiji`; None for a word that names no GPU."""
    name = spelling.lower()
    if _NUMBERED.fullmatch(name):
        return re.sub(r"^sm_?", "sm_", name)
    if generation := _GENERATION.fullmatch(name):
        return f"GFX{generation[1]}"
    return _MACHINES.get(name)
