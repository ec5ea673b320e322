#!/usr/bin/env python3
"""Rewrites docs/commands.md from the program's own help."""

import argparse
import difflib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
PAGE = SOURCE / "docs/commands.md"
HEAD = """# Commands

Each section is what `oddsmith COMMAND --help` prints; `tools/command_reference.py` writes this page.
`oddsmith --version` lists the SIMD targets of this CPU.

| Exit status | Meaning |
| --- | --- |
| 0 | Done |
| 1 | A verdict or an expectation failed, or is undecided |
| 2 | Bad usage or input; standard error has the cause |
| 130 | Interrupted |

| Command | Does |
| --- | --- |
"""


def commands(program: Path, words: list[str]) -> Iterator[tuple[str, str, str]]:
    """The name, the summary and the usage of each command under `words`."""
    text = subprocess.run([program, *words, "--help"], stdout=subprocess.PIPE, check=True, encoding="utf-8")
    own, _, children = text.stdout.partition("\nSubcommands:\n")
    for child in re.findall(r"^  (\S+)", children, re.MULTILINE):
        yield from commands(program, [*words, child])
    if not children:
        summary, _, usage = own.partition("\n")
        usage = re.sub(r"^  -h,--help .*\n| +$", "", usage, flags=re.MULTILINE)
        yield " ".join(words), summary, usage.strip()


def reference(program: Path) -> str:
    rows, sections = "", ""
    for name, summary, usage in commands(program.resolve(), []):
        rows += f"| [`{name}`](#{name.replace(' ', '-')}) | {summary} |\n"
        sections += f"\n## {name}\n\n{summary}\n\n```text\n{usage}\n```\n"
    return HEAD + rows + sections


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, nargs="?", default=SOURCE / "build/oddsmith")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the page is stale")
    arguments = parser.parse_args()
    if not arguments.program.is_file():
        parser.error(f"there is no {arguments.program}: build it first")

    fresh = reference(arguments.program)
    if not arguments.check:
        PAGE.write_text(fresh, encoding="utf-8")
    elif (stored := PAGE.read_text(encoding="utf-8")) != fresh:
        print(*difflib.unified_diff(stored.splitlines(), fresh.splitlines(), lineterm=""), sep="\n")
        sys.exit(f"{PAGE} is stale. Run: {sys.argv[0]} {arguments.program}")


if __name__ == "__main__":
    main()
