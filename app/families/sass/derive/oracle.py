"""Asks nvdisasm about words, in batches: it takes a third of a second to start."""

import re
import subprocess
from collections.abc import Callable, Generator, Iterable, Sequence
from tempfile import NamedTemporaryFile
from typing import NamedTuple, TypeAlias, TypeVar

from ....derive.tasks import run_together
from .ptx import nvidia_tool, suffix_of
from .word import LOW_OPCODE, NO_BARRIERS, OPCODE, SIZE

_BATCH = 200_000  # nvdisasm takes about 1 KB of memory a word
_LINE = re.compile(r"/\*([0-9a-f]+)\*/ +([^;\n]*);")
_ERROR_ADDRESS = re.compile(r"at address 0x([0-9a-f]+)")
_PADDING = re.compile(r" (?=[,.])|(?<=\]) (?=\[)")
_AMBIGUOUS = re.compile(r"More than one pattern matched.*")
_NO_INSTRUCTION = NO_BARRIERS | 0x3
_REGISTER_BYTES = [0xFF << low for low in (16, 24, 32, 64)]
UNDEFINED = re.compile(r"(?:INVALID|\?\?\?)\d*")


class Answer(NamedTuple):
    text: str  # empty where nvdisasm rejects the word or prints no line for it
    address: int = 0  # where the word stood, which branch targets depend on

    @property
    def is_legal(self) -> bool:
        return bool(self.text) and "???" not in self.text and "INVALID" not in self.text


T = TypeVar("T")
# A task yields the words that it wants answered, so that many tasks can share each run of nvdisasm.
Task: TypeAlias = Generator[list[int], list[Answer], T]


class _Ambiguities:
    """Words that fit two of nvdisasm's patterns, as some do on SM75. Each one ends a run, so their like are not asked.

    A word is alike if it has RZ in the same places, and every bit that those with one complaint have in common.
    """

    def __init__(self) -> None:
        self._common: dict[int, dict[tuple[str, int], tuple[int, int]]] = {}

    def add(self, word: int, complaint: str) -> None:
        known, key = self._common.setdefault(OPCODE.extract(word), {}), (complaint, _zero_registers(word))
        first, mask = known.get(key, (word, -1))
        known[key] = first, mask & ~(first ^ word)

    def has_opcode(self, word: int) -> bool:
        return bool(self._common) and OPCODE.extract(word) in self._common

    def __contains__(self, word: int) -> bool:
        return self.has_opcode(word) and any(
            zeros == _zero_registers(word) and not (first ^ word) & mask
            for (_, zeros), (first, mask) in self._common[OPCODE.extract(word)].items()
        )


def _zero_registers(word: int) -> int:
    return sum(mask for mask in _REGISTER_BYTES if word & mask == mask)


class Nvdisasm:
    def __init__(
        self, sm: int, on_answered: Callable[[int], object] = lambda count: None, architecture: str = ""
    ) -> None:
        self._on_answered = on_answered
        self._program = nvidia_tool("nvidia-cuda-nvdisasm", "nvdisasm")
        self.architecture = architecture or f"SM{sm}{suffix_of(sm)}"
        self._ambiguous = _Ambiguities()

    def version(self) -> str:
        banner = subprocess.run([self._program, "--version"], capture_output=True, text=True, check=True).stdout
        return str(re.findall(r"V(\d[\d.]*)", banner)[0])

    def ask(self, words: Sequence[int]) -> list[Answer]:
        return [answer for start in range(0, len(words), _BATCH) for answer in self._ask(words[start : start + _BATCH])]

    def run_tasks(self, tasks: Iterable[Task[T]]) -> list[T]:
        return run_together(self.ask, tasks)

    def _ask(self, words: Sequence[int]) -> list[Answer]:
        answers = [Answer("")] * len(words)
        # A zero opcode gives an error with no address, and any error empties the listing.
        self._find_ambiguous([word for word in words if self._ambiguous.has_opcode(word)])
        asked = [index for index, word in enumerate(words) if word & LOW_OPCODE and word not in self._ambiguous]
        while asked:
            result = self._run(words[index] for index in asked)
            if result.returncode == 0:
                for digits, text in _LINE.findall(result.stdout):
                    address = int(digits, 16)
                    answers[asked[address // SIZE]] = Answer(_PADDING.sub("", " ".join(text.split())), address)
                break
            rejected = {int(digits, 16) // SIZE for digits in _ERROR_ADDRESS.findall(result.stderr)}
            if _AMBIGUOUS.search(result.stderr):
                self._find_ambiguous([words[index] for index in asked])
                rejected = {place for place, index in enumerate(asked) if words[index] in self._ambiguous}
            if not rejected:
                raise RuntimeError(f"nvdisasm failed: {result.stderr[:500]}")
            asked = [index for place, index in enumerate(asked) if place not in rejected]
        self._on_answered(len(words))
        return answers

    def _find_ambiguous(self, words: list[int]) -> None:
        """Their error has no address, so an illegal word follows each word, and the last error shows how far it got."""
        while words := [word for word in words if word not in self._ambiguous]:
            errors = self._run(each for word in words for each in (word, _NO_INSTRUCTION)).stderr
            if not (complaint := _AMBIGUOUS.search(errors)):
                return
            passed = (max(int(digits, 16) for digits in _ERROR_ADDRESS.findall(errors)) // SIZE + 1) // 2
            self._ambiguous.add(words[passed], complaint[0])
            words = words[passed + 1 :]

    def _run(self, words: Iterable[int]) -> subprocess.CompletedProcess[str]:
        with NamedTemporaryFile() as file:
            file.write(b"".join(word.to_bytes(SIZE, "little") for word in words))
            file.flush()
            command = [self._program, "-b", self.architecture, "-ndf", file.name]
            return subprocess.run(command, capture_output=True, text=True, check=False)


class Notebook(dict[int, Answer]):
    """Every answer that one task has had."""

    def ask(self, words: Iterable[int]) -> Task[None]:
        if new := [word for word in dict.fromkeys(words) if word not in self]:
            self.update(zip(new, (yield new), strict=True))
