"""Asks nvdisasm about words, in batches: it takes a third of a second to start."""

import re
import subprocess
from collections.abc import Callable, Generator, Iterable, Sequence
from tempfile import NamedTemporaryFile
from typing import NamedTuple, TypeAlias, TypeVar

from ....derive.tasks import run_together
from .ptx import nvidia_tool
from .word import LOW_OPCODE, SIZE, suffix_of

_BATCH = 200_000  # nvdisasm takes about 1 KB of memory a word
_LINE = re.compile(r"/\*([0-9a-f]+)\*/ +([^;\n]*);")
_ERROR_ADDRESS = re.compile(r"at address 0x([0-9a-f]+)")
_PADDING = re.compile(r" (?=[,.])|(?<=\]) (?=\[)")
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


class Nvdisasm:
    def __init__(self, sm: int, on_answered: Callable[[int], object] = lambda count: None) -> None:
        self._on_answered = on_answered
        self._program = nvidia_tool("nvidia-cuda-nvdisasm", "nvdisasm")
        self._architecture = f"SM{sm}{suffix_of(sm)}"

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
        asked = [index for index, word in enumerate(words) if word & LOW_OPCODE]
        while asked:
            with NamedTemporaryFile() as file:
                file.write(b"".join(words[index].to_bytes(SIZE, "little") for index in asked))
                file.flush()
                command = [self._program, "-b", self._architecture, "-ndf", file.name]
                result = subprocess.run(command, capture_output=True, text=True, check=False)
            if result.returncode == 0:
                for digits, text in _LINE.findall(result.stdout):
                    address = int(digits, 16)
                    answers[asked[address // SIZE]] = Answer(_PADDING.sub("", " ".join(text.split())), address)
                break
            rejected = {int(digits, 16) // SIZE for digits in _ERROR_ADDRESS.findall(result.stderr)}
            if not rejected:
                raise RuntimeError(f"nvdisasm failed: {result.stderr[:500]}")
            asked = [index for place, index in enumerate(asked) if place not in rejected]
        self._on_answered(len(words))
        return answers


class Notebook(dict[int, Answer]):
    """Every answer that one task has had."""

    def ask(self, words: Iterable[int]) -> Task[None]:
        if new := [word for word in dict.fromkeys(words) if word not in self]:
            self.update(zip(new, (yield new), strict=True))
