"""Compile the project's own PTX, to see which bits the compiler gives to each instruction."""

import re
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from ....isa.errors import DataError
from ....isa.target import Target
from .snippets import KERNEL_LINES, Snippet, Source, kernel, read_snippets, sourcings

PTX_VERSION = "9.5"
_RARE_FORMS = "rare_forms.txt"
_KERNELS_PER_MODULE = 400  # ptxas slows down on larger modules


@dataclass(frozen=True)
class Case:
    """One expansion of a snippet, fed in one way."""

    snippet: Snippet
    body: str
    sources: Mapping[str, Source]


def nvidia_tool(wheel: str, name: str) -> str:
    """The path of a program from one of NVIDIA's wheels."""
    return next(str(file.locate()) for file in distribution(wheel).files or () if file.stem == name)


@cache
def _help_of(wheel: str, name: str) -> str:
    return subprocess.run([nvidia_tool(wheel, name), "--help"], capture_output=True, text=True, check=True).stdout


def architectures() -> list[str]:
    """All that nvdisasm reads, as it names them: `SM90`, `SM90a`."""
    return re.findall(r"'(SM\d+[a-z]?)'", _help_of("nvidia-cuda-nvdisasm", "nvdisasm"))


def covered_sms(target: Target) -> list[int]:
    """The other SMs with the target's encoding that ptxas compiles for. It may pick other variants for them."""
    numbers = (int(name.removeprefix("SM")) for name in target.covers)
    return [sm for sm in numbers if f"'sm_{sm}'" in _help_of("nvidia-cuda-nvcc", "ptxas")]


def suffix_of(sm: int) -> str:
    """`a` where nvdisasm knows a form of the SM with more features, as `sm_90a` is of `sm_90`."""
    return "a" if f"SM{sm}a" in architectures() else ""


def disassemble(cubin: bytes, *options: str) -> str:
    """nvdisasm's listing of a cubin's code."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "corpus.cubin")
        path.write_bytes(cubin)
        command = [nvidia_tool("nvidia-cuda-nvdisasm", "nvdisasm"), "-c", *options, str(path)]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def compile_cases(cases: Sequence[Case], sm: int, *options: str) -> tuple[bytes, dict[int, str]]:
    """A cubin with kernel `k<index>` for each case, and ptxas's reason for each case that it refuses."""
    preamble = (files("isaview.data") / "sass" / "ptx" / "preamble.ptx").read_text(encoding="utf-8")
    target = f"sm_{sm}{suffix_of(sm)}"
    head = [f".version {PTX_VERSION}", f".target {target}", *preamble.splitlines()]
    kernels = [kernel(f"k{n}", c.body, c.sources, c.snippet.directives) for n, c in enumerate(cases)]
    refused: dict[int, str] = {}
    with TemporaryDirectory() as folder:
        while True:
            Path(folder, "corpus.ptx").write_text("\n".join([*head, *kernels, ""]), encoding="utf-8")
            command = [nvidia_tool("nvidia-cuda-nvcc", "ptxas"), f"-arch={target}", "-w", *options]
            run = subprocess.run(
                [*command, "corpus.ptx", "-o", "corpus.cubin"], cwd=folder, capture_output=True, text=True
            )
            if run.returncode == 0:
                return Path(folder, "corpus.cubin").read_bytes(), refused
            errors = re.findall(r"line (\d+); (?:error|fatal) *: (.*)", run.stderr)
            reasons = {(int(line) - len(head) - 1) // KERNEL_LINES: why for line, why in reversed(errors)}
            if not reasons or min(reasons) < 0 or reasons.keys() <= refused.keys():
                raise DataError(f"ptxas failed on the snippets from {cases[0].snippet.place}: {run.stderr}")
            refused |= reasons
            for index in reasons:
                kernels[index] = "\n" * (KERNEL_LINES - 1)


def _cases(snippet: Snippet) -> list[Case]:
    """The first expansion fed in every way, and the others plainly and in one more way each, taking turns."""
    first, *others = snippet.expansions()
    cases = [Case(snippet, first, sources) for sources in sourcings(first)]
    for turn, body in enumerate(others):
        plain, *ways = sourcings(body)
        cases.append(Case(snippet, body, plain))
        if ways:
            cases.append(Case(snippet, body, ways[turn % len(ways)]))
    return cases


def compile_modules(
    cases: Sequence[Case], sm: int, *options: str
) -> Iterator[tuple[Sequence[Case], bytes, dict[int, str]]]:
    """`compile_cases` on as many at a time as will do. A case on which ptxas crashes is left out."""
    for start in range(0, len(cases), _KERNELS_PER_MODULE):
        batch = cases[start : start + _KERNELS_PER_MODULE]
        try:
            yield batch, *compile_cases(batch, sm, *options)
        except DataError as error:
            if "Internal compiler error" not in str(error):
                raise
            for half in (batch[: len(batch) // 2], batch[len(batch) // 2 :]) if len(batch) > 1 else ():
                yield from compile_modules(half, sm, *options)


def _compile_all(cases: Sequence[Case], sm: int) -> list[bytes]:
    """Expansions that PTX does not allow are left out, but each snippet must have one, unless the SM lacks it."""
    cubins = []
    reasons: dict[Snippet, str] = {}
    accepted: set[Snippet] = set()
    for batch, cubin, refused in compile_modules(cases, sm):
        cubins.append(cubin)
        accepted.update(case.snippet for n, case in enumerate(batch) if n not in refused or ".target" in refused[n])
        reasons = {batch[index].snippet: reason for index, reason in sorted(refused.items())[::-1]} | reasons
    if faults := [f"{s.place}: {reason}" for s, reason in reasons.items() if s not in accepted]:
        raise DataError(f"ptxas refuses these snippets for SM{sm}:\n" + "\n".join(sorted(faults)))
    return cubins


def compile_corpus(sm: int, rare_forms: bool = False) -> list[bytes]:
    """Cubin images of the snippets that the SM supports: optimised, unoptimised and for debugging."""
    by_snippet = [_cases(own) for own in read_snippets(sm) if own.place.startswith(_RARE_FORMS) == rare_forms]
    cubins = _compile_all([case for cases in by_snippet for case in cases], sm)
    plain = [cases[0] for cases in by_snippet]
    return cubins + [
        cubin for options in (["-O0"], ["-g", "-c"]) for _, cubin, _ in compile_modules(plain, sm, *options)
    ]
