"""Compares the learned SASS latencies with Mesa's: `python -m benchmarks.published_latencies`."""

import sys
from collections import Counter
from pathlib import Path

import rtoml
from isaview.families.sass.dependences import Kind
from isaview.families.sass.latencies import parse_row
from isaview.isa.target import find_target


def main() -> None:
    print("| Target | Pairs in both | Equal | Ours longer | Ours shorter |\n|---|--:|--:|--:|--:|")
    for generation in rtoml.load(Path(__file__).with_suffix(".toml")).values():
        for target in map(find_target, generation["targets"].split()):
            learned = rtoml.load(target.folder.parent / "latencies" / f"{target.id}.toml")[Kind.READ]
            signs = Counter[int]()
            for file, rows in generation[Kind.READ].items():
                for first, cells in rows.items():
                    ours = parse_row(learned[file].get(first, "")).exact
                    for later, theirs in parse_row(cells).exact.items():
                        if later in ours:
                            signs[(ours[later] > theirs) - (ours[later] < theirs)] += 1
                        if ours.get(later, theirs) != theirs:
                            print(
                                f"{target.id} {file} {first} to {later}: {ours[later]}, not {theirs}", file=sys.stderr
                            )
            print(f"| {target.name} | {signs.total()} | {signs[0]} | {signs[1]} | {signs[-1]} |")


if __name__ == "__main__":
    main()
