"""`shoal bench primitives`: that its figures agree with each other, in each format."""

import csv
import signal
import unittest

from program import ProgramTest

QUICK = "bench primitives --repeat 1 "


class Bench(ProgramTest):
    def test_each_primitive_has_its_time_rate_and_share_of_the_copy(self):
        rows = {row["primitive"]: row for row in self.json(QUICK + "-n 5000")["results"]}
        self.assertLessEqual({"fill", "reduce", "scan", "compact", "gather", "bounds", "sort auto",
                              "sort radix", "sort bitonic", "sort counting, cell keys"}, set(rows))
        for row in rows.values():
            self.assertAlmostEqual(row["elements_per_second"] * row["ms"] / 1e3, 5000, delta=1)
        self.assertAlmostEqual(rows["scan"]["share_of_copy"] * rows["scan"]["ms"] / rows["copy"]["ms"],
                               1, places=3)

    def test_one_sort_is_chosen_and_a_size_that_does_not_fit_is_skipped(self):
        out = self.shoal(QUICK + "--sizes 1,4e9 --sort radix --csv").stdout
        rows = list(csv.DictReader(out.splitlines()))
        self.assertEqual({row["primitive"] for row in rows if "sort" in row["primitive"]},
                         {"sort radix"})
        for row in rows:
            self.assertEqual(row["note"].startswith("skipped"), row["count"] != "1", row)
            self.assertEqual(row["ms"] == "", row["count"] != "1", row)

    def test_an_interrupted_bench_says_so_in_its_status(self):
        process = self.start("bench primitives --sizes 1k..64M --csv")
        self.assertIn("share_of_copy", process.stdout.readline())
        process.send_signal(signal.SIGTERM)
        self.assertIn("interrupted", self.finish(process, 128 + signal.SIGTERM).stderr)

    def test_the_table_names_the_path_that_was_forced(self):
        out = self.shoal(QUICK + "-n 4e9", env={"CLPRIM_PATH": "portable"}).stdout
        self.assertIn("portable path", out)
        self.refused(QUICK + "-n 1k", "CLPRIM_PATH", status=1, env={"CLPRIM_PATH": "fastest"})


if __name__ == "__main__":
    unittest.main()
