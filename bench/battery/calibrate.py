#!/usr/bin/env python3
"""Runs the battery on a good generator under many seeds, and shows how its p-values are spread.

Exits 1 if any run fails, or if some test gives small p-values more often than chance allows.
"""
import argparse
import collections
import json
import math
import subprocess
import sys

LEVELS = (0.001, 0.01, 0.1, 0.5)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("oddsmith", help="the program, such as build/oddsmith")
    parser.add_argument("generator")
    parser.add_argument("--seeds", type=int, default=1000)
    parser.add_argument("--max-bytes", default="1M")
    options = parser.parse_args()

    verdicts: collections.Counter[str] = collections.Counter()
    p_values: dict[str, list[float]] = collections.defaultdict(list)
    for seed in range(1, options.seeds + 1):
        command = [options.oddsmith, "rng", "test", options.generator, "--seed", str(seed),
                   "--max-bytes", options.max_bytes, "--jobs", "1", "--json"]
        result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
        verdicts[result["verdict"]] += 1
        for test in result["tests"]:
            p_values[test["name"]].append(test["p"])

    print(f"{'Share of p at or under':30}" + "".join(f"{level:8}" for level in LEVELS) + f"{'least':>10}")
    any_too_bold = False
    for name, values in p_values.items():
        counts = [sum(p <= level for p in values) for level in LEVELS]
        means = [level * len(values) for level in LEVELS]
        too_bold = any(count > mean + 4 * math.sqrt(mean) + 1 for count, mean in zip(counts, means))
        any_too_bold |= too_bold
        print(f"{name:30}" + "".join(f"{count / len(values):8.3f}" for count in counts)
              + f"{min(values):10.1e}" + ("  too many" if too_bold else ""))
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.items()))
    return int(any_too_bold or verdicts["fail"] > 0)


if __name__ == "__main__":
    sys.exit(main())
