"""What the catalog holds, and the maps that are made from it."""

import pytest
from isaview.catalog import queries
from isaview.catalog.opcodes import opcode_maps
from isaview.catalog.reference import Reference
from isaview.catalog.store import open_catalog
from isaview.catalog.words import error_mask, explained_fields, explained_tokens
from isaview.editing.edit import example_of, own_example
from isaview.isa.effect_summary import summarise_effects
from isaview.isa.target import all_targets


@pytest.fixture(scope="module")
def catalog():
    return open_catalog()


@pytest.mark.parametrize("target", all_targets(), ids=lambda target: target.id)
def test_every_variant_is_listed_and_has_its_cell_in_a_map_with_no_gaps(catalog, target):
    variants = queries.list_variants(catalog, target.id)
    assert sorted(row["key"] for row in variants) == sorted(variant.key for variant in target.variants)
    placed = set()
    for found in opcode_maps(variants):
        assert [value for row in found.rows for value in range(row.first, row.last + 1)] == list(range(found.size))
        for row in found.rows:
            for value, cell in enumerate(row.cells, row.first):
                assert all(opcode % found.size == value for occupant in cell for opcode in occupant.opcodes)
                placed |= {(occupant.mnemonic, opcode) for occupant in cell for opcode in occupant.opcodes}
    assert placed == {(variant.mnemonic, variant.opcode_field.default) for variant in target.variants}


@pytest.mark.parametrize("target", all_targets(), ids=lambda target: target.id)
def test_every_variant_is_read_back_with_its_bits_and_template(catalog, target):
    stored = {variant.key: variant for own in Reference(catalog, target).instructions().values() for variant in own}
    for variant in target.variants:
        record = stored[variant.key]
        assert (record.mask, record.match, record.example) == (variant.mask, variant.match, variant.example)
        assert [(f.name, f.role, f.bits, f.bits.extract(record.default), f.type.name) for f in record.fields] == [
            (f.name, f.role, f.bits, f.default, f.type.name) for f in variant.fields
        ]
        assert [(v.bits, v.type.accepts) for v in record.syntax.values] == [
            (v.bits, v.type.expected()) for v in variant.values
        ]


@pytest.mark.parametrize("target", all_targets(), ids=lambda target: target.id)
def test_a_stored_example_shows_what_decoding_it_does(catalog, target):
    reference = Reference(catalog, target)
    for mnemonic in target.mnemonics[::7]:
        for record, stored in zip(reference.variants(mnemonic), reference.own_examples(mnemonic), strict=True):
            variant = target.variant(mnemonic, record.key)
            for view in (explained_tokens, explained_fields, error_mask):
                assert view(stored) == view(own_example(target, variant)), record.key
            assert reference.decoded_example(record) == example_of(target, variant).instruction.to_json()
            assert record.effects == summarise_effects(target, variant)
