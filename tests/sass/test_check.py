"""`check` on SASS: each rule fires on a hazard, and not on its safe twin."""

import gzip
import json
import re
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import isaview
import pytest
from isaview.cli.main import main
from isaview.families.sass.dependences import Kind, Pair
from isaview.families.sass.derive.latencies import Observations
from isaview.families.sass.derive.word import shipped_targets
from isaview.families.sass.latencies import latencies_of
from isaview.families.sass.timing import port_names_of, rules_of
from isaview.families.sass.timing_notes import SassTimingDescriber
from isaview.isa.target import find_target
from isaview.listing.functions import Opener

from benchmarks.planted_hazards import Habits

SAMPLES = Path(__file__).parents[1] / "analysis" / "samples"
LOAD = "LDG.E R2, desc[UR4][R4.64]"
COPY = "LDGSTS.E [R0], desc[UR4][R4.64]"
TEXTURE = "TLD.LZ RZ, R2, R0, UR4, 0x0, 1D, 0x1"
WGMMA = "HGMMA.64x8x16.F32 R24, gdesc[UR4], R24"


def listing(text):
    """`4 W0 B12 TEXT` is a stall of 4, write barrier 0 and a wait on 1 and 2. Lines have `|` between them."""

    def control(found):
        marks = dict.fromkeys("RW", "-") | {"B": ""} | {mark[0]: mark[1:] for mark in found[2].split()}
        waits = "".join(digit if digit in marks["B"] else "-" for digit in "012345")
        return f"[B{waits}:R{marks['R']}:W{marks['W']}:{'Y' if not 0 < int(found[1]) < 12 else '-'}:S{found[1]:0>2}] "

    return re.sub(r"^(\d+) ((?:[RWB]\d+ )*)", control, text.replace("|", "\n"), flags=re.MULTILINE)


def function_of(text, arch="sm90"):
    opener = Opener(arch)
    [function] = opener.of_text(listing(text))
    assert not opener.errors
    return function


def found(text, arch="sm90"):
    return [(hazard.rule, hazard.cause, hazard.line) for hazard in function_of(f"{text}|5 EXIT", arch).hazards]


@pytest.mark.parametrize(
    ("hazard", "expected", "wrong", "right"),
    [
        (f"2 W0 {LOAD}|5 FADD R3, R2, R2", ("read-before-wait", 0, 1), "5 FADD", "5 B0 FADD"),
        (f"2 W0 {LOAD}|5 B1 MOV R2, RZ", ("write-before-wait", 0, 1), "B1", "B0"),
        (f"2 R1 W0 {LOAD}|5 MOV R5, RZ", ("write-before-wait", 0, 1), "5 MOV", "5 B1 MOV"),
        (f"2 R1 W0 {LOAD}|5 B1 MOV R3, R2", ("read-before-wait", 0, 1), "B1", "B0"),
        (f"15 {LOAD}|5 FADD R3, R2, R2", ("no-barrier", 0, 1), "15 ", "0 "),
        ("2 STS [R0], R2|5 B0 MOV R2, RZ", ("no-barrier", 0, 1), "2 STS", "2 R0 STS"),
        (f"1 W0 {LOAD}|5 B0 FADD R3, R2, R2", ("wait-too-soon", 0, 1), "1 W0", "2 W0"),
        # A stall of 0 waits for the line's own work, and for earlier work only in its queue.
        ("2 W0 S2R R2, SR_TID.X|0 ERRBAR|5 MOV R8, R2", ("read-before-wait", 0, 2), "5 MOV", "5 B0 MOV"),
        ("2 LDS R2, [R0]|0 POPC R3, R9|5 MOV R8, R2", ("no-barrier", 0, 2), "POPC R3, R9", "LDS R3, [R9]"),
        # Shared memory answers in order, and global memory does not.
        (
            f"2 {LOAD}|2 W0 LDG.E R3, desc[UR4][R6.64]|5 B0 MOV R8, R2",
            ("no-barrier", 0, 2),
            r"LDG.E (R\d).*?64]",
            r"LDS \1, [R0]",
        ),
        (
            "2 W0 LDS R2, [R0]|2 W0 LDS R3, [R0]|4 DEPBAR.LE SB0, 0x1|5 MOV R8, R3",
            ("read-before-wait", 1, 3),
            "R8, R3",
            "R8, R2",
        ),
        # Other queues, each with a twin whose later work is in another
        *(
            (f"2 {first}|2 W0 POPC R3, R9|5 B0 {use}", ("no-barrier", 0, 2), "POPC R3, R9", later)
            for first, later, use in (
                ("LDS R2, [R0]", "LDSM.16.M88 R3, [R9]", "MOV R8, R2"),
                ("LDSM.16.M88 R2, [R0]", "SHFL.BFLY PT, R3, R9, 0x1, 0x1f", "MOV R8, R2"),
                ("LDS R2, [R0]", "MOVM.16.MT88 R3, R9", "MOV R8, R2"),
                ("MOVM.16.MT88 R2, R0", "LDS R3, [R9]", "MOV R8, R2"),
                ("REDUX.SUM UR4, R0", "REDUX.SUM UR5, R9", "MOV R8, UR4"),
                ("REDUX.SUM UR4, R0", "REDUX.SUM UR5, R9", "MOV R0, RZ"),
                ("LDS R2, [R0]", "QSPC.E.S P0, RZ, [R4]", "MOV R8, R2"),
                (TEXTURE, "SULD.D.BA.1D.STRONG.SM.TRAP R3, [R9], UR4, 0x0", "MOV R8, R2"),
                ("SUST.D.BA.1D.STRONG.SM.TRAP [R0], R8, UR4, 0x0", TEXTURE, "MOV R8, RZ"),
                ("SYNCS.ARRIVE.TRANS64.RED.A1T0 RZ, [R8+URZ], RZ", "LDS R3, [R9]", "MOV R8, RZ"),
                ("STAS [R4.64], R8", "LDS R3, [R9]", "MOV R8, RZ"),
                (COPY, "LD.E R3, desc[UR4][R6.64]", "MOV R4, RZ"),
            )
        ),
        (f"2 {COPY}|2 R0 STS [R9], R3|5 B0 MOV R4, RZ", ("no-barrier", 0, 2), r"STS \[R9], R3", COPY),
        (
            f"2 W0 {TEXTURE}|2 W0 LDS R3, [R9]|4 DEPBAR.LE SB0, 0x1|5 MOV R8, R2",
            ("read-before-wait", 0, 3),
            r"LDS R3, \[R9]",
            TEXTURE.replace("R2", "R3"),
        ),
        # A load only reads its last predicate.
        (f"2 W0 {LOAD}, P0|5 SEL R8, R2, R9, P0", ("read-before-wait", 0, 1), "R8, R2", "R8, R7"),
        (f"2 R0 {COPY}, P0|5 SEL R0, R7, R9, P0", ("write-before-wait", 0, 1), "SEL R0", "SEL R8"),
        # Paths
        (f"2 W0 {LOAD}|5 @P0 BRA on|5 B0 NOP|on:|5 MOV R8, R2", ("read-before-wait", 0, 3), "5 @P0", "5 B0 @P0"),
        (f"top:|6 MOV R8, R2|2 W0 {LOAD}|5 @P0 BRA top", ("read-before-wait", 1, 0), "6 MOV", "6 B0 MOV"),
        (f"2 W0 @P0 {LOAD}|5 @P0 MOV R2, RZ", ("write-before-wait", 0, 1), "@P0 MOV", "@!P0 MOV"),
        (
            f"2 W0 @P0 {LOAD}|13 ISETP.NE.AND P0, PT, R9, RZ, PT|5 @!P0 MOV R2, RZ",
            ("write-before-wait", 0, 2),
            "AND P0",
            "AND P1",
        ),
        (
            f"2 W0 {LOAD}|5 CALL.REL.NOINC sub|5 EXIT|sub:|5 MOV R8, R2|5 RET.REL.NODEC R20 0x0",
            ("read-before-wait", 0, 3),
            "5 CALL",
            "5 B0 CALL",
        ),
        (
            f"5 CALL.REL.NOINC sub|5 MOV R8, R2|5 EXIT|sub:|2 W0 {LOAD}|5 RET.REL.NODEC R20 0x0",
            ("read-before-wait", 3, 1),
            "5 RET",
            "5 B0 RET",
        ),
        ("2 W0 S2R R4, SR_TID.X|5 CALL.ABS.NOINC R8", ("read-before-wait", 0, 1), "5 CALL", "5 B0 CALL"),
        (
            "top:|5 @P1 MOV R8, R2|2 ISETP.NE.AND P1, PT, R9, RZ, PT|5 @P0 BRA top",
            ("short-stall", 1, 0),
            "2 ISETP",
            "8 ISETP",
        ),
        # Latencies, each as Mesa has it
        ("3 FADD R2, R0, R0|5 FADD R3, R2, R2", ("short-stall", 0, 1), "3 FADD", "4 FADD"),
        ("2 FADD R2, R0, R0|2 NOP|5 LOP3.LUT R3, R2, R0, RZ, 0xc0, !PT", ("short-stall", 0, 2), "2 NOP", "3 NOP"),
        ("12 ISETP.NE.AND P0, PT, R9, RZ, PT|5 @P0 MOV R2, RZ", ("short-stall", 0, 1), "12 ", "13 "),
        ("5 UIADD3 UR4, UR5, 0x1, URZ|5 MOV R2, UR4", ("short-stall", 0, 1), "5 UI", "6 UI"),
        ("15 HMMA.16816.F32 R4, R8, R12, R4|8 NOP|5 FADD R2, R7, R7", ("short-stall", 0, 2), "8 NOP", "9 NOP"),
        ("2 DFMA R2, R4, R6, R8|5 MOV R2, RZ", ("short-stall", 0, 1), "2 DFMA", "6 DFMA"),
        ("1 FADD R2, R0, R0|5 FADD R3, R2, R2", ("short-stall", 0, 1), "1 FADD", "0 FADD"),
        # As ptxas has them
        ("4 HADD2 R2, R0, R0|5 STS [R9], R2", ("short-stall", 0, 1), "4 HADD2", "5 HADD2"),
        ("4 IMAD R2, R0, R0, RZ|13 R2UR UR4, R2", ("short-stall", 0, 1), "IMAD", "IADD3"),
        ("14 R2UR UR4, R2|5 ULDC UR5, c[0x3][UR4]", ("short-stall", 0, 1), "14 R2UR", "15 R2UR"),
        # The rest
        ("5 FFMA R2, R2.reuse, R4, R5|5 FFMA R3, R2, R4, R5", ("stale-reuse", 0, 1), "FFMA R2", "FFMA R6"),
        (
            f"4 {WGMMA}, gsb0|5 FADD R2, R25, R25",
            ("wgmma-running", 0, 1),
            "5 FADD",
            "2 WARPGROUP.DEPBAR.LE gsb0, 0x0|5 FADD",
        ),
        (
            f"4 {WGMMA}|2 WARPGROUP.DEPBAR.LE gsb0, 0x0|5 MOV R24, RZ",
            ("wgmma-running", 0, 2),
            r"R24\|",
            f"R24|4 {WGMMA}, gsb0|",
        ),
        (f"4 {WGMMA}, gsb0|2 WARPGROUP.DEPBAR.LE gsb0, 0x1|5 MOV R2, R24", ("wgmma-running", 0, 2), "0x1", "0x0"),
        ("5 DADD R8, R17, R24", ("misaligned", None, 0), "R17", "R16"),
        ("5 ULDC.64 UR5, c[0x0][0x210]", ("misaligned", None, 0), "UR5", "UR6"),
        ("5 DADD R8, R16, c[0x0][0x224]", ("misaligned", None, 0), "DADD", "FADD"),
        ("5 W0 LDC.64 R8, c[0x0][0x224]", ("misaligned", None, 0), "0x224", "R2+0x224"),
    ],
)
def test_a_hazard_is_found_and_its_safe_twin_passes(hazard, expected, wrong, right):
    assert found(hazard) == [expected]
    assert found(re.sub(wrong, right, hazard)) == []


def test_one_callers_unfinished_load_does_not_reach_another():
    first, second = f"2 W0 {LOAD}|5 CALL.REL.NOINC sub|5 B0 NOP", "5 CALL.REL.NOINC sub|5 MOV R8, R2"
    assert found(f"{first}|{second}|5 EXIT|sub:|5 RET.REL.NODEC R20 0x0") == []


def test_fp64_needs_a_barrier_only_where_its_time_is_not_fixed():
    code = "10 DADD R2, R4, R6|5 MOV R8, R2"
    assert (found(code, "sm90"), found(code, "sm86")) == ([], [("no-barrier", 0, 1)])


def test_what_cannot_be_judged_is_listed():
    [never_compiled] = isaview.decode(
        "sm100", find_target("sm100").variants_of("QADD4")[0].example.to_bytes(16, "little")
    )
    assert found(f"5 {never_compiled.text}", "sm100") == found("5 BRX R2 -0x10") == [("not-judged", None, 0)]


def compiled(name):
    return gzip.decompress((SAMPLES / f"{name}.cubin.gz").read_bytes())


@pytest.mark.parametrize("name", ["sm75-rdc", "sm90", "sm120"])
def test_compiled_code_passes_and_every_planted_hazard_is_found(name, tmp_path):
    (path := tmp_path / "code.cubin").write_bytes(compiled(name))
    habits, planted = Habits(), 0
    with path.open("rb") as stream:
        functions = list(Opener().of_file(stream))
        for function in functions:
            assert [hazard for hazard in function.hazards if hazard.severity == "error"] == []
            habits.add(function)
        for function in functions:
            for plant in [*habits.removed_waits(function), *habits.shortened_stalls(function)][::4]:
                hazards = plant.applied_to(function).hazards
                assert plant.victim in [hazard.line for hazard in hazards if hazard.severity == "error"]
                planted += 1
    assert planted > 20


def test_a_register_past_the_kernels_count_is_an_error(tmp_path):
    (path := tmp_path / "code.cubin").write_bytes(data := compiled("sm90"))
    kernel = isaview.open(path)["nested"]
    old = next(own for own in kernel.instructions if own.mnemonic == "MOV")
    [new] = isaview.encode("sm90", re.sub(r"MOV R\d+", f"MOV R{kernel.resources['registers']}", old.exact))
    path.write_bytes(data.replace(bytes.fromhex(old.to_json()["bytes"]), bytes.fromhex(new.to_json()["bytes"])))
    assert (old.address, "register-count") in [(own.address, own.rule) for own in isaview.open(path)["nested"].check()]


def test_the_command_gives_both_lines_the_fix_and_its_status(tmp_path, capsys):
    (path := tmp_path / "code.s").write_text(listing(f"2 W3 {LOAD}|5 FADD R3, R2, R2|5 EXIT"))
    assert main(["check", "--arch", "sm90", str(path)]) == 1
    assert re.search("LDG.E R2.*\n.*FADD R3.*\n *fix: wait on barrier 3 here", capsys.readouterr().out)
    assert main(["check", "--arch", "sm90", "--json", str(path)]) == 1
    [finding] = isaview.open(path, "sm90").check()
    assert json.loads(capsys.readouterr().out) == finding.to_json()
    assert (finding.address, finding.cause, finding.severity) == (0x10, 0, "error")
    path.write_text(listing(f"2 W3 {LOAD}|5 B3 FADD R3, R2, R2|5 EXIT"))
    assert main(["check", "--arch", "sm90", str(path)]) == 0


def test_a_latency_is_exact_only_where_the_compiler_idles_for_it():
    observations = Observations(find_target("sm90"))
    idling = "1 FADD R9, R0, R0|4 FADD R2, R0, R0|2 FADD R3, R2, R2"
    observations.add(function_of(f"{idling}|2 NOP|2 NOP|1 MOV R7, R0|5 MOV R8, R3|5 EXIT"))
    same, other = Pair(Kind.READ, "R", "fma", "fma"), Pair(Kind.READ, "R", "fma", "alu")
    assert (observations.least[same], observations.least[other]) == (4, 7)
    assert observations.exact_pairs() == {same}


@pytest.mark.parametrize("target", shipped_targets(), ids=lambda target: target.id)
def test_each_target_has_latencies_and_names_for_their_ports(target):
    latencies = latencies_of(target)
    assert latencies.by_pair[Pair(Kind.READ, "R", "fma", "fma")] == (4, 4)
    assert latencies.by_pair[Pair(Kind.READ, "P", "alu", "guard")].least == (12 if target.id == "sm75" else 13)
    readers = {
        name for file in ("R", "P", "UR", "UP") for row in latencies.rows(Kind.READ, file).values() for name in row.seen
    }
    assert readers <= port_names_of(target).keys()
    assert all(stated.get("source") for _, stated in rules_of(target))


def test_an_instruction_is_described_with_its_figures_and_their_method():
    target = find_target("sm90")
    notes = SassTimingDescriber(target).describe(target.variants_of("FSETP"))
    assert [delay["cycles"] for delay in notes["delays"] if "a guard" in delay["readers"]] == ["13"]
    assert "compiled code" in notes["method"]


@pytest.mark.parametrize(
    "compiled",
    [
        "1 WARPSYNC.COLLECTIVE R14, 0x20|2 R0 W0 SHFL.DOWN P3, R14, R37, R36, R13",
        "13 R2UR UR6, R6|5 BRA.DIV UR6, 0x20",
        f"2 ULDC.64 UR6, c[0x3][0x18]|3 {WGMMA}, gsb0",
    ],
)
def test_the_closest_that_compilers_put_two_lines_is_judged_safe(compiled):
    assert found(compiled) == []


def test_a_loads_last_predicate_is_published_as_charted_and_analysed_as_only_read():
    [load] = isaview.encode("sm90", f"{LOAD}, P0")
    assert load.writes == ["R2", "P0"]
    assert found(f"2 W0 {LOAD}, P0|5 SEL R8, R7, R9, P0") == []


def test_a_uniform_load_needs_its_index_only_as_it_issues():
    code = "13 R2UR UR4, R5|1 W0 LDCU UR5, c[0x0][UR4+0x258]|4 UIADD3 UR4, UPT, UPT, UR6, UR6, URZ"
    assert (found(code, "sm120"), found(code.replace("13", "12"), "sm120")) == ([], [("short-stall", 0, 1)])


def test_tensor_memory_works_in_order():
    loads = "2 LDTM.x2 R2, tmem[UR4]|2 W0 LDTM.x2 R4, tmem[UR5]|5 B0 MOV R8, R2"
    stores = "2 STTM.x2 tmem[UR4], R2|2 R0 STTM.x2 tmem[UR5], R4|5 B0 MOV R2, RZ"
    for code in (loads, stores):
        assert found(code, "sm100") == []
        assert [own[1:] for own in found(code.replace("B0 ", ""), "sm100")] == [(0, 2)]


def test_a_reader_without_a_figure_is_doubted_for_as_long_as_it_takes_other_writers():
    def rules(stall):
        return [own[0] for own in found(f"{stall} IMAD.WIDE.U32 R2, P0, R4, R5, R6|5 @P0 MOV R8, RZ")]

    assert [rules(stall) for stall in (3, 12, 15)] == [["short-stall"], ["not-judged"], []]


def test_a_subroutine_without_a_symbol_is_known_by_its_return_address():
    callers = [own for own in Opener().of_file(BytesIO(compiled("sm90"))) if own.symbols and own.calls]
    assert callers
    for function in callers:
        assert replace(function, symbols={}).calls.keys() == function.calls.keys()


@pytest.mark.parametrize(
    ("arch", "writer", "reader", "cycles"),
    [
        ("sm120", "IADD.64 R4, R4, UR4", "IMAD.WIDE.U32 R4, R2, 0x2, R4", 6),
        ("sm120", "IADD3 RZ, P0, PT, R9, R10, RZ", "IMAD.WIDE.U32.X R6, R5, 0x66666666, R6, P0", 5),
        ("sm90", "ULEA UR6, UR7, UR6, 0x18", "W0 SYNCS.EXCH.64 URZ, [UR6], UR4", 12),
        ("sm75", "USHF.R.S32.HI UR5, URZ, 0x1f, UR4", "BRXU UR4 -0x10", 9),
        ("sm75", "W0 IMMA.8816.S8.S8 R4, R0.ROW, R7.COL, R4", "B0 FADD R8, R4, R4", 10),
    ],
)
def test_the_compilers_own_distance_is_just_enough(arch, writer, reader, cycles):
    assert ("short-stall", 0, 1) in found(f"{cycles - 1} {writer}|5 {reader}", arch)
    assert [own for own in found(f"{cycles} {writer}|5 {reader}", arch) if own[1] == 0] == []


@pytest.mark.parametrize(
    ("arch", "text"),
    [
        ("sm90", f"4 W2 ATOMG.E.MAX.64.STRONG.GPU PT, RZ, desc[UR4][R6.64], R2|4 W3 {LOAD}"),
        ("sm90", f"1 W3 LDG.E R9, desc[UR4][R6.64]|2 R1 {COPY}|5 B1 MOV R6, RZ"),
        ("sm86", "5 VOTEU.ANY UP3, P3|4 @UP3 UIMAD UR5, UR19, 0x3, URZ"),
        ("sm100", "8 IMMA.16832.S8.S8 R44, R24.ROW, R80.COL, R44|2 W1 LDS.64 R80, [R0]"),
    ],
)
def test_what_earlier_compilers_write_is_no_hazard(arch, text):
    assert found(text, arch) == []


def test_a_matrix_that_has_a_barrier_on_ampere_is_waited_for():
    text = "12 R5 W5 HMMA.16816.F32 R24, R8, R4, R24|5 {}MOV R5, RZ"
    assert found(text.format(""), "sm86") == [("write-before-wait", 0, 1)]
    assert found(text.format("B5 "), "sm86") == []


@pytest.mark.parametrize(("leaving", "is_short"), [("CALL.REL.NOINC", False), ("BRA", True)])
def test_the_call_that_leaves_a_long_loop_counts_as_a_branch_with_its_usual_stall(leaving, is_short):
    text = f"15 HMMA.16816.F32 R8, R8, R24, R4|6 NOP|1 @P0 {leaving} 0x40|5 BRA 0x0|5 FADD R0, R9, R9"
    assert (("short-stall", 0, 4) in found(text, "sm86")) == is_short
