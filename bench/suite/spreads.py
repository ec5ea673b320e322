"""A ratio over several repetitions."""
import statistics
from typing import NamedTuple


class Spread(NamedTuple):
    median: float  # one case's median over the other's, so that it matches the rates beside it
    least: float
    most: float

    def covers(self, value: float) -> bool:
        return self.least <= value <= self.most


def of_pairs(above: list[float], below: list[float]) -> Spread:
    """For two cases of one run: the first repetition over the first, and so on."""
    ratios = [a / b for a, b in zip(above, below)]
    return Spread(statistics.median(above) / statistics.median(below), min(ratios), max(ratios))


def of_runs(above: list[float], below: list[float]) -> Spread:
    """For one case in two runs, whose repetitions do not pair up: any one over any other."""
    return Spread(statistics.median(above) / statistics.median(below),
                  min(above) / max(below), max(above) / min(below))
