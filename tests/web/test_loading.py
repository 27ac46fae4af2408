"""The reference is drawn from the catalog: a target is loaded only as far as its words are decoded."""

import json
import subprocess
import sys

from isaview.isa.target import all_targets, find_target

# Starts a worker, fetches the paths on standard input, and prints the keys of the variants that then exist.
WORKER = """
import gc, json, sys, threading
from fastapi.testclient import TestClient
from isaview.isa.model import Variant
from isaview.web.app import create_app

with TestClient(create_app()) as client:
    for path in json.load(sys.stdin):
        assert client.get(path).status_code == 200, path
    client.get("/isa/sm90/IMADD")
    for thread in threading.enumerate():
        if "warm_up" in thread.name:
            thread.join()
gc.unfreeze()
print(json.dumps([found.key for found in gc.get_objects() if type(found) is Variant]))
"""


def loaded_by(paths):
    command = [sys.executable, "-c", WORKER]
    return json.loads(
        subprocess.run(command, input=json.dumps(paths), stdout=subprocess.PIPE, text=True, check=True).stdout
    )


def test_the_reference_and_its_json_load_no_variant(client):
    paths = ["/", "/decode", "/search?q=add", "/sitemap.xml", "/api/v1/export/r700"]
    for arch in (target.id for target in all_targets()):
        about = client.get(f"/api/v1/isa/{arch}").json()
        mnemonic, key = about["opcodes"][-1]["mnemonic"], about["opcodes"][-1]["key"]
        table = client.get(f"/api/v1/tables/{arch}").json()["tables"][-1]["slug"]
        pages = [f"/isa/{arch}", f"/isa/{arch}/{mnemonic}", f"/tables/{arch}", f"/tables/{arch}/{table}"]
        pages += [f"/primer/{arch}", *(f"/formats/{arch}/{name}" for name in about["formats"][:1])]
        paths += [*pages, *(f"/api/v1{page}" for page in pages), f"/api/v1/isa/{arch}/{mnemonic}/{key}"]
    assert loaded_by(paths) == []


def test_a_variants_live_form_loads_only_what_its_word_needs(app):
    loaded = loaded_by(["/isa/sm90/I2I/I2I_R_R"])
    assert "I2I_R_R" in loaded
    assert set(loaded) <= set(find_target("sm90").keys_of("I2I"))
