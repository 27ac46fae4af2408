"""LLVM's demangler, and the script of the helper process that runs it under a timer."""

import marshal
import sys

if __name__ == "__main__":
    sys.path.append(sys.argv[1])  # the helper starts without site-packages, which is quicker

import pycxxfilt

LONGEST_SYMBOL = 4096
LONGEST_NAME = 256 << 10
_CPU_SECONDS = 0.2  # the longest name takes a hundredth of this


def is_mangled(symbol: str) -> bool:
    return len(symbol) <= LONGEST_SYMBOL and symbol.startswith(("_Z", "__Z", "_R", "?"))


def demangle_all(symbols: list[str]) -> list[str | None]:
    """None for a name that is too long."""
    return [_demangle(symbol) if is_mangled(symbol) else symbol for symbol in symbols]


def _demangle(symbol: str) -> str | None:
    try:
        name = pycxxfilt.demangle(symbol) or symbol
    except ValueError:
        return symbol
    return name if len(name) <= LONGEST_NAME else None


def _answer_questions() -> None:
    """Ends in an EOFError once the process that asks has left."""
    import _signal as signal  # type: ignore[import-not-found]  # `signal` wraps it in enums, which doubles the start
    import faulthandler

    while True:
        symbols = marshal.load(sys.stdin.buffer)
        if sys.platform == "win32":  # no timer of CPU time
            faulthandler.dump_traceback_later(5 * _CPU_SECONDS, exit=True)
        else:
            signal.setitimer(signal.ITIMER_PROF, _CPU_SECONDS)
        names = demangle_all(symbols)
        faulthandler.cancel_dump_traceback_later()
        sys.stdout.buffer.write(marshal.dumps(names))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _answer_questions()
