"""Keeps `semantics/checked.toml`: which definitions agreed with which outside reference. Pages quote it."""

from collections.abc import Iterable

import rtoml

from ..isa.target import Target
from ..semantics.definitions import CHECKED_FILE

CPU = "the CPU, in random functions that were compiled for it"
_HEADING = "# Generated: the instructions that ran in a comparison in which every result agreed.\n\n"


def record_check(target: Target, against: str, mnemonics: Iterable[str]) -> None:
    """Replaces what was recorded for this target and reference."""
    path = target.folder.parent / "semantics" / CHECKED_FILE
    checks = rtoml.loads(path.read_text(encoding="utf-8")).get("check", []) if path.exists() else []
    checks = [check for check in checks if (check["targets"], check["against"]) != (target.id, against)]
    checks.append({"targets": target.id, "against": against, "mnemonics": " ".join(sorted(mnemonics))})
    checks.sort(key=lambda check: (check["targets"], check["against"]))
    path.write_text(_HEADING + rtoml.dumps({"check": checks}), encoding="utf-8")
