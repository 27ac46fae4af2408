"""The quick way to exact text gives what the encoder gives."""

from random import Random

import pytest
from isaview.codec.decoder import decode_one
from isaview.codec.encoder import encode_one
from isaview.codec.exact import exact_text, written_text
from isaview.families.sass.lossless import Lossless
from isaview.isa.bits import overwrite
from isaview.isa.fields import Role
from isaview.isa.target import all_targets, find_target
from isaview.isa.types.base import Context


def legal_mutants(target, variant, random):
    fields = [field for field in variant.fields if not field.is_constant]
    for _ in range(6):
        word = variant.example
        for field in fields:
            if random.random() < {Role.UNUSED: 0.05, Role.MODIFIER: 0.2, Role.CONTROL: 0.3}.get(field.role, 0.7):
                word = overwrite(word, field.bits.mask, random.choice([0, -1, random.getrandbits(128)]))
        found = decode_one(target, word.to_bytes(16, "little"), random.randrange(0, 1 << 16, 16), is_trial=True)
        if found.variant is variant and not found.has_error:
            yield found


@pytest.mark.parametrize("arch", [target.id for target in all_targets() if target.family == "sass"])
def test_a_word_is_called_lossless_only_if_the_encoder_gives_it_back(arch):
    target, random = find_target(arch), Random(arch)
    trusted = losing = tried = 0
    for variant in (variant for variant in target.variants if variant.confirmed):
        lossless, mutants = Lossless(target, variant), list(legal_mutants(target, variant, random))
        mask, doubts = lossless.doubt_step()
        for found in mutants:
            loses = exact_text(found) != written_text(variant, found.word, found.text)
            assert not (loses and lossless(found.word)), found.text
            assert not loses or doubts[found.word & mask], found.text
            trusted, losing, tried = trusted + lossless(found.word), losing + loses, tried + 1
    assert losing > 100 and trusted > 0.9 * (tried - losing)


def test_of_two_carries_that_read_alike_only_the_first_is_lossless():
    target = find_target("sm90")
    first = encode_one(target, "[B------:R-:W-:-:S01] IADD3 R1, P2, R3, R4, RZ", Context())
    carries = [first.variant.by_name[name].bits for name in ("Pu", "Pv")]
    second = carries[1].replace(carries[0].replace(first.word, 7), 2)
    assert [Lossless(target, first.variant)(word) for word in (first.word, second)] == [True, False]
