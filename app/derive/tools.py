"""Finds a family's maintainer tools: `<family>/build.py` has `derive`, and `<family>/accuracy.py` has `measure`."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import PackageNotFoundError
from importlib.util import find_spec
from pathlib import Path
from random import Random

from ..codec.registry import each_family
from ..isa.errors import UserError
from ..isa.target import Target, find_target
from .checked import CPU, record_check
from .figures import Figure
from .new_targets import NewTargets


def derive(name: str, output: Path | None) -> None:
    """With `output`, a GPU that isaview does not ship can be tried as well."""
    target = _new_target(name, output) if output else find_target(name)
    with _explaining_missing_tools():
        import_module(f"..families.{target.family}.derive.build", __package__).derive(target, target.folder)


def derive_latencies(name: str) -> None:
    """One step of `derive`, for a family whose latencies are learned."""
    target = find_target(name)
    module = f"..families.{target.family}.derive.latencies"
    if not find_spec(module, __package__):
        raise UserError(f"{target.name} has no learned latencies")
    with _explaining_missing_tools():
        import_module(module, __package__).derive_latencies(target)


def measure(name: str, data: Path | None, seed: int, binaries: list[Path]) -> list[Figure]:
    target = Target(data / name) if data else find_target(name)
    with _explaining_missing_tools():
        figures: list[Figure] = import_module(f"..families.{target.family}.derive.accuracy", __package__).measure(
            target, seed, binaries
        )
    return figures


def measure_semantics(name: str, seed: int, count: int, records: bool) -> list[Figure]:
    """Through `<family>/derive/semantics.py`, whose `FURTHER_CHECKS` may have more references than the CPU.

    With `records`, a check in which all agree is noted for the pages.
    """
    target, figures = find_target(name), list[Figure]()
    with _explaining_missing_tools():
        module = import_module(f"..families.{target.family}.derive.semantics", __package__)
        for against, check in ({CPU: module.measure_semantics} | getattr(module, "FURTHER_CHECKS", {})).items():
            figures.append(check(target, Random(seed), count, used := set[str]()))
            if records and not figures[-1].failures:
                record_check(target, against, used)
    return figures


def _new_target(name: str, output: Path) -> Target:
    families = each_family(NewTargets)
    for family in families:
        if target := family.start(name, output):
            return target
    raise UserError(f"--output is for {' and '.join(family.accepted for family in families if family.accepted)}")


@contextmanager
def _explaining_missing_tools() -> Iterator[None]:
    try:
        yield
    except PackageNotFoundError as missing:
        raise UserError(f"this needs {missing.name}: run `make tools`, or install isaview[derive]") from missing
