"""What `check` says of the cases that a GPU is to judge."""

from importlib.metadata import PackageNotFoundError

import pytest
from isaview.analysis.function import Function, Piece
from isaview.isa.target import find_target

from hardware.cubins import Cubin
from hardware.schedules import dependent_pairs, rescheduled_kernels


def has_errors(code):
    function = Function(find_target("sm90"), None, [Piece(0, bytes.fromhex(code))])
    return any(hazard.severity == "error" for hazard in function.hazards)


def test_check_objects_to_the_planted_hazards_and_to_nothing_else():
    try:
        cubin = Cubin()
    except PackageNotFoundError:
        pytest.skip("nvcc is not installed: run `make tools`")
    for case in (*rescheduled_kernels(cubin), *dependent_pairs(cubin)):
        assert case.code != case.reference and not has_errors(case.reference), case.name
        assert has_errors(case.code) == (case.group == "planted hazards"), (case.group, case.name)
