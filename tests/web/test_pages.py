"""What the pages say, without a browser."""

import html
import random
import re
from urllib.parse import quote

import pytest
from isaview.isa.target import all_targets, find_target

PARTIAL = {"HX-Request-Type": "partial", "HX-Target": "div#result"}


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", re.sub(r"</?(span|wbr)[^>]*>", "", response.text))).split())


def wide_pieces(page, key):
    """The (name, low, high) of each piece of a variant's grid on a wide screen."""
    section = re.search(f'<section[^>]* id="{key}".*?</section>', page.text, re.DOTALL)[0]
    found = re.findall(r'<div class="([^"]*)" data-f="(\w+)" data-low="(\d+)" data-high="(\d+)"', section)
    return [(name, int(low), int(high)) for classes, name, low, high in found if "not-wide" not in classes]


def test_i2i_has_what_the_reference_page_has_without_its_errors(client):
    page = client.get("/isa/sm90/I2I")
    text = text_of(page)
    for wanted in ("5 variants on SM90 (H100)", "I2I.S32.SAT R, c[I][I]", "key I2I_R_UR", "00 .U8", "11 .S16"):
        assert wanted in text
    constant = wide_pieces(page, "I2I_R_I_I")
    assert [bit for _, low, high in constant for bit in range(low, high + 1)] == list(range(128))
    assert {("offset", 40, 53), ("bank", 54, 58), ("opcode", 0, 11), ("opcode", 91, 91)} <= set(constant)
    assert {("write_barrier", 110, 112), ("read_barrier", 113, 115), ("unused", 24, 39)} <= set(constant)
    assert ("URb", 32, 37) in wide_pieces(page, "I2I_R_UR")
    assert ("URb", 32, 39) in wide_pieces(client.get("/isa/sm100/I2I"), "I2I_R_UR")


def test_txq_has_legal_examples_and_operands_that_do_not_interleave(client):
    page = client.get("/isa/sm90/TXQ")
    assert not re.search(r"\?\?\?|INVALID|operand \d", page.text)
    assert "TXQ.B " in text_of(page)
    for variant in find_target("sm90").variants_of("TXQ"):
        operands = {field.name for field in variant.fields if field.role == "operand"}
        names = [name for name, _, _ in wide_pieces(page, variant.key) if name in operands]
        assert len(names) == len(operands)


def test_tmml_has_one_table_of_dimensions(client):
    page = client.get("/isa/sm100/TMML")
    assert "SNOWFLAKE" not in page.text
    table = (
        r"bits 63:61 .*000 1D .*001 2D .*010 3D .*011 CUBE .*100 ARRAY_1D .*101 ARRAY_2D .*110 undefined 111 ARRAY_CUBE"
    )
    assert re.search(table, text_of(page))


def test_an_instruction_shows_its_meaning_evidence_and_counterparts(client):
    page = client.get("/isa/sm90/FFMA")
    assert re.search(r"PTX that compiles to it .*fma\.rn\.f32", text_of(page))
    assert 'href="/isa/vega/v_fma_f32"' in page.text
    assert re.search(r'og:description" content="\d+ variants on SM90 \(H100\)\. \w', page.text)


def test_a_format_shows_its_fields_its_instructions_and_its_operand_table(client):
    page = client.get("/formats/vega/VOP1")
    for wanted in ("SRC0 8:0", "OP 16:9", "VDST 24:17", "ENCODING 31:25", "Always 0111111", "1 v_mov_b32_e32"):
        assert wanted in text_of(page)
    table = text_of(client.get(re.search(r'href="(/tables/vega/[^"]+)"', page.text)[1]))
    assert "106 vcc_lo" in table
    assert "256 to 511 v0 to v255" in table


def test_a_word_of_a_longer_format_lists_the_instructions_that_have_it(client):
    assert "MULADD_OP3" in client.get("/formats/r700/ALU_WORD1_OP3").text
    assert "MULADD_OP3" not in client.get("/formats/r700/ALU_WORD1_OP2").text


@pytest.mark.parametrize("target", all_targets(), ids=lambda target: target.id)
def test_a_sample_of_every_kind_of_page_renders(client, target):
    chance = random.Random(target.id)
    paths = [f"/isa/{target.id}", f"/tables/{target.id}", f"/primer/{target.id}"]
    paths += [f"/formats/{target.id}/{name}" for name in list(target.formats)[::7]]
    for variant in chance.sample(target.variants, 4):
        paths += [f"/isa/{target.id}/{variant.mnemonic}", f"/isa/{target.id}/{variant.mnemonic}/{variant.key}"]
    for path in paths:
        assert client.get(path).status_code == client.get(f"/api/v1{path}").status_code == 200, path


@pytest.mark.parametrize(
    ("query", "destination"),
    [
        ("FADD", "/search"),
        ("population count", "/search"),
        ("0x238", "/search"),
        ("add with carry", "/search"),
        ("7e000202", "/decode"),
        ("02 02 00 7e", "/decode"),
        ("v_mov_b32_e32 v0, s2 // 000000001000: 7E000202", "/decode"),
        ("v_mov_b32 v0, 0x3f800000", "/encode"),
        ("@P0 FADD R0, R1, R2 ;", "/encode"),
        ("FADD R0, R1, Q2", "/encode"),
    ],
)
def test_the_one_box_knows_what_it_was_given(client, query, destination):
    assert client.post("/go", data={"q": query}).url.path == destination


@pytest.mark.parametrize(
    ("path", "message", "kept"),
    [
        ("/decode?arch=vega&hex=0x7e00020g", "line 1", "0x7e00020g"),
        ("/decode?hex=7e000202&address=here", "the address 'here' is no number", 'value="here"'),
        ("/encode?arch=sm90&text=FADE+R0", "column 1: SM90 has no instruction FADE; did you mean FADD?", "FADE R0"),
        ("/encode?text=s_endpmg", "did you mean s_endpgm?", "s_endpmg"),
        ("/encode?arch=sm90&text=NOP%0AMOV+R300,+R1", "Line 2, column 5: R300 is out of range", "MOV R300, R1"),
        ("/compare?arch=vega&a=7e000202&b=7e000202+7e000202", "expected one instruction", "7e000202 7e000202"),
    ],
)
def test_bad_input_is_explained_and_kept(client, path, message, kept):
    response = client.get(path)
    assert response.status_code == 400
    assert message in text_of(response)
    assert kept in response.text


def test_a_missing_page_suggests_what_was_meant(client):
    assert 'href="/isa/sm90/FFMA"' in client.get("/isa/sm90/FFMAA").text
    response = client.get("/isa/vega/v_mov_b64")
    assert response.status_code == 404
    assert "v_mov_b64 on gfx942" in response.text


def test_other_spellings_redirect_to_the_one_address(client):
    for path, wanted in {
        "/isa/H100/imad.wide": "/isa/sm90/IMAD",
        "/isa/gfx900/v_add_f32_e64": "/isa/vega/v_add_f32",
    }.items():
        assert client.get(path, follow_redirects=False).headers["location"] == wanted


def test_a_lone_word_of_several_kinds_offers_each_and_its_link_stays_open(client):
    response = client.post("/decode", data={"arch": "r700", "hex": "00000000 09800000"}, headers=PARTIAL)
    assert {"cf", "alu"} <= set(re.findall(r"kind=(\w+)", response.text))
    assert "kind=" not in response.headers["hx-replace-url"]


def test_a_long_paste_has_a_compact_link_and_then_a_fragment(client):
    chance = random.Random(1)
    words = [f"7e{chance.randrange(0, 256, 2):02x}03{chance.randrange(256):02x}" for _ in range(6000)]
    response = client.post("/decode", data={"arch": "vega", "hex": "\n".join(words[:300])}, headers=PARTIAL)
    reopened = client.get(response.headers["hx-replace-url"], headers=PARTIAL)
    assert re.findall('class="words">(.*?)<', reopened.text) == re.findall('class="words">(.*?)<', response.text) != []
    response = client.post("/decode", data={"arch": "vega", "hex": "\n".join(words)}, headers=PARTIAL)
    assert response.headers["hx-replace-url"] == "/decode?arch=vega"
    assert 'href="/decode?arch=vega#hex=z:' in response.text


def test_what_people_type_stays_text(client):
    attack = quote('"><script>alert(1)</script></textarea></title>\r\nSet-Cookie: a=b')
    paths = [
        "/?q=",
        "/search?q=",
        "/decode?hex=",
        "/encode?arch=sm90&text=",
        "/compare?a=",
        "/isa/sm90/",
        "/decode?arch=",
    ]
    paths += [f"/decode?hex=7e000202&{name}=" for name in ("text", "f.VDST", "flip", "address", "kind", "at", "spare")]
    for path in paths:
        for headers in ({}, PARTIAL):
            response = client.get(path + attack, headers=headers)
            assert response.status_code < 500
            assert "<script>alert" not in response.text
            assert "set-cookie" not in response.headers
