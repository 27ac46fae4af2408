"""Files are told apart by their bytes."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
from pathlib import Path

import pytest
import zstandard
from isaview.objects.file_type import Content, FileType, identify
from isaview.objects.walk import functions

HERE = Path(__file__).parent
LINE = "v_mov_b32 v0, s2 // 7E000202"


def identified(data: bytes) -> FileType:
    return identify(io.BytesIO(data))


def zipped() -> bytes:
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("k.s", LINE)
    return stream.getvalue()


def tarred() -> bytes:
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w") as archive:
        archive.add(HERE / "binaries/kernels.cubin", "kernels.cubin")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("data", "name"),
    [
        ((HERE.parents[1] / "docs/screenshot.png").read_bytes(), "a PNG image"),
        (zipped(), "a zip archive"),
        (tarred(), "a tar archive"),
        (gzip.compress(tarred()), "a gzip file"),
        (bz2.compress(b"code"), "a bzip2 file"),
        (lzma.compress(b"code"), "an xz file"),
        (zstandard.compress(b"code"), "a zstd file"),
        (b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n", "a PDF document"),
        (bytes.fromhex("03022307 00000100") + bytes(40), "a SPIR-V module"),
        (b"BC\xc0\xde\x35\x14\0\0" + bytes(40), "LLVM bitcode"),
        (b"//\r\n// Generated\r\n//\r\n\r\n.version 8.0\r\n.target sm_90\r\n", "PTX source"),
        (b"; ModuleID = 'k.hip'\nsource_filename = \"k.hip\"\n", "LLVM IR"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_file_is_named(data: bytes, name: str) -> None:
    assert identified(data)[:2] == (Content.FOREIGN, name)


@pytest.mark.parametrize(
    "text", [LINE, "NOP", "NOP\n", "7e000202", f"\x1b[1;32m{LINE}\x1b[0m\r\n", f"// {'把标量复制到向量' * 4}\n{LINE}"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "gbk"])
def test_text_is_text_however_it_was_saved(text: str, encoding: str) -> None:
    assert identified(text.encode(encoding)).content is Content.TEXT


def test_every_sample_paste_is_text() -> None:
    assert {identified(path.read_bytes()).content for path in (HERE / "pastes").iterdir()} == {Content.TEXT}


@pytest.mark.parametrize("name", ["kernels.cubin", "kernels.hsaco"])
def test_code_is_unknown_wherever_it_is_cut(name: str) -> None:
    path = HERE / "binaries" / name
    assert identified(path.read_bytes()).content is Content.CONTAINER
    for _, function in functions(path):
        code = function.code
        cuts = (code[at : at + size] for at in range(0, min(len(code), 256), 4) for size in (4, 16, len(code)))
        assert {identified(cut).content for cut in cuts} == {Content.UNKNOWN}
