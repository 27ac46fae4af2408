"""The API gives the record that Python does."""

import gzip
from pathlib import Path

import isaview

CUBIN = gzip.decompress((Path(__file__).parents[1] / "analysis/samples/sm90.cubin.gz").read_bytes())


def test_an_upload(client, tmp_path):
    (cubin := tmp_path / "flow.cubin").write_bytes(CUBIN)
    function, upload = isaview.open(cubin)["table"], client.post("/api/v1/files", content=CUBIN).json()
    number = next(entry["number"] for entry in upload["functions"] if entry["function"] == "table")
    path = f"/api/v1/files/{upload['token']}/{number}"
    assert client.get(f"{path}/analysis").json() == function.to_json()
    assert client.get(f"{path}/analysis?format=dot").text == function.dot()
    traces = client.get(f"{path}/value?address=0x10&register=R1").json()
    assert traces["writers"] == {"addresses": [0], "outside": False, "certain": True}
    assert client.get(f"{path}/value?address=0x10&register=v1").status_code == 400


def test_posted_text(client):
    posted = client.post("/api/v1/analyze", json={"arch": "vega", "text": "top: s_cbranch_scc1 top\ns_endpgm"})
    [function] = posted.json()["functions"]
    assert function["blocks"][0]["successors"] == [0, 4]
    assert list(client.get("/openapi.json").json()["components"]["schemas"]["Function"]["properties"]) == list(function)


def test_findings(client):
    text = "[B------:R-:W0:-:S02] LDS R2, [R0]\n[B------:R-:W-:-:S05] MOV R3, R2"
    [finding] = client.post("/api/v1/check", json={"arch": "sm90", "text": text}).json()["findings"]
    assert (finding["address"], finding["cause"], finding["rule"]) == (16, 0, "read-before-wait")
    token = client.post("/api/v1/files", content=CUBIN).json()["token"]
    assert client.get(f"/api/v1/files/{token}/0/check").json() == {"findings": []}
