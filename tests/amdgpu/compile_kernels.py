"""Compiles what compute libraries lack, for `isaview accuracy`: `python tests/amdgpu/compile_kernels.py FOLDER`.

Each line of `intrinsics.tsv` becomes a kernel that calls one intrinsic. `?TYPE` is an argument that differs by lane,
and `!TYPE` one that does not.
"""

import re
import subprocess
import sys
from pathlib import Path

from isaview.isa.target import all_targets

ARGUMENT = re.compile(r"([?!])(<[^>]*>|ptr addrspace\(\d\)|\w+)")


def kernel(number, result, call):
    body, parameters = [], ["ptr addrspace(1) %memory"]

    def argument(found):
        name = f"%a{len(body) + len(parameters)}"
        if found[1] == "?":
            body.append(f"{name} = load volatile {found[2]}, ptr addrspace(1) %own")
        else:
            parameters.append(f"{found[2]} {name}")
        return f"{found[2]} {name}"

    call = f"call {result} @llvm.amdgcn.{ARGUMENT.sub(argument, call)}"
    body += [call] if result == "void" else [f"%r = {call}", f"store volatile {result} %r, ptr addrspace(1) %own"]
    head = [
        "%lane = call i32 @llvm.amdgcn.workitem.id.x()",
        "%own = getelementptr <32 x i32>, ptr addrspace(1) %memory, i32 %lane",
    ]
    return "\n".join([f"define amdgpu_kernel void @k{number}({', '.join(parameters)}) {{", *head, *body, "ret void\n}"])


def compile_for(target, folder):
    lines = Path(__file__).with_name("intrinsics.tsv").read_text().splitlines()[1:]
    rows = enumerate(line.split("\t") for line in lines)
    name = f"{target.id}-{target.mode}".rstrip("-")
    source = "\n".join(kernel(number, *call) for number, (pattern, *call) in rows if re.search(pattern, name))
    command = [
        "llc-22",
        "-mtriple=amdgcn-amd-amdhsa",
        f"-mcpu={target.id}",
        "-filetype=obj",
        "-o",
        folder / f"{name}.o",
    ]
    subprocess.run(
        command + ["-mattr=+wavefrontsize64"] * (target.mode == "wave64"), input=source, text=True, check=True
    )
    return folder / f"{name}.o"


if __name__ == "__main__":
    for target in all_targets():
        if target.id.startswith("gfx"):
            for mode in target.modes or [""]:
                compile_for(target.in_mode(mode), Path(sys.argv[1]))
