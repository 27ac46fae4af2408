"""Writes the listing of each SASS or AMD target that has none yet: `python tests/stored/freeze.py`."""

from pathlib import Path
from random import Random

from isaview.codec.api import decode
from isaview.isa.target import all_targets


def amd_code(target):
    """A word of each format and some more, as their examples and with a bit changed, and then random bytes."""
    random = Random(target.id)
    variants = [*{variant.format: variant for variant in target.variants}.values(), *random.sample(target.variants, 60)]
    words = []
    for variant in variants:
        for word in (variant.example, variant.example ^ 1 << random.randrange(8 * variant.size)):
            words.append(next(decode(target, word.to_bytes(24, "little"))).data)
    return b"".join(words) + random.randbytes(200)


def sass_code(target):
    return b"".join(variant.example.to_bytes(16, "little") for variant in target.variants)


for target in all_targets():
    listing = Path(__file__).parent / "format-1" / f"{target.id}.s"
    if not listing.exists():
        code = {"sass": sass_code, "amdgpu": amd_code}[target.family](target)
        listing.write_text("".join(f"{line.exact}\n" for line in decode(target, code)))
        listing.with_suffix(".bin").write_bytes(code)
