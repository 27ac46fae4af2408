"""`python -m hardware build PLAN` encodes the cases, and `python -m hardware run PLAN` runs them on a GPU."""

import argparse
import re
import sys
from pathlib import Path

from . import plan
from .run import run


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m hardware", description=__doc__)
    parser.add_argument("step", choices=["build", "run"])
    parser.add_argument("plan", type=Path, metavar="PLAN", help="the JSON file that holds the cases")
    parser.add_argument("--only", default="", metavar="REGEX", help="run the cases whose group or name matches")
    args = parser.parse_args()
    if args.step == "build":
        # Imported here, since the machine with the GPU need not have isaview.
        from .build import all_cases
        from .cubins import Cubin

        cubin = Cubin()
        plan.save(args.plan, cubin.image, all_cases(cubin))
        return 0
    image, cases = plan.load(args.plan)
    chosen = [case for case in cases if re.search(args.only, case.group) or re.search(args.only, case.name)]
    if not chosen:
        parser.error(f"no case matches {args.only}")
    return 0 if run(image, chosen) else 1


if __name__ == "__main__":
    sys.exit(main())
