"""Compiles `kernels.cu`, and replaces a kernel's code with what isaview encodes."""

import json
import subprocess
import sys
from collections import defaultdict
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import isaview

ARCH = "sm90"


def command(*arguments: str) -> list[dict[str, Any]]:
    """The objects that an isaview command prints."""
    program = Path(sys.executable).with_name("isaview")
    output = subprocess.run([program, *arguments], stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def encode(text: str) -> list[isaview.Instruction]:
    results = isaview.encode(ARCH, text)
    if errors := [result for result in results if isinstance(result, isaview.LineError)]:
        raise ValueError(f"{errors[0]} in {text}")
    return [result for result in results if isinstance(result, isaview.Instruction)]


def assemble(text: str) -> bytes:
    return b"".join(instruction.bytes for instruction in encode(text))


class Cubin:
    """The compiled kernels, and each one's listing."""

    def __init__(self) -> None:
        nvcc = next(file.locate() for file in distribution("nvidia-cuda-nvcc").files or () if file.name == "nvcc")
        source = Path(__file__).with_name("kernels.cu")
        self.listings: dict[str, list[dict[str, Any]]] = defaultdict(list)
        with TemporaryDirectory() as scratch:
            path = Path(scratch, "kernels.cubin")
            subprocess.run([str(nvcc), "-cubin", "-arch=sm_90a", "-o", path, source], check=True)
            self.image = path.read_bytes()
            for line in command("disasm", "--json", str(path)):
                self.listings[line["function"]].append(line)

    def offset(self, kernel: str) -> int:
        return int(self.listings[kernel][0]["file_offset"])

    def code(self, kernel: str) -> bytes:
        return b"".join(bytes.fromhex(line["bytes"]) for line in self.listings[kernel])

    def encoded_again(self, kernel: str, keep_nans: bool = True) -> bytes:
        """The kernel from nvdisasm's text and the control codes, with no other bits than NaNs' payloads."""
        lines = (line["exact"] for line in self.listings[kernel])
        return assemble(
            "\n".join(line if keep_nans and "QNAN" in line else line.partition("{bits")[0] for line in lines)
        )
