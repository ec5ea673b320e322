#!/usr/bin/env python3
"""CPU time to the first failure of each weak generator, through a pipe, beside PractRand and dieharder.

A peer takes part if its program (RNG_test, dieharder) is on PATH. Only the tester's own time counts.
"""
import argparse
import contextlib
import json
import os
import shutil
import statistics
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np


class Feed(NamedTuple):
    """Which bits of a generator's words a tester reads."""
    generator: str
    word: int
    shift: int
    width: int


class Outcome(NamedTuple):
    missed: bool
    seconds: float

    def __str__(self) -> str:
        return f"{'>' if self.missed else ''}{self.seconds:.3f}"


def whole_feeds(name: str, word: int, bits: int) -> list[Feed]:
    """The peers cannot be told of dead bits, so they get the lowest and the highest whole live bytes."""
    width = 1 << (bits.bit_length() - 1)
    return [Feed(name, word, shift, width) for shift in sorted({0, bits - width})]


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def pump(oddsmith: str, feed: Feed, sink: IO[bytes], pid: int, limit: int) -> None:
    """Feeds a tester until it stops reading, or has used up its time and is stopped."""
    with subprocess.Popen([oddsmith, "rng", "emit", feed.generator], stdout=subprocess.PIPE) as source:
        assert source.stdout
        with contextlib.suppress(BrokenPipeError), sink:
            while chunk := source.stdout.read(1 << 18):
                words = np.frombuffer(chunk, f"<u{feed.word // 8}")
                sink.write((words >> words.dtype.type(feed.shift)).astype(f"<u{feed.width // 8}").tobytes())
                if cpu_seconds(pid) > limit:
                    return os.kill(pid, 9)


def time_to_failure(oddsmith: str, feed: Feed, command: list[str], mark: bytes, limit: int) -> Outcome:
    tester = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert tester.stdout
    feeder = threading.Thread(target=pump, args=(oddsmith, feed, tester.stdin, tester.pid, limit))
    feeder.start()
    caught = any(mark in line for line in tester.stdout)
    os.kill(tester.pid, 9)
    feeder.join()
    usage = os.wait4(tester.pid, 0)[2]
    return Outcome(not caught, usage.ru_utime + usage.ru_stime)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("oddsmith", help="the program, such as build/oddsmith")
    parser.add_argument("--limit", type=int, default=20, help="CPU seconds after which a run is a miss")
    parser.add_argument("--without", choices=["RNG_test", "dieharder"], help="a peer to leave out")
    options = parser.parse_args()
    oddsmith: str = options.oddsmith
    limit: int = options.limit

    def ours(name: str, word: int, bits: int) -> Outcome:
        command = [oddsmith, "rng", "test", "--stdin", "--word", str(word), "--bits", str(bits)]
        return time_to_failure(oddsmith, Feed(name, word, 0, word), command, b"Verdict: fail", limit)

    def peer(command: Callable[[int], str], mark: bytes) -> Callable[[str, int, int], Outcome]:
        return lambda name, word, bits: min(
            time_to_failure(oddsmith, feed, f"stdbuf -oL {command(feed.width)}".split(), mark, limit)
            for feed in whole_feeds(name, word, bits))

    testers: dict[str, Callable[[str, int, int], Outcome]] = {"oddsmith": ours}
    if shutil.which("RNG_test") and options.without != "RNG_test":
        testers["PractRand"] = peer(lambda width: f"RNG_test stdin{width} -tlmin 1KB -tlmax 1GB", b"FAIL")
    if shutil.which("dieharder") and options.without != "dieharder":
        testers["dieharder"] = peer(lambda width: "dieharder -a -g 200", b"FAILED")

    listed = json.loads(subprocess.check_output([oddsmith, "rng", "list", "--json"]))["generators"]
    print(f"{'CPU seconds':16}" + "".join(f"{tester:>12}" for tester in testers))
    rows = []
    for entry in listed:
        if entry["quality"] == "weak":
            rows.append([test(entry["name"], entry["word"], entry["bits"]) for test in testers.values()])
            print(f"{entry['name']:16}" + "".join(f"{outcome!s:>12}" for outcome in rows[-1]), flush=True)
    # A miss counts as the time spent, which flatters the tester that missed.
    means = [statistics.geometric_mean(outcome.seconds for outcome in column) for column in zip(*rows)]
    print(f"{'geometric mean':16}" + "".join(f"{mean:12.3f}" for mean in means))
    print(f"{'ratio':16}" + "".join(f"{mean / means[0]:12.0f}" for mean in means))


if __name__ == "__main__":
    main()
