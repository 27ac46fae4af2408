"""`python -m fuzz CHECK FOLDER [libFuzzer's flags]`: runs one check under atheris.

A fault does not end the run. FOLDER/findings keeps the shortest input for each place that raises, and its traceback.
"""

import argparse
import signal
import sys
import traceback
from collections.abc import Callable
from multiprocessing import Process
from pathlib import Path

import atheris

_LONGEST_INPUT = {"assembly": 600, "pastes": 1500, "containers": 32768, "r700": 600, "search": 300}
_HANG_CPU_SECONDS = 10  # not wall time, so that a busy machine finds nothing


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m fuzz")
    parser.add_argument("check", choices=list(_LONGEST_INPUT))
    parser.add_argument("folder", type=Path, help="where the corpus and the findings are kept")
    args, flags = parser.parse_known_args()
    corpus, findings = args.folder / args.check, args.folder / "findings"
    findings.mkdir(parents=True, exist_ok=True)
    if not corpus.exists():
        # In another process, because a module that is already imported cannot be instrumented.
        sowing = Process(target=_sow, args=(args.check, corpus))
        sowing.start()
        sowing.join()
        if sowing.exitcode:
            sys.exit(sowing.exitcode)
    defaults = [
        "-max_total_time=600",
        f"-max_len={_LONGEST_INPUT[args.check]}",
        f"-artifact_prefix={findings}/",
        "-print_final_stats=1",
        "-report_slow_units=600",
    ]
    # The product imports much of itself on first use, so the whole run stays inside.
    with atheris.instrument_imports(include=["isaview"], enable_loader_override=False):
        from .checks import CHECKS, catalog

        if args.check == "search":
            catalog()
        atheris.Setup([sys.argv[0], *defaults, *flags, str(corpus)], _recording(CHECKS[args.check], findings))
        atheris.Fuzz()


def _sow(check: str, corpus: Path) -> None:
    from .checks import catalog
    from .seeds import SEEDS

    if check == "search":
        catalog()  # far quicker to build here
    seeds = list(SEEDS[check]())
    corpus.mkdir()
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)


def _recording(check: Callable[[bytes], None], findings: Path) -> Callable[[bytes], None]:
    def hung(*_: object) -> None:
        raise TimeoutError(f"one input took {_HANG_CPU_SECONDS} s")

    signal.signal(signal.SIGVTALRM, hung)

    def run(data: bytes) -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, _HANG_CPU_SECONDS)
        try:
            check(data)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            path = findings / f"{check.__name__}-{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
            if not path.exists() or len(data) < path.stat().st_size:
                path.write_bytes(data)
                path.with_suffix(".txt").write_text(traceback.format_exc(), errors="replace")
                print(f"FINDING {path}", file=sys.stderr)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    return run


main()
