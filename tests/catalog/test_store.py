"""The catalog as a cache: it is reused, and recovers from everything that can happen to a file."""

import errno
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from isaview.catalog import queries, rows, store
from isaview.cli.main import main
from isaview.isa.target import find_target
from sqlalchemy.exc import OperationalError


@pytest.fixture
def builds(monkeypatch):
    """Counts the builds, each of one small target."""
    calls = []
    monkeypatch.setattr(store, "all_targets", lambda: calls.append(1) or [find_target("r700")])
    return calls


def is_whole(catalog):
    return len(queries.list_variants(catalog, "r700")) == len(find_target("r700").variants)


@pytest.mark.parametrize("in_place", [False, True])
def test_it_is_built_once_and_is_read_only(tmp_path, builds, in_place):
    store.open_catalog(tmp_path)
    catalog = store.open_catalog(tmp_path, in_place=in_place)
    assert is_whole(catalog)
    assert len(builds) == 1
    with catalog.connect() as connection, pytest.raises(OperationalError, match="readonly"):
        connection.exec_driver_sql("DELETE FROM variants")


def test_a_servers_copy_outlives_what_happens_to_the_file(tmp_path, builds):
    store.open_catalog(tmp_path)
    catalog = store.open_catalog(tmp_path)
    next(tmp_path.glob("catalog-*")).write_bytes(b"")
    assert is_whole(catalog)


@pytest.mark.parametrize(
    "damage",
    [lambda image: b"", lambda image: image[:-4096], lambda image: image.replace(b"MULADD", b"MULADE", 1)],
    ids=["empty", "cut short", "one letter"],
)
def test_a_damaged_file_is_built_again(tmp_path, builds, damage):
    running = store.open_catalog(tmp_path)
    [path] = tmp_path.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert is_whole(running)
    assert is_whole(store.open_catalog(tmp_path))
    store.open_catalog(tmp_path)
    assert len(builds) == 2


def test_other_descriptions_get_another_file(tmp_path, builds, monkeypatch):
    cache, data = tmp_path / "cache", tmp_path / "data"
    data.mkdir()
    monkeypatch.setattr(store, "DATA", data)
    for version in "12":
        (data / "notes.toml").write_text(f"version = {version}")
        store.open_catalog(cache)
    assert len(builds) == len(list(cache.iterdir())) == 2


def test_racing_builds_leave_one_whole_file(tmp_path, builds):
    with ThreadPoolExecutor(4) as pool:
        assert all(map(is_whole, pool.map(store.open_catalog, [tmp_path] * 4)))
    assert len(list(tmp_path.iterdir())) == 1
    builds.clear()
    assert is_whole(store.open_catalog(tmp_path))
    assert not builds


def test_a_kill_while_writing_leaves_nothing_that_is_read_and_is_swept_up(tmp_path, builds):
    script = (
        "import os, pathlib, sys; from isaview.catalog import store; store.all_targets = list;"
        "pathlib.Path.replace = lambda *_: os.kill(os.getpid(), 9); store.open_catalog(pathlib.Path(sys.argv[1]))"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path], check=False).returncode == -signal.SIGKILL
    [left] = tmp_path.iterdir()
    os.utime(left, (0, 0))
    assert is_whole(store.open_catalog(tmp_path))
    assert [path.suffix for path in tmp_path.iterdir()] == [".sqlite"]


def test_a_folder_that_cannot_be_made_costs_only_time(tmp_path, builds, caplog):
    (tmp_path / "file").touch()
    assert is_whole(store.open_catalog(tmp_path / "file" / "cache"))
    assert "set ISAVIEW_CACHE" in caplog.text


def test_a_full_disk_costs_only_time(tmp_path, builds, caplog, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "replace", fail)
    assert is_whole(store.open_catalog(tmp_path))
    assert "No space left" in caplog.text
    assert not list(tmp_path.iterdir())


def test_an_export_is_the_same_with_and_without_a_kept_catalog(tmp_path, builds, monkeypatch, capsys):
    monkeypatch.setenv("ISAVIEW_CACHE", str(tmp_path))
    assert main(["export", "r700"]) == 0
    alone = capsys.readouterr().out
    assert not builds
    store.open_catalog()
    monkeypatch.setattr(rows, "rows_of", None)
    assert main(["export", "r700"]) == 0
    assert capsys.readouterr().out == alone
    assert len(json.loads(alone)["instructions"]) == len(find_target("r700").mnemonics)


def test_a_killed_build_leaves_no_process_behind():
    command = [sys.executable, "-m", "isaview.catalog.build", "r700", "sm90", "sm100"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as build:
        progress = b""
        while b"1/3" not in progress and (more := build.stderr.read1()):
            progress += more
        build.kill()
        assert build.communicate(timeout=60)[0] == b""  # returns once no process holds the pipes
