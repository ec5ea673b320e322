"""A run as Markdown tables, alone or against another."""
import math
import statistics
from typing import Any

import spreads
from runs import Run

DRIFT = 0.1  # Two runs of the same code differ by more than the repetitions of one do.


def figure(value: float) -> str:
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value)))}f}"


def rate_text(rate: float, unit: str) -> str:
    if unit == "s":
        return f"{figure(1 / rate)} s"
    if unit == "MB":
        return f"{figure(1e-6 / rate)} MB"
    rate = float(f"{rate:.3g}")  # or 999.7 million would be "1,000 M"
    scales = [(1e9, "G "), (1e6, "M "), (1e3, "k "), (0, "")]
    size, prefix = next(scale for scale in scales if rate >= scale[0])
    return f"{figure(rate / max(size, 1))} {prefix}{unit}/s"


def markdown_row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |\n"


def spread_text(ratio: spreads.Spread) -> str:
    return f"{figure(ratio.least)} to {figure(ratio.most)}"


def aim_text(row: dict[str, Any], ratio: spreads.Spread | None, has_avx512: bool) -> str:
    is_ceiling = "cost_at_most" in row
    aim = row.get("cost_at_most", row.get("aim"))
    if not has_avx512:
        aim = row.get("avx2_aim", aim)
    if aim is None:
        return ""
    text = f"at most {aim:g}" if is_ceiling else f"{aim:g}"
    if ratio and ratio.covers(aim):
        return f"{text}, too close to call"
    return f"{text}, missed" if ratio and (ratio.median > aim) == is_ceiling else text


def ratio_row(run: Run, area: str, row: dict[str, Any]) -> str:
    has_avx512 = any(target.startswith("avx512") for target in run.simd)
    if row.get("beside_avx512") and not has_avx512:
        return ""
    ours, peer = (f"{area}/{row[side].format(best=run.simd[0], scalar=len(run.simd) - 1)}"
                  for side in ("ours", "peer"))
    # One failed repetition discredits the others.
    rates = {name: run.rates[name] for name in (ours, peer) if name in run.rates and name not in run.skipped}
    texts = [rate_text(statistics.median(rates[name]), row["unit"]) if name in rates
             else f"skipped: {run.skipped.get(name, 'not on this machine')}" for name in (ours, peer)]
    ratio, ratio_cells = None, ["", ""]
    if ours in rates and peer in rates:
        is_cost = "cost_at_most" in row
        above, below = (peer, ours) if is_cost else (ours, peer)
        ratio = spreads.of_pairs(rates[above], rates[below])
        ratio_cells = [f"**{figure(ratio.median)}**" + (" times the cost" if is_cost else ""),
                       spread_text(ratio) + (", no clear difference" if ratio.covers(1) else "")]
    return markdown_row([row["work"], texts[0], row["against"], texts[1], *ratio_cells,
                         aim_text(row, ratio, has_avx512)])


def ratios(run: Run, name: str, area: dict[str, Any]) -> str:
    return (markdown_row(["Work", "Oddsmith", "Peer", "Its figure", "Ratio", "Spread", "Aim"])
            + markdown_row(["---", "---:", "---", "---:", "---:", "---", "---"])
            + "".join(ratio_row(run, name, row) for row in area["rows"]))


def change_text(ratio: spreads.Spread) -> str:
    if ratio.covers(1) or abs(ratio.median - 1) <= DRIFT:
        return "no clear difference"
    return "worse" if ratio.median < 1 else "better"


def comparison(old: Run, new: Run) -> str:
    text = "" if old.machine == new.machine else f"Old: {old.machine}\nNew: {new.machine}\n\n"
    text += markdown_row(["Case", "New over old; more is better", "Spread", ""])
    text += markdown_row(["---", "---:", "---", "---"])
    both = {name: spreads.of_runs(rates, old.rates[name])
            for name, rates in new.rates.items() if name in old.rates}
    for name, ratio in sorted(both.items(), key=lambda item: item[1]):
        text += markdown_row([name, figure(ratio.median), spread_text(ratio), change_text(ratio)])
    apart = len(old.rates.keys() ^ new.rates.keys())
    return text + (f"\nCases in only one of the runs: {apart}.\n" if apart else "")
