"""Adds new variant keys to `frozen/keys.tsv`: `python tests/web/freeze.py`. It never removes or changes one."""

from collections import defaultdict
from pathlib import Path

from isaview.isa.target import all_targets

KEYS = Path(__file__).parent / "frozen" / "keys.tsv"
HEADING = "# mnemonic\tkey\topcode\ttargets. Released permalinks: a key that must go needs a redirect in target.toml.\n"


def frozen_keys():
    """The mnemonic and the opcode, by target and key."""
    rows = (line.split("\t") for line in KEYS.read_text().splitlines()[1:])
    return {(arch, key): (name, int(opcode, 16)) for name, key, opcode, archs in rows for arch in archs.split()}


def current_keys():
    return {(t.id, v.key): (v.mnemonic, v.opcode_field.default) for t in all_targets() for v in t.variants}


if __name__ == "__main__":
    rows = defaultdict(list)
    for (arch, key), (mnemonic, opcode) in sorted((current_keys() | frozen_keys()).items()):
        rows[f"{mnemonic}\t{key}\t{opcode:x}"].append(arch)
    KEYS.write_text(HEADING + "".join(f"{row}\t{' '.join(archs)}\n" for row, archs in sorted(rows.items())))
