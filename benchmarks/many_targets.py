"""What thirty targets cost: a copy of the package has today's targets several times over, under new ids."""

import os
import shutil
import sys
import time
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path

from isaview.isa.target import DATA, all_targets

from .client import get, get_json, serving
from .measure import heading, row, run_once, tool

_TARGETS_BY_FAMILY = {"sass": 12, "amdgpu": 17, "r700": 1}


def measure(scratch: Path) -> None:
    _copy_package(scratch / "packages" / "isaview")
    os.environ["PYTHONPATH"] = str(scratch / "packages")
    run_once([sys.executable, "-c", "import isaview.catalog.build, isaview.web.app, uvicorn"])  # writes the bytecode
    began = time.monotonic()
    build = run_once([tool("isaview"), "serve", "--prepare", "--cache", scratch / "cache"])
    clock = time.monotonic() - began
    [catalog] = (scratch / "cache").glob("catalog-*")
    with serving(scratch) as worker, worker.connect() as client:
        start, idle, peak = worker.cpu_seconds, worker.megabytes, worker.peak_megabytes
        targets = get_json(client, "/api/v1/")["targets"]
        for target in targets:
            first = get_json(client, f"/api/v1/isa/{target['id']}")["instructions"][0]
            get(client, f"/isa/{target['id']}/{first['mnemonic']}")
        browsed = worker.megabytes
    heading(f"With {len(targets)} targets and {sum(target['variants'] for target in targets):,} variants", "Result")
    times = f"{clock:.1f} s by the clock, {build.seconds:.1f} s of CPU time"
    row("Building the catalog", f"{times}; {build.megabytes:.0f} MB in its largest process")
    row("The catalog's file", f"{catalog.stat().st_size / 2**20:.0f} MB")
    row("A worker's start, until it is idle", f"{start:.2f} s")
    row("Its memory", f"{idle:.0f} MB, after a peak of {peak:.0f} MB")
    row("The same after a page of each target", f"{browsed:.0f} MB")


def _copy_package(package: Path) -> None:
    for name in ("", "templates", "static", "data"):
        source = import_module(f"isaview.{name}".rstrip(".")).__path__[0]
        shutil.copytree(source, package / name, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
    for family, count in _TARGETS_BY_FAMILY.items():
        own = [target for target in all_targets() if target.family == family]
        for number, target in enumerate(islice(cycle(own), len(own), count)):
            folder = package / "data" / target.folder.relative_to(DATA)
            shutil.copytree(folder, folder.with_name(f"{target.id}copy{number}"))
