"""Everything that SASS can print has a line in the notes."""

import re

import pytest
from isaview.editing.changes.witnesses import placed_parts
from isaview.families.sass.derive.word import shipped_targets
from isaview.isa.evidence import evidence_for
from isaview.isa.notes import notes_for
from isaview.isa.template import Literal, Value

each_target = pytest.mark.parametrize("target", shipped_targets(), ids=lambda target: target.id)
NOTES = notes_for("sass")


def texts_of(variant):
    for part, _ in placed_parts(variant.syntax):
        if isinstance(part, Literal):
            yield part.text
        elif isinstance(part, Value):
            yield from (row.text for row in part.type.rows())


@each_target
def test_every_field_has_a_line(target):
    fields = {(field.name, v.mnemonic, field.role) for v in target.variants for field in v.fields}
    assert {field for field in fields if not NOTES.field(*field)} == set()


@each_target
def test_every_modifier_has_a_line(target):
    texts = {(text, v.mnemonic) for v in target.variants for text in texts_of(v) if not text.startswith("SR")}
    modifiers = {(name, mnemonic) for text, mnemonic in texts for name in re.findall(r"\.\w+", text)}
    assert len(modifiers) > 500
    assert {modifier for modifier in modifiers if not NOTES.term(*modifier)} == set()


@each_target
def test_every_compiled_instruction_has_its_ptx(target):
    compiled = {variant.mnemonic for variant in target.variants if variant.confirmed}
    only_in_libraries = {"R2UR"} if target.id == "sm75" else set()
    assert compiled - set(evidence_for(target.id)) == only_in_libraries
