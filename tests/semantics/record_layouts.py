"""Compares every AMD matrix layout with AMD's matrix calculator, and records a sample of its answers.

python tests/semantics/record_layouts.py FOLDER_WITH_matrix_calculator.py
"""

import csv
import random
import re
import sys
from pathlib import Path

from isaview.codec.decoder import decode_one
from isaview.codec.registry import part_of
from isaview.derive.checked import record_check
from isaview.isa.target import find_target
from isaview.semantics.machine import Machine
from isaview.semantics.pictures.matrix_layouts import spreads_of
from isaview.semantics.pictures.subject import Subject

ANSWERS = Path(__file__).with_name("layouts.tsv")
ARCHITECTURES = {"gfx908": "cdna1", "gfx90a": "cdna2", "gfx942": "cdna3", "gfx1100": "rdna3", "gfx1200": "rdna4"}


def our_places(arch, wave, mnemonic, fields):
    """By matrix, block, row and column: the lane, the register counted from the operand's first, and the lowest bit."""
    target = find_target(arch, f"wave{wave}" if arch.startswith("gfx1") else "")
    variant = target.variants_of(mnemonic)[0]
    word = variant.example
    for name in {"CBSZ", "ABID", "BLGP", "OPSEL"} & variant.by_name.keys():
        word = variant.by_name[name].bits.replace(word, fields.get(name, 0))
    instruction, machine = decode_one(target, word.to_bytes(variant.size, "little"), 0), part_of(Machine, target)
    places, firsts = {}, {}
    for name, _, elements in spreads_of(Subject(machine, instruction, machine.initial_values())):
        matrix, block = "K" if "indices" in name else name[0], int((re.findall(r"\d+", name) or [0])[0])
        for row, line in enumerate(elements):
            for column, (register, lane, low) in enumerate(line):
                number = int(re.search(r"\d+", register)[0])
                places[matrix, block, row, column] = lane, number - firsts.setdefault(matrix, number), low
    return places


def calculators_place(calculator, info, matrix, block, row, column, fields):
    is_kept = info["sparse"] and matrix in "AK"  # it counts the columns of the whole matrix, in fours
    i, j, k = {"A": (row, 0, column << is_kept), "K": (row, 0, 2 * column), "B": (0, column, row)}.get(
        matrix, (row, column, 0)
    )
    cbsz, abid = (fields.get(name, 0) * (matrix in "AK") for name in ("CBSZ", "ABID"))
    blgp, opsel = fields.get("BLGP", 0) * (matrix == "B"), fields.get("OPSEL", 0)
    _, register, lanes = calculator._get_reg_lanes(matrix.lower(), i, j, k, block, cbsz, abid, blgp, opsel)
    name, _, bits = register.partition(".")
    high, low = map(int, re.findall(r"\d+", bits) or (31, 0))
    return lanes[0], min(map(int, re.findall(r"\d+", name))), low + (high + 1 - low) // 2 * (column % 2) * is_kept


def modifier_choices(arch, mnemonic, info):
    yield {}
    if info["sparse"]:
        yield {"ABID": 1} if arch == "gfx942" else {"OPSEL": 1} if "x64" not in mnemonic else {}
    elif info["blocks"] > 1 and "f64" not in mnemonic:
        yield from ({"CBSZ": 1, "ABID": 1, "BLGP": blgp} for blgp in range(1, 8))
    elif re.match("v_wmma_b?f16", mnemonic) and arch == "gfx1100":
        yield {"OPSEL": 4}


def main():
    sys.path.insert(0, sys.argv[1])
    import matrix_calculator as amd

    chance, rows, compared, different = random.Random(22), [], 0, set()
    for arch, name in ARCHITECTURES.items():
        kind = {"rdna3": amd.InstCalcGfx11, "rdna4": amd.InstCalcGfx12}.get(name, amd.InstCalcGfx9)
        for mnemonic, info in amd.dict_insts[name].items():
            for wave in (32, 64) if name.startswith("rdna") else (64,):
                for fields in modifier_choices(arch, mnemonic, info):
                    ours, calculator = our_places(arch, wave, mnemonic, fields), kind(mnemonic, info, wave)
                    theirs = {key: calculators_place(calculator, info, *key, fields) for key in ours}
                    compared += len(ours)
                    different |= {
                        (arch, wave, mnemonic, key[0], str(fields)) for key in ours if ours[key] != theirs[key]
                    }
                    settings = " ".join(f"{field}={value}" for field, value in fields.items())
                    if fields.get("BLGP", 0) in (0, 1 + len(rows) % 7):
                        sample = [
                            chance.choice([key for key in ours if key[0] == matrix])
                            for matrix in sorted({key[0] for key in ours})
                        ]
                        rows.append(
                            (
                                arch,
                                wave,
                                mnemonic,
                                settings,
                                " ".join(",".join(map(str, (*key, *theirs[key]))) for key in sample),
                            )
                        )
        if not different:
            record_check(find_target(arch), "AMD's matrix calculator, for its layouts", amd.dict_insts[name])
    print(f"{compared:,} elements compared; {len(different)} matrices differ", *sorted(different)[:20], sep="\n")
    with ANSWERS.open("w", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    main()
