"""Runs the benchmark programs and gathers a rate for each case."""
import json
import os
import re
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

REPETITIONS = 3
PEER_CPU_LIMIT = 5
RATE_COUNTERS = ["samples", "events", "playthroughs", "states", "shards", "cells/s",
                 "items_per_second", "bytes_per_second"]
SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}


class Run(NamedTuple):
    machine: str
    simd: list[str]  # best first
    rates: dict[str, float]  # by area/case; more is faster
    skipped: dict[str, str]  # why, by area/case


def case_name(listed: str) -> str:
    return re.sub(r"/(real_time|manual_time|iterations:\d+)", "", listed)


def add_cases(run: Run, area: str, cases: list[dict[str, Any]]) -> None:
    """Keeps each case's best repetition, since a busy machine can only slow one down."""
    for case in cases:
        name = f"{area}/{case_name(case['run_name'])}"
        if case.get("error_occurred"):
            run.skipped[name] = case["error_message"]
        elif case["run_type"] == "iteration":
            counted = [case[counter] for counter in RATE_COUNTERS if counter in case]
            rate = counted[0] if counted else 1 / (case["real_time"] * SECONDS[case["time_unit"]])
            found = {name: rate}
            if "time_over_plain" in case:  # The case timed its own peer.
                found[f"{name}/plain"] = rate * case["time_over_plain"]
            run.rates.update({key: max(value, run.rates.get(key, 0)) for key, value in found.items()})


def run_program(run: Run, build: Path, area: str, cases: str) -> None:
    output = subprocess.run(
        [build / f"bench/{area}_bench", f"--benchmark_filter={cases}", "--benchmark_format=json",
         "--benchmark_min_time=0.25", f"--benchmark_repetitions={REPETITIONS}",
         "--benchmark_enable_random_interleaving=true"], check=True, stdout=subprocess.PIPE).stdout
    add_cases(run, area, json.loads(output)["benchmarks"])


def race_testers(run: Run, build: Path) -> None:
    script = Path(__file__).parents[1] / "battery/peers.py"
    command = [sys.executable, str(script), str(build / "oddsmith"), "--limit", str(PEER_CPU_LIMIT)]
    lines = subprocess.check_output(command, text=True).splitlines()
    means = next(line for line in lines if line.startswith("geometric mean"))
    seconds = dict(zip(lines[0].split()[2:], map(float, means.split()[2:])))
    for tester, program in [("oddsmith", "oddsmith"), ("PractRand", "RNG_test"), ("dieharder", "dieharder")]:
        if tester in seconds:
            run.rates[f"battery/first_failure/{tester}"] = 1 / seconds[tester]
        else:
            run.skipped[f"battery/first_failure/{tester}"] = f"no {program} on PATH"


def add_mean(run: Run, prefix: str) -> None:
    rates = [rate for name, rate in run.rates.items() if name.startswith(prefix)]
    if rates and not any(name.startswith(prefix) for name in run.skipped):
        run.rates[prefix + "mean"] = statistics.geometric_mean(rates)


def describe_machine(build: Path) -> str:
    cpu = dict(re.findall(r"(?m)^(model name|cpu family|model)\s*: (.*)$", Path("/proc/cpuinfo").read_text()))
    compiler = re.findall(r"^CMAKE_CXX_COMPILER:\w+=(.*)$", (build / "CMakeCache.txt").read_text(), re.M)[0]
    version = subprocess.check_output([compiler, "--version"], text=True).splitlines()[0]
    model = f" (family {cpu['cpu family']}, model {cpu['model']})" if "cpu family" in cpu else ""
    cores = len(os.sched_getaffinity(0))
    return f"{cpu.get('model name', os.uname().machine)}{model}, {cores} cores, {version}"


def run_suite(build: Path, areas: dict[str, Any]) -> Run:
    version = subprocess.check_output([build / "oddsmith", "--version"], text=True)
    run = Run(describe_machine(build), version.split("targets:")[1].split(), {}, {})
    for name, area in areas.items():
        print(f"Timing {name}", file=sys.stderr, flush=True)
        run_program(run, build, name, area.get("cases", "."))
        for group in area.get("means", []):
            add_mean(run, f"{name}/{group}/")
        if name == "battery":
            race_testers(run, build)
    return run
