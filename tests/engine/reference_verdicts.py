"""Holds the comparison of two targets against nvdisasm or llvm-mc.

`python tests/engine/reference_verdicts.py sm90 sm100` does so for every variant.
"""

import sys
from random import Random

from isaview.editing.changes.instructions import target_changes
from isaview.editing.changes.witnesses import Side
from isaview.families.amdgpu.derive.llvm import Llvm, cpu_of
from isaview.families.amdgpu.derive.samples import _crashes
from isaview.families.amdgpu.types.codes import codes_of
from isaview.families.sass.derive.oracle import Nvdisasm
from isaview.isa.bits import overwrite
from isaview.isa.fields import Role
from isaview.isa.target import find_target

NOP = 0x000FC00000000000_0000000000007918


def answers(target, cases):
    """The tool's text for each variant and word; None where it finds the word illegal."""
    if target.family == "amdgpu":
        data = [(word % (1 << 8 * v.size_of(word))).to_bytes(v.size_of(word), "little") for v, word in cases]
        # LLVM's disassembler is lenient: many rules are only in its assembler.
        return [found.text if isinstance(found.assembled, bytes) else None for found in Llvm(cpu_of(target)).ask(data)]
    tool, words = Nvdisasm(int(target.id.removeprefix("sm"))), [word for _, word in cases]
    # A rejected word is left out of the listing. A NOP in its place keeps branch targets comparable.
    first = tool.ask(words)
    second = tool.ask([word if found.text else NOP for word, found in zip(words, first, strict=True)])
    return [again.text if found.is_legal else None for found, again in zip(first, second, strict=True)]


def random_words(sides, random, count, is_split):
    """Legal or not: each has a few fields of the example changed, or all. None is a sibling variant's on both sides."""
    variant = sides[0].variant
    free = [field for field in variant.fields if not field.is_constant]
    for _ in range(count):
        word = variant.example
        printed = [field for field in free if field.role is not Role.UNUSED]
        for field in random.choice([free, printed, random.sample(free, min(2, len(free)))]):
            value = random.getrandbits(field.bits.width)
            if sides[0].target.family != "amdgpu" or not _crashes(
                codes_of(sides[0].target), "LITERAL" in variant.by_name, variant.size, field, value
            ):
                word = field.bits.replace(word, value)
        if random.random() < 0.8:
            word = sides[0].completed(word) or word
        for side in sides if is_split else sides[:1]:
            word = overwrite(word, side.variant.mask, side.variant.match)
        readers = [found[0] is side.variant for side in sides if (found := side.read(word))]
        if not readers or readers[0]:
            yield word


def both_answers(before, after, cases):
    """Each case is a pair of variants and a word for each."""
    old = answers(before, [(pair.before, words[0]) for pair, words in cases])
    return list(zip(old, answers(after, [(pair.after, words[1]) for pair, words in cases]), strict=True))


def alike_verdicts(before, after, count, step=1):
    """For random words of the variants called alike: the key, the word and the tool's two answers."""
    random, cases = Random(1), []
    for change, pair in [(one, pair) for one in target_changes(before, after) for pair in one.same][::step]:
        # Of a variant that was split, only the words that one part kept are called alike.
        is_split = sum(o.before is pair.before or o.after is pair.after for o in (*change.same, *change.changed)) > 1
        sides = Side(before, pair.before), Side(after, pair.after)
        cases += [
            (pair, (word, word)) for way in (1, -1) for word in random_words(sides[::way], random, count // 2, is_split)
        ]
    found = both_answers(before, after, cases)
    return [(pair.after.key, f"{words[0]:x}", *texts) for (pair, words), texts in zip(cases, found, strict=True)]


def unproven_differences(before, after):
    """The number of differences, and those whose witness the tool does not bear out."""
    pairs = [pair for change in target_changes(before, after) for pair in change.changed]
    reported = [(pair, difference) for pair in pairs for difference in pair.differences]
    found = both_answers(before, after, [(pair, difference.witness) for pair, difference in reported])
    unproven = [
        (pair, difference, texts)
        for (pair, difference), texts in zip(reported, found, strict=True)
        if not is_borne_out(difference, *texts)
    ]
    return len(reported), unproven


def is_borne_out(difference, old, new):
    if difference.kind in ("opcode", "size", "defaults") or (difference.kind == "fixed" and old and new):
        return bool(old and new) and (old != new or difference.witness[0] != difference.witness[1])
    return old != new


if __name__ == "__main__":
    targets = [find_target(name) for name in sys.argv[1:]]
    verdicts = alike_verdicts(*targets, 64)
    wrong = [verdict for verdict in verdicts if verdict[2] != verdict[3]]
    legal, keys = sum(bool(verdict[2]) for verdict in verdicts), {verdict[0] for verdict in verdicts}
    print(f"alike: {len(keys)} variants, {len(verdicts)} words ({legal} legal), {len(wrong)} answered differently")
    print(*{verdict[0]: verdict for verdict in wrong}.values(), sep="\n")
    total, unproven = unproven_differences(*targets)
    print(f"differences: {total}, {len(unproven)} not borne out")
    for pair, difference, texts in unproven:
        print(pair.after.key, difference.summary, f"{difference.witness[0]:x}", texts)
