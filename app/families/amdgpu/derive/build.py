"""Derives the opcode lists and operand types of an AMD target from LLVM. The formats are written, not derived."""

import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from ....codec.memo import Memo
from ....derive.index import write_index
from ....isa.target import Target
from ..lengths import DWORD
from .compiled import count_keys
from .describe import Types, describe
from .files import DerivedVariant, write_files
from .layout import Layout
from .llvm import Asking, Llvm, cpu_of
from .probe import Findings, probe
from .recipes import COMPARISON_DPP_SHAPES, RECIPES, Recipe


def derive(target: Target, folder: Path) -> None:
    """Writes into `folder` what the target adds to, changes in and removes from the one that it extends."""
    entries, types = survey(target)
    inherited, inherited_types = survey(target.parent) if target.parent else ({}, {})
    own_types = {name: types[name] for name in types.keys() - inherited_types}
    write_files(target, folder, entries, inherited, own_types, count_keys(target, entries))
    write_index(folder)


def survey(target: Target) -> tuple[dict[str, DerivedVariant], Types]:
    """Every variant of the target by key, and the types that they name."""
    layouts = Memo(partial(Layout, target))
    types: Types = {}
    cases = [(recipe, opcode) for recipe in RECIPES for opcode in range(recipe.opcodes)]
    findings = Llvm(cpu_of(target)).run_tasks(_probe_opcode(layouts, *case) for case in cases)
    entries = {}
    for (recipe, opcode), found in zip(cases, findings, strict=True):
        if found:
            mnemonic = found.text.mnemonic
            key = found.layout.spec.get("key", "{mnemonic}").format(mnemonic=mnemonic)
            number = opcode if "OP" in found.layout.fields else found.layout.get(found.word, "ENCODING")
            entries[key] = DerivedVariant(recipe.file, mnemonic, number, describe(found, types))
            if recipe.format == "VOPC_SDWA":
                shape = _first_match(COMPARISON_DPP_SHAPES, mnemonic)
                entries[f"{mnemonic}_dpp"] = DerivedVariant("dpp", mnemonic, opcode, {"format": shape})
    return entries, types


def _probe_opcode(layouts: Mapping[str, Layout], recipe: Recipe, opcode: int) -> Asking[Findings | None]:
    layout = layouts[recipe.format]
    words = [layout.start(opcode, seed) for seed in recipe.seeds]
    texts = yield from layout.read(words)
    if not any(text.name for text in texts) and recipe.format in ("SOPK", "VOP2"):  # some always have a constant
        texts = yield from layout.read(words, size=layout.size + DWORD)
    if not (mnemonic := next((text.mnemonic for text in texts if text.name), None)):
        return None
    found = yield from probe(layouts[_first_match(recipe.shapes, mnemonic) or recipe.format], opcode, recipe.seeds)
    if not found and recipe.fallback:
        found = yield from probe(layouts[recipe.fallback], opcode, recipe.seeds)
    return found


def _first_match(by_pattern: Mapping[str, str], mnemonic: str) -> str | None:
    return next((value for pattern, value in by_pattern.items() if re.search(pattern, mnemonic)), None)
