"""What `build` hands to `run`: one cubin, and the code that each case writes over a kernel."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

RUNS, AGREES, DIFFERS, ILLEGAL = "runs", "agrees", "differs", "CUDA_ERROR_ILLEGAL_INSTRUCTION"


@dataclass
class Case:
    group: str
    name: str
    kernel: str
    offset: int  # of the kernel in the cubin
    code: str  # in hex
    reference: str = ""  # code that must give the same results,
    expected: dict[str, str] | None = None  # or for words of the row, each launch's first threads' values, in hex
    must: str = ""  # a control's outcome
    image: str = ""  # in hex: a whole cubin that runs in place of the plan's with `code`

    def cubin(self, image: bytes, code: str) -> bytes:
        data = bytes.fromhex(code)
        return image[: self.offset] + data + image[self.offset + len(data) :]


def save(path: Path, image: bytes, cases: list[Case]) -> None:
    path.write_text(json.dumps({"image": image.hex(), "cases": list(map(asdict, cases))}), encoding="utf-8")


def load(path: Path) -> tuple[bytes, list[Case]]:
    plan = json.loads(path.read_text(encoding="utf-8"))
    return bytes.fromhex(plan["image"]), [Case(**case) for case in plan["cases"]]
