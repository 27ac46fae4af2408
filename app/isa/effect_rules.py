"""Reads a family's tables of effects, `data/<family>/effects*.toml`. `docs/effects.md` has the notation."""

import re
from collections.abc import Collection, Iterable, Mapping
from fnmatch import translate
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import rtoml

from .errors import DataError
from .model import Variant
from .operands import Flow
from .target import Target

# Whether each kind of access reads, and whether it writes.
ACCESSES: dict[str, tuple[bool | None, bool | None]] = {
    "read": (True, False),
    "write": (False, True),
    "update": (True, True),
    "none": (False, False),
    "unknown": (None, None),
}
_KEYS = {"for", "except", "format", "targets", "mode", "when", "operands", "unnamed", "flow", "conditional", "unknown"}
_COUNT = re.compile(r"(?:(\w+):)?((?:\d+|\?)(?:,(?:\d+|\?))*)")
_FIELD_IN_CONDITION = re.compile(r"([\w.]+)!?=")
_BETWEEN_ACCESSES = re.compile("[,/]")
_BRACES = re.compile(r"\{(.*?)\}")


class Patterns:
    """Names and shell patterns, with blanks between them."""

    def __init__(self, text: str) -> None:
        self.names = frozenset(text.split())
        self.globs = [pattern for pattern in self.names if not pattern.isidentifier()]
        self._any_glob = re.compile("|".join(map(translate, self.globs)) or "(?!)").match

    def unmatched(self, names: Collection[str]) -> list[str]:
        return sorted(pattern for pattern in self.names if not Patterns(pattern).match(*names))

    def match(self, *names: str) -> bool:
        return not self.names.isdisjoint(names) or any(map(self._any_glob, names))


_patterns = cache(Patterns)


class Usage(NamedTuple):
    """What a rule says of one operand. What it leaves empty stays as earlier rules have it."""

    access: str = ""
    counts: tuple[int | None, ...] = ()  # one, or one for each value of the field `counted_by`
    counted_by: str = ""
    selected_by: str = ""  # a field with a bit for each register of the run
    picked_by: tuple[str, ...] = ()  # fields that each hold a place in the run, as a swizzle's do
    conditions: tuple[str, ...] = ()  # one for each register of the run
    repeated_by: str = ""  # a field that counts the further runs which follow
    is_relative: bool = False

    @staticmethod
    @cache
    def parse(text: str) -> "Usage":
        """Read `write`, `2`, `read size:1,2,4` or `write only:mask`."""
        usage = Usage()
        for word in text.split():
            if ACCESSES.keys() >= set(_BETWEEN_ACCESSES.split(word)):
                usage = usage._replace(access=word)
            elif word.startswith("only:"):
                usage = usage._replace(selected_by=word.removeprefix("only:"))
            elif word.startswith("at:"):
                usage = usage._replace(picked_by=tuple(word.removeprefix("at:").split(",")))
            elif word.startswith("where:"):
                usage = usage._replace(conditions=tuple(word.removeprefix("where:").split(";")))
            elif word.startswith("burst:"):
                usage = usage._replace(repeated_by=word.removeprefix("burst:"))
            elif word == "relative":
                usage = usage._replace(is_relative=True)
            elif found := _COUNT.fullmatch(word):
                counts = tuple(None if count == "?" else int(count) for count in found[2].split(","))
                if len(counts) > 1 and not found[1]:
                    raise ValueError(f"{word!r} does not name the field that picks the count")
                usage = usage._replace(counts=counts, counted_by=found[1] or "")
            else:
                raise ValueError(f"{word!r} is neither a count nor one of {', '.join(ACCESSES)}")
        return usage

    @property
    def accesses(self) -> list[tuple[bool | None, bool | None]]:
        """Whether each register of the run is read and written. The last also holds for the rest."""
        return [ACCESSES[access] for access in _BETWEEN_ACCESSES.split(self.access or "unknown")]

    def of_run(self, number: int) -> "Usage":
        """For one run of a value that names several, where `/` parts their accesses."""
        return self._replace(access=self.access.split("/")[: number + 1][-1]) if "/" in self.access else self

    @property
    def field_names(self) -> list[str]:
        """The fields that it counts or selects by."""
        own = filter(None, (self.counted_by, self.selected_by, self.repeated_by, *self.picked_by))
        return [*own, *_FIELD_IN_CONDITION.findall("&".join(self.conditions))]

    def over(self, earlier: "Usage") -> "Usage":
        merged = Usage._make(own or other for own, other in zip(self, earlier, strict=True))
        return merged._replace(counted_by=self.counted_by) if self.counts else merged


class Rule:
    """One line of a table: which words it is about, and what it says of them."""

    def __init__(self, place: str, spec: Mapping[str, Any]) -> None:
        if stray := spec.keys() - _KEYS:
            raise ValueError(f"{min(stray)!r} is not part of a rule")
        self.place = place
        self.variants, self.formats, self.targets, self._excepted = (
            _patterns(spec[key]) if key in spec else None for key in ("for", "format", "targets", "except")
        )
        self.mode: str = spec.get("mode", "")
        self.when: str = spec.get("when", "")
        self.when_fields: list[str] = _FIELD_IN_CONDITION.findall(self.when)
        self.operands = [(_patterns(names), Usage.parse(text)) for names, text in spec.get("operands", {}).items()]
        self.unnamed = {
            name: Usage.parse(text) for names, text in spec.get("unnamed", {}).items() for name in names.split()
        }
        self.flow: str | None = spec.get("flow")
        self.conditional: bool | None = spec.get("conditional")
        self.unknown: list[str] | None = spec["unknown"].split() if "unknown" in spec else None
        if self.flow not in (None, "unknown", *Flow) or self.flow == Flow.BRANCH:
            raise ValueError(f"{self.flow!r} is no flow; a branch is a jump with `conditional = true`")
        if not {"reads", "writes"}.issuperset(self.unknown or ()):
            raise ValueError("`unknown` takes reads, writes, both or nothing")

    def usages_of(self, *names: str) -> list[Usage]:
        """What it says of these operands and unnamed registers."""
        named = [usage for patterns, usage in self.operands if patterns.match(*names)]
        return named + [usage for name, usage in self.unnamed.items() if name in names]

    def is_for(self, key: str, mnemonic: str, format_name: str) -> bool:
        return (
            (not self.formats or self.formats.match(format_name))
            and (not self.variants or self.variants.match(key, mnemonic))
            and not (self._excepted and self._excepted.match(key, mnemonic))
        )

    def applies_to(self, target: Target, variant: Variant) -> bool:
        """Besides `is_for`. A rule passes over a variant that lacks a field of its condition."""
        return (
            (not self.targets or self.targets.match(target.id))
            and self.mode in ("", target.mode)
            and all(map(variant.by_name.get, self.when_fields))
        )


class EffectTable:
    """Register files and rules, in the order of the files that they are read from."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.files: dict[str, tuple[str, ...]] = {}
        self.rules: list[Rule] = []
        for path in paths:
            place = name = f"{path.parent.name}/{path.name}"
            try:
                document = rtoml.loads(path.read_text(encoding="utf-8"))
                self.files |= {file: _expand(names) for file, names in document.get("files", {}).items()}
                for number, spec in enumerate(document.get("rules", ()), 1):
                    place = f"{name}: rule {number}"
                    self.rules.append(rule := Rule(place, spec))
                    for registers in rule.unnamed:
                        self.locate(registers)
            except ValueError as error:
                raise DataError(f"{place}: {error}") from error
        # Most rules list their variants by name, so a variant need not be held against each. "" has the others.
        self._numbers: dict[str, list[int]] = {}
        for number, rule in enumerate(self.rules):
            for listed in rule.variants.names if rule.variants and not rule.variants.globs else ("",):
                self._numbers.setdefault(listed, []).append(number)
        self._rules_by_names = cache(self._match)  # a family's targets have mostly the same variants

    def rules_for(self, target: Target, variant: Variant) -> tuple[Rule, ...]:
        named = self._rules_by_names(variant.key, variant.mnemonic, variant.format)
        return tuple(rule for rule in named if rule.applies_to(target, variant))

    def _match(self, key: str, mnemonic: str, format_name: str) -> list[Rule]:
        numbers = {number for name in ("", key, mnemonic) for number in self._numbers.get(name, ())}
        return [rule for number in sorted(numbers) if (rule := self.rules[number]).is_for(key, mnemonic, format_name)]

    def locate(self, name: str) -> tuple[str, int, int]:
        """The file, first register and count of a whole file or a single register."""
        if name in self.files:
            return name, 0, len(self.files[name])
        for file, names in self.files.items():
            if name in names:
                return file, names.index(name), 1
        raise ValueError(f"{name!r} is no register and no register file")


def _expand(pattern: str) -> tuple[str, ...]:
    """`R{0..1}.{x,y}` is R0.x, R0.y, R1.x and R1.y."""
    choices: list[Iterable[str]] = []
    for index, piece in enumerate(_BRACES.split(pattern)):
        first, is_range, last = piece.partition("..")
        if index % 2 and is_range:
            choices.append(map(str, range(int(first), int(last) + 1)))
        else:
            choices.append(piece.split(",") if index % 2 else [piece])
    return tuple(map("".join, product(*choices)))
