"""Runs every benchmark beside its peers, and writes the table of ratios."""
import argparse
import os
import sys
import tomllib
from pathlib import Path

import measure
import page
import runs
import tables
from measure import ROOT

PAGE = ROOT / "docs/benchmarks.md"


def write_whole(path: Path, text: str) -> None:
    draft = path.with_name(path.name + ".part")
    draft.write_text(text, encoding="utf-8")
    os.replace(draft, path)


def read_run(path: Path) -> runs.Run:
    try:
        return runs.read(path)
    except (OSError, ValueError, TypeError) as error:
        print(f"{path} is not a saved run: {error}", file=sys.stderr)
        sys.exit(2)


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)
    parser.add_argument("--only", metavar="AREA", action="append",
                        help="a folder of bench/, such as story; the page keeps its other sections")
    parser.add_argument("--build", metavar="DIR", type=Path, default=ROOT / "build")
    parser.add_argument("--save", metavar="FILE", type=Path, help="default: benchmarks.json in the build")
    parser.add_argument("--compare", metavar=("OLD", "NEW"), nargs=2, type=Path, help="two saved runs")
    options = parser.parse_args()
    if options.compare:
        print(tables.comparison(*map(read_run, options.compare)), end="")
        return

    with (ROOT / "bench/suite/ratios.toml").open("rb") as file:
        areas = tomllib.load(file)
    if unknown := set(options.only or []) - set(areas):
        parser.error(f"no area {min(unknown)}; there are {', '.join(areas)}")
    chosen = {name: area for name, area in areas.items() if not options.only or name in options.only}
    run = measure.run_suite(options.build, chosen)
    write_whole(options.save or options.build / "benchmarks.json", runs.to_json(run))
    sections = {name: page.section(run, name, area) for name, area in chosen.items()}
    old_page = PAGE.read_text(encoding="utf-8") if PAGE.exists() else ""
    write_whole(PAGE, page.rewritten(old_page, areas, sections))
    print("\n".join(sections.values()), end="")


if __name__ == "__main__":
    main()
