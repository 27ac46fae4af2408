"""What SASS instructions read and write, and where they go."""

import json
import subprocess
import sys
from pathlib import Path

import isaview
import pytest
from isaview.asm.api import encode
from isaview.codec.decoder import decode_one
from isaview.families.sass.derive.life_ranges import Marks, disagreement
from isaview.isa.effect_summary import summarise_effects
from isaview.isa.target import all_targets, find_target

TARGETS = [target for target in all_targets() if target.family == "sass"]


def one(text, arch="sm90"):
    [found] = isaview.encode(arch, text)
    return found


def decoded(target, word):
    return decode_one(target, word.to_bytes(16, "little"))


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.id)
def test_compiled_words_have_nvdisasms_recorded_life_ranges(target):
    rows = Path(__file__).with_name(f"life-ranges-{target.id}.tsv").read_text().splitlines()
    faults = []
    for word, *names in (row.split("\t") for row in rows):
        marks = Marks(*(frozenset(own.split()) for own in names))
        faults.append(disagreement(decoded(target, int(word, 16)), marks))
    assert len(faults) > 500
    assert list(filter(None, faults)) == []


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.id)
def test_every_variants_example_is_known(target):
    examples = [decoded(target, variant.example) for variant in target.variants]
    assert [found.text for found in examples if None in (found.reads, found.writes, found.flow)] == []


@pytest.mark.parametrize(
    ("text", "reads", "writes"),
    [
        ("@!P1 IADD3 R4, P0, R2, UR4, RZ", "P1 R2 UR4", "R4 P0"),
        ("LDG.E.128 R8, desc[UR4][R2.64]", "UR4 UR5 R2 R3", "R8 R9 R10 R11"),
        ("FFMA R0, R1, R1, R1", "R1", "R0"),
        ("ISETP.GE.AND P0, PT, RZ, RZ, PT", "", "P0"),
        ("HGMMA.64x8x16.F32 R24, gdesc[UR4], RZ, !UPT", "UR4 UR5 UR6 UR7", "R24 R25 R26 R27"),
        ("R2P PR, R4, 0x6", "R4", "P1 P2"),
        ("P2R R4, PR, RZ, 0x41", "P0 P6", "R4"),
        ("R2P PR, R4, R5", "R4 R5 P0 P1 P2 P3 P4 P5 P6", "P0 P1 P2 P3 P4 P5 P6"),
        ("CALL.ABS.NOINC R6", "R6 R7", ""),
        ("BRXU UR4", "UR4 UR5", ""),
        ("SYNCS.CAS.64 UR4, [UR8], UR60, UR62", "UR8 UR60 UR61 UR62", "UR4 UR5"),
    ],
)
def test_single_registers_are_listed_once_without_constants(text, reads, writes):
    found = one(text)
    assert (found.reads, found.writes) == (reads.split(), writes.split())


@pytest.mark.parametrize("arch", ["sm90", "sm100"])
@pytest.mark.parametrize(
    ("flow", "texts"),
    [
        ("next", "LEPC R4, 0x40; BSSY B0, 0x40; BSYNC B0; WARPSYNC.COLLECTIVE R0, 0x40; BPT.TRAP 0x1; @P0 NOP"),
        ("jump", "BRA 0x40; BRA.U 0x40; BRX R4; JMP 0x40"),
        ("branch", "@P0 BRA 0x40; BRA P1, 0x40; BRA.U !UP0, 0x40; BRA.DIV UR4, 0x40; BRA.CONV 0x40"),
        ("call", "CALL.REL.NOINC 0x40; @P0 CALL.ABS.NOINC R4"),
        ("return", "RET.REL.NODEC R20 0x0"),
        ("exit", "EXIT; KILL; @!P0 EXIT"),
    ],
)
def test_flow(arch, flow, texts):
    assert {one(text, arch).flow for text in texts.split("; ")} == {flow}


def test_nothing_is_known_of_an_illegal_word():
    [found] = isaview.decode("sm90", bytes(16))
    assert [found.to_json()[key] for key in ("reads", "writes", "flow")] == [None] * 3


def test_a_variants_summary_names_what_decides_a_width():
    target = find_target("sm90")
    summary = summarise_effects(target, target.variant("LDS", one("LDS R4, [R2]").variant))
    assert [(row.name, row.access, row.depends_on) for row in summary.operands] == [
        ("Pg", "read", ""),
        ("Rd", "written", "size"),
        ("Ra", "read", ""),
    ]
    assert summarise_effects(target, target.variants_of("BRA")[0]).flow == "jump, or branch when it has a condition"


@pytest.mark.parametrize(("options", "loaded"), [([], []), (["--json"], ["isaview.isa.effects"])])
def test_only_json_loads_the_tables_and_never_pydantic(options, loaded):
    arguments = ["decode", "--arch", "sm90", *options, one("EXIT").bytes.hex()]
    script = (
        f"import json, sys; from isaview.cli.main import main; main({arguments}); "
        "print(json.dumps([name for name in ('isaview.isa.effects', 'pydantic') if name in sys.modules]))"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert json.loads(printed.splitlines()[-1]) == loaded


def test_operands_wider_than_the_probers_spacing_have_their_own_widths():
    found = one("__HIR0X1C0.4.U2.2TO4.X64 R0, R128, RZ, URZ", "sm107")
    assert found.writes == [f"R{number}" for number in (*range(32), *range(128, 192))]


def test_only_an_operand_that_starts_outside_the_chart_may_lack_marks():
    for first, is_excused in ((3, True), (8, False)):
        [found] = encode(find_target("sm90"), f"IMAD.WIDE R0, R2, R3, UR{first}")
        assert (disagreement(found, Marks(frozenset({"R2", "R3"}), frozenset({"R0", "R1"}))) is None) == is_excused
