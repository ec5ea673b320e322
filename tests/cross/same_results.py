"""same_results.py FOLDER: the checks of tools/cross-check, which has built an AArch64 program in FOLDER."""
import json
import os
import shlex
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CROSS = Path(sys.argv.pop(1))
GOLDEN = (ROOT / "tests/sampling/game.golden").read_text()
NATIVE: list[str | Path] = [ROOT / "build/oddsmith"]
ARM: list[str | Path] = ["qemu-aarch64", "-L", CROSS / "aarch64-root", CROSS / "aarch64/oddsmith"]
SHARED = ROOT.parent / "shared/data"

WORLDS = [*(path for path in sorted(ROOT.glob("examples/*.toml")) if path.stem not in ("job", "six")),
          *sorted(ROOT.glob("bench/story/worlds/*.toml")), ROOT / "examples/ferry.json"]
STORY_COMMANDS = [
    "quicktest six.toml --samples 50k",
    "quicktest tavern.toml --samples 20k",
    "quicktest --option 'a=exp(x)*log(2+y)' --option 'b=pow(2+x,y)+normal(0,1)' --samples 50k",
    "threadtest tavern.toml --samples 20k --measure 'sqrt(1+tension)/3' --sweep tiring=0,0.1",
    "threadtest lighthouse.ink --samples 20k",
    "threadtest lighthouse.ink --samples 2k --chance shipped",
    "threadtest crown.toml --samples 5k --player random --player best:old_age",
    "threadtest crown.toml --samples 2k --player best:old_age --learn 0.05",
    "threadtest vault.toml --samples 10k --rare vault",
    "replay crown.toml --thread 2",
    "exact spider.toml --set bagged=1 --measure events",
    "exact ambush.toml --measure hp[hero]",
    "exact lighthouse.ink",
    "compare tavern.toml tavern.toml --samples 5k --measure tension",
    "tune tavern.toml --vary tiring=0:1 --target loopybooby<1% --samples 2k",
    "reach crown.toml",
]


def output(*command: str | Path, worst_status: int = 0) -> str:
    wine = {"WINEPREFIX": str(CROSS / "wine"), "WINEDEBUG": "-all"}
    done = subprocess.run(command, cwd=ROOT / "examples", capture_output=True, text=True,
                          env=os.environ | wine)
    if not 0 <= done.returncode <= worst_status:
        raise AssertionError(f"{command} exited with {done.returncode}:\n{done.stderr}")
    return done.stdout


class Samplers(unittest.TestCase):
    def expect_golden_draws(self, compiler: str, runner: list[str | Path], *flags: str | Path) -> None:
        game = CROSS / "game.exe"
        output(compiler, "-std=c++17", "-Wall", "-Wextra", "-Werror", "-static", *flags, "-I", ROOT / "src",
               "game.cpp", "-o", game)
        self.assertEqual(output(*runner, game), GOLDEN)

    def test_on_aarch64(self) -> None:
        for flags in (["-O0"], ["-O2", "-ffp-contract=fast"], ["-O3", "-ffast-math"]):
            with self.subTest(flags):
                self.expect_golden_draws("aarch64-linux-gnu-g++", ["qemu-aarch64"], *flags)

    def test_on_windows(self) -> None:
        for first in ("windows.h", str(ROOT / "tests/sampling/like_windows.h")):
            with self.subTest(first):
                self.expect_golden_draws("x86_64-w64-mingw32-g++-posix", ["wine"], "-O2", "-include", first)


class StoriesOnAArch64(unittest.TestCase):
    def expect_the_same_json(self, *arguments: str | Path) -> None:
        with self.subTest(" ".join(map(str, arguments))):
            here, there = (output(*each, *arguments, "--json", worst_status=1) for each in (NATIVE, ARM))
            self.assertIn("command", json.loads(here))
            self.assertEqual(here.splitlines(), there.splitlines())

    def test_runs_on_neon(self) -> None:
        self.assertIn("neon", output(*ARM, "--version"))

    def test_worlds(self) -> None:
        for world in WORLDS:
            self.expect_the_same_json("threadtest", world, "--samples", "10k")

    def test_each_command(self) -> None:
        for command in STORY_COMMANDS:
            self.expect_the_same_json(*shlex.split(command))

    @unittest.skipUnless(SHARED.is_dir(), "the shared data is absent")
    def test_public_ink_stories(self) -> None:
        # The others are parts that these include.
        stories = [path for path in sorted(SHARED.glob("ink/stories/*/*.ink"))
                   if subprocess.run([*NATIVE, "replay", path], capture_output=True).returncode == 0]
        self.assertGreaterEqual(len(stories), 10)
        for story in stories:
            self.expect_the_same_json("threadtest", story, "--samples", "200")

    def test_a_job_whose_shards_ran_on_both(self) -> None:
        whole, mixed = CROSS / "whole", CROSS / "mixed"
        output("rm", "-rf", whole, mixed)
        output(*NATIVE, "batch", "run", "job.toml", "--out", whole, worst_status=1)
        output(*NATIVE, "batch", "run", "job.toml", "--out", mixed, "--shard", "0/2")
        output(*ARM, "batch", "run", mixed, worst_status=1)
        self.assertEqual(*((out / "results.json").read_text().splitlines() for out in (whole, mixed)))


if __name__ == "__main__":
    unittest.main()
