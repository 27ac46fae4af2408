"""Exact listings that a release wrote. They must give the same bytes for ever: add files, never change one.

The SASS ones hold every variant, so that a change to any confirmed default shows here.
"""

from pathlib import Path

import pytest
from isaview.cli.main import main
from isaview.isa.target import all_targets

LISTINGS = sorted(Path(__file__).parent.glob("format-*/*.s"))


def test_every_target_has_a_listing():
    assert {path.stem for path in LISTINGS} == {target.id for target in all_targets()}


@pytest.mark.parametrize("listing", LISTINGS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_stored_listing_encodes_to_its_bytes(listing, tmp_path):
    output = tmp_path / "code.bin"
    assert main(["encode", "--arch", listing.stem, "--output", str(output), listing.read_text()]) == 0
    assert output.read_bytes() == listing.with_suffix(".bin").read_bytes()
