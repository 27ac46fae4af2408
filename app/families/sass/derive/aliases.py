"""Check that nvdisasm reads each SM that is an alias, such as SM87 or SM120f, just as it reads the alias's target."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from random import Random

from ....derive.figures import Figure, tally
from ....isa.target import Target, find_target
from .borrowed import borrowed_words
from .inherit import agree, neighbours
from .oracle import Nvdisasm
from .ptx import architectures
from .word import OPCODE, random_word, shipped_targets, sm_of

_FILLS = 16


def words_to_compare(target: Target, seed: int) -> list[int]:
    """Random fills of all 8,192 opcodes, and each variant's example with each bit and field value changed."""
    random = Random(seed)
    fills = [random_word(opcode, random) for opcode in range(1 << OPCODE.width) for _ in range(_FILLS)]
    return list(dict.fromkeys([*fills, *(word for variant in target.variants for word in neighbours(variant))]))


def compare(target: Target, names: Sequence[str], words: Sequence[int]) -> Iterator[Figure]:
    """A figure for each of nvdisasm's architectures in `names`, but for the one that the target was derived with."""
    reference = Nvdisasm(sm_of(target))
    if others := [name for name in names if name != reference.architecture]:
        expected = reference.ask(words)
        for name in others:
            answers = zip(words, expected, Nvdisasm(sm_of(target), architecture=name).ask(words), strict=True)
            faults = (None if agree(a, b) else f"{word:032x}: {a.text!r}, {b.text!r}" for word, a, b in answers)
            yield tally(f"{name} reads as {reference.architecture}", faults)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", type=find_target, nargs="*", default=shipped_targets(), help="default: all")
    parser.add_argument("--seed", type=int, default=0, help="of the random fills")
    args = parser.parse_args(argv)
    borrowed, status = borrowed_words(shipped_targets()), 0
    for target in args.target:
        names = [name for name in architectures() if find_target(name) is target]
        for figure in compare(target, names, [*words_to_compare(target, args.seed), *borrowed]):
            print(f"{figure.check}: {figure.passed:,} of {figure.total:,}", *figure.failures[:10], sep="\n  ")
            status |= bool(figure.failures)
    return status


if __name__ == "__main__":
    sys.exit(main())
