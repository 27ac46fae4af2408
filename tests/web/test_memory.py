"""A worker forgets its definitions when it has gathered too much. That needs a process, since tests hold variants."""

import asyncio
import json
import subprocess
import sys
from urllib.parse import urlencode

import pytest
from isaview.web.work import Tracking, Work

# Fetches the paths on standard input before and after forgetting, and prints what changed and what was left.
FORGETTER = """
import gc, json, sys
from fastapi.testclient import TestClient
from isaview.codec.family import FamilyPart
from isaview.codec.forgetting import forget_definitions
from isaview.isa.fields import Field
from isaview.isa.index import OpcodeTree
from isaview.isa.model import Variant
from isaview.isa.types.base import OperandType
from isaview.web.app import create_app

def loaded():
    gc.collect()
    kinds = Variant, Field, OperandType, OpcodeTree, FamilyPart
    return [repr(found) for found in gc.get_objects() if issubclass(type(found), kinds)]

client, paths = TestClient(create_app()), json.load(sys.stdin)
first = {path: client.get(path).raise_for_status().text for path in paths}
before = len(loaded())
forget_definitions()
left = loaded()
print(json.dumps([before, left, [path for path in paths if client.get(path).text != first[path]]]))
"""

# Serves with little room until it has loaded a variant anew, and then decodes a word.
CRAMPED_WORKER = """
from fastapi.testclient import TestClient
from isaview.isa.target import find_target
from isaview.web import background
from isaview.web.app import create_app

background._MOST_NEW_BLOCKS = 20_000
with TestClient(create_app()) as client:
    target = find_target("sm90")
    first = target.variants_of("IMAD")[0]
    for mnemonic in target.mnemonics * 20:
        client.get(f"/isa/sm90/{mnemonic}/{target.keys_of(mnemonic)[0]}").raise_for_status()
        if target.variants_of("IMAD")[0] is not first:
            print(client.get("/api/v1/decode?arch=vega&hex=7e000202").json()["instructions"][0]["text"])
            break
"""

CODE = {
    "sm90": "LDG.E R2, desc[UR4][R4.64]\nFADD R3, R2, R2\nEXIT",
    "vega": "global_load_dword v0, v[2:3], off\nv_add_f32 v1, v0, v0\ns_endpgm",
    "gfx1100:wave64": "v_cmp_eq_u32 vcc, v0, v1\ns_endpgm",
    "r700": "00 ALU: ADDR(32) CNT(1)\n 0 x: MOV R0.x, R1.x\n01 NOP END_OF_PROGRAM",
}


def output_of(script, given=""):
    return subprocess.run(
        [sys.executable, "-c", script], input=given, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def test_forgetting_frees_all_that_was_loaded_and_changes_no_answer(client):
    paths = ["/", "/decode?hex=7e000202", "/search?q=add", "/compare/vega/gfx1030/v_add_f32", "/isa/sm90/I2I/I2I_R_R"]
    paths += [
        "/run?arch=sm90&mnemonic=HMMA",
        "/run?arch=gfx942&mnemonic=v_add_f32",
        "/api/v1/complete?arch=sm90&text=IM",
    ]
    for arch, text in CODE.items():
        encoded = client.get("/api/v1/encode", params={"arch": arch, "text": text}).json()["instructions"]
        code = "bytes:" + "".join(line["bytes"] for line in encoded)
        paths += [
            f"/encode?{urlencode({'arch': arch, 'text': text})}",
            f"/decode?{urlencode({'arch': arch, 'hex': code})}",
        ]
        paths += [f"/diff?{urlencode({'arch': arch, 'old': code, 'new': text})}"]
    before, left, changed = json.loads(output_of(FORGETTER, json.dumps(paths)))
    assert before > 1000
    assert (left, changed) == ([], [])


def test_a_busy_worker_forgets_by_itself_and_goes_on_answering(app):
    assert output_of(CRAMPED_WORKER) == "v_mov_b32_e32 v0, s2\n"


class Request:
    """One that goes through its stages when the test lets it."""

    def __init__(self, work):
        self.stages, self._may_go_on = [], asyncio.Queue()
        self.task = asyncio.create_task(Tracking(self._app, work)({"type": "http"}, self._wait, self._wait))

    async def _wait(self, message=None):
        await self._may_go_on.get()

    async def _app(self, scope, receive, send):
        for stage, wait in (("body", receive), ("work", self._wait), ("answer", lambda: send({}))):
            self.stages.append(stage)
            await wait()

    async def go_on(self):
        self._may_go_on.put_nowait(None)
        await asyncio.sleep(0)


def test_a_standstill_waits_for_work_but_not_for_slow_clients():
    async def scenario():
        request = Request(work := Work())
        await asyncio.sleep(0)
        async with work.standstill(0):
            assert request.stages == ["body"]
        await request.go_on()
        with pytest.raises(TimeoutError):
            async with work.standstill(0):
                pass
        await request.go_on()
        async with work.standstill(0):
            assert request.stages == ["body", "work", "answer"]
        await request.go_on()

    asyncio.run(scenario())


def test_new_requests_wait_until_a_standstill_is_over():
    async def scenario():
        async def stand_still():
            async with work.standstill(60):
                return list(late.stages)

        early = Request(work := Work())
        await asyncio.sleep(0)
        await early.go_on()
        standing, late = asyncio.create_task(stand_still()), Request(work)
        await early.go_on()
        assert await standing == []
        await asyncio.sleep(0)
        assert late.stages == ["body"]

    asyncio.run(scenario())
