import csv
from functools import cache
from pathlib import Path

import pytest
from isaview.isa.target import all_targets


@pytest.fixture(params=[target for target in all_targets() if target.family == "amdgpu"], ids=lambda target: target.id)
def target(request):
    return request.param


@pytest.fixture(scope="session")
def table():
    @cache
    def read(name):
        with Path(__file__).with_name(name).open(encoding="utf-8") as file:
            return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))

    return read
