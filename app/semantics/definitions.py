"""Loads `data/<family>/semantics/*.toml`: a few lines of Python for each instruction.

docs/semantics.md has the form.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from itertools import product
from pathlib import Path
from types import CodeType
from typing import Any

import rtoml

from ..isa.errors import DataError
from ..isa.lazy import cached_property
from ..isa.target import Target
from .library import LIBRARY

CHECKED_FILE = "checked.toml"
_PLACEHOLDER = re.compile(r"\$\{(\w+)\}|\$(\w+)")
_KEYS = {"for", "each", "code", "targets", "except", "approximate", "inferred", "options"}


@dataclass(frozen=True, eq=False)
class Definition:
    code: str
    place: str  # for errors
    targets: tuple[str, ...] = ()  # patterns; none for all
    excepted: tuple[str, ...] = ()
    approximate: str = ""  # how the hardware's result may differ
    inferred: str = ""  # what is assumed, where no manual or compiled code settles it
    options: Mapping[str, Any] | None = None  # for the family's machine

    def serves(self, target: Target) -> bool:
        is_listed = not self.targets or any(fnmatchcase(target.id, pattern) for pattern in self.targets)
        return is_listed and not any(fnmatchcase(target.id, pattern) for pattern in self.excepted)

    @cached_property
    def compiled(self) -> CodeType:
        return compile(self.code, self.place, "exec")

    @cached_property
    def names(self) -> set[str]:
        """All that the code mentions."""
        return {node.id for node in ast.walk(ast.parse(self.code)) if isinstance(node, ast.Name)}


class Definitions:
    """Those of one family. For a name, the last that serves a target counts, in the order of files and entries."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.by_name: dict[str, list[Definition]] = {}
        self.helpers: dict[str, Definition] = {}  # functions that several definitions share
        self.names: dict[str, str] = {}  # what the family's operands and modifiers are, for pages
        for path in sorted(path for path in folder.glob("*.toml") if path.name != CHECKED_FILE):
            document = rtoml.loads(path.read_text(encoding="utf-8"))
            self.names |= document.get("names", {})
            for name, code in document.get("helpers", {}).items():
                self.helpers[name] = Definition(code.strip("\n"), f"{path.name}: {name}")
            for entry in document.get("define", ()):
                for name, definition in _expand(entry, document.get("sets", {}), path.name):
                    self.by_name.setdefault(name, []).append(definition)

    def find(self, target: Target, *names: str) -> Definition | None:
        """That of the first name that has one, such as a variant's key and then its mnemonic."""
        candidates = (definition for name in names for definition in reversed(self.by_name.get(name, ())))
        return next((definition for definition in candidates if definition.serves(target)), None)

    def helpers_of(self, definition: Definition) -> dict[str, Definition]:
        """Those that it calls, at first hand or not."""
        found, waiting = dict[str, Definition](), [definition]
        while waiting:
            names = sorted(waiting.pop().names & self.helpers.keys() - found.keys())
            found |= {name: self.helpers[name] for name in names}
            waiting += [self.helpers[name] for name in names]
        return found

    @cache  # noqa: B019
    def names_in(self, definition: Definition) -> set[str]:
        """All that it or its helpers mention."""
        return definition.names.union(*(helper.names for helper in self._helpers_of(definition)))

    def namespace(self, definition: Definition, names: Mapping[str, Any]) -> dict[str, Any]:
        """Helpers see the same names as the definition."""
        namespace = {"__builtins__": LIBRARY, **names}
        for helper in self._helpers_of(definition):
            exec(helper.compiled, namespace)
        return namespace

    @cache  # noqa: B019
    def _helpers_of(self, definition: Definition) -> tuple[Definition, ...]:
        return tuple(self.helpers_of(definition).values())

    def checks_of(self, target: Target, mnemonic: str) -> list[str]:
        """The outside references that its definition was compared with, as their tools recorded it."""
        return [
            check["against"]
            for check in self._checks
            if mnemonic in check["mnemonics"] and any(fnmatchcase(target.id, p) for p in check["targets"].split())
        ]

    @cached_property
    def _checks(self) -> list[dict[str, Any]]:
        path = self._folder / CHECKED_FILE
        checks = rtoml.loads(path.read_text(encoding="utf-8")).get("check", ()) if path.exists() else ()
        return [check | {"mnemonics": set(check["mnemonics"].split())} for check in checks]


def _expand(entry: dict[str, Any], sets: dict[str, Any], file: str) -> Iterator[tuple[str, Definition]]:
    """One definition for each combination of the values in `each`."""
    place = f"{file}: {entry.get('for')}"
    if strange := entry.keys() - _KEYS or {"for", "code"} - entry.keys():
        raise DataError(f"{place}: {', '.join(sorted(strange))} is unknown or missing")
    choices = [list(_choices(key, sets.get(values, values) if isinstance(values, str) else values))
               for key, values in entry.get("each", {}).items()]  # fmt: skip
    for combination in product(*choices):
        values = {key: value for choice in combination for key, value in choice.items()}
        try:
            texts = {key: _filled(entry.get(key, ""), values) for key in _KEYS - {"each", "options"}}
            options = entry.get("options")
            if options and "example" in options:
                options = options | {"example": _filled(options["example"], values)}
        except KeyError as error:
            raise DataError(f"{place}: ${error.args[0]} is not in `each`") from None
        targets, excepted = tuple(texts["targets"].split()), tuple(texts["except"].split())
        code = texts["code"].strip("\n")
        definition = Definition(code, place, targets, excepted, texts["approximate"], texts["inferred"], options)
        yield from ((name, definition) for name in texts["for"].split())


def _choices(key: str, values: str | dict[str, Any]) -> Iterator[dict[str, str]]:
    """Words give `$key`. A table's rows also give `$KEY`, or else the names of an inner table."""
    for word in values.split() if isinstance(values, str) else values:
        row = {} if isinstance(values, str) else values[word]
        yield {key: word} | (row if isinstance(row, dict) else {key.upper(): row})


def _filled(text: str, values: Mapping[str, object]) -> str:
    return (
        _PLACEHOLDER.sub(lambda found: _filled(str(values[found[1] or found[2]]), values), text)
        if "$" in text
        else text
    )


@cache
def _definitions_in(folder: Path) -> Definitions:
    return Definitions(folder)


def definitions_for(target: Target) -> Definitions:
    return _definitions_in(target.folder.parent / "semantics")
