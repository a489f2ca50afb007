"""Shoal keeps no compiled kernels itself, but the driver does. These try PoCL's cache."""

import os
import time
import unittest
from pathlib import Path

from program import ProgramTest

LINE = "run birds.yaml --steps 1 --device cpu --json"


class DriverCache(ProgramTest):
    def setUp(self):
        super().setUp()
        if "Portable Computing Language" not in self.shoal("devices --json").stdout:
            self.skipTest("PoCL is absent")

    def test_two_runs_can_fill_it_at_once_and_damage_is_mended(self):
        expected = self.json(LINE)["state_hash"]
        env = {"POCL_CACHE_DIR": "", "XDG_CACHE_HOME": os.path.abspath("cache")}
        for process in [self.start(LINE, env=env) for _ in range(2)]:
            self.assertIn(expected, self.finish(process).stdout)

        files = sorted(path for path in Path("cache").rglob("*") if path.is_file())
        self.assertTrue(files)
        for number, path in enumerate(files):
            good = path.read_bytes()
            half = good[:len(good) // 2]
            path.write_bytes([b"", half, half + bytes(len(half))][number % 3])
        self.assertIn(expected, self.shoal(LINE, env=env).stdout)

        # A sound cache is left alone.
        kernels = {path: path.stat().st_mtime_ns for path in Path("cache").rglob("*.so")}
        self.shoal(LINE, env=env)
        self.assertEqual({path: path.stat().st_mtime_ns for path in kernels}, kernels)

    def test_a_large_cache_is_not_searched_at_every_start(self):
        for number in range(2000):
            os.makedirs(f"cache/AB/{number}")
        env = {"POCL_CACHE_DIR": os.path.abspath("cache")}
        damaged, stamp = Path("cache/AB/0/program.bc"), Path("cache/searched-at")
        for searched_at, is_searched in [(None, True), (time.time(), False), (time.time() - 60, True)]:
            if searched_at:
                self.assertTrue(stamp.exists())
                stamp.write_text(str(int(searched_at)))
            damaged.touch()
            self.shoal("devices", env=env)
            self.assertEqual(damaged.exists(), not is_searched)

    def test_a_cache_that_cannot_be_written_is_done_without(self):
        os.mkdir("temporary")
        env = {"POCL_CACHE_DIR": "birds.yaml/cache", "TMPDIR": os.path.abspath("temporary")}
        self.assertEqual(self.json(LINE, env=env)["state_hash"], self.json(LINE)["state_hash"])
        self.assertEqual(os.listdir("temporary"), [])


if __name__ == "__main__":
    unittest.main()
