"""The quick look that spares most words a whole inspection lets no problem through."""

import random

import pytest
from isaview.codec.printer import printer_of
from isaview.families.amdgpu.checks import inspector_of
from isaview.isa.target import all_targets
from isaview.isa.types.base import Context


@pytest.mark.parametrize("target", [t for t in all_targets() if t.family == "amdgpu"], ids=lambda target: target.id)
def test_every_word_with_a_problem_is_suspect(target):
    chance, with_problems = random.Random(2), 0
    for variant in chance.choices(target.variants, k=150):
        inspector = inspector_of(target, variant)
        for field in chance.choices([field for field in variant.fields if not field.is_constant] or [None], k=12):
            word = variant.example
            if field:
                value = chance.choice([chance.getrandbits(field.bits.width), 255, 240, 1])
                word = field.bits.replace(word, value)
            if printer_of(variant)(word, Context()) is not None:
                assert inspector(word) == inspector.problems(word), f"{variant.key} {word:#x}"
                with_problems += bool(inspector(word))
    assert with_problems > 50
