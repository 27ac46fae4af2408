"""Makes the cases. Needs isaview and nvcc, and no GPU."""

from collections.abc import Iterator
from dataclasses import replace

from . import harness
from .cubins import Cubin
from .edits import edited_kernels
from .expected import WARP, expected_words
from .operations import OPERATIONS
from .plan import DIFFERS, ILLEGAL, Case
from .schedules import dependent_pairs, rescheduled_kernels
from .state import THREADS
from .variants import REFUSED, examples


def in_harness(cubin: Cubin, group: str, name: str, text: str, twin: str = "") -> Case:
    code, reference = harness.around(text), harness.around(twin) if twin else b""
    if max(len(code), len(reference)) > len(cubin.code(harness.KERNEL)):
        raise ValueError(f"the harness has no room for {text}")
    return Case(group, name, harness.KERNEL, cubin.offset(harness.KERNEL), code.hex(), reference.hex())


def expecting(case: Case, text: str, threads: int = THREADS) -> Case:
    """The case, with the results that the definitions give for this text."""
    words = expected_words(text, threads)
    return replace(case, expected={str(word): values.astype("<u4").tobytes().hex() for word, values in words.items()})


def controls(cubin: Cubin) -> Iterator[Case]:
    """They fail unless the patched words are what runs, and both ways of comparing notice a wrong result."""
    plain, other = "IMAD R8, R16, R24, R32", "IMAD R8, R16, R24, R33"
    cleared = f"{plain} {{bits 83:81=0 90:87=0}}"
    yield replace(in_harness(cubin, "controls", cleared, cleared), must=ILLEGAL)
    yield replace(in_harness(cubin, "controls", f"{other} against its neighbour", other, plain), must=DIFFERS)
    wrong = in_harness(cubin, "controls", f"{other} against its neighbour's definition", other)
    yield replace(expecting(wrong, plain, WARP), must=DIFFERS)
    for kernel in ("float_functions", "double_functions"):
        code, reference = cubin.encoded_again(kernel, keep_nans=False).hex(), cubin.code(kernel).hex()
        name = f"{kernel} without its NaN payloads"
        yield Case("controls", name, kernel, cubin.offset(kernel), code, reference, must=DIFFERS)


def kernels(cubin: Cubin) -> Iterator[Case]:
    for kernel in sorted(cubin.listings.keys() - {harness.KERNEL}):
        compiled, ours = cubin.code(kernel), cubin.encoded_again(kernel)
        changed = sum(compiled[at : at + 16] != ours[at : at + 16] for at in range(0, len(compiled), 16))
        name = f"{kernel}: {changed} of {len(compiled) // 16} words changed"
        yield Case("kernels", name, kernel, cubin.offset(kernel), ours.hex(), compiled.hex())


def typed(cubin: Cubin) -> Iterator[Case]:
    for operation in OPERATIONS:
        for form in operation.forms:
            text = operation.spelled(form)
            yield expecting(in_harness(cubin, "typed", text, text), text)


def variants(cubin: Cubin) -> Iterator[Case]:
    for example in examples():
        case = in_harness(cubin, example.group, f"{example.key}: {example.text}", example.text, example.twin)
        yield replace(case, must=ILLEGAL) if example.group == REFUSED else case
        if example.group != REFUSED and (defined := expecting(case, example.text, WARP)).expected:
            yield replace(defined, group="definitions", reference="")


def all_cases(cubin: Cubin) -> list[Case]:
    return [
        *controls(cubin),
        *kernels(cubin),
        *edited_kernels(cubin),
        *typed(cubin),
        *variants(cubin),
        *rescheduled_kernels(cubin),
        *dependent_pairs(cubin),
    ]
