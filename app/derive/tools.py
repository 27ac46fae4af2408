"""Finds a family's maintainer tools: `<family>/build.py` has `derive`, and `<family>/accuracy.py` has `measure`."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import PackageNotFoundError
from pathlib import Path

from ..isa.errors import UserError
from ..isa.target import DATA, Target, find_target
from .figures import Figure

_ANY_SM = re.compile(r"sm_?(\d+)", re.IGNORECASE)


def derive(name: str, output: Path | None) -> None:
    """With `output`, an SM that isaview does not ship can be tried as well."""
    if output and (sm := _ANY_SM.fullmatch(name)):
        target = _new_sass_target(output / f"sm{sm[1]}")
    elif output:
        raise UserError("--output is for NVIDIA targets, named like sm120")
    else:
        target = find_target(name)
    with _explaining_missing_tools():
        import_module(f"..families.{target.family}.derive.build", __package__).derive(target, target.folder)


def measure(name: str, data: Path | None, seed: int, binaries: list[Path]) -> list[Figure]:
    target = Target(data / name) if data else find_target(name)
    with _explaining_missing_tools():
        figures: list[Figure] = import_module(f"..families.{target.family}.derive.accuracy", __package__).measure(
            target, seed, binaries
        )
    return figures


def _new_sass_target(folder: Path) -> Target:
    if (folder / "target.toml").exists():  # it may hold aliases and redirects, which are written and not derived
        return Target(folder)
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(DATA / "sass" / "common.toml", folder)
    name = folder.name.upper()
    about = f'name = "{name}"\nproduct = "{name}"\nvendor = "NVIDIA"\nfamily = "sass"\n'
    (folder / "target.toml").write_text(about, encoding="utf-8")
    return Target(folder)


@contextmanager
def _explaining_missing_tools() -> Iterator[None]:
    try:
        yield
    except PackageNotFoundError as missing:
        raise UserError(f"this needs {missing.name}: run `make tools`, or install isaview[derive]") from missing
