"""The JSON API."""

import re
from pathlib import Path

import isaview
import pytest
from fastapi.routing import iter_route_contexts
from isaview.web.routes.about import example_request
from isaview.web.routes.api_models import Decoded, Encoded

DOCS = Path(__file__).parents[2] / "docs"


def test_decode_answers_as_the_library_does(client):
    answer = client.post("/api/v1/decode", json={"arch": "gfx900", "hex": "7e000202 ffffffff", "address": 16}).json()
    assert answer["instructions"] == [
        i.to_json() for i in isaview.decode("vega", bytes.fromhex("0202007effffffff"), 16)
    ]
    assert Decoded.model_validate(answer).instructions[0].text == "v_mov_b32_e32 v0, s2"
    assert client.get("/api/v1/decode?arch=vega&hex=7e000202+ffffffff&address=0x10").json() == answer


def test_encode_puts_an_error_in_a_bad_lines_place(client):
    answer = client.post("/api/v1/encode", json={"arch": "vega", "text": "v_mov_b32 v0, q2\ns_endpgm"}).json()
    bad, good = Encoded.model_validate(answer).instructions
    assert (bad.line, bad.column, good.bytes) == (1, 15, "000081bf")


def test_a_word_that_differs_between_targets_is_not_guessed(client):
    word = isaview.encode("sm90", "UMOV UR4, URZ")[0].to_json()["bytes"]
    response = client.post("/api/v1/decode", json={"hex": f"bytes:{word}"})
    assert response.status_code == 400
    assert "UR63" in response.json()["error"]


def test_a_word_of_several_kinds_names_the_others(client):
    answer = client.post("/api/v1/decode", json={"arch": "r700", "hex": "00000000 09800000"}).json()
    assert any(other["as_likely"] for other in answer["other_readings"])


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b'{"arch": "sm_70", "hex": "00"}', 400),
        (b'{"arch": "vega", "hex": "7e000202", "address": -1}', 400),
        (b'{"arch": "\\ud800", "hex": "\\ud800"}', (400, 422)),
        (b'{"arch": "vega"}', 422),
        (b"{", 422),
        (b'{"arch": "vega", "hex": "bytes:' + b"00" * (513 << 10) + b'"}', 400),
        (b" " * (9 << 20), 413),
    ],
    ids=["target", "address", "surrogate", "missing", "not json", "too much code", "too long"],
)
def test_failures_are_json(client, body, status):
    response = client.post("/api/v1/decode", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code in (status if isinstance(status, tuple) else [status])
    assert response.json()["error"]


def test_a_variant_gives_a_mask_and_match_that_pick_out_its_words(client):
    variant = client.get("/api/v1/isa/sm90/I2I/I2I_R_UR").json()

    def matches(text):
        word = int.from_bytes(bytes.fromhex(isaview.encode("sm90", text)[0].to_json()["bytes"]), "little")
        return word & int(variant["mask"], 16) == int(variant["match"], 16)

    assert matches("@P1 I2I.S8.S32.SAT R9, UR7")
    assert not matches("I2I.S8.S32.SAT R9, R7")
    assert all(field["type"] in variant["types"] for field in variant["fields"])


def test_compare_names_the_fields_and_bits_that_differ(client):
    answer = client.get("/api/v1/compare?a=7e000202&b=v_mov_b32+v3,+s2").json()
    assert (answer["differing_fields"], answer["differing_bits"]) == (["VDST"], [[18, 17]])


def test_every_example_in_the_schema_works(client):
    paths = client.get("/openapi.json").json()["paths"]
    examples = [
        example_request(path, ways["get"].get("parameters", [])) for path, ways in paths.items() if "get" in ways
    ]
    assert len(list(filter(None, examples))) >= 15
    for example in filter(None, examples):
        assert client.get(example).status_code == 200, example


def test_every_route_is_in_the_docs(app):
    manual = re.sub(r"\{\w+\}", "{}", "".join(page.read_text() for page in DOCS.glob("*.md")))
    documented = set(re.findall(r"`(?:[A-Z]+ )?(/[^`?]*)[`?]", manual.replace("/api/v1/files/", "/files/")))
    # The page on inputs lists the twins of the upload pages in a column beside them.
    paths = {route.path.replace("/api/v1/files/", "/files/") for route in iter_route_contexts(app.routes)}
    assert "/files/{token}/{number}/line" in paths
    assert {re.sub(r"\{[\w:]+\}", "{}", path) for path in paths} - documented == {"/favicon.ico"}
