"""Prints PTX in which each kind of queued work comes before each: `python -m benchmarks.kernels.queues SM`.

Results are used last one first, and sources are soon overwritten, so ptxas leaves out every barrier that it can.
"""

import sys
from itertools import product

# The least SM, and work that reads `{s}` or the address `{a}`, and may write `{d}`.
_WORK = {
    "lds": (75, "ld.shared.b32 {d}, [{s}];"),
    "ldsm": (75, "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {{{d}}}, [{s}];"),
    "movm": (75, "movmatrix.sync.aligned.m8n8.trans.b16 {d}, {s};"),
    "shfl": (75, "shfl.sync.bfly.b32 {d}, {s}, 1, 31, -1;"),
    "atoms": (75, "atom.shared.exch.b32 {d}, [{s}], {s};"),
    "match": (75, "match.any.sync.b32 {d}, {s}, -1;"),
    "redux": (80, "redux.sync.add.u32 {d}, {s}, -1;"),
    "popc": (75, "popc.b32 {d}, {s};"),
    "ldc": (75, "ld.const.b32 {d}, [{s}];"),
    "ldg": (75, "ld.global.b32 {d}, [{a}];"),
    "ld": (75, "ld.b32 {d}, [{a}];"),
    "ldl": (75, "ld.local.b32 {d}, [{s}];"),
    "atomg": (75, "atom.global.exch.b32 {d}, [{a}], {s};"),
    "atom": (75, "atom.exch.b32 {d}, [{a}], {s};"),
    "tex": (75, "tex.1d.v4.u32.s32 {{{d}, %x0, %x1, %x2}}, [%p, {{{s}}}];"),
    "suld": (75, "suld.b.1d.b32.trap {{{d}}}, [%p, {{{s}}}];"),
    "sust": (75, "sust.b.1d.b32.trap [%p, {{{s}}}], {{{s}}};"),
    "sured": (75, "sured.b.add.1d.u32.trap [%p, {{{s}}}], {s};"),
    "txq": (75, "txq.level.width.b32 {d}, [%p], {s};"),
    "suq": (75, "suq.width.b32 {d}, [{a}];"),
    "sparse": (
        75,
        "{{.reg .pred q; .reg .f32 f; mov.b32 f, {s}; tex.2d.v4.u32.f32 {{{d}, %x0, %x1, %x2}}|q, "
        "[{a}, {{f, f}}]; @q not.b32 {d}, {d};}}",
    ),
    "stl": (75, "st.local.b32 [{s}], {s};"),
    "st": (75, "st.b32 [{a}], {s};"),
    "prefetch": (75, "prefetch.global.L2 [{a}];"),
    "qspc": (75, "{{.reg .pred q; isspacep.shared q, {a}; selp.b32 {d}, 3, 5, q;}}"),
    "arrives": (80, "cp.async.mbarrier.arrive.shared.b64 [{s}];"),
    "redas": (90, "red.async.relaxed.cluster.shared::cluster.mbarrier::complete_tx::bytes.add.u32 [{s}], {s}, [{s}];"),
    "ldgmc": (90, "multimem.ld_reduce.add.u32 {d}, [{a}];"),
    "sts": (75, "st.shared.b32 [{s}], {s};"),
    "stg": (75, "st.global.b32 [{a}], {s};"),
    "red": (75, "red.global.xor.b32 [{a}], {s};"),
    "ldgsts": (80, "cp.async.cg.shared.global [{s}], [{a}], 16;"),
    "arrive": (80, "mbarrier.arrive.shared.b64 %w, [{s}]; cvt.u32.u64 {d}, %w;"),
    "stsm": (90, "stmatrix.sync.aligned.m8n8.x1.shared.b16 [{s}], {{{s}}};"),
    "s2r": (75, "mov.u32 {d}, %smid;"),
    "double": (75, "cvt.rn.f32.f64 {d}, {a};"),
    "ldtm": (100, "tcgen05.ld.sync.aligned.32x32b.x1.b32 {{{d}}}, [{s}];"),
    "sttm": (100, "tcgen05.st.sync.aligned.32x32b.x1.b32 [%n], {{{s}}};"),
    "stas": (90, "st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.b32 [{s}], {s}, [{s}];"),
}
_TENSOR_MEMORY = range(100, 120)
_COPIES = 4  # of each kind, so that there is more work than barriers


def _kernel(first: str, later: str) -> str:
    work = [_WORK[name][1] for name in (first, later) for _ in range(_COPIES)]
    backwards = range(len(work))[::-1]
    lines = [
        f".entry {first}_{later}(.param .u64 p) {{",
        f".reg .b32 %s<{len(work)}>, %d<{len(work)}>, %x<3>, %v; .reg .b64 %a<{len(work)}>, %p, %w; .reg .pred %more;",
        "ld.param.u64 %p, [p]; mov.u32 %v, %tid.x; mad.wide.u32 %w, %v, 64, %p;",
        *(f"ld.global.b32 %s{n}, [%w+{4 * n}]; ld.global.b64 %a{n}, [%w+{64 + 8 * n}];" for n in backwards),
        'ld.global.b32 %v, [%p]; .reg .b32 %n; mov.u32 %n, %nctaid.x; again: .pragma "nounroll";',
        *(own.format(s=f"%s{n}", a=f"%a{n}", d=f"%d{n}") for n, own in enumerate(work)),
        *(f"mad.lo.u32 %v, %v, %v, %d{n};" for n in backwards if "{d}" in work[n]),
        *(
            f"mad.lo.u32 %v, %v, %v, %s{n}; xor.b32 %s{n}, %s{n}, %v; mad.wide.u32 %a{n}, %v, 4, %a{n};"
            for n in backwards
        ),
        "sub.u32 %n, %n, 1; setp.ne.u32 %more, %n, 0; @%more bra.uni again; st.global.b32 [%p], %v; }",
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    sm = int(sys.argv[1])
    names = [name for name, (least, _) in _WORK.items() if least <= sm and ("tm" not in name or sm in _TENSOR_MEMORY)]
    print(f".version 9.0\n.target sm_{sm}{'a' * (sm >= 90)}\n.address_size 64")
    print(*(_kernel(first, later) for first, later in product(names, names)), sep="\n")
