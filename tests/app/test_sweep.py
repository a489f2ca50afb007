"""shoal sweep: every row is that of the same run alone."""

import signal
import sys
import time
import unittest
from pathlib import Path

from program import ROOT, ProgramTest, in_full, rows

sys.path.append(str(ROOT / "tests/flock"))
import test_life  # noqa: E402

SPINS = """
dimensions: 2
domain: {max: [10, 10], boundary: periodic}
time: {end: 300}
output: {average_from: 100}
flocks: [{model: vicsek, count: 200, radius: 1, speed: 0.03}]
probes: [{name: order, measure: polarization}, {name: "=far, x", measure: max, field: x}]
"""


class SweepTest(ProgramTest):
    def setUp(self):
        super().setUp()
        Path("s.yaml").write_text(SPINS)

    def assert_as_alone(self, scene, row, keys, more=""):
        words = ["run", scene, "--seed", row["seed"], *more.split()]
        for key in keys:
            words += ["-n", row[key]] if key == "particles" else ["--set", f"{key}={row[key]}"]
        alone = self.json(words)
        self.assertEqual((row["status"], row["state_hash"]), ("ok", alone["state_hash"]), row)
        for name, column in alone["probes"].items():
            for statistic in "last", "mean", "sd", "min", "max":
                cell = row["'" * name.startswith("=") + f"{name}_{statistic}"]
                self.assertEqual(float(cell), column[statistic])

    def sweep(self, scene, varied, more="", seeds=2):
        """Checks each row. Returns the summary."""
        vary = [word for key, values in varied.items() for word in ("--vary", f"{key}={values}")]
        summary = self.json(["sweep", scene, *vary, "--seeds", seeds, "--out", "o", "--overwrite",
                             *more.split()])
        self.assertEqual(len(rows("o/runs.csv")), summary["runs"])
        for row in rows("o/runs.csv"):
            self.assert_as_alone(scene, row, varied, more)
        return summary


class Rows(SweepTest):
    def test_runs_that_share_launches_have_the_bits_of_runs_alone(self):
        summary = self.sweep("s.yaml", {"flocks.0.noise": "0.1..0.5:3", "particles": "[200, 330]",
                                        "time.end": "[120, 300]"}, seeds=1)
        self.assertEqual((summary["runs"], summary["shared"]), (12, 12))
        self.assertEqual([list(row.values())[:4] for row in rows("o/runs.csv")[3:6]],
                         [["0.1", "330", "300", "1"], ["0.3", "200", "120", "1"], ["0.3", "200", "300", "1"]])

    @in_full
    def test_large_runs_and_too_few_go_alone(self):
        self.assertEqual(self.sweep("s.yaml", {"particles": "[200, 20k]"}, "--steps 5", 4)["shared"], 4)
        self.assertEqual(self.sweep("s.yaml", {}, "--time 7")["shared"], 0)

    def test_a_run_that_fails_is_a_row_and_others_may_have_other_probes(self):
        result = self.shoal(["sweep", "s.yaml", "--out", "o", "--vary", "flocks.0.radius=[1, -1]", "--vary",
                             "probes=[[{name: n, measure: count}], [{name: 'a]', measure: mean, field: y}]]"])
        self.assertIn("2 of the runs failed", result.stderr)
        table = rows("o/runs.csv")
        self.assertEqual([(row["status"], row["n_last"], row["a]_sd"] != "") for row in table],
                         [("ok", "200", False), ("ok", "", True), *[("refused", "", False)] * 2])
        self.assertEqual(table[2]["flocks.0.radius"], "-1")
        self.assertIn("above 0", table[2]["message"])
        self.refused("sweep s.yaml --vary flocks.0.radius=[-1,-2] --out p", "every run failed")
        Path("bad.cl").write_text("void update(")
        self.refused("sweep s.yaml --set flocks.0.model=custom --rule bad.cl --seeds 300 --out p", "bad.cl:")
        self.assertIn("bad.cl:", rows("p/runs.csv")[-1]["message"])


@in_full
class Rules(SweepTest):
    def test_births_claims_emitters_and_sinks_share_launches_until_a_run_outgrows_them(self):
        Path("life.yaml").write_text(test_life.SCENE + test_life.COMING_AND_GOING)
        Path("r.cl").write_text(test_life.RULE)
        summary = self.sweep("life.yaml", {"flocks.a.parameters.breed": "[10, 15, 45]"},
                             "--rule r.cl --steps 10 " + test_life.settings(50, die=20, litter=3))
        self.assertEqual(summary["shared"], 4)
        self.shoal("sweep life.yaml --rule r.cl --steps 3 --vary flocks.a.parameters.litter=[1,1e9] "
                   "--seeds 2 --out p " + test_life.settings(50, breed=100))
        self.assertEqual([row["status"] for row in rows("p/runs.csv")], ["ok"] * 2 + ["failed"] * 2)
        # On a small device, the second litter leaves no room in the runs' common buffer.
        self.sweep("life.yaml", {"flocks.a.parameters.litter": "[2, 1e5]"},
                   "--rule r.cl --steps 1 " + test_life.settings(3, breed=100))


@in_full
class Water(SweepTest):
    def test_the_fluid_and_free_solids_share_launches(self):
        summary = self.sweep("water.yaml", {"fluid.solver": "[wcsph, dfsph]", "solids.step.density": "[500, 900]"},
                             "--set solids.step.motion=free --set solids.step.box.max=10.5,0.1,0.1")
        self.assertGreaterEqual(summary["shared"], 4)

    def test_flocks_with_a_far_field_go_alone(self):
        self.assertEqual(self.sweep("birds.yaml", {"flocks.0.long_range": "[1, 2]"})["shared"], 0)


class Folder(SweepTest):
    def test_an_interrupted_sweep_goes_on_where_it_stopped(self):
        command = "sweep s.yaml --vary time.end=[10,10000] --seeds 2 --out"
        self.shoal(f"{command} whole")
        for number, folder in (signal.SIGINT, "a"), (signal.SIGKILL, "b"):
            process = self.start(f"{command} {folder}")
            self.wait_for(f"{folder}/runs.csv", process)
            while not rows(f"{folder}/runs.csv"):
                time.sleep(0.002)
            process.send_signal(signal.SIGSTOP)
            self.refused(f"{command} {folder}", "another sweep")
            process.send_signal(number)
            process.send_signal(signal.SIGCONT)
            self.finish(process, 130 if number == signal.SIGINT else -number)
            kept = len(rows(f"{folder}/runs.csv"))
            self.assertIn(kept, (1, 2))
            self.assertEqual(self.json(f"{command} {folder}")["kept"], kept)
            self.assertEqual(Path(folder, "runs.csv").read_text(), Path("whole/runs.csv").read_text())

    def test_a_sweep_may_grow_but_loses_no_row_unasked(self):
        self.shoal("sweep s.yaml --vary flocks.0.noise=[1,3] --seeds 2 --out o")
        larger = "sweep s.yaml --vary flocks.0.noise=1..3:3 --seeds 3 --out"
        self.assertEqual(self.json(f"{larger} o")["kept"], 4)
        self.shoal(f"{larger} whole")
        for other in ["--vary flocks.0.noise=[1,3] --seeds 3", "--vary flocks.0.radius=1..3:3 --seeds 3",
                      "--vary flocks.0.noise=1..3:3 --seeds 3 --steps 9",
                      "--vary flocks.0.noise=1..3:3 --seeds 3 --set flocks.0.speed=0.1"]:
            self.refused(f"sweep s.yaml {other} --out o", "--overwrite")
        self.assertEqual(Path("o/runs.csv").read_text(), Path("whole/runs.csv").read_text())
        self.assert_as_alone("o/sweep.yaml", rows("o/runs.csv")[4], ["flocks.0.noise"])

    def test_a_table_that_an_editor_has_saved_or_cut_short_goes_on(self):
        command = "sweep s.yaml --seeds 4 --steps 2 --out o"
        self.shoal(command)
        whole = Path("o/runs.csv").read_bytes()
        Path("o/runs.csv").write_bytes(b"\xef\xbb\xbf" + whole[:-9].replace(b"\n", b"\r\n\r\n"))
        self.assertEqual(self.json(command)["kept"], 3)
        self.assertEqual(Path("o/runs.csv").read_bytes(), whole)

    def test_mistakes_are_refused_before_any_run(self):
        for words, message in [("--vary flocks.0.nois=[1]", "noise"), ("--vary seed=[1,2] --seeds 2", "not both"),
                               ("--vary gravity.y=1..2", "0..5:11"), ("--vary gravity.y=[1,,2]", "commas"),
                               ("--vary gravity.y=[1,2", "brackets"), ("--vary gravity.y=[1,1]", "twice"),
                               ("--vary gravity.y=0..1:2k --seeds 1k", "at most 1000000"),
                               ("--vary seed=[1] --vary seed=[2]", "already"),
                               ("--vary flocks.0.noise=[1] --vary flocks.flock0.noise=[2]", "already")]:
            self.refused(f"sweep s.yaml --out o {words}", message)
        self.refused("sweep s.yaml", "--out")
        self.assertFalse(Path("o").exists())


if __name__ == "__main__":
    unittest.main()
