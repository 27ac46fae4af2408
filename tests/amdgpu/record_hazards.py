"""Records what LLVM's passes add to random sequences: `python -m tests.amdgpu.record_hazards`.

The few sequences on which isaview differs are left out. `python -m benchmarks.amd_hazard_pairs` shows those.
"""

from pathlib import Path

from isaview.isa.target import find_target

from benchmarks.amd_hazard_pairs import compare

TARGETS = "vega gfx908 gfx90a gfx942 gfx950 gfx1010 gfx1100 gfx1100:wave64 gfx1200"

with (Path(__file__).parent / "hazards.tsv").open("w") as table:
    for name in TARGETS.split():
        for case, theirs, ours in compare(find_target(name), 110):
            if theirs == ours:
                print(name, b"".join(line.data for line in case).hex(), *(theirs or ()), sep="\t", file=table)
