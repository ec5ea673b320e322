"""Times the workbench in Chromium, beside the program and inkjs."""
import subprocess
from pathlib import Path

from runs import REPETITIONS, SLOW_REPETITIONS, Run
from story_commands import finish

NODE = "build/workbench/tools/bin/node"
INTERCEPT = "../shared/data/ink/stories/intercept/TheIntercept.ink"
# Each takes the page about four seconds.
THREADS = {"examples/web.toml": 4_000_000, "examples/tavern.toml": 2_000_000,
           "bench/story/worlds/kingdom.toml": 3_000_000, "bench/story/worlds/gossip.toml": 1_600_000,
           "bench/story/worlds/fight.toml": 5_000_000, "bench/story/worlds/gacha.toml": 1_000_000,
           "bench/story/worlds/seals.toml": 6_000_000, INTERCEPT: 1_200_000}
LIMITS = {"first_odds": 2.0, "slider": 0.1, "size": 6e6}
COSTS = ["first_odds", "slider", "slowest_slider", "size"]
CASES = {*COSTS, *(f"limit/{name}" for name in LIMITS), "inkjs",
         *(f"{side}/{Path(path).stem}" for side in ("page", "sse4") for path in THREADS)}


def numbers(command: list[str | Path]) -> list[float]:
    return [float(word) for word in subprocess.check_output(command).split()]


def measure_waits(run: Run, repository: Path) -> None:
    for _ in range(REPETITIONS):
        waits = numbers([repository / NODE, repository / "bench/workbench/waits.ts"])
        for name, cost in zip(COSTS, [*waits, (repository / "build/workbench.html").stat().st_size]):
            run.add(f"workbench/{name}", 1 / cost)
        for name, limit in LIMITS.items():
            run.add(f"workbench/limit/{name}", 1 / limit)


def measure_story(run: Run, repository: Path, build: Path, path: str) -> None:
    story, threads = repository / path, THREADS[path]
    page, native = (f"workbench/{side}/{story.stem}" for side in ("page", "sse4"))
    if not story.exists():
        return run.skipped.update(dict.fromkeys([page, native, "workbench/inkjs"], "no shared data"))
    node = repository / NODE
    command = [str(build / "oddsmith"), "threadtest", str(story), "--jobs", "1", "--simd", "sse4",
               "--watch", "0", "--samples", str(threads)]
    for _ in range(SLOW_REPETITIONS):
        [seconds] = numbers([node, repository / "bench/workbench/one_worker.ts", story, str(threads)])
        run.add(page, threads / seconds)
        if "sse4" in run.simd:
            run.add(native, threads / finish(command).seconds)
        if path == INTERCEPT:
            plays, seconds = numbers([node, repository / "bench/ink/inkjs/loop.js", story, "1000", "2"])[:2]
            run.add("workbench/inkjs", plays / seconds)


def measure_all(run: Run, repository: Path, build: Path) -> None:
    if subprocess.run([repository / "tools/workbench"], stdout=subprocess.DEVNULL).returncode != 0:
        return run.skipped.update({f"workbench/{case}": "it could not be built" for case in CASES})
    measure_waits(run, repository)
    for path in THREADS:
        measure_story(run, repository, build, path)
