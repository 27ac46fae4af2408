"""What the search index and a query share: how names are normalised, and the words that search knows."""

import json
import re
from dataclasses import dataclass
from enum import IntEnum

from sqlalchemy import Connection

from ..isa.target import find_target, name_targets


class Kind(IntEnum):
    """What a name is to its instruction."""

    MNEMONIC = 0
    SPELLING = 1
    ALIAS = 2
    TITLE = 3
    OPCODE = 4
    COUNTERPART = 5
    TERM = 6
    FIELD = 7
    JOB = 8


def words(text: str) -> list[str]:
    """Letter case and punctuation carry nothing: `__popc()`, `POPC` and `.popc` are one name."""
    return re.findall(r"[a-z0-9]+", text.lower())


def joined(text: str) -> str:
    """A whole name's key, which is the same for "pop count" and "popcount"."""
    return "".join(words(text))


FILLER = frozenset(
    words(
        "a an the of to from in into on for by with how do does i what is which "
        "instruction instructions op opcode mnemonic intrinsic meaning equivalent"
    )
)


@dataclass(frozen=True)
class Lexicon:
    """The small part of the index, which stays in memory. An `int` is a set of targets, with a bit for each."""

    targets: dict[str, str]  # names by id, in the order of their bits
    target_names: dict[str, int]  # by joined name
    prefixes: dict[str, int]  # of intrinsics
    formats: dict[str, str]  # a line about each
    format_archs: dict[str, int]
    format_names: dict[str, list[str]]  # the formats that a joined name stands for
    plain_format_names: list[str]  # those that are also ordinary words, such as "global"
    job_names: dict[str, list[str]]  # the jobs that a joined name or mnemonic stands for
    missing: dict[str, int]  # for each job, the targets known to have no instruction for it
    synonyms: dict[str, list[str]]
    optional_words: list[str]
    vocabulary: dict[str, int]  # each word's number of instructions, the commonest first

    @property
    def everywhere(self) -> int:
        return (1 << len(self.targets)) - 1

    def ids(self, archs: int) -> list[str]:
        return [arch for place, arch in enumerate(self.targets) if archs >> place & 1]

    def names(self, archs: int) -> str:
        return name_targets(map(find_target, self.ids(archs)))


def lexicon_of(connection: Connection) -> Lexicon:
    if "lexicon" not in connection.info:
        text = connection.exec_driver_sql("SELECT json FROM search_lexicon").scalar_one()
        connection.info["lexicon"] = Lexicon(**json.loads(text))
    lexicon: Lexicon = connection.info["lexicon"]
    return lexicon
