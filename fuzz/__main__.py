"""`python -m fuzz CHECK FOLDER [libFuzzer's flags]`: runs one check under atheris.

A fault does not end the run. FOLDER/findings keeps the shortest input for each place that raises, and its traceback.
"""

import argparse
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from multiprocessing import Process
from pathlib import Path
from random import Random

import atheris

from .plans import PLANS, unwatched

_HANG_CPU_SECONDS = 10


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m fuzz", allow_abbrev=False)
    parser.add_argument("check", choices=list(PLANS))
    parser.add_argument("folder", type=Path, help="where the corpus and the findings are kept")
    parser.add_argument("--minutes", type=float, default=10, help="of CPU time, which a busy machine does not cut")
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
    plan = PLANS[args.check]
    defaults = [
        f"-max_len={plan.longest_input}",
        "-len_control=0",
        "-entropic_scale_per_exec_time=1",
        f"-artifact_prefix={findings}/",
        "-print_final_stats=1",
        "-report_slow_units=600",
    ]
    # The product imports much of itself on first use, so the whole run stays inside.
    with atheris.instrument_imports(["isaview"], unwatched(plan), enable_loader_override=False):
        from .checks import CHECKS
        from .checks.parsers import catalog

        if args.check == "search":
            catalog()
        run = _recording(CHECKS[args.check], findings, time.process_time() + 60 * args.minutes)
        atheris.Setup([sys.argv[0], *defaults, *flags, str(corpus)], run, custom_mutator=_mutator(args.check, corpus))
        atheris.Fuzz()


def _sow(check: str, corpus: Path) -> None:
    from .checks.parsers import catalog
    from .seeds import SEEDS

    if check == "search":
        catalog()  # far quicker to build here
    seeds = list(SEEDS[check]())
    corpus.mkdir()
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)


def _mutator(check: str, corpus: Path) -> Callable[[bytes, int, int], bytes]:
    """libFuzzer's own mutations take turns with those that know the input's structure."""
    from .mutations import mutated

    seeds = [path.read_bytes() for path in sorted(corpus.glob("seed-*"))]

    def mutate(data: bytes, longest: int, seed: int) -> bytes:
        random = Random(seed)
        if data and random.random() < PLANS[check].structured:
            return mutated(check, random, data, seeds)[:longest]
        return atheris.Mutate(data, longest)

    return mutate


def _recording(check: Callable[[bytes], None], findings: Path, deadline: float) -> Callable[[bytes], None]:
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
        if time.process_time() > deadline:
            os.kill(os.getpid(), signal.SIGUSR1)  # libFuzzer prints its figures and leaves

    return run


main()
