"""The pages are not in the API's schema, so schemathesis never sees their forms. A seeded sample of odd ones."""

from random import Random

import pytest
from fastapi.testclient import TestClient
from isaview.web.app import create_app
from isaview.web.views.workbench import FIELD_PREFIX

from fuzz.inputs import ARCHES
from fuzz.seeds import examples

PAGES = ["/decode"] * 6 + ["/encode", "/compare", "/word", "/grid.svg", "/go", "/", "/search"]
API = ["/api/v1/repair", "/api/v1/complete", "/api/v1/compare"]
ODD = [
    "",
    " ",
    "0",
    "1",
    "7",
    "-1",
    "127",
    "128",
    "999999999",
    "0x" + "f" * 16,
    "9" * 5000,
    "\0",
    "²",
    "٣",
    "İ",
    "1e999",
]
ODD += ["1e999", "R1", "v[0:1]", "1,2", "ff", "z:", "z:AAAA", "bytes:", "a\r\nb", ".org 8", "x:", "*", "alu", "program"]


def odd_form(random, words):
    word, other = random.choice(words), random.choice(words)
    data = bytearray(word.data)
    for _ in range(random.randrange(3)):
        data[random.randrange(len(data))] ^= 1 << random.randrange(8)
    data = random.choice([data, data, data, data[:-4], data + other.data])
    code, text = f"bytes:{data.hex()}", random.choice([word.text, other.exact, word.text[: random.randrange(40)]])
    form = {"arch": word.target.id, "kind": word.variant.kind if word.variant else "", "hex": code}
    form |= {"a": code, "b": text, "q": random.choice([code, text])}
    edits = {"text": text, "flip": str(random.randrange(130)), "at": "8", "address": "16", "spare": "00", "order": ""}
    edits |= {FIELD_PREFIX + found.field.name: random.choice([found.text, *ODD]) for found in word.fields[:12]}
    for name in random.sample(sorted(edits | form), random.randrange(4)):
        form[name] = random.choice([edits.get(name, ""), edits.get(name, ""), random.choice(ODD)])
    return form


@pytest.mark.parametrize("arch", ARCHES)
def test_no_form_is_a_server_error(client, arch):
    random, words = Random(arch), list(examples(arch))
    for _ in range(30):
        path, form = random.choice(PAGES + API), odd_form(random, words)
        headers = {"HX-Request-Type": random.choice(["full", "partial"])}
        assert client.get(path, params=form, headers=headers).status_code < 500, (path, form)


@pytest.fixture(scope="module")
def client(private_cache):
    return TestClient(create_app(), follow_redirects=False)
