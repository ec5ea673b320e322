"""ratios_test.py BUILD: every row of the benchmark page names cases that exist."""
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import measure
import story_commands
import workbench

build = Path(sys.argv[1])
areas = tomllib.loads(Path(measure.__file__).with_name("ratios.toml").read_text(encoding="utf-8"))
for row in areas.pop("workbench")["rows"]:
    assert {row["ours"], row["peer"]} <= workbench.CASES, row
assert set(areas) == {path.name.removesuffix("_bench") for path in build.glob("bench/*_bench")}
for name, area in areas.items():
    listed = subprocess.check_output([build / f"bench/{name}_bench", "--benchmark_list_tests"], text=True)
    cases = [measure.case_name(case) for case in listed.split("\n")]
    if name == "story":
        cases += [side.name for pair in story_commands.PAIRS for side in pair.sides]
        for pair in story_commands.PAIRS:
            assert (build / f"bench/story/worlds/{pair.world}.toml").exists(), pair.world
    means = [f"{group}/mean" for group in area.get("means", [])]
    for row in area["rows"]:
        for wanted in (row["ours"], row["peer"].removesuffix("/plain")):
            pattern = re.sub(r"\\{\w+\\}", r"\\w+", re.escape(wanted))
            from_script = wanted.startswith("first_failure/") or wanted in means
            assert from_script or any(re.fullmatch(pattern, case) for case in cases), wanted
