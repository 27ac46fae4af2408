"""What the pages and the API say of an instruction's registers and flow."""

import re

import isaview
import pytest


def query(text):
    arch = "vega" if text.islower() else "sm90"
    return {"arch": arch, "hex": isaview.encode(arch, text)[0].bytes.hex(" ")}


@pytest.mark.parametrize("path", ["/decode", "/word"])
@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("@P0 LDS.128 R4, [R2]", "Reads P0, R2 Writes R4 to R7 Flow next"),
        ("FMUL R0, R1, R1", "Reads R1 Writes R0 Flow next"),
        ("@P1 EXIT", "Reads P1 Writes no registers Flow exit"),
        ("s_movrels_b64 s[4:5], s[8:9]", "Reads not known Writes s4, s5 Flow next"),
    ],
)
def test_a_word_shows_its_registers_and_flow(client, path, text, shown):
    [markup] = re.findall(r'<dl class="effects">(.*?)</dl>', client.get(path, params=query(text)).text, re.DOTALL)
    assert " ".join(re.sub("<.*?>", "", markup.replace("</d", " </d")).split()) == shown


def test_the_schema_has_the_keys_of_the_answer(client):
    [found] = client.post("/api/v1/decode", json=query("@P0 LDS.64 R4, [R2]")).json()["instructions"]
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert (found["reads"], found["writes"], found["flow"]) == (["P0", "R2"], ["R4", "R5"], "next")
    assert schemas["Instruction"]["required"] == list(found)
    assert list(schemas["FieldValue"]["properties"]) == list(found["fields"][0])
    assert schemas["FieldValue"]["properties"]["value"]["description"] == "The raw bits"
