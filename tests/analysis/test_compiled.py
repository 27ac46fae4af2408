"""Compiled code against nvdisasm's recorded answers, and one record whatever the input's form."""

import gzip
import json
from pathlib import Path

import isaview
import pytest
from isaview.cli.main import main

from benchmarks.flow_accuracy import Answers, compare

SAMPLES = Path(__file__).parent / "samples"


def unpacked(name, folder):
    (path := folder / f"{name}.cubin").write_bytes(gzip.decompress((SAMPLES / f"{name}.cubin.gz").read_bytes()))
    return path


def output(capsys, *arguments):
    assert main(list(map(str, arguments))) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize("name", ["sm75-rdc", "sm90", "sm120"])
def test_edges_and_live_registers_are_nvdisasms(name, tmp_path):
    recorded = json.loads(gzip.decompress((SAMPLES / f"{name}.json.gz").read_bytes()))
    outcomes = []
    for function in isaview.open(unpacked(name, tmp_path)):
        edges, reached, live = recorded[function.name]
        counts = {"R": {int(address): count for address, count in live["R"].items()}}
        outcomes += [(function.name, *found) for found in compare(function, Answers(edges, reached, counts))]
    assert len(outcomes) > 400
    assert [outcome for outcome in outcomes if outcome[-1]] == []


def test_calls_are_named_through_relocations(tmp_path):
    functions = isaview.open(unpacked("sm75-rdc", tmp_path))
    assert [call.callee for call in functions["pointers"].calls] == [None, "_Z3fibi", "vprintf"]
    assert functions["_Z3fibi"].loops == []


@pytest.mark.parametrize("style", [[], ["--exact"]])
def test_a_listing_gives_what_its_file_does(style, tmp_path, capsys):
    cubin = unpacked("sm90", tmp_path)
    (listing := tmp_path / "listing.s").write_text(output(capsys, "disasm", *style, cubin))
    ours, theirs = (isaview.open(path, function="nested")[0] for path in (listing, cubin))
    assert [loop.depth for loop in theirs.loops] == [1, 2]
    assert (ours.name, ours.blocks, ours.loops) == ("nested", theirs.blocks, theirs.loops)


def test_the_command_prints_the_python_record(tmp_path, capsys):
    cubin = unpacked("sm90", tmp_path)
    function = isaview.open(cubin)["nested"]
    assert json.loads(output(capsys, "analyze", "--json", "--function", "nested", cubin)) == function.to_json()
    assert output(capsys, "analyze", "--dot", "--function", "nested", cubin) == function.dot()
    assert f"  loop at {function.loops[1].header:#x}" in output(capsys, "analyze", cubin)
