"""Times whole `threadtest` commands on one core, from the start of the process to its end."""
import json
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import baseline
from runs import REPETITIONS, SLOW_REPETITIONS, Run

BASELINE = "b713945"
GAMES = ["web", "tavern", "kingdom", "gossip", "fight", "gacha", "seals"]
DEFAULT_THREADS = 1_000_000
SWEPT_VALUES = 1000


class Finished(NamedTuple):
    seconds: float
    output: bytes


class Side(NamedTuple):
    """One of the two commands of a row."""
    name: str
    is_baseline: bool
    options: list[str]
    world_suffix: str = ""


class Pair(NamedTuple):
    world: str
    sides: tuple[Side, Side]
    threads: int  # in all, for each side
    agree: Callable[[bytes, bytes], bool] | None  # None if memory is measured, not time
    repetitions: int = REPETITIONS


def event_shares(report: bytes) -> dict[str, float]:
    counts = {verb["name"]: verb["count"] for verb in json.loads(report)["verbs"]}
    total = sum(counts.values())
    return {name: count / total for name, count in counts.items()}


def reports_agree(ours: bytes, theirs: bytes) -> bool:
    """The baseline has another version of the random streams, so only the shares can be compared."""
    a, b = event_shares(ours), event_shares(theirs)
    return all(abs(a.get(verb, 0) - b.get(verb, 0)) < 0.002 for verb in a | b)


def sweep_agrees(table: bytes, report: bytes) -> bool:
    """Every value's share of victories is the one run's, within four standard errors of 1,000 threads."""
    swept = [float(share) for share in re.findall(rb"(?m)^ +[\d.]+ +([\d.]+)%", table)]
    whole = float(re.findall(rb"victory +([\d.]+)%", report)[0])
    return len(swept) == SWEPT_VALUES and all(abs(share - whole) < 6 for share in swept)


def beside_baseline(group: str, world: str, options: list[str]) -> tuple[Side, Side]:
    return Side(f"{group}/{world}", False, options), Side(f"{group}_{BASELINE}/{world}", True, options)


def command_pair(group: str, world: str, threads: int, repetitions: int) -> Pair:
    sides = beside_baseline(group, world, ["--samples", str(threads), "--json"])
    return Pair(world, sides, threads, reports_agree, repetitions)


def endings_agree(short: bytes, long: bytes) -> bool:
    """The two forms of a world have different events, so only their endings can be compared."""
    a, b = ({row["name"]: row["share"] for row in json.loads(report)["outcomes"]} for report in (short, long))
    return all(abs(a.get(name, 0) - b.get(name, 0)) < 0.004 for name in a | b)


def short_form_pair(world: str) -> Pair:
    options = ["--samples", str(DEFAULT_THREADS), "--json"]
    sides = Side(f"short_form/{world}", False, options, "_short"), Side(f"long_form/{world}", False, options)
    return Pair(world, sides, DEFAULT_THREADS, endings_agree)


def memory_pair(world: str, threads: int) -> Pair:
    """With the text report, since a large JSON document would hide the engine's memory."""
    sides = beside_baseline("memory", world, ["--samples", str(threads)])
    return Pair(world, sides, threads, None, SLOW_REPETITIONS)


def sweep_pair(threads_each: int) -> Pair:
    """The dice are whole numbers, so every bonus between 3 and 4 makes the same fight and the same work."""
    threads = threads_each * SWEPT_VALUES
    sweep = ["--samples", str(threads_each), "--sweep", "bonus=3.0001:3.1:0.0001"]
    one_run = ["--samples", str(threads), "--set", "bonus=3.05"]
    sides = Side(f"sweep/{threads_each}", False, sweep), Side(f"one_run/{threads}", False, one_run)
    return Pair("fight", sides, threads, sweep_agrees)


PAIRS = [*(command_pair("game", world, DEFAULT_THREADS, REPETITIONS) for world in GAMES),
         command_pair("wide", "wide6000", 500_000, SLOW_REPETITIONS),
         short_form_pair("kingdom"), short_form_pair("gossip"),
         sweep_pair(10_000), sweep_pair(1000),
         memory_pair("fight", DEFAULT_THREADS), memory_pair("wide15000", 100_000)]


def finish(command: list[str]) -> Finished:
    """The output goes to a file, so that the command never waits for a reader."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=output)
        seconds = time.perf_counter() - start
        output.seek(0)
        return Finished(seconds, output.read())


def peak_bytes(command: list[str]) -> int:
    """Asks GNU time, since the peak of a child of ours would start from our own."""
    with tempfile.NamedTemporaryFile() as kibibytes:
        finish(["time", "--format=%M", f"--output={kibibytes.name}", *command])
        return int(kibibytes.read()) * 1024


def measure_pair(run: Run, pair: Pair, commands: dict[str, list[str]]) -> None:
    """The two commands take turns to go first, so that a drift in the machine's speed favours neither."""
    for repetition in range(pair.repetitions):
        names = list(commands)[::-1 if repetition % 2 else 1]
        if not pair.agree:
            for name in names:
                run.add(name, 1 / peak_bytes(commands[name]))
            continue
        finished = {name: finish(commands[name]) for name in names}
        if repetition == 0 and not pair.agree(*(each.output for each in finished.values())):
            return run.skipped.update(dict.fromkeys(names, "wrong shares"))
        for name, each in finished.items():
            run.add(name, pair.threads / each.seconds)


def measure_all(run: Run, repository: Path, build: Path) -> None:
    old_program, no_baseline = None, None
    try:
        old_program = baseline.program(repository, BASELINE, build)
    except baseline.Unavailable as reason:
        no_baseline = str(reason)
    for pair in PAIRS:
        stem = build / "bench/story/worlds" / pair.world
        commands = {f"story/{side.name}": [str(old_program if side.is_baseline else build / "oddsmith"),
                                           "threadtest", f"{stem}{side.world_suffix}.toml", "--jobs", "1",
                                           *side.options]
                    for side in pair.sides}
        if no_baseline and any(side.is_baseline for side in pair.sides):
            run.skipped.update(dict.fromkeys(commands, no_baseline))
        elif not pair.agree and not shutil.which("time"):
            run.skipped.update(dict.fromkeys(commands, "no GNU time on PATH"))
        else:
            measure_pair(run, pair, commands)
