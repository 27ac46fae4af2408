"""Runs a function that can be neither limited nor interrupted in a forked copy of this process, which a timer kills."""

import gc
import marshal
import os
import select
import signal
from collections.abc import Callable
from contextlib import suppress
from threading import Lock
from typing import Generic, NoReturn, TypeVar

Question = TypeVar("Question")
Answer = TypeVar("Answer")

_IDLE_SECONDS = 2


class ForkedCopy(Generic[Question, Answer]):
    """Started on demand. It leaves when it is idle, or when this process does. Both types are plain data."""

    def __init__(self, function: Callable[[Question], Answer], cpu_seconds: float) -> None:
        self._function = function
        self._cpu_seconds = cpu_seconds
        self._lock = Lock()
        self._process = 0

    def ask(self, question: Question) -> Answer | None:
        """None if the function ran out of time, or no process could be started."""
        with self._lock:
            while hasattr(os, "fork"):
                try:
                    self._process = self._process or self._start()
                except OSError:
                    break
                with suppress(OSError, EOFError):
                    self._questions.write(marshal.dumps([question]))
                    self._questions.flush()
                    answer: Answer = marshal.load(self._answers)[0]
                    return answer
                if self._was_killed():
                    break
            return None

    def _start(self) -> int:
        (their_in, our_out), (our_in, their_out) = os.pipe(), os.pipe()
        self._questions, self._answers = os.fdopen(our_out, "wb"), os.fdopen(our_in, "rb")
        try:
            return os.fork() or self._answer_until_idle(their_in, their_out)
        finally:
            os.close(their_in)
            os.close(their_out)

    def _was_killed(self) -> bool:
        with suppress(BrokenPipeError):
            self._questions.close()
        self._answers.close()
        process, self._process = self._process, 0
        return os.waitpid(process, 0)[1] != 0

    def _answer_until_idle(self, source: int, sink: int) -> NoReturn:
        status = 1
        try:
            gc.disable()
            signal.signal(signal.SIGPROF, signal.SIG_DFL)
            # Holding the server's sockets or the command's pipes would keep them from closing.
            questions, answers = os.fdopen(os.dup2(source, 0), "rb"), os.fdopen(os.dup2(sink, 1), "wb")
            os.closerange(2, os.sysconf("SC_OPEN_MAX"))
            while select.select([questions], [], [], _IDLE_SECONDS)[0]:
                signal.setitimer(signal.ITIMER_PROF, self._cpu_seconds)
                answers.write(marshal.dumps([self._function(*marshal.load(questions))]))
                answers.flush()
            status = 0
        finally:
            os._exit(status)
