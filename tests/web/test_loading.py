"""The reference is drawn from the catalog: a target is loaded only as far as its words are decoded."""

import json
import subprocess
import sys

from isaview.isa.target import all_targets, find_target

# Starts a cold worker, fetches the paths on standard input, and prints the keys of the variants that then exist.
WORKER = """
import gc, json, sys
from fastapi.testclient import TestClient
from isaview.isa.model import Variant
from isaview.web.app import create_app

client = TestClient(create_app())
for path in json.load(sys.stdin):
    assert client.get(path).status_code == 200, path
client.get("/isa/sm90/IMADD")
print(json.dumps([found.key for found in gc.get_objects() if type(found) is Variant]))
"""

# Warms a worker up, fetches the paths among its arguments, and prints the modules that those import.
WARM_WORKER = """
import asyncio, json, logging, sys
from fastapi.testclient import TestClient
from isaview.web import warm_up
from isaview.web.app import create_app

async def warm(app):
    await warm_up.before_serving(app, app.state.site)
    async for _ in warm_up.steps(app, app.state.site):
        pass

logging.basicConfig(level="INFO")
asyncio.run(warm(app := create_app()))
logging.disable()
client, before = TestClient(app), set(sys.modules)
assert all(client.get(path).status_code == 200 for path in sys.argv[1:])
print(json.dumps([name for name in set(sys.modules) - before if name.startswith("isaview")]))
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


def test_a_warm_worker_has_imported_what_first_requests_need_and_has_logged_nothing(app):
    paths = ["/decode?hex=7e000202", "/decode?arch=gfx1100&hex=bfb00000", "/search?q=shared+memory"]
    paths += [f"/run?arch={arch}&mnemonic={name}" for arch, name in (("sm90", "HMMA"), ("gfx942", "v_add_f32"))]
    done = subprocess.run([sys.executable, "-c", WARM_WORKER, *paths], capture_output=True, text=True, check=True)
    assert (json.loads(done.stdout), done.stderr) == ([], "")
