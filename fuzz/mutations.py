"""Changes to an input that keep its structure, so that it gets past the first thing that reads it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from random import Random

from isaview.asm.symbols import aimed, may_branch
from isaview.codec.api import decode
from isaview.codec.diagnosis import EncodeError
from isaview.codec.instruction import Instruction
from isaview.codec.registry import part_of, programs_of
from isaview.isa.model import Variant
from isaview.isa.target import find_target
from isaview.semantics.machine import Machine

from .checks.code import VALUE_BYTES
from .checks.files import Written
from .inputs import ARCHES, choose

Mutation = Callable[[Random, bytes, Sequence[bytes]], bytes]

_TOKEN = re.compile(rb"[\w.$\\]+|\s+|.", re.DOTALL)
_EDGES = (
    0,
    1,
    2,
    3,
    4,
    8,
    16,
    31,
    32,
    63,
    64,
    127,
    128,
    255,
    256,
    1 << 15,
    1 << 16,
    1 << 31,
    1 << 32,
    1 << 63,
    1 << 64,
)
_OPERATORS = b"+ - * / % << >> & | ^ ! == < >= && ||".split()
_STEERING = re.compile(
    r"BRA|BRX|JM[PX]|CALL|RET|EXIT|BSSY|BSYNC|BREAK|DEPBAR|LDG|LDS$|NOP|LEPC|MOV$|WARPGROUP|HGMMA"
    r"|s_c?branch|s_.etpc|s_swappc|s_call|s_endpgm$|s_wait|s_nop|s_(and|or)_saveexec|s_(mov|x?or)_b|s_addc?_|v_cmpx_eq"
    r"|(s|global)_load_(dword|b32)$|ds_(read|load)_b32|JUMP|ELSE|POP|LOOP_|ALU|TEX$"
)


def mutated(check: str, random: Random, data: bytes, seeds: Sequence[bytes]) -> bytes:
    """Pieces may come from the check's seeds."""
    return _MUTATIONS.get(check, _bytes)(random, data, seeds)


def _bytes(random: Random, data: bytes, seeds: Sequence[bytes]) -> bytes:
    donor, at = random.choice(seeds), random.randrange(len(data) + 1)
    start = random.randrange(len(donor))
    piece = random.choice([b"", random.randbytes(1), donor[start : start + random.randint(1, 12)]])
    return data[:at] + piece + data[at + random.choice([0, 1, len(piece)]) :]


def _number(random: Random, data: bytes, _: Sequence[bytes]) -> bytes:
    """An aligned number becomes one at an edge, or one near what it was."""
    size, order = random.choice([1, 1, 2, 4, 4, 8]), "big" if data.startswith(b"Gfx2") else "little"
    at = size * random.randrange(len(data) // size + 1)
    near = random.choice([random.choice(_EDGES), int.from_bytes(data[at : at + size], order)])
    number = near + random.choice([0, -1, -1, 1, 4, -4, 16, -16])
    return (data[:at] + (number % 256**size).to_bytes(size, order) + data[at + size :])[: len(data)]


def _text(random: Random, data: bytes, seeds: Sequence[bytes]) -> bytes:
    """Lines are copied, moved or deleted, or one token of a line changes."""
    lines, donor = data.split(b"\n"), random.choice([data, random.choice(seeds)[2:]])
    at, given = random.randrange(len(lines)), donor.split(b"\n")
    start, count = random.randrange(len(given)), random.choice([1, 1, 1, 2, 3, 6])
    match random.randrange(8):
        case 0 | 1:
            lines[at:at] = given[start : start + count]
        case 2:
            del lines[at : at + count]
        case 3:
            lines.insert(random.randrange(len(lines)), lines.pop(at))
        case _:
            tokens = _TOKEN.findall(lines[at]) or [b""]
            numbers = [place for place, token in enumerate(tokens) if token[:1].isdigit()]
            if numbers and random.random() < 0.6:
                place, edge = random.choice(numbers), b"%d" % (random.choice(_EDGES) - random.randrange(2))
                tokens[place] = random.choice([edge, tokens[place] + random.choice(_OPERATORS) + edge])
            else:
                place = random.randrange(len(tokens))
                tokens[place : place + random.randrange(2)] = [random.choice(_TOKEN.findall(donor) or [b""])]
            lines[at] = b"".join(tokens)
    return b"\n".join(lines)


def _after(kept: int, mutation: Mutation) -> Mutation:
    """Leaves the bytes that choose."""
    return lambda random, data, seeds: data[:kept] + mutation(random, data[kept:], seeds)


def _attributes(random: Random, data: bytes, seeds: Sequence[bytes]) -> bytes:
    return _after(0 if data.startswith(b"Gfx2") else 2, _number)(random, data, seeds)


def _writers(random: Random, data: bytes, seeds: Sequence[bytes]) -> bytes:
    kept, mutation = {Written.LISTING: (2, _text), Written.FILE: (3, _number), Written.SHADERS: (1, _text)}[
        choose(list(Written), data)[0]
    ]
    return _after(kept, mutation)(random, data, [seed for seed in seeds if seed[:kept] == data[:kept]] or seeds)


def _flow(random: Random, data: bytes, _: Sequence[bytes]) -> bytes:
    """Words are added, copied or deleted, or a branch is aimed at another one."""
    arch, code = choose(ARCHES, data)
    target = find_target(arch)
    found = list(decode(target, code, 0, "cf" if programs_of(target) else ""))
    words, at = [own.data for own in found], random.randrange(len(found) + 1)
    branches = [place for place, own in enumerate(found) if may_branch(own.variant)]
    if branches and random.random() < 0.4:
        at = random.choice(branches)
        words[at] = _aimed(found[at], random.choice(found).address)
    else:
        added = random.choice([b"", random.choice(words or [b""]), random_code(random, arch, 1)])
        words[at : at + (not added)] = [added]
    return data[:1] + b"".join(words)


def _run(random: Random, data: bytes, _: Sequence[bytes]) -> bytes:
    head, last = data[: 1 + VALUE_BYTES].ljust(1 + VALUE_BYTES), data[1 + VALUE_BYTES :][-16:]
    return head + runnable_code(random, choose(ARCHES, data)[0]) + last * (random.random() < 0.2)


def random_code(random: Random, arch: str, words: int) -> bytes:
    """Most of its words steer the flow or wait, and its branches stay inside it."""
    target, code = find_target(arch), list[Instruction]()
    for _ in range(words):
        mnemonic = random.choice(_steering(arch) if random.random() < 0.7 else target.mnemonics)
        address = code[-1].address + len(code[-1].data) if code else 0
        code.append(_word(random, arch, random.choice(target.variants_of(mnemonic)), address))
    return b"".join(_aimed(own, random.choice(code).address) if may_branch(own.variant) else own.data for own in code)


def runnable_code(random: Random, arch: str) -> bytes:
    """One word that has a definition."""
    target = find_target(arch)
    while True:
        variant = random.choice(target.variants_of(random.choice(target.mnemonics)))
        if part_of(Machine, target).definitions_of(variant):
            return _word(random, arch, variant, 0).data


@cache
def _steering(arch: str) -> list[str]:
    return sorted(filter(_STEERING.match, find_target(arch).mnemonics))


def _word(random: Random, arch: str, variant: Variant, address: int) -> Instruction:
    """The variant's example, with random values in some fields where those leave it legal."""

    def decoded(word: int) -> Instruction:
        size = variant.size_of(word)
        return next(decode(find_target(arch), (word % 256**size).to_bytes(size, "little"), address, variant.kind))

    found, fields = decoded(variant.example), [own for own in variant.fields if own.bits.mask & ~variant.mask]
    for field in random.sample(fields, min(len(fields), random.randrange(6))):
        other = decoded(field.bits.replace(found.word, random.getrandbits(field.bits.width)))
        found = found if other.has_error else other
    return found


def _aimed(branch: Instruction, destination: int) -> bytes:
    with suppress(EncodeError, StopIteration):
        return aimed(branch, branch.address, destination).data
    return branch.data


_MUTATIONS: dict[str, Mutation] = {
    "macros": _after(1, _text),
    "line_tables": _after(2, _number),
    "attributes": _attributes,
    "writers": _writers,
    "flow": _flow,
    "run": _run,
}
