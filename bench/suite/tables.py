"""A run as Markdown, alone or against another."""
import math
from typing import Any

from measure import PEER_CPU_LIMIT, REPETITIONS, Run

NOISE = 0.1

INTRODUCTION = f"""# Benchmarks

`tools/bench` runs the suite in under ten minutes and writes this page. Each ratio is our speed over the
peer's, from one run on one core unless the row says otherwise. Each rate is the best of {REPETITIONS}
repetitions, taken in random order. Ratios carry over to other machines better than rates do.

```text
tools/bench                              # everything; also saves build/benchmarks.json
tools/bench --only story --save new.json
tools/bench --compare old.json new.json
```
"""


def figure(value: float) -> str:
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value)))}f}"


def rate_text(rate: float, unit: str) -> str:
    if unit == "s":
        return f"{figure(1 / rate)} s"
    rate = float(f"{rate:.3g}")  # or 999.7 million would be "1,000 M"
    scales = [(1e9, "G "), (1e6, "M "), (1e3, "k "), (0, "")]
    size, prefix = next(scale for scale in scales if rate >= scale[0])
    return f"{figure(rate / max(size, 1))} {prefix}{unit}/s"


def markdown_row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |\n"


def ratio_row(run: Run, area: str, row: dict[str, Any]) -> str:
    has_avx512 = any(target.startswith("avx512") for target in run.simd)
    if row.get("beside_avx512") and not has_avx512:
        return ""
    ours, peer = (f"{area}/{row[side].format(best=run.simd[0], scalar=len(run.simd) - 1)}"
                  for side in ("ours", "peer"))
    texts = [rate_text(run.rates[name], row["unit"]) if name in run.rates
             else f"skipped: {run.skipped.get(name, 'not on this machine')}" for name in (ours, peer)]
    ratio = run.rates[ours] / run.rates[peer] if ours in run.rates and peer in run.rates else None
    aim = row.get("aim", 0) / (2 if row.get("half_without_avx512") and not has_avx512 else 1)
    aim_text = f"{aim:g}{', missed' if ratio and ratio < aim else ''}" if aim else ""
    return markdown_row([row["work"], texts[0], row["against"], texts[1],
                         f"**{figure(ratio)}**" if ratio else "", aim_text])


def page(run: Run, areas: dict[str, Any]) -> str:
    text = f"{INTRODUCTION}\nMeasured on: {run.machine}; SIMD target {run.simd[0]}.\n"
    for name, area in areas.items():
        text += f"\n## {area['title']}\n\n{area['method'].format(limit=PEER_CPU_LIMIT)}\n"
        text += markdown_row(["Work", "Oddsmith", "Peer", "Its speed", "Ratio", "Aim"])
        text += markdown_row(["---", "---:", "---", "---:", "---:", "---:"])
        text += "".join(ratio_row(run, name, row) for row in area["rows"])
    return text


def comparison(old: Run, new: Run) -> str:
    text = "" if old.machine == new.machine else f"Old: {old.machine}\nNew: {new.machine}\n\n"
    text += markdown_row(["Case", "New speed over old", ""]) + markdown_row(["---", "---:", "---"])
    both = {name: rate / old.rates[name] for name, rate in new.rates.items() if name in old.rates}
    for name, ratio in sorted(both.items(), key=lambda item: item[1]):
        verdict = "slower" if ratio < 1 - NOISE else "faster" if ratio > 1 + NOISE else ""
        text += markdown_row([name, f"{ratio:.2f}", verdict])
    apart = len(old.rates.keys() ^ new.rates.keys())
    return text + (f"\nCases in only one of the runs: {apart}.\n" if apart else "")
