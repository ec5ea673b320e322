"""Checks a page of the manual: check_page.py PROGRAM PAGE

Its ```sh blocks run in turn, in a folder with a copy of examples/. Each command must exit with 0, or as a
comment on its line says: `# exits with 1`. The lines of an ```output block must be among what the last
```sh block printed, in that order; a line of `...` stands for any. Each link to a file or a heading must
lead somewhere. With WITHOUT_AVR set, the blocks that need the AVR tools are left out.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
# These install packages, build the project or run these very tests.
SET_UP = re.compile(r"^ *(sudo |tools/).*", re.MULTILINE)
STATED_STATUS = re.compile(r" +# .*\bexits with (\d+).*")
PRELUDE = """set -Eeuo pipefail
trap 'echo "exit status $? from: $BASH_COMMAND" >&2' ERR
expect_status() { (($1 == $2)) || { echo "exit status $1, where the page says $2" >&2; exit 1; }; }
"""
SECONDS_FOR_A_BLOCK = 300


def run_block(commands: str, folder: Path) -> subprocess.CompletedProcess[str]:
    script = STATED_STATUS.sub(r" && expect_status 0 \1 || expect_status $? \1", SET_UP.sub("", commands))
    return subprocess.run(
        ["timeout", "--verbose", str(SECONDS_FOR_A_BLOCK), "bash", "-c", PRELUDE + script],
        cwd=folder,
        env={**os.environ, "PATH": f"{folder / 'build'}:{os.environ['PATH']}", "TMPDIR": str(folder)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )


def first_misquoted(quoted: str, printed: str) -> str | None:
    unread = (line.strip() for line in printed.splitlines())
    lines = (line.strip() for line in quoted.splitlines())
    return next((line for line in lines if line not in ("", "...") and line not in unread), None)


def block_faults(text: str, program: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(EXAMPLES, folder / "examples")
        (folder / "build").mkdir()
        (folder / "build/oddsmith").symlink_to(program.resolve())
        printed: str | None = ""
        for block in BLOCK.finditer(text):
            language, body = block.groups()
            place = text.count("\n", 0, block.start()) + 1
            if language == "sh" and "oddsmith firmware" in body and "WITHOUT_AVR" in os.environ:
                printed = None
            elif language == "sh":
                done = run_block(body, folder)
                printed = done.stdout
                if done.returncode != 0:
                    yield f"{place}: the block failed:\n{body}{done.stderr}"
            elif language == "output" and printed is not None and (line := first_misquoted(body, printed)):
                yield f"{place}: the commands no longer print\n{line}\nThey print:\n{printed}"


def prose_of(text: str) -> str:
    """Blanks the blocks, and keeps the numbers of the lines."""
    return BLOCK.sub(lambda block: "\n" * block[0].count("\n"), text)


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def link_faults(text: str, page: Path) -> Iterator[str]:
    for place, line in enumerate(prose_of(text).split("\n"), 1):
        for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", re.sub(r"`[^`]*`", "", line)):
            target = page.parent / path if path else page
            if not target.exists():
                yield f"{place}: there is no {path}"
            elif anchor and target.suffix == ".md" and anchor not in anchors_of(target):
                yield f"{place}: {target.name} has no heading #{anchor}"


def faults_of(page: Path, program: Path) -> list[str]:
    text = page.read_text(encoding="utf-8")
    return [f"{page}:{fault}" for fault in (*link_faults(text, page), *block_faults(text, program))]


if __name__ == "__main__":
    sys.exit("\n".join(faults_of(page=Path(sys.argv[2]), program=Path(sys.argv[1]))) or 0)
