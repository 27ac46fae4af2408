"""PTX that compiles to each SASS instruction, as recorded in `data/<family>/ptx/evidence/`."""

import json
from dataclasses import dataclass
from functools import cache

from .target import DATA


@dataclass(frozen=True)
class Evidence:
    ptx: str  # a few lines
    condition: str  # what else it takes, such as uniform inputs; often empty
    assembly: str  # the line that it compiles to
    bytes: str  # that instruction in hex, in memory order
    address: int


@cache
def evidence_for(target: str) -> dict[str, Evidence]:
    """By mnemonic. Empty for a target that has no PTX."""
    path = next(DATA.glob(f"*/ptx/evidence/{target}.json"), None)
    recorded = json.loads(path.read_text(encoding="utf-8")) if path else {}
    return {mnemonic: Evidence(**entry) for mnemonic, entry in recorded.items()}
