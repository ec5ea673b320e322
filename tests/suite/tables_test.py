import unittest

import measure
import tables

ROW = {"work": "w", "ours": "fast/{best}", "against": "p", "peer": "slow", "unit": "draws", "aim": 10,
       "half_without_avx512": True}


def case(name: str, **fields: object) -> dict[str, object]:
    return {"run_name": name, "run_type": "iteration", "real_time": 4, "time_unit": "ms", "threads": 1,
            **fields}


def run_of(*cases: dict[str, object], best: str = "avx2") -> measure.Run:
    run = measure.Run("cpu", [best, "scalar"], {}, {})
    measure.add_cases(run, "a", list(cases))
    return run


class Tables(unittest.TestCase):
    def test_ratio_is_of_the_best_repetitions(self) -> None:
        run = run_of(case("fast/avx2/real_time", samples=6e6), case("fast/avx2/real_time", samples=5e6),
                     case("slow", samples=1e6), case("slow", samples=9e9, run_type="aggregate"))
        self.assertEqual(tables.ratio_row(run, "a", ROW),
                         "| w | 6.00 M draws/s | p | 1.00 M draws/s | **6.00** | 5 |\n")

    def test_a_missed_aim_is_marked(self) -> None:
        run = run_of(case("fast/avx512", samples=1500), case("slow"), best="avx512")
        self.assertTrue(tables.ratio_row(run, "a", ROW).endswith("| **6.00** | 10, missed |\n"))

    def test_an_absent_peer_is_named(self) -> None:
        run = run_of(case("fast/avx2"), case("slow", error_occurred=True, error_message="no NumPy"))
        self.assertIn("| p | skipped: no NumPy |  |", tables.ratio_row(run, "a", ROW))

    def test_a_mean_is_geometric_and_needs_every_case(self) -> None:
        run = run_of(case("x/p", samples=2), case("x/q", samples=50), case("y/p"),
                     case("y/q", error_occurred=True, error_message="absent"))
        measure.add_mean(run, "a/x/")
        measure.add_mean(run, "a/y/")
        self.assertAlmostEqual(run.rates["a/x/mean"], 10)
        self.assertNotIn("a/y/mean", run.rates)

    def test_comparison_puts_the_worst_first(self) -> None:
        old = run_of(case("x"), case("y"), case("gone"))
        new = run_of(case("x", real_time=2), case("y", real_time=8))
        self.assertIn("| a/y | 0.50 | slower |\n| a/x | 2.00 | faster |\n\nCases in only one of the runs: 1",
                      tables.comparison(old, new))


unittest.main()
