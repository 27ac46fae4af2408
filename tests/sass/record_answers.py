"""Rewrites the files of nvdisasm's answers: `python tests/sass/record_answers.py sm90 ...`, after `make tools`.

For each variant: its example, two legal words near it and one illegal one; mostly just the example where the parent
answers all those alike. A line is the word, the address at which nvdisasm saw it, and its text, or nothing where it
rejected the word.
"""

import sys
from pathlib import Path
from random import Random

from isaview.codec.decoder import decode_one
from isaview.families.sass.derive.oracle import Nvdisasm
from isaview.families.sass.derive.word import mutate, sm_of
from isaview.isa.target import find_target

TRIES = 30


def reads_alike(target, word, answer):
    found = decode_one(target, word.to_bytes(16, "little"), answer.address)
    return found.text == answer.text if answer.is_legal else found.has_error


for target in map(find_target, sys.argv[1:]):
    words = []
    for variant in target.variants:
        random = Random(variant.key)
        words += [variant.example, *(mutate(mutate(variant.example, random), random) for _ in range(TRIES - 1))]
    answers = list(zip(words, Nvdisasm(sm_of(target)).ask(words), strict=True))
    lines = []
    for start in range(0, len(answers), TRIES):
        own = answers[start : start + TRIES]
        kept = [pair for pair in own if pair[1].is_legal][:3] + [pair for pair in own if not pair[1].is_legal][:1]
        is_plain = target.parent and not target.variants[start // TRIES].after
        if is_plain and all(reads_alike(target.parent, *pair) for pair in kept):
            kept = kept[:1] + kept[3:] * (start % (8 * TRIES) == 0)
        lines += [f"{word:032x}\t{answer.address:x}\t{answer.text}\n" for word, answer in kept]
    Path(__file__).with_name(f"answers-{target.id}.tsv").write_text("".join(lines))
