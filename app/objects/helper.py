"""The process that demangles symbols whose names may be enormous."""

import atexit
import marshal
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from threading import Lock
from typing import Any

import pycxxfilt

from . import demangling


class Helper:
    """Started on demand, and again after a symbol has ended it."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._process: Any = None
        atexit.register(self._stop)

    def ask(self, symbols: list[str]) -> list[str | None] | None:
        """`demangle_all`; None if that ran out of time, or no process could be started."""
        with self._lock:
            try:
                if self._process is None or self._process.poll() is not None:
                    self._start()
                self._process.stdin.write(marshal.dumps(symbols))
                self._process.stdin.flush()
                names: list[str | None] = marshal.load(self._process.stdout)
            except (OSError, EOFError):
                self._stop()
                return None
            return names

    def _start(self) -> None:
        self._stop()
        command = [sys.executable or "", "-I", "-S", demangling.__file__, str(Path(pycxxfilt.__file__).parents[1])]
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


HELPER = Helper()
