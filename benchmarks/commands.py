"""The commands against NVIDIA's tools, basalt and LLVM."""

import json
import re
import shutil
import subprocess
from itertools import islice
from pathlib import Path
from random import Random

from .measure import Command, Cost, in_turn, report, run_once, tool

ONE_WORD = bytes.fromhex("827b01ff000a00000008000000e20f00")
_BEFORE_TEXT = re.compile(r"^\w+: (?: [0-9a-f]{8})+ +")  # the address and the words
_R700_SHADERS = 40


def one_word(scratch: Path, repeats: int) -> Cost:
    """Gives the peer's cost, which the decode page is compared with too."""
    (word := scratch / "word.bin").write_bytes(ONE_WORD)
    told, untold, peer = in_turn(
        [
            _isaview("decode", "--arch", "sm90", ONE_WORD.hex()),
            _isaview("decode", ONE_WORD.hex()),
            [tool("nvdisasm"), "-b", "SM90a", word],
        ],
        max(repeats, 9),
    )
    report("`decode` of one word, cold", told, peer)
    report("The same without `--arch`", untold, peer)
    return peer


def binary(path: Path, scratch: Path, repeats: int, only_disasm: bool, every_style: bool) -> None:
    """A cubin or an AMD code object."""
    listed = subprocess.check_output(_isaview("disasm", "--list", "--json", path), text=True)
    arch = json.loads(listed.partition("\n")[0])["arch"]
    is_sass = arch.startswith("sm")
    text = scratch / "listing.s"
    count = _write_vendor_text(path, text, is_sass)
    peer = [tool("nvdisasm"), "-c", "-hex", "-ndf"] if is_sass else [tool("llvm-objdump-22"), "-d"]
    pair = _isaview("disasm", path), [*peer, path]
    report(f"`disasm` of {count:,} {arch} instructions", *in_turn(pair, repeats))
    if not is_sass:  # llvm-objdump writes each line by itself, which costs far more when the output is kept
        report("The same into a file", *in_turn(pair, repeats, stdout=scratch / "kept.txt"))
    if only_disasm:
        return
    if is_sass:
        _against_nvidia(path, arch, scratch, repeats)
    else:
        _against_llvm_mc(text, arch, scratch, repeats)
    if every_style:
        _other_styles(path, arch, scratch)
        _scaling(arch, scratch, count)


def _against_nvidia(path: Path, arch: str, scratch: Path, repeats: int) -> None:
    nvdisasm, cuobjdump = tool("nvdisasm"), [tool("cuobjdump"), "-sass", path]
    pairs = {
        "`disasm --json` of it": (_isaview("disasm", "--json", path), [nvdisasm, "-json", path]),
        "`decode` of cuobjdump's listing": (_isaview("decode"), cuobjdump),
        "`analyze --json` of it": (_isaview("analyze", "--json", path), [nvdisasm, "-c", "-plr", path]),
    }
    if arch == "sm120" and (basalt := shutil.which("basalt")):  # which knows no other SM
        pairs["`check` of it"] = _isaview("check", path), [basalt, "verify", path]
    listing = _saved(cuobjdump, scratch / "cuobjdump.txt")
    for work, pair in pairs.items():
        report(work, *in_turn(pair, repeats, listing))


def _against_llvm_mc(text: Path, arch: str, scratch: Path, repeats: int) -> None:
    assemble = [tool("llvm-mc-22"), "-triple=amdgcn", f"-mcpu={'gfx900' if arch == 'vega' else arch}"]
    listing = [_isaview("encode", "--arch", arch), [*assemble, "-show-encoding"]]
    report("`encode` of that text, to a listing", *in_turn(listing, repeats, text))
    to_file = [_encode(arch, scratch / "code"), [*assemble, "-filetype=obj", "-o", str(scratch / "code")]]
    report("The same to a file", *in_turn(to_file, repeats, text))


def r700(scratch: Path, repeats: int) -> None:
    """No peer reads or writes R700 text. The input is the longest of some shaders that LLVM compiles."""
    from isaview.families.r700.derive.llvm import compile_shader
    from isaview.families.r700.derive.shaders import random_shader

    random = Random(0)
    compiled = [compile_shader(random_shader(random)) or [] for _ in range(_R700_SHADERS)]
    rows = max(compiled, key=len)
    (code := scratch / "shader.bin").write_bytes(b"".join(row.data for row in rows))
    disasm = _isaview("disasm", "--arch", "r700", code)
    report(f"`disasm` of an R700 shader of {len(rows):,} words", *in_turn([disasm], repeats))
    report("The same with `--json`", *in_turn([[*disasm, "--json"]], repeats))
    text = _saved([*disasm, "--exact"], scratch / "shader.s")
    report("`encode` of its exact listing", *in_turn([_encode("r700", scratch / "code")], repeats, text))


def _other_styles(path: Path, arch: str, scratch: Path) -> None:
    """Leaves the exact listing in `exact.s` and its code in `code`."""
    for command in (["disasm", "--exact"], ["disasm", "--json"], ["analyze"], ["check"]):
        report(f"`{' '.join(command)}` of it", run_once(_isaview(*command, path)))
    exact = _saved(_isaview("disasm", "--exact", path), scratch / "exact.s")
    report("`encode` of the exact listing", run_once(_encode(arch, scratch / "code"), exact))
    plain = _saved(_isaview("disasm", path), scratch / "plain.s")
    report("`decode` of the plain listing", run_once(_isaview("decode"), plain))


def _scaling(arch: str, scratch: Path, count: int) -> None:
    """The whole against its first tenth."""
    tenth = _first_lines(scratch / "exact.s", count // 10, scratch / "tenth.s")
    encoding = (
        run_once(_encode(arch, scratch / "code"), scratch / "exact.s"),
        run_once(_encode(arch, scratch / "tenth"), tenth),
    )
    listing = [run_once(_isaview("disasm", "--arch", arch, scratch / name)) for name in ("code", "tenth")]
    for name, (whole, part) in (("disasm", listing), ("encode", encoding)):
        report(f"`{name}` of a tenth of it (the whole takes {whole.seconds / part.seconds:.1f} times as long)", part)


def _isaview(*arguments: str | Path) -> list[str | Path]:
    return [tool("isaview"), *arguments]


def _encode(arch: str, output: Path) -> Command:
    return _isaview("encode", "--arch", arch, "--output", output)


def _saved(command: Command, path: Path) -> Path:
    with path.open("wb") as file:
        subprocess.run(command, stdout=file, check=True)
    return path


def _first_lines(source: Path, count: int, path: Path) -> Path:
    with source.open() as lines, path.open("w") as file:
        file.writelines(islice(lines, count))
    return path


def _write_vendor_text(path: Path, text: Path, is_sass: bool) -> int:
    """The instructions alone, one a line; gives their number. It streams, as a child's peak memory starts at ours."""
    count = 0
    with (
        subprocess.Popen(_isaview("disasm", path), stdout=subprocess.PIPE, text=True) as process,
        text.open("w") as file,
    ):
        for line in process.stdout or ():
            if line.strip() and not line.startswith("//"):
                count += 1
                if not is_sass:
                    file.write(_BEFORE_TEXT.sub("", line))
    return count
