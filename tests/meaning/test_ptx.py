"""The PTX snippets, and the evidence that they give."""

from dataclasses import replace
from importlib.metadata import PackageNotFoundError

import pytest
from isaview.asm.api import encode
from isaview.codec.api import decode
from isaview.families.sass.derive import evidence, ptx
from isaview.families.sass.derive.life_ranges import LifeRanges, disagreement
from isaview.families.sass.derive.register_accuracy import compiled_registers
from isaview.families.sass.derive.snippets import Snippet, read_snippets
from isaview.isa.errors import DataError
from isaview.isa.evidence import evidence_for
from isaview.isa.target import all_targets, find_target


@pytest.fixture
def nvidia_tools():
    try:
        ptx.nvidia_tool("nvidia-cuda-nvcc", "ptxas")
        ptx.nvidia_tool("nvidia-cuda-nvdisasm", "nvdisasm")
    except PackageNotFoundError:
        pytest.skip("needs the derive extra: ptxas and nvdisasm")


def snippet(text):
    return Snippet("test", text, (), "")


def cases(text):
    return [ptx.Case(snippet(text), body, {}) for body in snippet(text).expansions()]


def test_choices_multiply_unless_they_share_a_letter():
    assert snippet("<a|b>.<T=f32|f16x2> %<T>_0, {%r1..<T=2|3>};").expansions() == [
        "a.f32 %f0, {%r1, %r2};",
        "a.f16x2 %r0, {%r1, %r2, %r3};",
        "b.f32 %f0, {%r1, %r2};",
        "b.f16x2 %r0, {%r1, %r2, %r3};",
    ]


def test_a_target_gets_only_the_snippets_of_its_sections():
    features = {
        sm: {word for word in ("wgmma", "tcgen05") for found in read_snippets(sm) if word in found.text}
        for sm in (89, 90, 100, 120)
    }
    assert features == {89: set(), 90: {"wgmma"}, 100: {"tcgen05"}, 120: {"tcgen05"}}


def test_a_snippet_may_need_another_sm_but_may_not_be_wrong(nvidia_tools):
    assert ptx._compile_all(cases("tcgen05.fence::before_thread_sync;"), 120)
    with pytest.raises(DataError, match="ptxas refuses these snippets"):
        ptx._compile_all(cases("add.sat.f64 %fd0, %fd1, %fd2;"), 120)


def test_a_refused_expansion_is_left_out_and_the_rest_compile_repeatably(nvidia_tools):
    tried = cases("add<|.sat|.rz>.f64 %fd0, %fd1, %fd2;")
    cubin, refused = ptx.compile_cases(tried, 90)
    assert list(refused) == [1]
    assert ".sat" in refused[1]
    assert "DADD.RZ" in ptx.disassemble(cubin)
    assert ptx.compile_cases(tried, 90)[0] == cubin


def test_nvdisasm_charts_any_word_and_a_wrong_answer_is_noticed(nvidia_tools):
    target = find_target("sm90")
    wide, narrow = (encode(target, f"LDS{size} R4, [R2]")[0] for size in (".64", ""))
    [marks] = LifeRanges(90).ask([wide.word])
    assert marks == ({"R2"}, {"R4", "R5"})
    assert disagreement(wide, marks) is None
    assert "writes in ['R5']" in disagreement(narrow, marks)


@pytest.mark.parametrize("sm", [90, 100])
def test_the_recorded_ptx_still_compiles_to_each_mnemonic(nvidia_tools, sm):
    recorded, found = evidence_for(f"sm{sm}"), evidence.collect(sm)
    assert len(recorded) >= 130
    assert evidence.stale(recorded, found) == []
    assert evidence.stale({"FADD": replace(recorded["FADD"], ptx=recorded["FMUL"].ptx)}, found) == ["FADD"]


@pytest.mark.parametrize("target", [target.id for target in all_targets() if target.family == "sass"])
def test_the_recorded_words_decode_to_their_mnemonics(target):
    assert len(evidence_for(target)) > 90
    for mnemonic, recorded in evidence_for(target).items():
        (instruction,) = decode(find_target(target), bytes.fromhex(recorded.bytes), recorded.address)
        assert (instruction.mnemonic, instruction.has_error) == (mnemonic, False)


def test_jumps_and_exits_are_charted_out_of_their_place(nvidia_tools):
    target = find_target("sm90")
    words = [
        found.word for found in encode(target, "EXIT\nBRA 0x400\nBRX R6\nRET.REL.NODEC R20 0x0\nCALL.ABS.NOINC R2\nNOP")
    ]
    figure = compiled_registers(target, dict.fromkeys(words, 2) | {0: 3})
    assert (figure.passed, figure.total, len(figure.failures)) == (10, 13, 1)  # without the BRX
