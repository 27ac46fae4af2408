"""Search, on the real catalog."""

import json
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from isaview.catalog.search import search
from isaview.catalog.store import open_catalog
from isaview.cli.main import main
from isaview.isa.target import all_targets


@pytest.fixture(scope="module")
def connection():
    with open_catalog().connect() as connection:
        yield connection


@pytest.mark.parametrize("name", ["queries.tsv", "more_queries.tsv"])
def test_users_queries_find_their_instruction_in_the_first_five(connection, name):
    rows = [line.split("\t") for line in Path(__file__).with_name(name).read_text().splitlines() if line[0] != "#"]
    missed = [
        query
        for query, arch, wanted in rows
        if not any(
            fnmatchcase(hit.mnemonic, pattern)
            for hit in search(connection, query, arch or None, 5)
            for pattern in wanted.split()
        )
    ]
    print(f"{name}: {len(rows) - len(missed)} of {len(rows)}; missed {missed}")
    assert len(missed) <= 0.05 * len(rows), missed


@pytest.mark.parametrize("target", all_targets(), ids=lambda target: target.id)
def test_an_exact_name_comes_first_in_any_case(connection, target):
    for mnemonic in target.mnemonics:
        (hit,) = search(connection, mnemonic.swapcase(), target.id, 1)
        assert (hit.arch, hit.mnemonic, hit.why) == (target.id, mnemonic, "exact name")


@pytest.mark.parametrize(
    ("query", "arch", "mnemonic", "why"),
    [
        ("wgmma", None, "HGMMA", "also known as wgmma"),
        ("/*0040*/ @!P0 LDG.E R0, desc[UR4][R2.64] ;", None, "LDG", "the query starts with LDG"),
        ("0x223", "sm90", "FFMA", "opcode 0x223"),
        ("FFMA", "vega", "v_fma_f32", "does the job of FFMA"),
        ("SR_TID.X", "sm100", "S2R", "takes SR_TID.X"),
        ("nanosleap", None, "NANOSLEEP", "spelt nearly as NANOSLEEP"),
    ],
)
def test_a_result_says_why_it_matched(connection, query, arch, mnemonic, why):
    assert (mnemonic, why) in [(hit.mnemonic, hit.why) for hit in search(connection, query, arch, 5)]


def test_targets_of_a_family_share_a_result(connection):
    hit = search(connection, "ffma")[0]
    assert (hit.arch, hit.also, hit.url) == ("sm90", ("sm100",), "/isa/sm90/FFMA")
    assert "HGMMA" not in [hit.mnemonic for hit in search(connection, "hgmma", "sm100")]


@given(
    st.text() | st.lists(st.sampled_from([*'"*^:(){}-+.%_\\\0 ', "AND", "NEAR", "add", "0x", "9" * 30])).map("".join)
)
@example("\ud800 add")
@example("add " * 100_000)
@example("opcode 99999999999999999999")
def test_any_text_is_a_safe_query(connection, query):
    hits = search(connection, query, limit=7)
    assert len({hit.url for hit in hits}) == len(hits) <= 7
    assert all(hit.why.encode() for hit in hits)


def test_the_command_prints_json_lines_best_first(capsys):
    assert main(["search", "--arch", "H100", "--json", "population", "count"]) == 0
    first = json.loads(capsys.readouterr().out.splitlines()[0])
    assert first.items() >= {"arch": "sm90", "mnemonic": "POPC", "url": "/isa/sm90/POPC"}.items()


def test_the_command_says_when_nothing_matches(capsys):
    assert main(["search", "zzzzqqqq"]) == 0
    out, err = capsys.readouterr()
    assert out == ""
    assert "no instruction matches" in err
