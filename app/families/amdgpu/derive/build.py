"""Derives the opcode lists and operand types of an AMD target from LLVM. The formats are written, not derived."""

import re
from collections.abc import Container, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ....codec.memo import Memo
from ....derive.index import write_index
from ....isa.target import Target
from ..lengths import DWORD
from .compiled import count_keys
from .describe import Types, describe
from .dual import probe_pair
from .files import DerivedVariant, write_files, written_mnemonics
from .images import probe_image
from .layout import Layout
from .llvm import Asking, llvm_for
from .probe import Findings, probe
from .recipes import COMPARISON_DPP_SHAPES, Recipe, recipes_of

Case = tuple[Recipe, int]  # with an opcode


def derive(target: Target, folder: Path) -> None:
    """Writes into `folder` what the target adds to, changes in and removes from the one that it extends."""
    target = target.usual
    entries, types = survey(target)
    inherited, inherited_types = survey(target.parent) if target.parent else ({}, {})
    own_types = {name: spec for name, spec in types.items() if inherited_types.get(name) != spec}
    write_files(target, folder, entries, inherited, own_types, count_keys(target, entries))
    write_index(folder)


def survey(target: Target) -> tuple[dict[str, DerivedVariant], Types]:
    """Every variant of the target by key, and the types that they name."""
    types: Types = {}
    usual = _Survey(target)
    cases = [(recipe, opcode) for recipe in recipes_of(target) for opcode in usual.layouts[recipe.format].opcodes]
    findings = usual.findings([case for case in cases if case[0].format != "VOPD"])
    specs = {case: describe(found, types) for case, found in findings.items()}
    changes = {mode: _Survey(target.in_mode(mode)).changes(findings, specs, types) for mode in target.modes[1:]}
    entries = {}
    for case, found in findings.items():
        (recipe, opcode), mnemonic = case, found.text.mnemonic
        key = found.layout.spec.get("key", "{mnemonic}").format(mnemonic=mnemonic)
        number = opcode if "OP" in found.layout.fields else found.layout.get(found.word, "ENCODING")
        by_mode = {mode: changed[case] for mode, changed in changes.items() if changed.get(case)}
        entries[key] = DerivedVariant(recipe.file, mnemonic, number, specs[case], by_mode)
        if recipe.format == "VOPC_SDWA" and (shape := usual.shape(COMPARISON_DPP_SHAPES, mnemonic)):
            entries[f"{mnemonic}_dpp"] = DerivedVariant("dpp", mnemonic, opcode, {"format": shape})
    return entries | usual.pairs([case for case in cases if case[0].format == "VOPD"], types), types


class _Survey:
    """Probes a target in one of its modes."""

    def __init__(self, target: Target) -> None:
        self._llvm, self._written = llvm_for(target), written_mnemonics(target)
        self._layout_names: Container[str] = target.shared_scope.layout_names
        self.layouts = Memo(partial(Layout, target))

    def findings(self, cases: Sequence[Case]) -> dict[Case, Findings]:
        results = dict(zip(cases, self._llvm.run_tasks(self._probe(*case) for case in cases), strict=True))
        if halves := self._llvm.with_halves:
            # The usual text stands wherever it can say which half is meant.
            again = [case for case, found in results.items() if "VOP" in case[0].format and not _has_op_sel(found)]
            for case, found in zip(again, halves.run_tasks(self._probe(*case) for case in again), strict=True):
                if found and (not results[case] or any(slot.is_half for slot in found.slots)):
                    found.lows_are_bare, results[case] = bool(results[case]), found
        return {case: found for case, found in results.items() if found}

    def pairs(self, cases: Sequence[Case], types: Types) -> dict[str, DerivedVariant]:
        tasks = (probe_pair(self.layouts[recipe.format], opcode, recipe.file, types) for recipe, opcode in cases)
        return {pair.spec["key"].format(mnemonic=pair.mnemonic): pair for pair in self._llvm.run_tasks(tasks) if pair}

    def changes(
        self, usual: Mapping[Case, Findings], specs: Mapping[Case, Mapping[str, Any]], types: Types
    ) -> dict[Case, dict[str, Any]]:
        """How this mode's definitions differ from `specs`. Only opcodes whose example reads otherwise are probed."""
        texts = self._llvm.run_tasks(found.layout.read([found.word]) for found in usual.values())
        cases = [case for (case, found), (text,) in zip(usual.items(), texts, strict=True) if text != found.text]
        return {
            case: _differences(specs[case], describe(found, types), found.layout)
            for case, found in self.findings(cases).items()
        }

    def shape(self, patterns: Mapping[str, str], mnemonic: str) -> str | None:
        fitting = (name for name, pattern in patterns.items() if re.search(pattern, mnemonic))
        return next((name for name in fitting if name in self._layout_names), None)

    def _probe(self, recipe: Recipe, opcode: int) -> Asking[Findings | None]:
        layout = self.layouts[recipe.format]
        words = [layout.start(opcode, seed) for seed in recipe.seeds]
        texts = yield from layout.read(words)
        if not any(text.name for text in texts) and layout.size == DWORD:  # some always have a constant
            texts = yield from layout.read(words, size=layout.size + DWORD)
        mnemonic = next((text.mnemonic for text in texts if text.name), None)
        if not mnemonic or mnemonic in self._written:
            return None
        if "DIM" in layout.fields:
            return (yield from probe_image(layout, opcode))
        found = yield from probe(
            self.layouts[self.shape(recipe.shapes, mnemonic) or recipe.format], opcode, recipe.seeds
        )
        if not found and recipe.fallback:
            found = yield from probe(self.layouts[recipe.fallback], opcode, recipe.seeds)
        return found


def _has_op_sel(found: Findings | None) -> bool:
    return bool(found and "op_sel" in found.lists)


def _differences(usual: Mapping[str, Any], other: Mapping[str, Any], layout: Layout) -> dict[str, Any]:
    """What a mode's table must hold to turn one definition into the other. It cannot delete, only set back."""
    changes: dict[str, Any] = {}
    for key in {**usual, **other}:
        before, after = usual.get(key), other.get(key)
        if isinstance(before or after, Mapping):
            inherited = layout.spec.get(key, {})
            before, after = before or {}, after or {}
            after = {name: inherited[name] for name in before if name not in after} | after
            if changed := {name: value for name, value in after.items() if before.get(name) != value}:
                changes[key] = changed
        elif before != after:
            changes[key] = after or []
    return changes
