"""Files that the vendors' tools build from `edit.cu` and `edit.s`, and a way to edit their functions."""

import shutil
import subprocess
from functools import cache
from importlib.metadata import PackageNotFoundError
from itertools import count
from pathlib import Path

import isaview
import pytest
from isaview.listing.writer import list_with_labels
from isaview.objects.binary import Binary

from benchmarks.round_trip import output

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def cubin(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cubins")

    @cache
    def ptx(*options):
        path = folder / f"{''.join(options)}.ptx"
        output("nvcc", "-ptx", "-arch=sm_75", *options, HERE / "edit.cu", "-o", path)
        return path

    @cache
    def build(gpu, kind="whole"):
        """`whole`, `debug`, `unlinked` or `linked`."""
        path = folder / f"{gpu}-{kind}.cubin"
        try:
            if kind == "linked":
                output("nvlink", "-arch", gpu, build(gpu, "unlinked"), "-o", path)
            elif kind == "debug":
                output("ptxas", "-arch", gpu, "-g", ptx("-G"), "-o", path)
            else:
                output(
                    "ptxas",
                    "-arch",
                    gpu,
                    "-lineinfo",
                    *["-c"] * (kind == "unlinked"),
                    ptx("-lineinfo", *["-rdc=true"] * (kind == "unlinked")),
                    "-o",
                    path,
                )
        except PackageNotFoundError:
            pytest.skip("nvcc is not installed: run `make tools`")
        return path

    return build


@pytest.fixture
def llvm():
    if not shutil.which("llvm-mc-22"):
        pytest.skip("needs Debian's llvm-22")


@pytest.fixture
def assembled(llvm, tmp_path):
    numbers = count()

    def build(text, gpu="gfx900"):
        path = tmp_path / f"{next(numbers)}.o"
        command = ["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", f"-mcpu={gpu}", "-filetype=obj", "-o", path]
        subprocess.run(command, input=text, text=True, check=True, timeout=60)
        return path

    return build


def _listing(path, function):
    with path.open("rb") as stream:
        return b"".join(listed.text for listed in list_with_labels(Binary(stream).select(function))).decode()


@pytest.fixture
def listing():
    return _listing


@pytest.fixture
def edited(tmp_path):
    """The path of a copy in which `change` has been applied to a function's listing."""
    numbers = count()

    def run(path, function, change, **options):
        text = _listing(path, function)
        assert change(text) != text
        (copy := tmp_path / f"edited-{next(numbers)}").write_bytes(
            isaview.patch(path, change(text), function=function, **options)
        )
        return copy

    return run
