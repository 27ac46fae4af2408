"""Rewrites `answers.tsv` from LLVM: a word of every shape of variant that it knows, and some that it refuses."""

import re
from itertools import groupby
from pathlib import Path
from random import Random

from isaview.codec.api import decode
from isaview.families.amdgpu.derive.accuracy import is_misread, sample_answers
from isaview.families.amdgpu.derive.llvm import llvm_for
from isaview.isa.target import all_targets, oldest_first

REFUSED_PER_GENERATION = 500
# Legal words whose text LLVM prints and fails to read back.
WRONGLY_REFUSED = re.compile(r"lit\(|_f64.*[|(]0x|NT_RETURN scope:SCOPE_SYS")
# LLVM prints these as their short forms, so no word of theirs comes back from its text.
WITHOUT_OWN_TEXT = {"v_nop_e64", "v_nop_sdwa", "v_clrexcp_e64", "v_pipeflush_e64"}


def shape_of(variant):
    """Variants that differ only in name and opcode are read by the same code. `test_llvm.py` checks each of those."""
    return variant.format, variant.syntax[1:], variant.legal, variant.checks


def shape_in(target, data):
    return shape_of(next(decode(target, data)).variant)


def words_for(targets, random):
    words, refused = [], set()
    for target in targets:
        llvm = llvm_for(target)
        covered = {shape_in(target, answer.data) for answer in llvm.ask(words) if answer.round_trips}
        answers = sample_answers(target, llvm, random, 6)
        stable = [answer for answer in answers if answer.round_trips and not is_misread(answer)]
        # The longest text has the most modifiers.
        longest = {shape_in(target, a.data): a.data for a in sorted(stable, key=lambda answer: len(answer.text))}
        words += [data for shape, data in longest.items() if shape not in covered]
        refused |= {
            a.data for a in answers if a.text and isinstance(a.assembled, str) and not WRONGLY_REFUSED.search(a.text)
        }
    return words + random.sample(sorted(refused), REFUSED_PER_GENERATION)


def main():
    lines = ["generation\ttargets\tbytes\ttext\n"]
    family = oldest_first(target for target in all_targets() if target.family == "amdgpu")
    for generation, members in groupby(family, lambda target: target.generation):
        targets = [target.in_mode(mode) for target in members for mode in target.modes or [""]]
        words, rows = words_for(targets, Random(0)), {}
        for target in targets:
            for answer in llvm_for(target).ask(words):
                if (answer.round_trips or isinstance(answer.assembled, str)) and not is_misread(answer):
                    text = answer.text if answer.round_trips else "refused"
                    rows.setdefault((text, answer.data.hex()), []).append(target.full_id)
        lines += [
            f"{generation}\t{'all' if len(ids) == len(targets) else ' '.join(ids)}\t{data}\t{text}\n"
            for (text, data), ids in sorted(rows.items())
        ]
    Path(__file__).with_name("answers.tsv").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
