"""`isaview show`: an instruction's bit grids, drawn in the terminal."""

import argparse
import shutil
import textwrap
from collections.abc import Iterator

from ..analysis.timing_notes import TimingDescriber
from ..catalog.describe import commonest_first, shown_facts, table_rows, variant_name
from ..catalog.meanings import NOTATION, Meaning, meaning_of
from ..codec.diagnosis import unknown_mnemonic
from ..codec.instruction import Instruction
from ..codec.registry import family_of, part_of
from ..editing.edit import own_example
from ..isa.errors import UserError
from ..isa.fields import Role
from ..isa.model import Variant
from ..isa.notes import CERTAINTIES, cited_note
from ..isa.renames import other_names
from ..isa.runs import Run, runs
from ..isa.target import Target, all_targets, name_targets
from ..isa.types.base import Context, Source
from ..semantics.explained import checks_of, explained_definitions
from . import options

_CELL = 3  # columns for a bit
_MOST_VALUES = 32


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("arch", metavar="ARCH", help="the target, such as sm90")
    options.add_wave(parser)
    parser.add_argument("mnemonic", metavar="MNEMONIC", help="an instruction, or the key of one variant")


def run(args: argparse.Namespace) -> int:
    target = options.target_of(args)
    variants = _variants_named(target, args.mnemonic)
    mnemonic, columns = variants[0].mnemonic, shutil.get_terminal_size((100, 24)).columns
    note = cited_note(target, mnemonic)
    count = len(target.variants_of(mnemonic))
    print(f"{mnemonic}: {note.title}" if note else mnemonic)
    print(f"{count} variant{'s' * (count > 1)} on {target.full_name} ({target.product})")
    for name in other_names(target.family, mnemonic):
        if homes := [other for other in all_targets() if other.family == target.family and other.keys_of(name)]:
            print(f"named {name} on {name_targets(homes)}")
    if note:
        for paragraph in (*note.description.split("\n\n"), f"{CERTAINTIES[note.certainty]} {note.source}"):
            print("", textwrap.fill(paragraph, min(columns, 100)), sep="\n")
    definitions = [(variant.key, explained_definitions(target, variant)) for variant in variants]
    for line in _meaning(meaning_of(definitions, checks_of(target, mnemonic), note), min(columns, 100)):
        print(line)
    if timing := part_of(TimingDescriber, target).describe(target.variants_of(mnemonic)):
        delays = [f"{own['result']}: {own['cycles']} cycles to {own['readers']}." for own in timing["delays"]]
        lines = (*timing["remarks"], *delays, timing["method"])
        print("", *(textwrap.fill(line, min(columns, 100), subsequent_indent="    ") for line in lines), sep="\n")
    for variant in variants:
        print("", *_describe(target, variant, columns), sep="\n")
    return 0


def _meaning(meaning: Meaning, columns: int) -> Iterator[str]:
    def filled(text: str, indent: str = "") -> str:
        return textwrap.fill(text, columns, initial_indent=indent, subsequent_indent=2 * indent)

    if meaning.reason:
        yield from ("", filled(f"It has no definition to run: {meaning.reason}."))
    for defined in meaning.definitions:
        definition = defined.definition
        yield from ("", filled(f"{defined.heading}:"))
        yield from (
            textwrap.indent(code, "    ") + "\n" for code in (definition["code"], *definition["helpers"].values())
        )
        notes = {kind.capitalize(): definition[kind] for kind in ("approximate", "inferred") if definition[kind]}
        terms = definition["names"] | definition["functions"] | notes
        yield from (filled(f"{name}: {text}", "  ") for name, text in terms.items())
    if meaning.definitions:
        yield from ("", filled(f"{NOTATION} {meaning.checked}"))


def _variants_named(target: Target, name: str) -> list[Variant]:
    """A key starts with its mnemonic, so each shorter name is tried until one is known."""
    pieces = name.partition(".")[0].split("_")
    for length in range(len(pieces), 0, -1):
        if mnemonic := target.mnemonic_named("_".join(pieces[:length])):
            variants = commonest_first(target.variants_of(mnemonic))
            if found := [v for v in variants if length == len(pieces) or v.key.lower() == name.lower()]:
                return found
    raise UserError(unknown_mnemonic(target, Source(name, Context()), 0, name).message)


def _describe(target: Target, variant: Variant, columns: int) -> Iterator[str]:
    example, family = own_example(target, variant), family_of(target)
    yield f"{variant_name(variant)}  {variant.signature}".rstrip()
    yield f"  key: {variant.key}{'' if variant.confirmed else ' (unconfirmed)'}"
    yield from (f"  {name}: {value}" for name, value in shown_facts(variant.facts).items())
    yield f"  example: {example.text}  {' '.join(map(family.spell_word, family.printed_words(example.data)))}"
    row_bits = next((bits for bits in (64, 32) if bits * _CELL + 3 <= columns), 16)
    yield from _grid(example, variant, min(row_bits, 8 * family.printed_word_size))
    width = max(len(field.name) for field in variant.fields)
    for field, value, _ in example.fields:
        note = f"= {value:#x}" if field.is_constant or field.role is Role.UNUSED else ""
        yield f"  {field.name:{width}}  {field.role:8}  {field.bits} {note}".rstrip()
    for names, part in {tuple(f.name for f in part.fields): part for part in variant.values}.items():
        rows = table_rows(part.type)
        if part.fields[0].role is not Role.CONTROL and 2 < len(rows) <= _MOST_VALUES:
            listed = "  ".join(f"{row.pattern}={row.text.strip(' ,') or '(none)'}" for row in rows)
            line = f"{', '.join(names)}: {listed}"
            yield textwrap.fill(line, columns, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)


def _grid(example: Instruction, variant: Variant, row_bits: int) -> Iterator[str]:
    """Bit 0 is on the left. A name that does not fit its box runs down it."""
    pieces = list(runs(variant.fields, len(example.data), row_bits))
    for start in range(0, 8 * len(example.data), row_bits):
        row = [run for run in pieces if start <= run.low < start + row_bits]
        rooms = [run.width * _CELL - 1 for run in row]
        rule = "  +" + "+".join("-" * room for room in rooms) + "+"
        labels = [textwrap.wrap(run.field.name, room) for run, room in zip(row, rooms, strict=True)]
        yield "  " + "".join(_numbers(run) for run in row).rstrip()
        yield rule
        yield (
            "  |"
            + "|".join(" ".join(f"{example.word >> bit & 1:2}" for bit in range(r.low, r.high + 1)) for r in row)
            + "|"
        )
        for line in range(max(map(len, labels))):
            texts = ("".join(label[line : line + 1]).center(room) for label, room in zip(labels, rooms, strict=True))
            yield "  |" + "|".join(texts) + "|"
        yield rule


def _numbers(run: Run) -> str:
    """Three digits fill a cell, so a lone bit's would run into the next and is left out."""
    number = f"{run.low:{_CELL}}" if run.width > 1 or run.low < 100 else ""
    return number.ljust(run.width * _CELL)
