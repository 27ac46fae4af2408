"""Control codes for lines that have none. The model here shares no table with the scheduler."""

import re
from io import BytesIO
from pathlib import Path
from random import Random

import isaview
import pytest
from isaview.analysis.function import Function, Piece
from isaview.families.sass.scheduling_rules import rules_of
from isaview.isa.target import all_targets, find_target
from isaview.listing.functions import Opener
from isaview.listing.patching import Editor, UnsafeEditError
from isaview.listing.source.api import Care, assemble
from isaview.objects.binary import Binary

from benchmarks.scheduling import compilers_waits, rescheduled

BINARIES = Path(__file__).parents[1] / "inputs" / "binaries"
QUICK = "[B------:R-:W-:-:S01]"
LOAD = "LDG.E R2, desc[UR4][R4.64]"
CONTROL = re.compile(r"\[B(?P<waits>.{6}):R(?P<read>.):W(?P<write>.):.:S(?P<stall>\d\d)\]")


def encode(*lines, arch="sm90"):
    results = isaview.encode(arch, "\n".join(lines))
    assert [result for result in results if isinstance(result, isaview.LineError)] == []
    return results


def control(line):
    return CONTROL.match(line.exact)


def errors(lines, arch="sm90"):
    function = Function(find_target(arch), None, [Piece(0, b"".join(line.bytes for line in lines))])
    return [hazard.message for hazard in function.hazards if hazard.severity == "error"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("IMAD R1, R2, R3, R4", "[B------:R-:W-:Y:S15]"),
        ("BAR.SYNC 0x0", "[B------:R-:W-:Y:S15]"),
        ("EXIT", "[B------:R-:W-:Y:S15]"),
        (LOAD, "[B------:R-:W0:Y:S15]"),
        ("STS [R0], R1", "[B------:R0:W-:Y:S15]"),
        ("HMMA.16816.F32 R8, R12, R16, R8", "[B------:R-:W-:Y:S00]"),
    ],
)
def test_a_lone_line(text, expected):
    [line] = encode(text)
    assert line.exact.startswith(expected) and expected in line.problems[0].message
    assert any("barrier" in problem.message for problem in line.problems) == ("R-:W-" not in expected)


def test_a_use_waits_for_its_load_alone():
    _, slow, quick, first, second, _ = map(
        control, encode("NOP", LOAD, "LDS R6, [R0]", "FADD R7, R6, R6", "FADD R8, R2, R2", "EXIT")
    )
    assert slow["write"] != quick["write"] and quick["stall"] == "02"
    assert [first["waits"].strip("-"), second["waits"].strip("-")] == [quick["write"], slow["write"]]


def test_an_excerpt_waits_for_what_came_before_and_finishes_its_own_work():
    first, store, last = map(control, encode(LOAD, "STS [R0], R1", "ISETP.GT.AND P0, PT, R8, R9, PT"))
    assert first["waits"] == "012345" and last["stall"] == "15"
    assert set(last["waits"]) == {"-", first["write"], store["read"]}


@pytest.mark.parametrize(
    "leaving", ["CALL.ABS.NOINC 0x0", "RET.ABS.NODEC R20 0x0", "BRX R8 -0x20", "@P0 BRA `(.L_x_9)"]
)
def test_work_is_finished_before_unknown_code(leaving):
    _, load, compare, way_out, _ = map(control, encode("NOP", LOAD, "ISETP.GT.AND P1, PT, R6, R7, PT", leaving, "EXIT"))
    assert load["write"] in way_out["waits"].replace("-", "") and int(compare["stall"]) + int(way_out["stall"]) >= 13


def test_the_end_of_a_group_of_copies_has_its_barrier_to_itself():
    loads = [f"LDS R{10 + n}, [R0]" for n in range(8)]
    uses = [f"FADD R1, R{10 + n}, R1" for n in range(8)]
    lines = encode("LDGSTS.E [R0], desc[UR4][R2.64]", "LDGDEPBAR", *loads, "DEPBAR.LE SB0, 0x1", *uses, "EXIT")
    assert [line.mnemonic for line in lines if "0" in control(line).group("read", "write")] == ["LDGDEPBAR"]


def test_a_fence_is_waited_for_though_it_has_no_register():
    _, fence, arrive, _ = map(control, encode("STS [R0], R1", "FENCE.VIEW.ASYNC.S", "BAR.SYNC 0x0", "EXIT"))
    assert fence["write"] in arrive["waits"].replace("-", "")


def test_doubles_on_sm100_are_safe_on_its_whole_family():
    lines = encode("DADD R2, R4, R6", "DMUL R8, R2, R2", "EXIT", arch="sm100")
    assert errors(lines, "sm100") == errors(lines, "sm103") == []


def test_a_new_load_takes_the_barrier_that_its_fixed_reader_waits_on():
    lines = encode(f"{QUICK} NOP", LOAD, "[B----4-:R-:W-:-:S05] FADD R3, R2, R2", f"{QUICK} EXIT")
    assert control(lines[1])["write"] == "4" and errors(lines) == []


def test_a_new_line_waits_in_place_of_a_fixed_reader():
    lines = encode(f"{QUICK} NOP", LOAD, "NOP", f"{QUICK} FADD R3, R2, R2", f"{QUICK} EXIT")
    assert lines[3].exact.startswith(QUICK) and errors(lines) == []


def test_a_new_reader_uses_the_barrier_of_a_later_load_of_the_same_queue():
    fixed = [f"{QUICK} LDS R2, [R0]", "[B------:R-:W3:-:S02] LDS R3, [R0+0x4]"]
    lines = encode(*fixed, "FADD R4, R2, R2", f"{QUICK} EXIT")
    assert control(lines[2])["waits"] == "---3--"


def test_what_fixed_lines_make_unsafe_is_not_written_until_it_is_fixed():
    text = f"{QUICK} NOP\n{LOAD}\n{QUICK} FADD R3, R2, R2\n{QUICK} EXIT"
    refused, fixed = (assemble(find_target("sm90"), text, care=care) for care in (Care.CHECK, Care.FIX))
    assert [obstacle.line for obstacle in refused.obstacles] == [3] and refused.results[2].control == QUICK
    assert fixed.obstacles == fixed.findings == []


def test_macros_and_listings_are_scheduled_too():
    plain = encode(LOAD, "FADD R3, R2, R2", "EXIT")
    macro = encode(".macro use r", r"FADD R3, \r, \r", ".endm", LOAD, "use R2", "EXIT")
    listing = encode(f"/*0000*/ {LOAD} ;", "/*0010*/ FADD R3, R2, R2 ;", "/*0020*/ EXIT ;")
    assert [line.bytes for line in plain] == [line.bytes for line in macro] == [line.bytes for line in listing]
    assert errors(plain) == []


def random_program(random):
    def register():
        return f"R{random.randrange(2, 12)}"

    def body(prefix, count):
        for number in range(count):
            guard = random.choice(["", "", "", "@P0 ", "@P1 "])
            a, b, c = register(), register(), register()
            yield f"{prefix}{number}: {guard}" + random.choice(
                [
                    *(f"FADD {a}, {b}, {c}", f"IMAD {a}, {b}, {c}, RZ", f"LDS {a}, [{b}]", f"STS [{a}], {b}"),
                    *(f"LDL {a}, [{b}]", f"MUFU.RCP {a}, {b}", f"ISETP.GT.AND P{number % 2}, PT, {a}, {b}, PT"),
                    *["CALL.REL.NOINC f0"] * (prefix == "k"),
                    f"BRA {prefix}{random.randrange(count)}",
                ]
            )

    return [*body("k", 30), "EXIT", *body("f", 6), "RET.REL.NODEC R20 0x0"]


def walk(lines, random):
    """Follows one path, and fails on a read that may come before its value."""
    unfinished, ready, time, at, returns = {}, {}, 0, 0, []
    for _ in range(200):
        line, code = lines[at], control(lines[at])
        unfinished = {
            name: barrier for name, barrier in unfinished.items() if barrier not in code["waits"].replace("-", "")
        }
        guard = re.match(r"@(P\d)", line.text)
        assert not unfinished.keys() & set(line.reads) and all(ready.get(name, 0) <= time for name in line.reads)
        assert not guard or ready.get(guard[1], -9) + 8 <= time
        for name in line.writes:
            if line.mnemonic in ("LDS", "LDL", "MUFU"):
                unfinished[name] = code["write"]
            else:
                ready[name] = time + 4
        time, at = time + (int(code["stall"]) or 99), at + 1
        if line.mnemonic == "EXIT" or (line.mnemonic == "RET" and not returns):
            return
        if line.mnemonic == "RET":
            at = returns.pop()
        elif line.mnemonic in ("BRA", "CALL") and (not guard or random.random() < 0.5):
            returns += [at] * (line.mnemonic == "CALL")
            at = int(line.text.split()[-1], 16) // 16


@pytest.mark.parametrize("arch", ["sm75", "sm86", "sm90", "sm120"])
def test_random_programs_with_loops_and_calls_are_safe(arch):
    random = Random(arch)
    for _ in range(15):
        text = random_program(random)
        lines = encode(*text, arch=arch)
        assert errors(lines, arch) == []
        for _ in range(5):
            walk(lines, random)
        hasty = "\n".join(line.replace(": ", f": {QUICK} ") if ": " in line else f"{QUICK} {line}" for line in text)
        assert assemble(find_target(arch), hasty, care=Care.FIX).findings == []


@pytest.fixture(scope="module")
def compiled():
    with (BINARIES / "plain.fatbin").open("rb") as one, (BINARIES / "printing.cubin").open("rb") as other:
        yield [*Opener().of_file(one), *Opener().of_file(other)]


def test_compiled_kernels_are_scheduled_again_as_safely_and_as_cheaply(compiled):
    for function in compiled:
        ours = rescheduled(function)
        assert [hazard for hazard in ours.hazards if hazard.severity == "error"] == []
        assert ours.counts.issue_cycles <= 1.05 * function.counts.issue_cycles
    kept = [is_kept for own in compiled for *_, is_kept in compilers_waits(own, rescheduled(own))]
    assert kept and all(kept)


def test_compiled_lines_keep_their_bytes_among_stripped_ones_and_under_fix(compiled):
    for function in compiled:
        lines = [function.instruction(line) for line in range(len(function))]
        whole = assemble(function.target, "\n".join(line.exact for line in lines), care=Care.FIX)
        assert [line.data for line in whole.results] == [line.data for line in lines]
        texts = [
            line.exact if number % 3 else line.exact.removeprefix(line.control) for number, line in enumerate(lines)
        ]
        mixed = assemble(function.target, "\n".join(texts), care=Care.CHECK)
        assert mixed.findings == []
        assert all(
            new.data == old.data
            for number, (new, old) in enumerate(zip(mixed.results, lines, strict=True))
            if number % 3
        )


def test_every_rule_names_instructions_that_exist():
    targets = [target for target in all_targets() if target.family == "sass"]
    names = {name for target in targets for variant in target.variants for name in (variant.key, variant.mnemonic)}
    assert [name for rule, _ in rules_of(targets[0]) for name in rule.variants.unmatched(names)] == []


def test_a_patch_keeps_the_old_control_code_and_adds_what_it_lacks():
    lines = encode("NOP", "LDS R2, [R0]", "MOV R3, R4", "MOV R5, R6", "FADD R7, R2, R5", "EXIT")
    editor = Editor(
        next(Binary(BytesIO(b"".join(line.bytes for line in lines)), find_target("sm90"), raw=True).select())
    )
    assert editor.plan(0x20, "MOV R3, R8").new.control == control(lines[2])[0]
    editor.edit(0x20, "MOV R9, R4")
    with pytest.raises(UnsafeEditError):
        editor.plan(0x30, f"{control(lines[3])[0]} MOV R5, R2")
    assert control(editor.plan(0x30, "MOV R5, R2").new)["waits"].strip("-") == control(lines[1])["write"]


def test_an_instruction_that_can_have_no_wait_leaves_it_to_its_neighbours():
    lines = encode("WARPGROUP.DEPBAR.LE gsb0, 0x0", "LDS R2, [R0]", "NOP", "WARPGROUP.DEPBAR.LE gsb0, 0x0")
    assert [control(line)["waits"] for line in lines] == ["------", "012345", "0-----", "------"]
