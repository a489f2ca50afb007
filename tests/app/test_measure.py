"""Probes that were forgotten: added on a resume, or read from saved frames."""

import csv
import io
import math
import unittest
from pathlib import Path

from program import ProgramTest, contents, index, rows

COUNT = "{name: 'crows, all', measure: count, of: crows}"
SPEED = "{name: v, measure: mean, field: velocity}"
ORDER = "{name: order, measure: polarization, of: swifts}"
FRAMES = "--out a --every 0.05".split()

# A crate tumbles into water beside a piston.
CRATE = """
dimensions: 2
domain: {min: [20, 0], max: [20.6, 0.6]}
time: {end: 0.3}
fluid: {spacing: 0.02, fill: {box: {min: [20.1, 0], max: [20.6, 0.1]}}}
solids:
  - {name: piston, box: {min: [20, 0], max: [20.1, 0.3]}, motion: {velocity: [0.2, 0]}}
  - {name: crate, box: {min: [20.3, 0.45], max: [20.44, 0.55]}, motion: free, angular_velocity: [0, 0, 1500]}
probes:
  - {name: P, measure: pressure, at: [20.1, 0.02], moves_with: piston}
  - {name: H, measure: height, at: [20.5, 0]}
  - {name: R, measure: run_up, of: piston}
  - {name: c, measure: position, of: crate}
  - {name: turn, measure: orientation, of: crate}
"""


def probes(*entries):
    return ["--set", f"probes=[{', '.join(entries)}]"]


class Resuming(ProgramTest):
    def test_an_added_probe_goes_on_as_if_it_had_been_there(self):
        whole = self.json(["run", "birds.yaml", "--out", "whole", *probes(ORDER, COUNT, SPEED)])
        self.shoal(["run", "birds.yaml", "--time", "0.1", "--checkpoint", "half", *FRAMES])
        Path("more.yaml").write_text(Path("birds.yaml").read_text() + f"  - {COUNT}\n  - {SPEED}\n")
        for how in [probes(COUNT, SPEED), probes(ORDER, COUNT, SPEED), ["more.yaml"],
                    ["birds.yaml", "--set", f"probes.1={COUNT}", "--set", f"probes.2={SPEED}"]]:
            last = self.json(["run", "--resume", "half", *FRAMES, *how])
            self.assertEqual(last["state_hash"], whole["state_hash"])
            self.assertEqual(last["probes"]["order"], whole["probes"]["order"])
            self.assertEqual(last["probes"]["crows, all"]["mean"], 100)
            table, expected = rows("a/probes.csv"), rows("whole/probes.csv")
            self.assertEqual(table[11:], expected[11:])
            blank = dict.fromkeys(["crows, all", "v_x", "v_y", "v_z"], "nan")
            self.assertEqual(table[:11], [{**row, **blank} for row in expected[:11]])

    def test_an_added_probe_has_no_value_before_its_first_reading(self):
        self.shoal("run birds.yaml --set output.probe_every=1 --steps 1 --checkpoint early")
        found = self.json(["run", "--resume", "early", "--steps", "2", *probes(COUNT)])["probes"]
        self.assertIsNotNone(found["order"]["last"])
        self.assertIsNone(found["crows, all"]["last"])

    def test_later_checkpoints_keep_it_and_earlier_ones_still_know_the_folder(self):
        self.shoal(["run", "birds.yaml", *probes(), "--time", "0.05", "--checkpoint", "first", *FRAMES])
        self.shoal(["run", "--resume", "first", "--time", "0.1", "--checkpoint", "second", *FRAMES,
                    *probes(COUNT)])
        self.shoal(["run", "--resume", "second", *FRAMES])
        self.assertEqual([row["crows, all"] for row in rows("a/probes.csv")], ["100"] * 15)
        before = contents("a")
        self.refused(["run", "--resume", "first", *FRAMES], "makes differ")
        self.assertEqual(contents("a"), before)
        self.shoal(["run", "--resume", "first", "--overwrite", *FRAMES, *probes(ORDER)])
        self.assertEqual(list(rows("a/probes.csv")[0]), ["time", "order"])
        self.assertEqual(len(index("a/frames.pvd")), 5)

    def test_a_probe_that_is_there_cannot_change(self):
        self.shoal("run birds.yaml --steps 1 --checkpoint one")
        self.refused("run --resume one --set probes.order.of=crows", "'order' is there already")
        self.refused(["run", "--resume", "one", *probes("{measure: height, at: [0, 0, 0]}")],
                     "measures the fluid")


class Measuring(ProgramTest):
    def measured(self, arguments):
        return list(csv.DictReader(io.StringIO(self.shoal(["measure", *arguments]).stdout)))

    def assert_as_in_the_run(self, table, run, count):
        live = {row["time"]: row for row in rows(f"{run}/probes.csv")}
        self.assertEqual(len(table), count)
        for row in table:
            self.assertEqual(list(row), list(live[row["time"]]))
            for name, value in live[row["time"]].items():
                self.assertTrue(math.isclose(float(row[name]), float(value), rel_tol=1e-4, abs_tol=1e-5),
                                (row["time"], name, row[name], value))

    def test_frames_of_each_format_give_the_runs_own_readings(self):
        self.shoal(["run", "birds.yaml", "--out", "live", *probes(COUNT, SPEED, ORDER)])
        for form in ["vtp", "ply", "csv"]:
            self.shoal(f"run birds.yaml --out {form} --every 0.05 --format {form}")
            before = contents(form)
            self.assert_as_in_the_run(self.measured([form, *probes(COUNT, SPEED, ORDER)]), "live", 5)
            self.assertEqual(contents(form), before)
        self.assertEqual([row["crows, all"] for row in self.json(["measure", "vtp", *probes(COUNT)])["rows"]],
                         [100] * 5)

    def test_gauges_follow_moved_and_free_solids(self):
        Path("crate.yaml").write_text(CRATE)
        last = self.json("run crate.yaml --out a --every 0.05")
        self.assertGreater(last["probes"]["turn_z"]["last"], 270)
        self.assert_as_in_the_run(self.measured(["a"]), "a", 7)
        self.refused(["measure", "a", *probes("{name: f, measure: force, of: crate}")], "'f'", "--resume")
        self.shoal("run crate.yaml --steps 0 --out b --every 1 --format ply")
        self.refused("measure b", "'c'", "--format vtp")

    def test_a_run_may_start_with_nothing(self):
        none = ["--set", "flocks.swifts.count=0", "--set", "flocks.crows.count=0"]
        for form in ["vtp", "ply", "csv"]:
            self.shoal(["run", "birds.yaml", *none, *f"--steps 0 --out {form} --every 1 --format {form}".split()])
            self.assertEqual(self.measured([form, *probes(COUNT)]), [{"time": "0", "crows, all": "0"}])

    def test_what_cannot_be_measured_is_named(self):
        self.shoal("run birds.yaml --steps 1 --out bare")
        self.shoal("run birds.yaml --steps 1 --out a --every 1")
        self.refused("measure", "needs a DIR")
        self.refused("measure nowhere", "nowhere is not the --out folder")
        self.refused("measure bare", "no frames", "--every")
        self.refused(["measure", "a", *probes()], "no probes")
        frame = Path("a/frame_000000.vtp")
        frame.write_bytes(frame.read_bytes()[:5000])
        self.assertIn("frame_000000.vtp: it is cut short", self.shoal("measure a", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
