"""Builds the catalog. Run as a module, it writes that of the targets it is given to standard output.

A process never frees a target that it has loaded, so short-lived ones load a few each.
"""

import gc
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import parent_process
from threading import Thread

from ..isa.errors import DataError
from ..isa.target import find_target
from .image import image_of
from .rows import TargetRows, rows_of
from .store import BAD_DATA

_MOST_PROCESSES = 2
_TARGETS_PER_PROCESS = 8


def _start_loader() -> None:
    gc.disable()
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A pool's processes would wait for work for ever once the build is killed."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _rows_by_id(arch: str) -> TargetRows:
    return rows_of(find_target(arch))


def _rows_in_other_processes(archs: Sequence[str]) -> Iterator[TargetRows]:
    processes = min(_MOST_PROCESSES, os.cpu_count() or 1, len(archs)) or 1
    batch = processes * _TARGETS_PER_PROCESS
    for start in range(0, len(archs), batch):
        with ProcessPoolExecutor(processes, initializer=_start_loader) as pool:
            yield from pool.map(_rows_by_id, archs[start : start + batch])


def _main(archs: Sequence[str]) -> int:
    from tqdm import tqdm

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the process that asked for the build reports Ctrl-C
    gc.disable()  # nearly all that is made here stays, so collecting would only take a third of the time
    rows = _rows_in_other_processes(archs)
    try:
        image = image_of(tqdm(rows, total=len(archs), desc="Building the catalog", unit="target", leave=False))
    except DataError as error:
        print(error, end="")
        return BAD_DATA
    with suppress(BrokenPipeError):  # whoever asked has been stopped
        sys.stdout.buffer.write(image)
    return 0


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1:]))
