"""Renews `life-ranges-<target>.tsv` from nvdisasm: `python tests/effects/record_answers.py sm90 ...`.

It keeps one compiled word of our PTX for each variant and each count of marked registers.
"""

import sys
from pathlib import Path

from isaview.codec.decoder import identify
from isaview.families.sass.derive.life_ranges import charted
from isaview.families.sass.derive.ptx import compile_corpus
from isaview.families.sass.derive.word import sm_of
from isaview.isa.target import find_target
from isaview.isa.types.base import Context


def record(target):
    rows = {}
    for cubin in compile_corpus(sm_of(target)):
        for word, marks in {word: marks for _, word, marks in charted(cubin)}.items():
            if found := identify(target, word, Context()):
                names = [" ".join(sorted(own, key=lambda name: (len(name), name))) for own in marks]
                rows.setdefault((found[0].key, *map(len, marks)), "\t".join([f"{word:032x}", *names]) + "\n")
    path = Path(__file__).with_name(f"life-ranges-{target.id}.tsv")
    path.write_text("".join(row for _, row in sorted(rows.items())))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        record(find_target(name))
