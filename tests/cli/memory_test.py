"""memory_test.py ODDSMITH: a merge and a sweep need no more memory for many runs than for few."""
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = sys.argv.pop()
# Many endings make a large result, and a measure of many values makes a large tally.
ENDINGS = [f"an_ending_with_quite_a_long_name_{i}" for i in range(500)]
WORLD = "\n".join([
    "[constants]", "c = 0", "[variables]", "x = { start = 0, range = [0, inf] }",
    "[contexts.opening]", 'verb = "start"',
    "[verbs.start]", 'effects = ["x = uniform(0, 1) + c"]', "[[verbs.start.roles]]", 'choose = "weighted"',
    "options = [", *(f'{{ verb = "{name}", inclination = 1 }},' for name in ENDINGS), "]",
    *(f"[verbs.{name}]\nending = true" for name in ENDINGS)])


class Memory(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "world.toml").write_text(WORLD)

    def peak_mb(self, *arguments: str) -> float:
        with (self.folder / "printed").open("w") as printed:
            command = [PROGRAM, *arguments, "--jobs", "1"]
            with subprocess.Popen(command, cwd=self.folder, stdout=printed) as run:
                _, status, usage = os.wait4(run.pid, 0)
        self.assertEqual(status, 0)
        return float(usage.ru_maxrss) / 1024

    def megabytes(self, pattern: str) -> float:
        return sum(path.stat().st_size for path in self.folder.glob(pattern)) / 2**20

    def job_peaks(self, runs: int, shards: int, samples: int) -> list[float]:
        (self.folder / "job.toml").write_text(
            f"[[runs]]\ncommand = 'threadtest'\nworld = 'world.toml'\nsamples = {samples}\nwatch = 0\n"
            f"measure = ['x', '2 * x', '3 * x', '5 * x']\nsweep = {{ c = '1:{runs}:1' }}")
        out = f"{runs}x{shards}"
        return [self.peak_mb("batch", "run", "job.toml", "--out", out, "--shards", str(shards)),
                self.peak_mb("batch", "merge", out, "--json")]

    def test_of_many_runs(self) -> None:
        few, many = self.job_peaks(30, 1, 10_000), self.job_peaks(150, 1, 10_000)
        self.assertGreater(self.megabytes("150x1/results.json"), 30)
        self.assertGreater(self.megabytes("150x1/shards/*"), 15)
        for less, more in zip(few, many):
            self.assertLess(more, less + 10)

    def test_of_a_sweep(self) -> None:
        few, many = (self.peak_mb("threadtest", "world.toml", "--samples", "5000", "--watch", "0", "--json",
                                  "--sweep", f"c=1:{runs}:1") for runs in (30, 150))
        self.assertGreater(self.megabytes("printed"), 30)
        self.assertLess(many, few + 10)


if __name__ == "__main__":
    unittest.main()
