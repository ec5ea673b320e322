"""Times the workbench in Chromium, beside the program and inkjs."""
import subprocess
from pathlib import Path

from runs import REPETITIONS, SLOW_REPETITIONS, Run
from story_commands import finish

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


def measure_all(run: Run, repository: Path, build: Path) -> None:
    subprocess.run([repository / "tools/workbench"], check=True, stdout=subprocess.DEVNULL)
    node = repository / "build/workbench/tools/bin/node"
    scripts = repository / "bench/workbench"
    for _ in range(REPETITIONS):
        figures = [*numbers([node, scripts / "waits.ts"]), (repository / "build/workbench.html").stat().st_size]
        for name, figure in zip(COSTS, figures):
            run.add(f"workbench/{name}", 1 / figure)
        for name, limit in LIMITS.items():
            run.add(f"workbench/limit/{name}", 1 / limit)

    for path, threads in THREADS.items():
        story = repository / path
        page, native = (f"workbench/{side}/{story.stem}" for side in ("page", "sse4"))
        if not story.exists():
            run.skipped.update(dict.fromkeys([page, native, "workbench/inkjs"], "no shared data"))
            continue
        for _ in range(SLOW_REPETITIONS):
            run.add(page, threads / numbers([node, scripts / "one_worker.ts", story, str(threads)])[0])
            if "sse4" in run.simd:
                run.add(native, threads / finish([str(build / "oddsmith"), "threadtest", str(story), "--jobs", "1",
                                                  "--simd", "sse4", "--watch", "0", "--samples", str(threads)]).seconds)
            if path == INTERCEPT:
                plays, seconds = numbers([node, repository / "bench/ink/inkjs/loop.js", story, "1000", "2"])[:2]
                run.add("workbench/inkjs", plays / seconds)
