"""What a run of the suite found, and how it is saved."""
import json
import statistics
from pathlib import Path
from typing import NamedTuple

REPETITIONS = 5
SLOW_REPETITIONS = 3  # for cases that take many seconds


class Run(NamedTuple):
    machine: str
    simd: list[str]  # best first
    rates: dict[str, list[float]]  # one for each repetition, by area/case; more is better
    skipped: dict[str, str]  # why, by area/case

    def add(self, name: str, rate: float) -> None:
        self.rates.setdefault(name, []).append(rate)

    def add_mean(self, prefix: str) -> None:
        """Adds the geometric mean of the cases under a prefix, for each repetition."""
        cases = [rates for name, rates in self.rates.items() if name.startswith(prefix)]
        if reasons := [reason for name, reason in self.skipped.items() if name.startswith(prefix)]:
            self.skipped[prefix + "mean"] = reasons[0]
        elif cases:
            self.rates[prefix + "mean"] = [statistics.geometric_mean(rates) for rates in zip(*cases)]


def to_json(run: Run) -> str:
    return json.dumps(run._asdict(), indent=1) + "\n"


def read(path: Path) -> Run:
    """Raises OSError, ValueError or TypeError if the file is not a saved run."""
    run = Run(**json.loads(path.read_bytes()))
    if not all(isinstance(rates, list) and rates for rates in dict(run.rates).values()):
        raise ValueError("it does not have each case's repetitions")
    return run
