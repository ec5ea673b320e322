"""Runs the benchmark programs and gathers each case's rate in every repetition."""
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import story_commands
import workbench
from runs import REPETITIONS, SLOW_REPETITIONS, Run

ROOT = Path(__file__).resolve().parents[2]
RATE_COUNTERS = ["samples", "events", "playthroughs", "states", "shards", "cells/s",
                 "items_per_second", "bytes_per_second"]
SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}


def case_name(listed: str) -> str:
    return re.sub(r"/(real_time|manual_time|iterations:\d+)", "", listed)


def add_cases(run: Run, area: str, cases: list[dict[str, Any]]) -> None:
    for case in cases:
        name = f"{area}/{case_name(case['run_name'])}"
        if case.get("error_occurred"):
            run.skipped[name] = case["error_message"]
        elif case["run_type"] == "iteration":
            counted = [case[counter] for counter in RATE_COUNTERS if counter in case]
            rate = counted[0] if counted else 1 / (case["real_time"] * SECONDS[case["time_unit"]])
            run.add(name, rate)
            if "time_over_plain" in case:  # The case timed its own peer.
                run.add(f"{name}/plain", rate * case["time_over_plain"])


def run_program(run: Run, build: Path, area: str, cases: str) -> None:
    output = subprocess.run(
        [build / f"bench/{area}_bench", f"--benchmark_filter={cases}", "--benchmark_format=json",
         "--benchmark_min_time=0.25", f"--benchmark_repetitions={REPETITIONS}",
         "--benchmark_enable_random_interleaving=true"], check=True, stdout=subprocess.PIPE).stdout
    add_cases(run, area, json.loads(output)["benchmarks"])


def race_testers(run: Run, build: Path) -> None:
    script = ROOT / "bench/battery/peers.py"
    seconds = json.loads(subprocess.check_output(
        [sys.executable, script, build / "oddsmith", "--json", "--repeats", "1",
         "--sizes", build / "practrand_sizes.json"]))
    for peer, program in [("PractRand", "RNG_test"), ("SmokeRand", "smokerand")]:
        for side in ("ours", "theirs"):
            name = f"battery/first_failure/{peer}/{side}"
            if peer in seconds:
                run.add(name, 1 / seconds[peer][side])
            else:
                run.skipped[name] = f"no {program} on PATH"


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
        if name == "workbench":
            workbench.measure_all(run, ROOT, build)
        else:
            run_program(run, build, name, area.get("cases", "."))
        if name == "story":
            story_commands.measure_all(run, ROOT, build)
        if name == "battery":
            for _ in range(SLOW_REPETITIONS):
                race_testers(run, build)
        for group in area.get("means", []):
            run.add_mean(f"{name}/{group}/")
    return run
