"""Compiles the samples and records nvdisasm's answers. From the root: `python -m tests.analysis.samples.build`."""

import gzip
import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.flow_accuracy import ask_nvdisasm
from benchmarks.measure import tool

HERE = Path(__file__).parent
BUILDS = {"sm75-rdc": ["-arch=sm_75", "-rdc=true"], "sm90": ["-arch=sm_90"], "sm120": ["-arch=sm_120"]}

if __name__ == "__main__":
    for name, options in BUILDS.items():
        with TemporaryDirectory() as scratch:
            cubin = Path(scratch) / "flow.cubin"
            subprocess.run([tool("nvcc"), "-cubin", *options, "-o", cubin, "flow.cu"], cwd=HERE, check=True)
            answers = json.dumps(ask_nvdisasm(cubin), separators=(",", ":")).encode()
            (HERE / f"{name}.cubin.gz").write_bytes(gzip.compress(cubin.read_bytes(), mtime=0))
            (HERE / f"{name}.json.gz").write_bytes(gzip.compress(answers, mtime=0))
