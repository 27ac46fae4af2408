import csv
from pathlib import Path

import pytest
from isaview.isa.target import find_target


@pytest.fixture(params=["vega", "gfx906", "gfx90a", "gfx942"])
def target(request):
    return find_target(request.param)


@pytest.fixture(scope="session")
def table():
    def read(name):
        with Path(__file__).with_name(name).open(encoding="utf-8") as file:
            return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))

    return read
