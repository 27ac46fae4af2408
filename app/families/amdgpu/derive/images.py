"""Probes an image opcode of GFX10 or later, where DIM and A16 decide how many addresses there are."""

from collections.abc import Mapping
from itertools import product

from ....isa.types.base import Context
from .layout import Layout, Trial
from .llvm import Asking
from .operands import REGISTER
from .probe import Findings, examine, find_operands

_DATA_TYPES = ("image_data", "image_texels", "image_pair")
_DIMENSIONS_BY_USE = (1, 2, 0, 3, 4, 5, 6, 7)  # the example has the first that the opcode and the length allow
_FIRST_ADDRESS, _SAMPLER = 10, 12


def probe_image(layout: Layout, opcode: int) -> Asking[Findings | None]:
    """None if LLVM assembles no word of this opcode at this length."""
    addresses = [name for name in layout.fields if "ADDR" in name]
    addresses.sort(key=lambda name: int(name.partition("ADDR")[2] or 0))
    seeds = [{"DMASK": dmask, "DIM": dim} for dmask in (1, 3) for dim in _DIMENSIONS_BY_USE]
    seeds += [seed | {"A16": 1} for seed in seeds]
    seeds = [seed | sampler for sampler in ({"SAMP": _SAMPLER, "SSAMP": _SAMPLER // 4}, {}) for seed in seeds]
    trials = yield from layout.try_out([layout.start(opcode, seed) for seed in seeds])
    if not (example := next((trial for trial in trials if trial.keeps(layout.opcode_mask)), None)):
        return None
    assert isinstance(example.assembled, int)
    word, words = example.assembled, []
    for place, name in enumerate(addresses):
        words.append(word := layout.put(word, {name: _FIRST_ADDRESS + 2 * place}))
    example = [trial for trial in (yield from layout.try_out(words)) if trial.round_trips][-1]
    found = Findings(layout, example.word, example.text)
    yield from find_operands(found)
    yield from examine(found, besides={"DIM", "A16", "DMASK"})
    yield from _find_addresses(found, addresses)
    yield from _find_data(found)
    return found


def _find_addresses(found: Findings, addresses: list[str]) -> Asking[None]:
    """The counts are read from the opcode's shortest word, which holds any number of addresses."""
    layout = found.layout
    place = next(slot.place for slot in found.slots if slot.name == addresses[0])
    word, size = found.word, layout.size
    if "NSA" in layout.fields:
        word, size = layout.fields["NSA"].bits.replace(word, 0) % (1 << 64), 8
    words = [layout.put(word, {"A16": a16, "DIM": dim}) for a16, dim in product(range(2), range(8))]
    trials = yield from layout.try_out(words, size)
    counts = [_registers_in(trial.text.operands[place]) for trial in trials]
    plain, packed = counts[:8], counts[8:]
    spec: dict[str, object] = {
        "kind": "amdgpu.images.ImageAddress",
        "counts": " ".join(map(str, plain)),
        "counts_a16": " ".join(map(str, packed)),
    }
    name = "_".join(["address", *("".join(f"{count:x}" for count in row) for row in (plain, packed))])
    if len(addresses) > 1 and layout.spec["facts"].get("last address") == "takes the rest":
        name, spec["partial"] = f"{name}_partial", True
    if size < layout.size:  # a list that fits in one dword less belongs there
        least = len(addresses) - 3
        name, spec["least"] = f"{name}_from{least}", least
    found.types["vaddr"] = name, spec
    found.allow("A16,DIM", [value for value, trial in enumerate(trials) if isinstance(trial.assembled, int)])


def _registers_in(text: str) -> int:
    return sum(int(run[4]) - int(run[3]) + 1 if run[4] else 1 for run in REGISTER.finditer(text))


def _find_data(found: Findings) -> Asking[None]:
    layout = found.layout
    free = [name for name in ("D16", "TFE") if name not in (*found.fixed, *found.unused)]
    settings = [
        {"DMASK": dmask, **dict(zip(free, flags, strict=True))}
        for dmask, *flags in product(range(16), *[range(2)] * len(free))
    ]
    trials = yield from layout.try_out([layout.put(found.word, setting) for setting in settings])
    legal = {_joined(setting): trial for setting, trial in zip(settings, trials, strict=True) if trial.round_trips}
    name = next(name for name in _DATA_TYPES if _prints(layout, name, legal))
    found.types["vdata"] = name, None
    printable = [value for value in map(_joined, settings) if _data_text(layout, name, value)]
    masks, pairs = {value >> 2 for value in legal}, {value & 3 for value in legal}
    found.allow("DMASK", sorted(masks))
    if len(free) == 2:
        found.allow("D16,TFE", sorted(pairs))
    if gaps := {value for value in printable if value >> 2 in masks and value & 3 in pairs} - legal.keys():
        found.allow("DMASK,D16,TFE", set(range(64)) - gaps)


def _joined(setting: Mapping[str, int]) -> int:
    return setting["DMASK"] << 2 | setting.get("D16", 0) << 1 | setting.get("TFE", 0)


def _data_text(layout: Layout, type_name: str, flags: int) -> str | None:
    """Of data that starts at v0."""
    return layout.find_type(type_name, 14).format(flags, Context())


def _prints(layout: Layout, type_name: str, trials: Mapping[int, Trial]) -> bool:
    return all(_data_text(layout, type_name, flags) == trial.text.operands[0] for flags, trial in trials.items())
