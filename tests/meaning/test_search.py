"""Search, on the real catalog."""

import json
import re
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from isaview.catalog.search import search
from isaview.catalog.search_lexicon import FILLER, lexicon_of, words
from isaview.catalog.search_query import parse
from isaview.catalog.store import open_catalog
from isaview.cli.main import main
from isaview.isa.target import all_targets, find_target

# Each file, and the share of its queries that may miss.
QUERY_FILES = {
    "queries.tsv": 0.05,
    "more_queries.tsv": 0.05,
    "other_names.tsv": 0.05,
    "held_out.tsv": 0.05,
    "later_queries.tsv": 0.2,
}


def rows_of(name):
    return [line.split("\t") for line in Path(__file__).with_name(name).read_text().splitlines() if line[0] != "#"]


def mnemonics(hits):
    return [hit.mnemonic for hit in hits]


@pytest.fixture(scope="module")
def connection():
    with open_catalog().connect() as connection:
        yield connection


@pytest.mark.parametrize("name", QUERY_FILES)
def test_users_queries_find_their_instruction_in_the_first_five(connection, name):
    rows = rows_of(name)
    missed = [
        query
        for query, arch, wanted in rows
        if not any(
            fnmatchcase(hit.mnemonic, pattern)
            for hit in search(connection, query, arch or None, 5).results
            for pattern in wanted.split()
        )
    ]
    print(f"{name}: {len(rows) - len(missed)} of {len(rows)}; missed {missed}")
    assert len(missed) <= QUERY_FILES[name] * len(rows), missed


@pytest.mark.parametrize("target", all_targets(), ids=lambda target: target.id)
def test_an_exact_name_comes_first_in_any_case(connection, target):
    for mnemonic in target.mnemonics:
        (hit,) = search(connection, mnemonic.swapcase(), target.id, 1).results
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
    assert (mnemonic, why) in [(hit.mnemonic, hit.why) for hit in search(connection, query, arch, 5).results]


def test_a_title_said_to_match_has_every_word_or_names_its_stand_in(connection):
    checked = 0
    for query, arch, _ in (row for name in QUERY_FILES for row in rows_of(name)):
        asked = set(words(parse(query, lexicon_of(connection)).text)) - FILLER
        for hit in search(connection, query, arch or None).results:
            if hit.why.startswith("the title matches"):
                stand_ins = {word: other for other, word in re.findall("“([^”]+)” for “([^”]+)”", hit.why)}
                for word in asked - set(words(hit.why.partition("without")[2])):
                    assert stand_ins.get(word, word)[:3] in hit.title.lower(), (query, hit)
                checked += 1
    assert checked > 100


@pytest.mark.parametrize("query", ["population count", "pop count", "popcnt", "Number of set bits", "POPC"])
def test_a_target_without_the_job_says_so_and_where_it_exists(connection, query):
    for answer in (search(connection, query, "r700"), search(connection, f"{query} on the Wii U")):
        assert not answer.results
        assert answer.notice == "R700 has no instruction for the job “Count set bits”."
        assert mnemonics(answer.elsewhere) == ["POPC", "v_bcnt_u32_b32"]
    assert mnemonics(search(connection, query).results)[:2] == ["POPC", "v_bcnt_u32_b32"]


def test_no_lack_is_claimed_that_is_not_known(connection):
    answer = search(connection, "tensor memory", "vega")
    assert (answer.results, answer.notice) == ([], "Nothing matches on Vega.")
    assert "LDTM" in mnemonics(answer.elsewhere)
    field = search(connection, "POP_COUNT", "r700")
    assert (field.notice, field.results[0].why) == ("", "has the field POP_COUNT")


@pytest.mark.parametrize(
    ("query", "arch", "mnemonic"),
    [
        ("VOP1 opcode 1", "vega", "v_mov_b32"),
        ("MI300 op 0x1 vop1", "gfx942", "v_mov_b32"),
        ("global opcode 20 on gfx90a", "gfx90a", "global_load_dword"),
        ("VOP3 459", "vega", "v_fma_f32"),
        ("ALU_WORD1_OP3 opcode 16", "r700", "MULADD"),
        ("rcp_f64 DPP", "gfx90a", "v_rcp_f64"),
        ("IMAD sm100", "sm100", "IMAD"),
        ("sm_100a, imad", "sm100", "IMAD"),
        ("FFMA for Vega 20", "gfx906", "v_fma_f32"),
        ("load from global memory", "sm90", "LDG"),
    ],
)
def test_formats_opcodes_and_targets_are_understood_in_any_order(connection, query, arch, mnemonic):
    hit = search(connection, query).results[0]
    assert (hit.arch, hit.mnemonic) == (arch, mnemonic)


def test_a_format_gives_its_page_and_exactly_its_instructions(connection):
    answer = search(connection, "vop1", "gfx90a", limit=1000)
    assert [page.url for page in answer.pages] == ["/formats/gfx90a/VOP1"]
    assert set(mnemonics(answer.results)) == {v.mnemonic for v in find_target("gfx90a").variants if v.format == "VOP1"}


@pytest.mark.parametrize(
    ("query", "arch", "notice"),
    [
        ("VOP1 opcode 250", None, "No VOP1 instruction has that opcode"),
        ("IMAD sm70", None, "sm70 is not one of the targets"),
        ("IMAD sm100", "vega", "kept to Vega"),
        ("reciprocal quantum", None, "a part of it"),
    ],
)
def test_what_could_not_be_honoured_is_said(connection, query, arch, notice):
    assert notice in search(connection, query, arch).notice


def test_targets_of_a_family_share_a_result(connection):
    hit = search(connection, "ffma").results[0]
    assert (hit.arch, hit.url) == ("sm90", "/isa/sm90/FFMA")
    assert {hit.arch, *hit.also} == {target.id for target in all_targets() if target.family == "sass"}
    assert "HGMMA" not in [hit.mnemonic for hit in search(connection, "hgmma", "sm100").results]


@given(
    st.text()
    | st.lists(
        st.sampled_from([*'"*^:(){}-+.%_\\\0 ', "AND", "NEAR", "vop1", "sm90", "llvm.", "add", "0x", "9" * 30])
    ).map("".join)
)
@example("\ud800 add")
@example("add " * 100_000)
@example("opcode 99999999999999999999")
def test_any_text_is_a_safe_query(connection, query):
    hits = search(connection, query, limit=7).results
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


def test_the_command_keeps_a_notice_out_of_its_json(capsys):
    assert main(["search", "--json", "popcnt", "r700"]) == 0
    out, err = capsys.readouterr()
    assert out == ""
    assert "R700 has no instruction" in err
    assert "POPC (sm" in err
