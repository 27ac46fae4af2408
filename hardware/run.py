"""Runs the cases. Needs NumPy and a Hopper GPU, and not isaview."""

from collections import Counter
from contextlib import closing

import numpy as np

from .driver import CudaError, Gpu
from .plan import AGREES, DIFFERS, RUNS, Case
from .state import LAUNCHES


def outcome(gpu: Gpu, image: bytes, case: Case) -> tuple[str, str]:
    """What happened, and any detail."""
    try:
        results = gpu.run(bytes.fromhex(case.image) or case.cubin(image, case.code), case.kernel)
    except CudaError as error:
        return str(error), ""
    if case.expected:
        wanted = {
            int(n): np.frombuffer(bytes.fromhex(data), "<u4").reshape(LAUNCHES, -1) for n, data in case.expected.items()
        }
        wrong = sum(int((results[:, : values.shape[1], n] != values).sum()) for n, values in wanted.items())
    elif case.reference:
        try:
            wrong = int((results != gpu.run(case.cubin(image, case.reference), case.kernel)).sum())
        except CudaError as error:
            return DIFFERS, f"its reference gives {error}"
    else:
        return RUNS, ""
    return (DIFFERS, f"{wrong} values") if wrong else (AGREES, "")


def run(image: bytes, cases: list[Case]) -> bool:
    """Prints each outcome, then the totals. Returns whether all were as they should be."""
    totals: Counter[tuple[str, str]] = Counter()
    passed = True
    with closing(Gpu()) as gpu:
        for case in cases:
            result, detail = outcome(gpu, image, case)
            is_right = result == case.must if case.must else result in (RUNS, AGREES)
            print("ok" if is_right else "FAIL", case.group, result, case.name, detail, sep="\t", flush=True)
            totals[case.group, result] += 1
            passed &= is_right
    for (group, result), number in sorted(totals.items()):
        print("total", group, result, number, sep="\t")
    return passed
