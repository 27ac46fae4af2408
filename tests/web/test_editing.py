"""Editing, repair and completion on a seeded sample of every target's variants."""

import random

import pytest
from isaview.codec.api import encode
from isaview.codec.complete import complete
from isaview.codec.edit import Draft, example_of
from isaview.codec.repair import repairs
from isaview.isa.target import all_targets, find_target
from isaview.web import links
from isaview.web.views.code import draft_named
from isaview.web.views.word import field_rows
from isaview.web.views.workbench import open_workbench


@pytest.fixture(params=all_targets(), ids=lambda target: target.id)
def drafts(request):
    return [example_of(request.param, variant) for variant in random.Random(7).sample(request.param.variants, 25)]


def test_typing_what_is_shown_changes_nothing(drafts):
    for draft in drafts:
        assert draft.retype(draft.instruction.text).data == draft.data
        rows = [row for row in field_rows(draft.instruction, editable=True) if not row.info.field.is_constant]
        for row in rows:
            if not row.info.is_listed:
                assert draft.set_text(row.info.field, row.form_value).data == draft.data
        bench = open_workbench(draft, {f"f.{row.info.name}": row.form_value for row in rows})
        assert (bench.changed, bench.refused) == (0, None)


def test_a_flip_can_be_linked_to_undone_and_repaired(drafts):
    chance = random.Random(1)
    illegal = repaired = 0
    for draft in drafts * 4:
        bit = chance.randrange(8 * len(draft.instruction.data))
        flipped = draft.flip([bit])
        assert draft_named(links.draft_query(flipped)).instruction.text == flipped.instruction.text
        if bit < 8 * len(flipped.instruction.data):
            assert flipped.flip([bit]).data == draft.data
        found = repairs(flipped)
        assert not any(repair.draft.instruction.has_error for repair in found)
        illegal += flipped.instruction.has_error
        repaired += bool(found)
    assert repaired >= 0.9 * illegal > 0


@pytest.mark.parametrize(
    ("arch", "text", "name", "typed", "result"),
    [
        ("sm90", "MOV R1, R2", "Rd", "5", "MOV R5, R2"),
        ("sm90", "MOV R1, R2", "Rb", "5", "MOV R1, 0x5"),
        ("vega", "ds_read_b32 v0, v1", "OFFSET0", "16", "ds_read_b32 v0, v1 offset:16"),
        ("r700", "JUMP ADDR(4)", "ADDR", "9", "JUMP ADDR(9)"),
    ],
)
def test_a_field_takes_a_bare_number(arch, text, name, typed, result):
    [instruction] = encode(find_target(arch), text)
    field = instruction.variant.by_name[name]
    assert Draft.of(instruction).set_text(field, typed).instruction.text == result


@pytest.mark.parametrize(
    ("arch", "typed", "result"),
    [
        ("sm90", "@!P0 ffm", "@!P0 FFMA"),
        ("sm90", "[B------:R-:W-:Y:S04] FFMA.", "[B------:R-:W-:Y:S04] FFMA.FTZ"),
        ("sm90", "IMAD.W", "IMAD.WIDE"),
        ("sm100", "MOV R1, U", "MOV R1, URZ"),
        ("vega", "v_mov_b32 v0, ex", "v_mov_b32 v0, exec_lo"),
        ("vega", "v_add_f32_e", "v_add_f32_e64"),
        ("vega", "global_load_dword v0, v[0:1], off ", "global_load_dword v0, v[0:1], off glc"),
        ("r700", "x: MULAD", "x: MULADD"),
        ("r700", "x: ADD R0.x, R1.x, R2.x CL", "x: ADD R0.x, R1.x, R2.x CLAMP"),
    ],
)
def test_completion_offers(arch, typed, result):
    assert result in [typed[:start] + text for start, text in complete(find_target(arch), typed).suggestions]
