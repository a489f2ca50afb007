import csv
import math
import signal
import unittest

from program import ProgramTest

SHORT = "--warmup 2 --steps 5 --repeat 2"


class Bench(ProgramTest):
    def test_figures_follow_from_the_median(self):
        (row,) = self.json(f"bench birds.yaml {SHORT}")["results"]
        self.assertEqual(row["state_hash"], self.json("run birds.yaml --steps 7")["state_hash"])
        self.assertEqual((row["warmup"], row["steps"], row["repeat"]), (2, 5, 2))
        self.assertTrue(0 < row["ms_min"] <= row["ms_per_step"] <= row["ms_max"])
        steps_per_second = 1000 / row["ms_per_step"]
        for name, per_step in [("particle_steps_per_second", 400),
                               ("simulated_seconds_per_second", 0.01),
                               ("pairs_per_second", 400 * row["neighbours"])]:
            self.assertAlmostEqual(row[name] / steps_per_second / per_step, 1, places=5)
        self.assertAlmostEqual(row["bytes_per_particle"], row["device_bytes"] / 400)
        self.assertAlmostEqual(row["neighbours"], 399 * 4 / 3 * math.pi * 0.1**3, delta=0.5)
        self.assertLessEqual({"compact", "hash", "sort", "bounds", "reorder", "interact"},
                             set(row["stages"]))
        self.assertGreater(row["stages"]["interact"], 0)

    def test_a_later_stretch_can_be_timed(self):
        (row,) = self.json("bench birds.yaml --from 0.3 --time 0.4 --repeat 1")["results"]
        self.assertEqual((row["warmup"], row["steps"]), (30, 10))
        self.refused("bench birds.yaml --from 2 --time 1", "--from")
        self.refused("bench birds.yaml --time 0.1", "warm-up")

    def test_sizes_go_by_powers_of_two_and_every_sort_agrees(self):
        results = self.json(f"bench birds.yaml --sizes 1k..2k --sort all --device cpu {SHORT}")
        self.assertEqual([(row["particles"], row["sort"]) for row in results["results"]],
                         [(size, sort) for size in (1024, 2048)
                          for sort in ("bitonic", "radix", "counting")])
        self.assertEqual(len({row["state_hash"] for row in results["results"]}), 2)

    def test_every_device_gets_a_row(self):
        results = self.json(f"bench birds.yaml --device all {SHORT}")["results"]
        self.assertEqual([row["device"] for row in results],
                         [device["name"] for device in self.json("devices")["devices"]])

    def test_a_size_that_does_not_fit_is_a_skipped_row(self):
        line = f"bench birds.yaml --sizes 500M,400,1e12 --device cpu {SHORT}"
        small = {"POCL_MEMORY_LIMIT": "1", "OCL_ICD_VENDORS": "pocl.icd"}
        self.assertEqual(["skipped" in row for row in self.json(line, env=small)["results"]],
                         [True, False, True])
        header, *table = csv.reader(self.shoal(f"{line} --csv", env=small).stdout.splitlines())
        self.assertEqual([len(row) for row in table], [len(header)] * 3)
        self.assertEqual([bool(row[header.index("ms_per_step")]) for row in table],
                         [False, True, False])
        self.assertEqual(self.shoal(line, env=small).stdout.count("skipped"), 2)

    def test_a_wrong_tuning_is_not_a_skipped_row(self):
        result = self.shoal(f"bench birds.yaml {SHORT}", 2, env={"SHOAL_TUNE": "oops"})
        self.assertIn("SHOAL_TUNE", result.stderr)
        self.assertNotIn("skipped", result.stdout)

    def test_a_broken_run_gets_no_time(self):
        (row,) = self.json(f"bench water.yaml --set gravity=0,-1e17,0 --set fluid.sound_speed=20 "
                           f"{SHORT}", status=3)["results"]
        self.assertIn("failed", row)
        self.assertNotIn("ms_per_step", row)

    def test_an_interrupted_bench_keeps_its_finished_rows(self):
        process = self.start("bench birds.yaml --sizes 400,100k --steps 400 --repeat 1 --csv")
        self.assertIn("ms_per_step", process.stdout.readline())
        process.send_signal(signal.SIGINT)
        self.assertIn(",400,400,", process.stdout.readline())
        self.assertEqual(self.finish(process, 130).stdout, "")

    def test_a_mistake_in_the_last_scene_is_found_first(self):
        self.refused("bench birds.yaml absent.yaml", "absent.yaml")


if __name__ == "__main__":
    unittest.main()
