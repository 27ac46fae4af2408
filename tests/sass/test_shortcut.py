"""The quick way to encode gives what the encoder gives."""

from random import Random

import pytest
from isaview.codec.decoder import decode_one
from isaview.codec.encoder import encode_one, read_back
from isaview.families.sass.shortcut import Shortcut
from isaview.isa.bits import overwrite
from isaview.isa.fields import Role
from isaview.isa.target import all_targets, find_target
from isaview.isa.types.base import Context


@pytest.mark.parametrize("arch", [target.id for target in all_targets() if target.family == "sass"])
def test_the_shortcut_agrees_with_the_encoder(arch):
    target, random = find_target(arch), Random(arch)
    shortcut, taken, tried = Shortcut(target), 0, 0
    for variant in (variant for variant in target.variants if variant.confirmed):
        numbers = [f.bits.mask for f in variant.fields if f.role in (Role.OPERAND, Role.GUARD) and f.bits.width > 2]
        for _ in range(6):
            word = overwrite(variant.example, 0x3F << 116, random.getrandbits(128))
            for mask in numbers:
                word = overwrite(word, mask, random.choice([0, -1, word, word, *[random.getrandbits(128)] * 4]))
            ours = decode_one(target, word.to_bytes(16, "little"), random.randrange(0, 1 << 16, 16))
            for line in (ours.text, f"{ours.control} {ours.text}"):
                tried += 1
                if quick := shortcut(line, ours.address):
                    taken += 1
                    context = Context(ours.address)
                    assert quick == read_back(target, encode_one(target, line, context), context), line
    assert taken > 0.7 * tried
