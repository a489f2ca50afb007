"""Machines as people have them: drivers missing or empty, and devices that are too small."""

import os
import re
import shutil
import unittest
from pathlib import Path

from program import ProgramTest, not_under_wine

VENDORS = Path("/etc/OpenCL/vendors")
needs_pocl = unittest.skipUnless((VENDORS / "pocl.icd").exists(), "needs PoCL")


class Drivers(ProgramTest):
    def setUp(self):
        super().setUp()
        os.mkdir("vendors")
        self.env = {"OCL_ICD_VENDORS": os.path.abspath("vendors"), "OCL_ICD_FILENAMES": ""}

    def test_check_needs_no_driver_and_the_rest_say_what_to_install(self):
        self.assertEqual(self.json("check water.yaml", env=self.env)["particles"], 150)
        for line in ["devices", "selftest", "run birds.yaml", "bench birds.yaml", "bench primitives"]:
            self.refused(line, "pocl-opencl-icd", status=1, env=self.env)

    @needs_pocl
    @not_under_wine
    def test_a_platform_without_devices_is_passed_over(self):
        Path("vendors/empty.icd").write_text(os.environ["EMPTY_PLATFORM"])
        Path("vendors/uninstalled.icd").write_text("libuninstalled.so")
        self.refused("devices", "empty platform", "pocl-opencl-icd", status=1, env=self.env)
        shutil.copy(VENDORS / "pocl.icd", "vendors")
        env = {**self.env, "OCL_ICD_PLATFORM_SORT": "none"}
        self.assertEqual([d["index"] for d in self.json("devices", env=env)["devices"]], [0])
        self.assertEqual(self.json("run birds.yaml --device 0", env=env)["steps"], 20)

    @needs_pocl
    def test_too_many_particles_are_refused_with_a_number_that_does_fit(self):
        shutil.copy(VENDORS / "pocl.icd", "vendors")
        small = {**self.env, "POCL_MEMORY_LIMIT": "1"}
        (device,) = self.json("devices", env=small)["devices"]
        for scene in ["birds.yaml", "water.yaml"]:
            message = self.shoal(f"run {scene} -n 500M --out a", 2, env=small).stderr
            fits = re.search(r"about (\d+) fit", message)[1]
            needed = self.json(f"check {scene} -n {fits}")["device_bytes"]
            self.assertTrue(0.1 < needed / device["memory_bytes"] < 1)
            self.assertEqual(os.listdir("a"), [])

    @needs_pocl
    def test_check_warns_of_what_run_would_refuse(self):
        shutil.copy(VENDORS / "pocl.icd", "vendors")
        small = {**self.env, "POCL_MEMORY_LIMIT": "1"}
        refusal = self.shoal("run birds.yaml -n 10M --quiet", 2, env=small).stderr
        warning = self.shoal("check birds.yaml -n 10M --quiet --device cpu", env=small).stderr
        self.assertEqual(warning, refusal.replace("error", "warning"))
        fits = re.search(r"about (\d+) fit", warning)[1]
        self.assertEqual(self.shoal(f"check birds.yaml -n {fits} -q --device cpu", env=small).stderr, "")

    @needs_pocl
    @unittest.skipIf("address" in os.environ.get("SANITIZERS", ""), "AddressSanitizer reserves terabytes")
    @not_under_wine
    def test_what_exceeds_a_limit_of_the_process_is_refused_and_what_fits_it_runs(self):
        for limit in ["--as", "--data"]:
            limited = {"before": ["prlimit", f"{limit}={2 << 30}"], "env": {"POCL_MAX_PTHREAD_COUNT": "2"}}
            run = "run birds.yaml --device cpu --steps 1"
            self.refused(f"{run} -n 25M", "ulimit", **limited)
            self.assertEqual(self.json(run, **limited)["steps"], 1)

    def test_a_crowded_cell_finishes_with_a_warning(self):
        count = os.environ.get("CROWD", "5000")
        result = self.shoal(["run", "birds.yaml", "--steps", "1", "--set",
                             f"flocks.swifts.count={count}", "--set",
                             "flocks.swifts.spawn={sphere: {center: [.51, .51, .51], radius: 1e-4}}"])
        self.assertEqual(result.stderr.count("one grid cell"), 1)


if __name__ == "__main__":
    unittest.main()
