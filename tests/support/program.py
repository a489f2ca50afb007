"""Runs the shoal program in a folder of the test's own."""

import csv
import json
import os
import subprocess
import tempfile
import time
import unittest
import xml.etree.ElementTree as xml
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHOAL = os.environ.get("SHOAL", str(ROOT / "build" / "shoal"))
HAS_VIEWER = os.environ.get("SHOAL_VIEWER", "1") == "1"
PATIENCE = 600  # seconds; only a hang takes this long

# The tests share these two scenes, so that the driver compiles few kernels.
BIRDS = """
domain: {min: [0, 0, 0], max: [1, 1, 1], boundary: periodic}
time: {end: 0.2, step: 0.01}
flocks:
  - {name: swifts, count: 300, radius: 0.1, speed: {min: 0.5, max: 1}}
  - {name: crows, count: 100, radius: 0.1, speed: {min: 0.5, max: 1}}
probes:
  - {name: order, measure: polarization, of: swifts}
"""
WATER = """
domain: {min: [10, 0, 0], max: [10.6, 0.4, 0.2]}
time: {end: 0.05}
fluid:
  spacing: 0.04
  fill: [{box: {min: [10, 0, 0], max: [10.2, 0.24, 0.2]}}]
solids:
  - {name: step, box: {min: [10.4, 0, 0], max: [10.6, 0.12, 0.2]}}
probes:
  - {name: P, measure: pressure, at: [10.1, 0.04, 0.1]}
"""


# For a case that compiles too much for a CPU's daily run. Its program is registered twice.
in_full = unittest.skipUnless(os.environ.get("FULL"), "it runs with the label full")
not_under_wine = unittest.skipIf(SHOAL.endswith("under-wine"), "it tests what only Linux has")


def refuse_constant(name):
    raise ValueError(f"{name} is not JSON")


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="shoal tést ")
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        Path("birds.yaml").write_text(BIRDS)
        Path("water.yaml").write_text(WATER)

    def start(self, arguments, env=None, before=(), program=SHOAL, **options):
        """`arguments` is a list, or a string that is split at its spaces."""
        words = arguments.split() if isinstance(arguments, str) else list(map(str, arguments))
        headless = {k: v for k, v in os.environ.items() if not k.endswith("DISPLAY")}
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen([*before, program, *words], env={**headless, **(env or {})},
                                   stdin=subprocess.DEVNULL, text=True, errors="replace", **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0):
        out, err = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, status, f"{process.args}\n{err}")
        return subprocess.CompletedProcess(process.args, status, out, err)

    def shoal(self, arguments, status=0, **options):
        return self.finish(self.start(arguments, **options), status)

    def json(self, arguments, status=0, **options):
        words = arguments.split() if isinstance(arguments, str) else arguments
        out = self.shoal([*words, "--json"], status, **options).stdout
        return json.loads(out, parse_constant=refuse_constant)

    def refused(self, arguments, *words, status=2, **options):
        result = self.shoal(arguments, status, **options)
        self.assertFalse(result.stdout)
        for word in words:
            self.assertIn(word, result.stderr)

    def wait_for(self, path, process):
        deadline = time.monotonic() + PATIENCE
        while not Path(path).exists():
            self.assertIsNone(process.poll(), f"the run ended before it wrote {path}")
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.002)


def rows(path):
    with open(path, newline="", encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def index(path):
    """The (time, file name) pairs of a .pvd file."""
    return [(float(entry.get("timestep")), entry.get("file"))
            for entry in xml.parse(path).iter("DataSet")]


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}
