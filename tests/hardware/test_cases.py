"""The hardware check's cases, as far as they can be judged without a GPU."""

from importlib.metadata import PackageNotFoundError

import isaview
import numpy as np
import pytest

from hardware import build, harness, plan
from hardware.cubins import Cubin, command
from hardware.driver import CudaError
from hardware.edits import edited_kernels
from hardware.expected import expected_words
from hardware.operations import OPERATIONS
from hardware.run import outcome
from hardware.state import inputs
from hardware.variants import examples

from .h100_results import mismatches


@pytest.fixture(scope="module")
def cubin():
    try:
        return Cubin()
    except PackageNotFoundError:
        pytest.skip("nvcc is not installed: run `make tools`")


def test_a_saved_case_patches_its_own_kernel_and_no_other(cubin, tmp_path):
    plan.save(tmp_path / "plan.json", cubin.image, list(build.controls(cubin)))
    image, (cleared, *_) = plan.load(tmp_path / "plan.json")
    (tmp_path / "patched.cubin").write_bytes(cleared.cubin(image, cleared.code))
    lines = command("disasm", "--json", str(tmp_path / "patched.cubin"))
    assert [line["exact"] for line in lines if line["function"] == "harness" and "{bits" in line["exact"]] == [
        "[B------:R-:W-:Y:S15] IMAD R8, R16, R24, R32 {bits 83:81=0x0 90:87=0x0}"
    ]
    others = [line for kernel, listing in cubin.listings.items() if kernel != "harness" for line in listing]
    assert [line for line in lines if line["function"] != "harness"] == others


def test_an_edited_kernel_is_a_whole_cubin_that_is_held_against_the_compiled_one(cubin, tmp_path):
    spread, widened, control = edited_kernels(cubin, ["floats"])
    sizes = []
    for case in (spread, widened):
        (tmp_path / "edited.cubin").write_bytes(bytes.fromhex(case.image))
        function = isaview.open(tmp_path / "edited.cubin")["floats"]
        sizes.append((function.size > 1.5 * len(cubin.code("floats")), function.resources["registers"] == 203))
        assert case.cubin(cubin.image, case.reference) == cubin.image
    assert sizes == [(True, False), (False, True)]
    assert (control.must, bytes.fromhex(control.image) != cubin.image) == (plan.DIFFERS, True)


def test_text_that_overflows_the_harness_is_refused(cubin):
    with pytest.raises(ValueError, match="no room"):
        build.in_harness(cubin, "typed", "long", ";".join(["NOP"] * 200))


@pytest.mark.parametrize(("text", "barrier"), [("POPC R8, R16", "W0"), ("IABS R8, R16", "W-")])
def test_a_barrier_is_added_only_where_the_encoder_asks(text, barrier):
    [line] = [line for line in isaview.decode("sm90", harness.around(text)) if line.text == text]
    assert barrier in line.exact


def test_examples_stay_clear_of_memory_and_have_register_twins():
    found = {example.key: example for example in examples() if example.group.endswith("variants")}
    assert not [example for example in found.values() if " [" in example.text or "desc[" in example.text]
    assert found["FFMA_R_R_I_I_R"].twin == "MOV R56, UR8; MOV R57, UR9; FFMA R8, R16, R56, R24"
    assert found["FFMA_R_R_R_R"].twin == ""


class FakeGpu:
    def __init__(self, answer):
        self.answer = answer

    def run(self, cubin, kernel):
        if isinstance(self.answer, Exception):
            raise self.answer
        return self.answer


def test_outcomes_tell_right_results_from_wrong_ones_and_faults():
    case = build.expecting(plan.Case("typed", "IMAD", "harness", 0, ""), "IMAD R8, R16, R24, R32", 32)
    rows = np.copy(inputs()[0])
    rows[..., 0] = rows[..., 8] * rows[..., 16] + rows[..., 24]
    assert outcome(FakeGpu(rows), b"", case) == (plan.AGREES, "")
    rows[3, 5, 0] ^= 1
    assert outcome(FakeGpu(rows), b"", case) == (plan.DIFFERS, "1 values")
    assert outcome(FakeGpu(CudaError(plan.ILLEGAL)), b"", case) == (plan.ILLEGAL, "")


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.text)
def test_definitions_give_what_an_h100_gave(operation):
    assert not [form for form in operation.forms if mismatches(operation, form, launches=2, threads=32)]


def test_predicates_and_uniform_registers_are_expected_where_the_harness_stores_them():
    rows, constants = inputs()
    words = expected_words("ISETP.EQ.AND P2, PT, R8, R8, PT; UMOV UR9, UR10", 32, 1)
    assert (words[40] == rows[0, :32, 40] & 0x7F | 4).all() and (words[43] == constants[0, 2]).all()


@pytest.mark.parametrize("text", ["MUFU.RCP R8, R16", "S2R R8, SR_CLOCKLO", "FLO R8, P0, R16"])
def test_nothing_is_expected_of_what_is_approximate_or_unknown(text):
    assert expected_words(text, 32, 1) == {}
