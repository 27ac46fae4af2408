"""Random legal words of AMD's variants."""

from isaview.codec.api import decode
from isaview.codec.registry import family_of


def instruction_of(target, word):
    size = family_of(target).size_of(word, "")
    return next(decode(target, (word % (1 << 8 * size)).to_bytes(size, "little"), is_trial=True))


def random_instruction(target, variant, random, share=0.6):
    """The example, with about that share of its fields changed where it stays legal."""
    word = variant.example
    for field in variant.fields:
        if not field.is_constant and random.random() < share:
            changed = word & ~field.bits.mask | field.bits.deposit(random.getrandbits(field.bits.width))
            found = instruction_of(target, changed)
            word = changed if found.variant is variant and not found.has_error else word
    return instruction_of(target, word)
