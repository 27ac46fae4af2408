"""Openly licensed wheels that hold compiled GPU code. pip downloads them; they are never installed."""

import subprocess
import sys
import zipfile
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from platformdirs import user_cache_path

from ..isa.errors import UserError


class Wheel(NamedTuple):
    name: str
    version: str
    platform: str
    libraries: str  # a pattern for the files with GPU code
    compile_ptx: bool = True  # for an SM that it has no code for


LEARNED_FROM = Wheel("bitsandbytes", "0.51.0", "manylinux_2_24_x86_64", "*/libbitsandbytes_cuda*.so")
CONFIRMING = (
    Wheel("cupy-cuda13x", "14.3.0", "manylinux_2_28_x86_64", "cupy/cuda/[ct][uh][br]*.so"),  # cub and thrust
    Wheel("torchvision", "0.29.1", "manylinux_2_28_x86_64", "torchvision/_C*.so"),
    Wheel("catboost", "1.2.10", "manylinux2014_x86_64", "catboost/_catboost.so", compile_ptx=False),
    Wheel("ctranslate2", "4.9.5", "manylinux_2_28_x86_64", "*/libctranslate2*", compile_ptx=False),
    Wheel("torchao", "0.18.0", "manylinux_2_28_x86_64", "torchao/_C_*.so", compile_ptx=False),
)
TIMED = (
    LEARNED_FROM._replace(compile_ptx=False),
    *(wheel for wheel in CONFIRMING if wheel.name in ("cupy-cuda13x", "torchvision", "torchao")),
    Wheel("xformers", "0.0.31", "manylinux_2_28_x86_64", "xformers/flash_attn_3/_C.so", compile_ptx=False),
    Wheel("vllm", "0.36.0", "manylinux_2_28_x86_64", "vllm/_*C_stable_libtorch.abi3.so", compile_ptx=False),
    Wheel("torch", "2.14.1", "manylinux_2_28_x86_64", "torch/lib/libtorch_cuda.so", compile_ptx=False),
    Wheel("paddlepaddle-gpu", "2.6.2", "manylinux1_x86_64", "paddle/libs/libphi.so", compile_ptx=False),  # an old ptxas
)
"""Those that latencies are learned from."""
HELD_OUT = Wheel("xgboost", "3.2.0", "manylinux_2_28_x86_64", "*/libxgboost.so")
TRIED = (
    Wheel("autoawq-kernels", "0.0.9", "manylinux2014_x86_64", "*_ext.*.so", compile_ptx=False),
    Wheel("faiss-gpu-cu12", "1.14.1.post1", "manylinux2014_x86_64", "*/libfaiss*.so", compile_ptx=False),
    Wheel("torchaudio", "2.11.1", "manylinux_2_28_x86_64", "torchaudio/lib/*.so", compile_ptx=False),
)
"""Only to measure `check` on."""


def libraries_of(wheel: Wheel) -> list[Path]:
    folder = user_cache_path("isaview") / "wheels" / f"{wheel.name}-{wheel.version}"
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
    command += ["--platform", wheel.platform, "--dest", str(folder), f"{wheel.name}=={wheel.version}"]
    if not any(folder.glob("*.whl")) and subprocess.run(command, check=False).returncode:
        raise UserError(f"pip could not download {wheel.name} {wheel.version}")
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as archive, TemporaryDirectory(dir=folder) as scratch:
        names = sorted(name for name in archive.namelist() if fnmatchcase(name, wheel.libraries))
        paths = [folder / Path(name).name for name in names]
        for name, path in zip(names, paths, strict=True):
            if not path.exists():  # moved into place whole, since another run may be reading them
                Path(archive.extract(name, scratch)).replace(path)
        return paths
