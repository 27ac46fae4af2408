"""LLVM waits for every load before its result is used, so by our counters none may be unfinished then."""

import shutil
import subprocess
from pathlib import Path

import pytest
from isaview.listing.functions import Opener

SOURCE = Path(__file__).parent / "samples/counters.cl"


def early_reads(function):
    steps = function.steps
    for number in range(len(function.blocks)):
        for line, queues in function.waits.walk(number):
            unfinished = (other for queue in queues.values() for other in queue if other >= 0)
            yield from ((other, line) for other in unfinished if steps[other].writes & steps[line].reads)


@pytest.mark.skipif(not (shutil.which("clang-22") and shutil.which("ld.lld-22")), reason="needs clang-22 and lld-22")
@pytest.mark.parametrize("gpu", ["gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1201"])
def test_compiled_code_uses_no_unfinished_result(gpu, tmp_path):
    options = ["-cl-std=CL2.0", "-O2", "-nogpulib", "--target=amdgcn-amd-amdhsa", f"-mcpu={gpu}"]
    subprocess.run(["clang-22", *options, SOURCE, "-o", tmp_path / "code"], check=True)
    with (tmp_path / "code").open("rb") as stream:
        functions = list(Opener().of_file(stream))
        assert [list(early_reads(function)) for function in functions] == [[]] * len(functions)
        kernel = max(functions, key=len)
        assert sum(len(wait.lines) for _, waits in kernel.waits for wait in waits) >= 8
        assert [call.name for call in kernel.calls.values()] == ["far"]
        assert kernel.loops and kernel.flow.is_resolved and not kernel.flow.lanes.unmatched
