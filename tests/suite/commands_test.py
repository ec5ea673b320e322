import json
import subprocess
import tempfile
import unittest
from pathlib import Path

import baseline
import runs
import story_commands

PROJECT = """cmake_minimum_required(VERSION 3.25)
project(old NONE)
add_custom_target(oddsmith COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/program oddsmith)
file(WRITE ${PROJECT_SOURCE_DIR}/program "old")
"""


def printing(wins: int) -> list[str]:
    verbs = [{"name": "win", "count": wins}, {"name": "lose", "count": 1000 - wins}]
    return ["echo", json.dumps({"verbs": verbs})]


def measured(ours: list[str], theirs: list[str]) -> runs.Run:
    run = runs.Run("cpu", [], {}, {})
    story_commands.measure_pair(run, story_commands.PAIRS[0], {"ours": ours, "theirs": theirs})
    return run


class Commands(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "bench").mkdir()

    def git(self, arguments: str) -> None:
        subprocess.run(["git", "-C", self.folder, *arguments.split()], check=True, capture_output=True)

    def test_both_commands_are_repeated(self) -> None:
        run = measured(printing(500), printing(501))
        self.assertEqual([len(rates) for rates in run.rates.values()], [runs.REPETITIONS] * 2)

    def test_wrong_shares_give_no_rate(self) -> None:
        run = measured(printing(500), printing(510))
        self.assertEqual((run.rates, run.skipped["ours"]), ({}, "wrong shares"))

    def test_a_baseline_needs_its_commit(self) -> None:
        self.git("init")
        with self.assertRaisesRegex(baseline.Unavailable, "no git history with abc1234"):
            baseline.program(self.folder, "abc1234", self.folder)

    def test_a_baseline_is_built_once(self) -> None:
        (self.folder / "CMakeLists.txt").write_text(PROJECT)
        self.git("init")
        self.git("add CMakeLists.txt")
        self.git("-c user.name=test -c user.email=test@example.com commit -m old")
        program = baseline.program(self.folder, "HEAD", self.folder)
        self.assertEqual(program.read_text(), "old")
        self.assertEqual(baseline.program(self.folder / "absent", "HEAD", self.folder), program)
        self.assertEqual(list(program.parent.iterdir()), [program])


unittest.main()
