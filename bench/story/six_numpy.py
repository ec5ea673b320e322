"""six.toml's quicktest in blocked float32 NumPy.

Usage: six_numpy.py SAMPLES. Prints the seconds taken and the counts of fight, flee and parley.
"""

import sys
import time

import numpy as np

BLOCK = 16384


def quicktest(samples: int) -> tuple[int, int, int]:
    generator = np.random.Generator(np.random.SFC64(1))
    values = np.empty((6, BLOCK), dtype=np.float32)
    anger, fear, caution, danger, charm, respect = values
    flees = parleys = 0
    for _ in range(samples // BLOCK):
        generator.random(dtype=np.float32, out=values)
        values *= np.float32(2)
        values -= np.float32(1)
        fight = np.float32(0.7) * anger - np.float32(0.3) * fear
        flee = caution * danger
        parley_wins = np.float32(0.5) * (charm + respect) > np.maximum(fight, flee)
        parleys += np.count_nonzero(parley_wins)
        flees += np.count_nonzero((flee > fight) & ~parley_wins)
    return samples - flees - parleys, flees, parleys


if __name__ == "__main__":
    start = time.perf_counter()
    counts = quicktest(int(sys.argv[1]))
    print(time.perf_counter() - start, *counts)
