"""What the catalog holds, and the maps that are made from it."""

import pytest
from isaview.catalog import queries
from isaview.catalog.opcodes import opcode_maps
from isaview.catalog.store import open_catalog
from isaview.isa.target import all_targets


@pytest.fixture(scope="module")
def catalog():
    return open_catalog()


@pytest.mark.parametrize("target", all_targets(), ids=lambda target: target.id)
def test_every_variant_is_listed_and_has_its_cell_in_a_map_with_no_gaps(catalog, target):
    variants = queries.list_variants(catalog, target.id)
    assert {(row["key"], int(row["match"], 16)) for row in variants} == {(v.key, v.match) for v in target.variants}
    placed = set()
    for found in opcode_maps(variants):
        assert [value for row in found.rows for value in range(row.first, row.last + 1)] == list(range(found.size))
        for row in found.rows:
            for value, cell in enumerate(row.cells, row.first):
                assert all(opcode % found.size == value for occupant in cell for opcode in occupant.opcodes)
                placed |= {(occupant.mnemonic, opcode) for occupant in cell for opcode in occupant.opcodes}
    assert placed == {(variant.mnemonic, variant.opcode_field.default) for variant in target.variants}
