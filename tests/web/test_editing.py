"""Editing, repair and completion on a seeded sample of every target's variants."""

import random
import re

import pytest
from isaview.asm.api import encode
from isaview.editing.complete import complete
from isaview.editing.edit import Draft, example_of
from isaview.editing.repair import repairs
from isaview.isa.target import all_targets, find_target
from isaview.web import links
from isaview.web.views.code import draft_named
from isaview.web.views.word import field_named, field_rows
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
                assert draft.set_text(field_named(draft.instruction, row.info), row.form_value).data == draft.data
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


GROUP = bytes.fromhex("01a01f009000000001a49f80100000200000204000006040")  # two instructions, then 2.5 and 3.5


def draft_of(arch, text):
    return Draft.of(encode(find_target(arch), text)[0])


def rows_of(draft):
    return {f"f.{row.info.name}": row for row in field_rows(draft.instruction, editable=True)}


@pytest.mark.parametrize(
    ("arch", "text", "name", "typed", "result"),
    [
        ("vega", "s_mov_b32 s0, s1", "SSRC0", "500", "s_mov_b32 s0, 0x1f4"),
        ("vega", "s_mov_b32 s0, 0x1f4", "SSRC0", "600", "s_mov_b32 s0, 0x258"),
        ("vega", "s_mov_b32 s0, 0x1f4", "LITERAL", "s5", "s_mov_b32 s0, s5"),
        ("vega", "global_load_dword v0, v[0:1], off", "OFFSET", "-8", "global_load_dword v0, v[0:1], off offset:-8"),
        ("r700", "x: MUL R0.x, R1.x, R2.x", "SRC1_SEL", "5", "x: MUL R0.x, R1.x, (0x40A00000, 5.0)"),
        ("sm90", "IADD3 R0, R1, -R2, RZ", "Rb", "5", "IADD3 R0, R1, 0x5, RZ"),
        ("sm90", "[B------:R-:W-:-:S01] FADD R0, R1, |R2|.reuse", "Rb", "2.5", "FADD R0, R1, 2.5"),
        ("sm90", "LDS R0, [R4]", "Ra", "5", "LDS R0, [R5]"),
    ],
)
def test_a_field_takes_what_was_typed(arch, text, name, typed, result):
    bench = open_workbench(draft_of(arch, text), {f"f.{name}": typed})
    assert (bench.refused, bench.instruction.text) == (None, result)


@pytest.mark.parametrize(
    ("arch", "text", "name", "typed", "cause"),
    [
        ("vega", "v_fma_f32 v0, v1, v2, v3", "SRC1", "100", "100 would need a literal"),
        ("vega", "global_load_dword v0, v[0:1], off", "OFFSET", "-9000", "-9000 is out of range"),
        ("sm90", "MOV R1, R2", "Rd", "300", "R300 is out of range"),
        ("sm90", "FADD R0, R1, R2", "Rb", "0x40", "could be a number or bits"),
        ("sm90", "MOV R1, 0x5", "Rb", "R1", "has no field Rb"),
    ],
)
def test_a_field_refuses_with_the_cause(arch, text, name, typed, cause):
    bench = open_workbench(draft_of(arch, text), {f"f.{name}": typed})
    assert cause in bench.refused.message
    assert not bench.is_changed


def numbers_in(text):
    found = re.findall(r"-?(?:0x[0-9a-f]+|\d+(?:\.\d+)?)", text.lower())
    return {int(number, 16) if "x" in number else float(number) for number in found}


def test_a_number_is_taken_as_it_is_or_refused_and_its_input_lives_on(drafts):
    taken = 0
    for draft in drafts:
        for control, row in rows_of(draft).items():
            if row.info.is_listed or row.info.field.is_constant:
                continue
            results = {typed: open_workbench(draft, {control: typed}) for typed in ("0", "5", "100", "500")}
            notations = set()
            for typed, bench in results.items():
                if bench.refused:
                    continue
                rows = rows_of(bench.draft)
                heir = rows[bench.followed or control]
                shown = rows["f.LITERAL"].form_value if heir.form_value == "literal" else heir.form_value
                assert not heir.info.is_listed
                assert int(typed) in {heir.value, *numbers_in(shown)} or not shown, (draft.instruction.text, shown)
                notations.add(bool(re.fullmatch(r"[A-Za-z]+\d+", shown)) if shown else None)
                taken += 1
            assert not {True, False} <= notations, f"{control} of {draft.instruction.text} mixes numbers and registers"
    assert taken > 50


def test_a_value_that_an_input_shows_can_be_typed_into_another_word(drafts):
    chance = random.Random(2)
    for draft in drafts:
        for control, row in rows_of(draft).items():
            field = field_named(draft.instruction, row.info)
            if row.info.is_listed or field.is_constant:
                continue
            other = draft.set_raw(field, chance.getrandbits(field.bits.width))
            is_legal = other.instruction.variant is draft.instruction.variant and not other.instruction.has_error
            if is_legal and (typed := rows_of(other)[control].form_value):
                assert rows_of(draft.set_text(field, typed))[control].form_value == typed


def test_only_a_value_that_makes_the_word_illegal_is_listed_as_undefined(drafts):
    for draft in drafts:
        for row in rows_of(draft).values():
            for option in row.options:
                chosen = draft.set_raw(field_named(draft.instruction, row.info), option.value).instruction
                assert option.text is not None or chosen.has_error or chosen.variant is not draft.instruction.variant
    masked = draft_of("r700", "x: MUL ____, R1.x, R2.x")
    assert [option.text for option in rows_of(masked)["f.WRITE_MASK"].options] == ["____", "R0.x"]


def test_a_literal_is_part_of_its_instruction():
    bench = open_workbench(Draft(find_target("r700"), GROUP, kind="alu", offset=8), {"f.SRC1_SEL": "7.5"})
    assert (bench.changed, bench.is_changed) == (0, True)
    assert bench.literals == [("40200000", False), ("40f00000", True)]
    assert bench.draft.own_code == GROUP[:-4] + bytes.fromhex("0000f040")


@pytest.mark.parametrize(
    ("arch", "typed", "first"),
    [
        ("vega", "v_mov_b32 v1, 0", None),
        ("vega", "v_mov_b32 v1, -1", None),
        ("r700", "x: MOV R1.x, 1", None),
        ("vega", "s_mov_b64 s[0:1], exe", "exec"),
        ("vega", "v_add_co_u32 v0, vcc", "vcc"),
        ("sm90", "S2R R0, SR_TID", "SR_TID"),
    ],
)
def test_completion_never_extends_a_number_or_puts_another_word_before_a_whole_one(arch, typed, first):
    assert next((text for _, text in complete(find_target(arch), typed).suggestions), None) == first
