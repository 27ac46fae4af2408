"""The commands against nvdisasm and LLVM."""

import json
import subprocess
from pathlib import Path

from .measure import Cost, in_turn, report, run_once, tool

ONE_WORD = bytes.fromhex("827b01ff000a00000008000000e20f00")


def one_word(scratch: Path, repeats: int) -> Cost:
    """Gives the peer's cost, which the decode page is compared with too."""
    (word := scratch / "word.bin").write_bytes(ONE_WORD)
    told, untold, peer = in_turn(
        [
            [tool("isaview"), "decode", "--arch", "sm90", ONE_WORD.hex()],
            [tool("isaview"), "decode", ONE_WORD.hex()],
            [tool("nvdisasm"), "-b", "SM90a", word],
        ],
        max(repeats, 9),
    )
    report("`decode` of one word, cold", told, peer)
    report("The same without `--arch`", untold, peer)
    return peer


def binary(path: Path, scratch: Path, repeats: int, every_style: bool) -> None:
    """A cubin or an AMD code object."""
    disasm = [tool("isaview"), "disasm"]
    listed = subprocess.check_output([*disasm, "--list", "--json", path], text=True)
    arch = json.loads(listed.partition("\n")[0])["arch"]
    is_sass = arch.startswith("sm")
    text = scratch / "listing.s"
    count = _write_vendor_text(path, text, is_sass)
    peer = [tool("nvdisasm"), "-c", "-hex", "-ndf"] if is_sass else [tool("llvm-objdump-22"), "-d"]
    report(f"`disasm` of {count:,} {arch} instructions", *in_turn([[*disasm, path], [*peer, path]], repeats))
    encode = [tool("isaview"), "encode", "--arch", arch, "--output", str(scratch / "code")]
    if not is_sass:
        processor = f"-mcpu={'gfx900' if arch == 'vega' else arch}"
        assemble = [tool("llvm-mc-22"), "-triple=amdgcn", processor, "-filetype=obj", "-o", str(scratch / "code")]
        report("`encode` of that listing", *in_turn([encode, assemble], repeats, text))
    if every_style:
        for style in ("--exact", "--json"):
            report(f"`disasm {style}` of it", run_once([*disasm, style, path]))
        with text.open("wb") as file:
            subprocess.run([*disasm, "--exact", path], stdout=file, check=True)
        report("`encode` of the exact listing", run_once(encode, text))


def _write_vendor_text(path: Path, text: Path, is_sass: bool) -> int:
    """The instructions alone, one a line; gives their number. It streams, as a child's peak memory starts at ours."""
    count = 0
    command = [tool("isaview"), "disasm", str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process, text.open("w") as file:
        for line in process.stdout or ():
            if line.strip() and not line.startswith("//"):
                count += 1
                if not is_sass:
                    file.write(line.partition(":  ")[2][len("00000000 00000000  ") :])
    return count
