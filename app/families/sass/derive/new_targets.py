"""Any SM that nvdisasm knows can be derived."""

import re
import shutil
from pathlib import Path

from ....derive.new_targets import NewTargets
from ....isa.target import Target

_ANY_SM = re.compile(r"sm_?(\d+)", re.IGNORECASE)


class NewSassTargets(NewTargets):
    accepted = "NVIDIA targets, named like sm120"

    def start(self, name: str, output: Path) -> Target | None:
        if not (sm := _ANY_SM.fullmatch(name)):
            return None
        folder = output / f"sm{sm[1]}"
        if not (folder / "target.toml").exists():  # it may hold aliases and redirects, which are not derived
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copy(self.target.folder.parent / "common.toml", folder)
            for table in ("effects.toml", "activity.toml", "timing.toml"):
                shutil.copy(self.target.folder.parent / table, output)
            about = f'name = "SM{sm[1]}"\nproduct = "SM{sm[1]}"\nvendor = "NVIDIA"\nfamily = "sass"\n'
            (folder / "target.toml").write_text(about, encoding="utf-8")
        return Target(folder)
