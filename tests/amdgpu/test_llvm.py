"""The tools that run LLVM."""

import re
import shutil
from pathlib import Path

import pytest
from isaview.asm.api import encode
from isaview.codec.api import decode
from isaview.families.amdgpu.derive import accuracy, build, files, recipes
from isaview.families.amdgpu.derive.compiled import ROCRAND, compiled_words
from isaview.families.amdgpu.derive.llvm import PROGRAM, Llvm, llvm_for
from isaview.families.amdgpu.derive.recipes import RECIPES
from isaview.isa.errors import UserError
from isaview.isa.target import Target, find_target

from tests.amdgpu.compile_kernels import compile_for
from tests.amdgpu.record_answers import WITHOUT_OWN_TEXT


@pytest.fixture(autouse=True)
def tools():
    if not shutil.which(PROGRAM) or not ROCRAND.exists():
        pytest.skip("needs Debian's llvm-22 and librocrand1")


@pytest.fixture
def copy(tmp_path):
    for name in ("vega", "gfx906", "gfx1010", "gfx1100", "gfx1200"):
        shutil.copytree(find_target(name).folder, tmp_path / name)
    return tmp_path


def test_a_crash_or_an_invalid_word_costs_only_its_own_answer():
    cases = ["0202007e", "f902027e01070600", "ffffffff", "000001d101040000", "000081bf"]
    answers = Llvm("gfx900").ask([bytes.fromhex(case) for case in cases])
    assert [answer.text.partition(" ")[0] for answer in answers] == [
        "v_mov_b32_e32",
        "",
        "",
        "v_add_f32_e64",
        "s_endpgm",
    ]
    assert [answer.round_trips for answer in answers] == [True, False, False, False, True]


@pytest.mark.parametrize(
    ("name", "wanted"),
    [("vega", {"sopk", "vop2", "mubuf"}), ("gfx906", {"vop3p"}), ("gfx1200", {"vop3p", "vopd", "vimage"})],
)
def test_deriving_again_gives_the_same_files(copy, monkeypatch, name, wanted):
    for module in (recipes, files):
        monkeypatch.setattr(module, "RECIPES", [recipe for recipe in RECIPES if recipe.file in wanted])
    monkeypatch.setattr(build, "write_index", lambda folder: None)
    for file in wanted:
        (copy / name / f"{file}.toml").unlink()
    build.derive(Target(copy / name), copy / name)
    for file in wanted:
        assert (copy / name / f"{file}.toml").read_text() == (find_target(name).folder / f"{file}.toml").read_text()


def test_files_without_code_for_the_target_do_not_pass_as_accurate():
    cubin = Path(__file__).parent.parent / "inputs/binaries/kernels.cubin"
    with pytest.raises(UserError, match="no code for Vega"):
        accuracy.measure(find_target("vega"), 1, [cubin])


def test_the_accuracy_check_notices_a_wrong_definition(copy, monkeypatch):
    monkeypatch.setattr(accuracy, "WORDS_PER_OPCODE", 0)
    monkeypatch.setattr(accuracy, "RANDOM_BYTES", 400)
    path = copy / "vega" / "vop2.toml"
    path.write_text(path.read_text().replace("<?, vcc>", "<?, exec>"))
    figures = {figure.check: figure for figure in accuracy.measure(Target(copy / "vega"), 1, [])}
    for check in ("random words print as in LLVM", "compiled words encode to the same bytes"):
        assert figures[check].failures
        assert all("vcc" in failure for failure in figures[check].failures)


def examples_of(target):
    return [variant.example.to_bytes(24, "little")[: variant.size_of(variant.example)] for variant in target.variants]


def test_every_variant_has_llvms_opcode_and_text(target):
    answers = dict(zip(target.variants, llvm_for(target).ask(examples_of(target)), strict=True))
    checked = {v: answer for v, answer in answers.items() if v.confirmed and v.key not in WITHOUT_OWN_TEXT}
    assert [variant.key for variant, answer in checked.items() if not answer.round_trips] == []
    found = decode(target, b"".join(answer.data for answer in checked.values()))
    assert [(ours.variant, ours.text, ours.problems) for ours in found] == [(v, a.text, []) for v, a in checked.items()]


@pytest.mark.parametrize("name", ["gfx1010", "gfx1011", "gfx1030", "gfx1100", "gfx1150", "gfx1200"])
def test_llvm_reads_the_gpus_that_a_target_covers_alike(name):
    target = find_target(name)
    words, others = (
        examples_of(target),
        [alias for alias in target.aliases if re.fullmatch(r"gfx\d{4}|.*generic", alias)],
    )
    assert others
    assert all(Llvm(cpu).disassemble(words) == texts for texts in [Llvm(name).disassemble(words)] for cpu in others)


@pytest.mark.parametrize("name", ["gfx908", "gfx950", "gfx1030", "gfx1100", "gfx1100:wave64", "gfx1200"])
def test_compiled_graphics_and_matrix_code_reads_as_in_llvm(name, tmp_path):
    target = find_target(name)
    answers = llvm_for(target).ask(list(compiled_words(target, [compile_for(target, tmp_path)])))
    assert len(answers) > 80
    assert [next(decode(target, answer.data)).text for answer in answers] == [answer.text for answer in answers]
    stable = [answer for answer in answers if answer.round_trips]
    assert [found.data for found in encode(target, "\n".join(a.text for a in stable))] == [a.data for a in stable]
