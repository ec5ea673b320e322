import tempfile
import unittest
from pathlib import Path

import measure
import page
import runs
import tables

ROW = {"work": "w", "ours": "fast/{best}", "against": "p", "peer": "slow", "unit": "draws", "aim": 10,
       "avx2_aim": 5}


def case(name: str, **fields: object) -> dict[str, object]:
    return {"run_name": name, "run_type": "iteration", "real_time": 4, "time_unit": "ms", "threads": 1,
            **fields}


def run_of(*cases: dict[str, object], best: str = "avx2") -> runs.Run:
    run = runs.Run("cpu", [best, "scalar"], {}, {})
    measure.add_cases(run, "a", list(cases))
    return run


def row_of(ours: list[float], peer: list[float], **aims: float) -> str:
    row = {"work": "w", "ours": "ours", "against": "p", "peer": "peer", "unit": "draws"} | aims
    return tables.ratio_row(runs.Run("cpu", ["avx2"], {"a/ours": ours, "a/peer": peer}, {}), "a", row)


class Tables(unittest.TestCase):
    def test_ratio_is_the_median_with_its_spread(self) -> None:
        run = run_of(*(case("fast/avx2/real_time", samples=rate) for rate in (6e6, 18e6, 7e6)),
                     *(case("slow", samples=rate) for rate in (1e6, 2e6, 1e6)),
                     case("slow", samples=9e9, run_type="aggregate"))
        self.assertEqual(tables.ratio_row(run, "a", ROW),
                         "| w | 7.00 M draws/s | p | 1.00 M draws/s | **7.00** | 6.00 to 9.00 | 5 |\n")

    def test_noise_is_not_a_result(self) -> None:
        self.assertIn("| **1.20** | 0.900 to 1.30, no clear difference | 0.98, too close to call |",
                      row_of([12, 9, 13], [10, 10, 10], aim=0.98))

    def test_a_cost_is_held_under_its_aim(self) -> None:
        self.assertIn("| **2.00** times the cost | 2.00 to 2.00 | at most 4 |",
                      row_of([1], [2], cost_at_most=4))
        self.assertIn("| at most 4, missed |", row_of([1], [5], cost_at_most=4))

    def test_a_missed_aim_is_marked(self) -> None:
        run = run_of(case("fast/avx512", samples=1500), case("slow"), best="avx512")
        self.assertTrue(tables.ratio_row(run, "a", ROW).endswith(" to 6.00 | 10, missed |\n"))

    def test_an_absent_peer_is_named(self) -> None:
        run = run_of(case("fast/avx2"), case("slow", error_occurred=True, error_message="no NumPy"))
        self.assertIn("| p | skipped: no NumPy |  |", tables.ratio_row(run, "a", ROW))

    def test_a_mean_is_geometric_and_needs_every_case(self) -> None:
        run = run_of(case("x/p", samples=2), case("x/q", samples=50), case("y/p"),
                     case("y/q", error_occurred=True, error_message="absent"))
        run.add_mean("a/x/")
        run.add_mean("a/y/")
        self.assertAlmostEqual(run.rates["a/x/mean"][0], 10)
        self.assertNotIn("a/y/mean", run.rates)

    def test_comparison_puts_the_worst_first(self) -> None:
        old = run_of(case("x"), case("y"), case("noisy"), case("gone"))
        new = run_of(case("x", real_time=2), case("y", real_time=8),
                     *(case("noisy", real_time=time) for time in (2.5, 2.5, 5)))
        self.assertIn("| a/y | 0.500 | 0.500 to 0.500 | worse |\n"
                      "| a/noisy | 1.60 | 0.800 to 1.60 | no clear difference |\n"
                      "| a/x | 2.00 | 2.00 to 2.00 | better |\n\nCases in only one of the runs: 1",
                      tables.comparison(old, new))

    def test_a_saved_run_keeps_its_repetitions(self) -> None:
        run = run_of(case("x"), case("x", real_time=2))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "run.json")
            path.write_text(runs.to_json(run))
            self.assertEqual(runs.read(path), run)
            path.write_text('{"machine": "cpu", "simd": [], "rates": {"a/x": 1}, "skipped": {}}')
            self.assertRaises(ValueError, runs.read, path)

    def test_one_section_is_rewritten_alone(self) -> None:
        areas = {name: {"title": name.upper(), "method": "How.\n", "rows": []} for name in "abc"}
        old, new = ({name: page.section(run_of(best=best), name, area) for name, area in areas.items()}
                    for best in ("avx512", "avx2"))
        text = page.rewritten(page.rewritten("", areas, old), areas, {"b": new["b"]})
        self.assertEqual(text, "\n".join([page.INTRODUCTION, old["a"], new["b"], old["c"]]))
        self.assertIn("Measured on: cpu; SIMD target avx2.", new["b"])


unittest.main()
