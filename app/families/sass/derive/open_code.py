"""An open wheel's code for an SM: its own cubins, or else its PTX, compiled here."""

import re
import subprocess
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, count
from pathlib import Path
from tempfile import TemporaryDirectory

from ....derive.wheels import Wheel, libraries_of
from ....objects.walk import functions
from .ptx import PTX_VERSION, nvidia_tool, suffix_of

_DECLARATION = re.compile(r"^(?=(?:\.(?:visible|weak|extern) +)?\.(?:entry|func|global|const|shared|file)\b)", re.M)
_KERNEL = re.compile(r"(?:\.\w+ +)?\.entry\b")
_TARGET = re.compile(r"^\.version .*\n\.target .*", re.MULTILINE)


def binaries_for(wheel: Wheel, sm: int, ptx_step: int = 1) -> list[Path]:
    """Of the PTX, which takes minutes in all, only one kernel in every `ptx_step` is compiled."""
    libraries = libraries_of(wheel)
    if not wheel.compile_ptx or any(next(functions(path, {f"sm_{sm}"}), None) for path in libraries):
        return libraries
    folder = libraries[0].parent / f"sm{sm}-{ptx_step}"
    if not folder.exists():
        with TemporaryDirectory(dir=folder.parent) as scratch:
            cubins = Path(scratch, "cubins")
            cubins.mkdir()
            for number, module in enumerate(_sample(_modules(libraries), ptx_step)):
                _compile(module, sm, cubins / f"{number}.cubin")
            cubins.replace(folder)
    return sorted(folder.iterdir())


def _modules(libraries: Sequence[Path]) -> Iterator[list[str]]:
    """Each PTX module, cut into its declarations."""
    for library in libraries:
        with TemporaryDirectory() as folder:
            command = [nvidia_tool("nvidia-cuda-cuobjdump", "cuobjdump"), "-xptx", "all", str(library)]
            subprocess.run(command, cwd=folder, capture_output=True, check=True)
            yield from (_declarations(path.read_text(encoding="utf-8")) for path in sorted(Path(folder).iterdir()))


def _declarations(module: str) -> list[str]:
    parts, depth = list[str](), 0
    for piece in _DECLARATION.split(module):
        parts.append(parts.pop() + piece if depth else piece)
        depth += piece.count("{") - piece.count("}")
    return parts


def _sample(modules: Iterable[list[str]], step: int) -> Iterator[list[str]]:
    numbers = count()
    for module in modules:
        kept = [part for part in module if not _KERNEL.match(part) or next(numbers) % step == 0]
        if any(map(_KERNEL.match, kept)):
            yield kept


def _compile(module: list[str], sm: int, cubin: Path) -> None:
    """Kernels that need a later SM are left out. So is the whole module, if what they share does."""
    target = f"sm_{sm}{suffix_of(sm)}"
    module = [_TARGET.sub(f".version {PTX_VERSION}\n.target {target}", module[0]), *module[1:]]
    command = [nvidia_tool("nvidia-cuda-nvcc", "ptxas"), f"-arch={target}", "-w", "-", "-o", str(cubin)]
    while (run := subprocess.run(command, input="".join(module), capture_output=True, text=True)).returncode:
        ends = list(accumulate(part.count("\n") for part in module))
        refused = {bisect_left(ends, int(line)) for line in re.findall(r"line (\d+); (?:error|fatal)", run.stderr)}
        if not refused or not all(_KERNEL.match(module[index]) for index in refused):
            return
        module = [part for index, part in enumerate(module) if index not in refused]
