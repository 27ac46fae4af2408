"""Rewrites `answers.tsv` from LLVM: a word of every variant that it knows, and some that it refuses."""

from pathlib import Path
from random import Random

from isaview.codec.api import decode
from isaview.families.amdgpu.derive.accuracy import sample_answers
from isaview.families.amdgpu.derive.llvm import Llvm, cpu_of
from isaview.isa.target import all_targets

REFUSED_PER_TARGET = 150


def variant_of(target, data):
    return next(decode(target, data)).variant


def main():
    targets = [target for target in all_targets() if target.family == "amdgpu"]
    random, words = Random(0), []
    for target in targets:
        llvm = Llvm(cpu_of(target))
        covered = {variant_of(target, answer.data) for answer in llvm.ask(words) if answer.round_trips}
        answers = sample_answers(target, llvm, random, 16)
        # The longest text has the most modifiers.
        stable = sorted((answer for answer in answers if answer.round_trips), key=lambda answer: len(answer.text))
        longest = {variant_of(target, answer.data): answer.data for answer in stable}
        words += [data for variant, data in longest.items() if variant not in covered]
        refused = [answer.data for answer in answers if answer.text and isinstance(answer.assembled, str)]
        words += random.sample(refused, REFUSED_PER_TARGET)
    rows = {}
    for target in targets:
        for answer in Llvm(cpu_of(target)).ask(words):
            if answer.round_trips or isinstance(answer.assembled, str):
                rows.setdefault((answer.text if answer.round_trips else "refused", answer.data.hex()), []).append(
                    target.id
                )
    lines = [
        f"{'all' if len(ids) == len(targets) else ' '.join(ids)}\t{data}\t{text}\n"
        for (text, data), ids in sorted(rows.items())
    ]
    Path(__file__).with_name("answers.tsv").write_text("targets\tbytes\ttext\n" + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
