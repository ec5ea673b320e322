"""Builds the program of an earlier commit, as a peer for today's."""
import os
import subprocess
import sys
import tempfile
from pathlib import Path


class Unavailable(Exception):
    """Says why, in words for the page."""


def archive(repository: Path, commit: str) -> bytes:
    try:
        return subprocess.run(["git", "-C", repository, "archive", commit],
                              check=True, capture_output=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise Unavailable(f"no git history with {commit}") from error


def program(repository: Path, commit: str, build: Path) -> Path:
    """Builds it once, with the options that tools/bench gives today's, and keeps only the program."""
    kept = build / f"bench/oddsmith-{commit}"
    if kept.exists():
        return kept
    sources = archive(repository, commit)
    print(f"Building {commit}", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=sources, check=True)
        jobs = len(os.sched_getaffinity(0))
        for step in ("-B build -G Ninja -DCMAKE_UNITY_BUILD=ON", f"--build build -t oddsmith -j {jobs}"):
            if subprocess.run(["cmake", *step.split()], cwd=folder, stdout=sys.stderr).returncode != 0:
                raise Unavailable(f"{commit} does not build here")
        Path(folder, "build/oddsmith").replace(kept)
    return kept
