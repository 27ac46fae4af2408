"""Renews `llvm-effects.tsv` from LLVM's instruction descriptions: `python tests/effects/record_amd_answers.py`.

It keeps a word for each set of rules that hold together, in each format and wave size.
Within a generation, each set is kept once.
"""

from pathlib import Path
from random import Random

from isaview.codec.api import decode
from isaview.families.amdgpu.derive.accuracy import sample_answers
from isaview.families.amdgpu.derive.effects import describe
from isaview.families.amdgpu.derive.llvm import llvm_for
from isaview.isa.effects import effects_for
from isaview.isa.target import all_targets, oldest_first


def rows(targets):
    seen = set()
    for target in targets:
        words = []
        for answer in sample_answers(target, llvm_for(target), Random(1), 2):
            found = next(decode(target, answer.data))
            if answer.round_trips and found.variant and not found.problems:
                rules = effects_for(target)[found.variant].rules.items()
                holding = (rule.place for rule, condition in rules if not condition or condition.holds(found.word))
                if (kind := (target.generation, target.mode, found.variant.format, *holding)) not in seen:
                    seen.add(kind)
                    words.append(answer.data)
        for data, (reads, writes, flow) in zip(words, describe(target, words), strict=True):
            yield "\t".join([target.full_id, data.hex(), " ".join(sorted(reads)), " ".join(sorted(writes)), flow])


if __name__ == "__main__":
    amd = oldest_first(target for target in all_targets() if target.family == "amdgpu")
    lines = rows(target.in_mode(mode) for target in amd for mode in target.modes or [""])
    Path(__file__).with_name("llvm-effects.tsv").write_text("".join(f"{line}\n" for line in lines))
