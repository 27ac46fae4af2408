"""How each check is run. It imports none of the product, which must be instrumented as it is imported."""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple


class Plan(NamedTuple):
    longest_input: int
    watched: tuple[str, ...]
    """How the names of the modules whose coverage guides the run begin. Watched code is many times slower."""
    structured: float = 0
    """The share of mutations that are those of `mutations.py`, and not libFuzzer's."""


_GSH = "families.r700.gsh"
_FLOW_RULES = (
    *(f"families.sass.{name}" for name in ("conventions", "code_addresses", "hazard_rules", "scoreboard")),
    *(f"families.amdgpu.{name}" for name in ("conventions", "code_addresses", "exec_masks", "missing_waits", "wait_")),
    *(f"families.r700.{name}" for name in ("conventions", "hazard_rules")),
)
_MACHINES = ("families.sass.machine", "families.amdgpu.binding", "families.r700.machine")

PLANS = {
    "assembly": Plan(200, ("codec", "isa.types")),
    "macros": Plan(1000, ("asm", "isa.expressions", _GSH), 0.8),
    "pastes": Plan(600, ("paste", "listing")),
    "containers": Plan(32768, ("objects", "listing")),
    "line_tables": Plan(2500, ("objects.metadata",), 0.4),
    "attributes": Plan(3000, ("objects.metadata", "objects.nv_info", "objects.gsh", _GSH), 0.4),
    "writers": Plan(8000, ("objects.rewrite", "listing.rewrite", "listing.marks", _GSH), 0.9),
    "r700": Plan(200, ("families.r700",)),
    "flow": Plan(641, ("analysis", *_FLOW_RULES), 0.8),
    "run": Plan(120, ("semantics.inputs", *_MACHINES), 0.8),
    "search": Plan(300, ("catalog",)),
}


def modules() -> list[str]:
    """The product's, without the package's name."""
    package = find_spec("isaview")
    assert package and package.origin
    root = Path(package.origin).parent
    return [".".join(path.relative_to(root).with_suffix("").parts) for path in root.rglob("*.py")]


def unwatched(plan: Plan) -> list[str]:
    return [f"isaview.{name}".removesuffix(".__init__") for name in modules() if not name.startswith(plan.watched)]
