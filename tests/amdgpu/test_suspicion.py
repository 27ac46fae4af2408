"""The quick look that spares most words a whole inspection lets no problem through."""

import random

import pytest
from isaview.codec.decoder import identify
from isaview.codec.printer import printer_of
from isaview.codec.registry import family_of
from isaview.families.amdgpu.checks import inspector_of
from isaview.families.amdgpu.relatives import relatives_of
from isaview.isa.target import all_targets, find_target
from isaview.isa.types.base import Context

every_target = pytest.mark.parametrize("target", [t for t in all_targets() if t.family == "amdgpu"], ids=lambda t: t.id)


@every_target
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


@every_target
def test_a_marked_register_number_never_changes_the_suspicion(target):
    chance, family, marked = random.Random(4), family_of(target), 0
    for variant in chance.choices(target.variants, k=400):
        steps, marks = family.suspicion_steps(variant), family.register_marks(variant)
        marked += bool(marks)
        for _ in range(6 * bool(marks)):
            word = variant.example | marks & chance.getrandbits(64)
            word ^= chance.getrandbits(96) & chance.getrandbits(96) & chance.getrandbits(96) & ~variant.mask
            numbers = (word & marks) - ((word & marks) >> 8)
            words = word, word & ~numbers, word ^ numbers & chance.getrandbits(64)
            assert len({sum(memo[own & mask] for mask, memo in steps) for own in words}) == 1, (
                f"{variant.key} {word:#x}"
            )
    assert marked > 40


@every_target
def test_no_relative_has_a_use_for_idle_bits(target):
    chance, family = random.Random(3), family_of(target)
    relatives = [other for other in relatives_of(target) if other.generation == target.generation]
    idle = [(variant, mask) for variant in target.variants if (mask := family.idle_mask(variant))]
    assert len(idle) > 300
    for variant, mask in idle:
        for field in (field for field in variant.fields if field.bits.mask & mask):
            word = variant.example ^ field.bits.deposit(chance.randrange(1, 1 << field.bits.width))
            for reader in (target, *relatives):
                found = identify(reader, word, Context())
                assert not found or family_of(reader).check(found[0], word, Context()), f"{variant.key} {reader.id}"


@pytest.mark.parametrize(
    ("arch", "mnemonic"), [("vega", "s_waitcnt"), ("gfx1030", "s_waitcnt_depctr"), ("gfx1100", "s_delay_alu")]
)
def test_waits_that_lose_bits_are_suspect(arch, mnemonic):
    target = find_target(arch)
    [variant] = target.variants_of(mnemonic)
    inspector = inspector_of(target, variant)
    for word in (variant.match | value for value in range(0, 1 << 16, 61)):
        if printer_of(variant)(word, Context()) is not None:
            assert inspector(word) == inspector.problems(word)
