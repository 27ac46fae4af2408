"""What a proxy, a CDN and an operator rely on."""

import logging
import re
from dataclasses import fields
from pathlib import Path

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from isaview import UserError
from isaview.web.app import create_app
from isaview.web.settings import Settings, variable_of
from opentelemetry import trace

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("path", ["/isa/sm90/I2I", "/decode?hex=7e000202", "/api/v1/isa/r700"])
def test_answers_are_compressed_and_can_be_revalidated(client, path):
    first = client.get(path)
    assert first.headers["content-encoding"] == "gzip"
    assert "public" in first.headers["cache-control"]
    assert client.get(path, headers={"Accept-Encoding": "identity"}).text == first.text
    again = client.get(path, headers={"If-None-Match": first.headers["etag"]})
    assert (again.status_code, again.content) == (304, b"")
    assert again.headers["vary"] == first.headers["vary"]
    assert "Accept-Encoding" in again.headers["vary"]
    assert client.head(path).status_code == 200


@pytest.mark.parametrize("path", ["/isa/sm90/I2I", "/decode?hex=7e000202"])
@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [
        ("gzip;q=0", None),
        ("br, GZIP ; q=0.000, *", None),
        ("*;q=0", None),
        ("br", None),
        ("br;q=0, gzip;q=0.01", "gzip"),
        ("GZIP", "gzip"),
        ("*", "gzip"),
    ],
)
def test_gzip_goes_only_to_those_who_accept_it(client, path, accepted, encoding):
    assert client.get(path, headers={"Accept-Encoding": accepted}).headers.get("content-encoding") == encoding


def test_no_request_is_traced(client, monkeypatch):
    class Recording(trace.TracerProvider):
        def get_tracer(self, *arguments, **named):
            asked.append(arguments)
            return trace.NoOpTracer()

    asked = []
    monkeypatch.setattr(trace, "_TRACER_PROVIDER", Recording())
    TestClient(FastAPI()).get("/openapi.json")
    assert asked, "FastAPI traces by default"
    asked.clear()
    client.get("/decode?hex=7e000202")
    assert not asked


def test_a_fragment_is_never_kept_and_going_back_gets_a_whole_page(client):
    fragment = client.get("/search?q=add", headers={"HX-Request-Type": "partial", "HX-Target": "div#result"})
    assert "<form" not in fragment.text
    assert fragment.headers["cache-control"] == "no-store"
    whole = client.get("/search?q=add", headers={"HX-Request-Type": "full"})
    assert "<html" in whole.text
    assert "HX-Request-Type" in whole.headers["vary"]


def test_the_policy_is_strict_and_no_template_needs_more(client):
    for path in ("/", "/nowhere", "/grid.svg?hex=7e000202"):
        policy = client.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
    for template in (ROOT / "templates").rglob("*.html"):
        assert not re.search(r"<style|\sstyle=|<script(?![^>]* src=)|\s(on\w+|hx-on\S*)=", template.read_text()), (
            template
        )


def test_static_files_are_kept_for_ever_and_nothing_else_is_served(client):
    sheet = re.search(r'href="(/static/\w+/)site.css"', client.get("/").text)[1]
    assert "immutable" in client.get(f"{sheet}site.css").headers["cache-control"]
    assert client.get("/static/old/site.css").headers["cache-control"] == "no-store"
    assert client.get(f"{sheet}__init__.py").status_code == 404


def test_logs_hold_paths_only(client, caplog):
    with caplog.at_level(logging.INFO, "isaview.access"):
        client.get("/decode?hex=7e000202")
        client.get("/files/secret/1")
    lines = [record.getMessage() for record in caplog.records if record.name == "isaview.access"]
    assert lines == ["GET /decode 200", "GET /files/... 404"]


def test_a_prefix_holds_whether_or_not_the_proxy_removes_it():
    client = TestClient(create_app(Settings(root_path="gpu/", origin="https://example.org")), follow_redirects=False)
    for start in ("", "/gpu"):
        addresses = re.findall(
            r'(?:href|src|action|hx-\w+)="(/[^"]*)"', client.get(f"{start}/isa/sm90/I2I/I2I_R_R").text
        )
        assert len(addresses) > 20
        assert all(address.startswith("/gpu/") for address in addresses)
        assert client.get(f"{start}/isa/h100").headers["location"] == "/gpu/isa/sm90"
        assert client.get(f"{start}/decode/").headers["location"].endswith("/gpu/decode")
        assert client.get(f"{start}/api/v1/isa/none").json()["error"]
    assert client.get("/api/v1/search?q=I2I").json()["results"][0]["url"] == "/gpu/isa/sm90/I2I"
    assert "<loc>https://example.org/gpu/isa/sm90/I2I/I2I_R_R</loc>" in client.get("/sitemap.xml").text


def test_settings_come_from_the_environment_and_are_documented(monkeypatch):
    monkeypatch.setenv("ISAVIEW_PORT", "9000")
    assert Settings.from_environment().port == 9000
    monkeypatch.setenv("ISAVIEW_PORT", "tcp://192.0.2.1:80")  # from Kubernetes
    assert Settings.from_environment().port == 8000
    monkeypatch.setenv("ISAVIEW_PORT", "high")
    with pytest.raises(UserError, match="ISAVIEW_PORT"):
        Settings.from_environment()
    manual = (ROOT / "docs" / "hosting.md").read_text()
    assert all(variable_of(setting.name) in manual for setting in fields(Settings))
