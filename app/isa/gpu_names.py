"""A GPU's name as people and drivers write it: "4090", "7900xtx", "NVIDIA GeForce RTX 4070 Ti", "A100-SXM4-40GB"."""

import re
from collections.abc import Iterable
from pathlib import Path

import rtoml

_MOST_EDITIONS = 4


class GpuNames:
    def __init__(self, rules: Path, gpus: Iterable[tuple[str, str, str]]) -> None:
        """Each of `gpus` is a vendor, one of its products, and that product's target."""
        written = rtoml.load(rules)
        editions = f"(?:{written['edition']}){{0,{_MOST_EDITIONS}}}"
        self._targets: dict[str, str] = {}
        models: dict[str, list[str]] = {vendor: [] for vendor in written["brands"]}
        for vendor, gpu, target in gpus:
            model = re.sub(rf"^(?:{written['brands'][vendor]})+|(?<=\d){editions}$", "", _joined(gpu))
            for name in {model, re.sub(written["series"], "", model)}:
                self._targets[name] = target
                models[vendor].append(name)
        branded = (f"(?:{written['brands'][vendor]})*({'|'.join(names)})" for vendor, names in models.items())
        self._name = re.compile(f"(?:{'|'.join(branded)}){editions}")

    def target_of(self, name: str) -> str | None:
        """The target's id, if all of the name is one known GPU's."""
        found = self._name.fullmatch(_joined(name))
        return self._targets[found[found.lastindex or 0]] if found else None


def _joined(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.lower())
