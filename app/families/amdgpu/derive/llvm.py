"""Asks `llvm-mc` about many words or lines at once."""

import re
import shutil
import subprocess
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from ....derive.tasks import run_together
from ....isa.errors import UserError
from ....isa.target import Target

PROGRAM = "llvm-mc-22"
OBJECTION = (
    "/*"  # the disassembler marks an operand of the wrong class with a comment, which the assembler may overlook
)

# An invalid case prints nothing, so this instruction stands after each one.
_SENTINEL_BYTES, _SENTINEL_TEXT = "[0xed,0x5e,0x80,0xbf]", "\ts_nop 0x5eed\n"
_ERROR = re.compile(r"^<stdin>:(\d+):\d+: error: (.*)", re.MULTILINE)
# A line can have both an error and an encoding, so a label marks where each line's output starts.
_ENCODING = re.compile(r"^case(\d+):\n.*; encoding: \[(.*)\]", re.MULTILINE)
_NEEDS_HALVES = re.compile(r"\.h\b|^v_(mov|swap)_b16")
_OP_SEL = re.compile(r" op_sel:\[[01,]+\]")
_REFUSES_OWN_OP_SEL = "op_sel operand conflicts with 16-bit operand suffix"
_BATCH = 20_000

Case = TypeVar("Case")
Result = TypeVar("Result")
# Yields bytes to disassemble or lines to assemble, and is sent what `Llvm` answers for each.
Asking: TypeAlias = Generator[Sequence[bytes | str], list[bytes | str], Result]


class Answer(NamedTuple):
    """What LLVM makes of some bytes, and of its own text for them."""

    data: bytes
    text: str  # empty where it does not decode them
    assembled: bytes | str  # a string is its reason to refuse

    @property
    def round_trips(self) -> bool:
        return self.assembled == self.data and OBJECTION not in self.text


def cpu_of(target: Target) -> str:
    return next(name for name in (target.id, *target.aliases) if name.startswith("gfx"))


def llvm_for(target: Target, *features: str) -> "Llvm":
    wave = [target.mode.replace("wave", "wavefrontsize")] if target.modes else []
    llvm = Llvm(cpu_of(target), *wave, *features)
    if not features and (for_halves := target.facts.get("LLVM's feature for halves")):
        llvm.with_halves = llvm_for(target, for_halves)
    return llvm


class Llvm:
    def __init__(self, cpu: str, *features: str) -> None:
        if not shutil.which(PROGRAM):
            raise UserError(f"{PROGRAM} is not installed: it comes with Debian's llvm-22")
        self.with_halves: Llvm | None = None
        """Where the GPU has register halves and LLVM knows them only with a feature, the LLVM that has it."""
        self._command = [PROGRAM, "-triple=amdgcn", f"-mcpu={cpu}", "-disable-symbolication"]
        self._command += [f"-mattr=+{feature}" for feature in features]

    def ask(self, cases: Sequence[bytes]) -> list[Answer]:
        """A word that this LLVM cannot give back also goes to `with_halves`, whose answer counts if it says more."""
        answers = self._ask(cases)
        if not self.with_halves:
            return answers
        further = self.with_halves.ask([a.data for a in answers if not (a.round_trips or _OP_SEL.search(a.text))])
        better = {answer.data: answer for answer in further if answer.round_trips or _NEEDS_HALVES.search(answer.text)}
        return [better.get(answer.data, answer) for answer in answers]

    def _ask(self, cases: Sequence[bytes]) -> list[Answer]:
        texts = self.disassemble(cases)
        distinct = [text for text in dict.fromkeys(texts) if text]
        assembled = dict(zip(distinct, self.assemble(distinct), strict=True))
        return [Answer(data, text, assembled.get(text, "")) for data, text in zip(cases, texts, strict=True)]

    def run_tasks(self, tasks: Iterable[Asking[Result]]) -> list[Result]:
        known: dict[bytes | str, bytes | str] = {}

        def answer(cases: list[bytes | str]) -> list[bytes | str]:
            new = dict.fromkeys(case for case in cases if case not in known)
            words = [case for case in new if isinstance(case, bytes)]
            lines = [case for case in new if isinstance(case, str)]
            known.update(zip(words, self.disassemble(words), strict=True))
            known.update(zip(lines, self.assemble(lines), strict=True))
            return [known[case] for case in cases]

        return run_together(answer, tasks)

    def disassemble(self, cases: Sequence[bytes]) -> list[str]:
        """Each case's text; empty unless its bytes are exactly one instruction."""
        return _around_crashes(self._disassemble, cases, "")

    def assemble(self, lines: Sequence[str]) -> list[bytes | str]:
        """Each line's bytes, or the reason why it has none.

        LLVM refuses some lists of op_sel that it prints itself beside `v1.h`. The halves say the same without them.
        """
        crashed: bytes | str = "LLVM crashes"
        results = _around_crashes(self._assemble, lines, crashed)
        refused = [index for index, result in enumerate(results) if result == _REFUSES_OWN_OP_SEL]
        again = _around_crashes(self._assemble, [_OP_SEL.sub("", lines[index]) for index in refused], crashed)
        for index, result in zip(refused, again, strict=True):
            results[index] = result
        return results

    def _disassemble(self, cases: Sequence[bytes]) -> list[str] | None:
        source = "".join(f"[0x{data.hex(',').replace(',', ',0x')}]\n{_SENTINEL_BYTES}\n" for data in cases)
        done = self._run("-disassemble", source)
        if done.returncode < 0:
            return None
        invalid = {int(line) // 2 for line in re.findall(r"^<stdin>:(\d+):\d+: warning: invalid", done.stderr, re.M)}
        printed = done.stdout.split(_SENTINEL_TEXT)[:-1]
        if len(printed) != len(cases):
            return None
        return [
            "" if index in invalid or text.count("\n") != 1 else " ".join(text.partition(";")[0].split())
            for index, text in enumerate(printed)
        ]

    def _assemble(self, lines: Sequence[str]) -> list[bytes | str] | None:
        done = self._run("-show-encoding", "".join(f"case{index}: {line}\n" for index, line in enumerate(lines)))
        errors = {int(line) - 1: reason for line, reason in reversed(_ERROR.findall(done.stderr))}
        results = {int(index): _bytes_of(encoding) for index, encoding in _ENCODING.findall(done.stdout)} | errors
        if done.returncode < 0 or len(results) != len(lines):
            return None
        return [results[index] for index in range(len(lines))]

    def _run(self, mode: str, source: str) -> subprocess.CompletedProcess[str]:
        command = [*self._command, mode]
        return subprocess.run(command, input=source, capture_output=True, text=True, errors="replace", check=False)


def _bytes_of(encoding: str) -> bytes | str:
    return "it names a label" if "A" in encoding else bytes.fromhex(encoding.replace("0x", "").replace(",", ""))


def _around_crashes(
    run: Callable[[Sequence[Case]], list[Result] | None], cases: Sequence[Case], crashed: Result
) -> list[Result]:
    """Halves a batch that crashes LLVM until the case at fault stands alone."""
    if not cases:
        return []
    if len(cases) <= _BATCH and (results := run(cases)) is not None:
        return results
    if len(cases) == 1:
        return [crashed]
    middle = len(cases) // 2
    return _around_crashes(run, cases[:middle], crashed) + _around_crashes(run, cases[middle:], crashed)
