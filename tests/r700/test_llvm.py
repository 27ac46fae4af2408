"""Shaders of our own, compiled by LLVM, against what LLVM prints for them."""

import shutil
from random import Random

import pytest
from isaview.families.r700.derive import accuracy, llvm
from isaview.families.r700.derive.shaders import random_shader


@pytest.fixture(scope="module")
def compiled():
    if not shutil.which(llvm.PROGRAM):
        pytest.skip(f"{llvm.PROGRAM} is not installed")
    random = Random(5)
    return [rows for _ in range(20) if (rows := llvm.compile_shader(random_shader(random)))]


def code_of(rows):
    return b"".join(row.data for row in rows)


def test_listings_agree_with_llvm(r700, compiled):
    outcomes = [
        outcome for rows in compiled for outcome in llvm.disagreements(r700.target, rows, r700.decode(code_of(rows)))
    ]
    assert len(outcomes) > 1000
    assert [outcome for outcome in outcomes if outcome] == []


def test_the_comparison_notices_a_wrong_operand(r700, compiled):
    rows = compiled[0]
    wrong = [row._replace(text=row.text.replace(".X", ".Y")) for row in rows]
    assert any(llvm.disagreements(r700.target, wrong, r700.decode(code_of(rows))))


@pytest.mark.parametrize("changes", [accuracy.plain_changes, accuracy.exact_changes])
def test_compiled_programs_assemble_from_their_text(r700, compiled, changes):
    assert [changes(r700.target, code_of(rows)) for rows in compiled] == [None] * len(compiled)


def test_given_files_are_checked_against_each_other(r700, tmp_path, monkeypatch):
    monkeypatch.setattr(accuracy, "SHADERS", 0)
    monkeypatch.setattr(accuracy, "RANDOM_RUNS", 0)
    files = {"a.hex": "00000000 94200688", "a.psh": "00 EXP_DONE: PIX0, R0\nEND_OF_PROGRAM", "b.psh": "00 RETURN"}
    for name, text in {**files, "a.expected.tsv": "heading\n0\tEXPORT_DONE\t\t\n8\tNOP\t\t\n"}.items():
        (tmp_path / name).write_text(text)
    figures = accuracy.measure(r700.target, 0, [tmp_path / name for name in files])
    assert [(figure.passed, figure.total) for figure in figures[-3:]] == [(1, 2), (1, 1), (1, 2)]
