"""The C++ names behind symbols.

A symbol may refer back to its own parts, so 400 characters can stand for terabytes, and LLVM's demangler can be neither
limited nor interrupted. Symbols that might grow so are demangled in a forked copy of this process, which a timer kills.
"""

import gc
import os
import pickle
import re
import select
import signal
from contextlib import suppress
from functools import lru_cache
from threading import Lock
from typing import NoReturn

from pycxxfilt import demangle

LONGEST_SYMBOL = 4096
LONGEST_NAME = 256 << 10
_BACK_REFERENCE_END = re.compile(r"[0-9A-Z]_")
_CPU_SECONDS = 0.2  # the longest name takes a hundredth of this
_IDLE_SECONDS = 2
_ALLOWANCE = 64 << 20  # characters, for all the names of one input
_CHARGE_FOR_GIVING_UP = _ALLOWANCE // 8


def demangled(symbol: str) -> str:
    """The symbol itself if it is not mangled, or is past a limit."""
    return _within_limits(symbol) or symbol


class Demangler:
    """`demangled` for all the symbols of one input. Once they have cost too much, the rest stay as they are."""

    def __init__(self) -> None:
        self._allowance = _ALLOWANCE

    def __call__(self, symbol: str) -> str:
        name = _within_limits(symbol) if self._allowance > 0 else symbol
        self._allowance -= _CHARGE_FOR_GIVING_UP if name is None else len(name)
        return name or symbol


@lru_cache(maxsize=4)  # a listing asks for each name several times in a row
def _within_limits(symbol: str) -> str | None:
    if len(symbol) > LONGEST_SYMBOL or not symbol.startswith(("_Z", "__Z", "_R", "?")):
        return symbol
    # A back reference at most doubles the name, or with a parameter pack (J) repeats it for each element.
    growth = (len(symbol) if "J" in symbol else 2) ** min(len(_BACK_REFERENCE_END.findall(symbol)), 32)
    if symbol.startswith("_Z") and len(symbol) * growth <= LONGEST_NAME:
        return _demangle(symbol)
    return _COPY.demangle(symbol) if hasattr(os, "fork") else symbol


def _demangle(symbol: str) -> str | None:
    try:
        name = demangle(symbol) or symbol
    except ValueError:
        return symbol
    return name if len(name) <= LONGEST_NAME else None


class _ForkedCopy:
    """Started on demand. It leaves when it is idle, or when this process does."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._process = 0

    def demangle(self, symbol: str) -> str | None:
        with self._lock:
            while True:
                try:
                    self._process = self._process or self._start()
                except OSError:
                    return None
                with suppress(OSError, EOFError, pickle.UnpicklingError):
                    self._channel.sendall(pickle.dumps(symbol))
                    name: str | None = pickle.load(self._answers)
                    return name
                if self._was_killed():
                    return None

    def _start(self) -> int:
        import socket

        self._channel, theirs = socket.socketpair()
        self._answers = self._channel.makefile("rb")
        with theirs:
            return os.fork() or _answer_until_idle(theirs.fileno())

    def _was_killed(self) -> bool:
        self._answers.close()
        self._channel.close()
        process, self._process = self._process, 0
        return os.waitpid(process, 0)[1] != 0


def _answer_until_idle(channel: int) -> NoReturn:
    status = 1
    try:
        gc.disable()
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        # Holding the server's sockets or the command's pipes would keep them from closing.
        channel = os.dup2(channel, 0)
        os.closerange(1, os.sysconf("SC_OPEN_MAX"))
        questions, answers = os.fdopen(channel, "rb"), os.fdopen(channel, "wb")
        while select.select([channel], [], [], _IDLE_SECONDS)[0]:
            signal.setitimer(signal.ITIMER_PROF, _CPU_SECONDS)
            pickle.dump(_demangle(pickle.load(questions)), answers)
            answers.flush()
        status = 0
    finally:
        os._exit(status)


_COPY = _ForkedCopy()
