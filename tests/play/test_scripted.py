"""A scene with actions, in the commands that write and read its results."""

import unittest
from pathlib import Path

from program import ProgramTest, contents, rows

SCRIPTED = """
dimensions: 2
domain: {max: [4, 3]}
fluid: {solver: dfsph, spacing: 0.1, packing: 0, fill: [{box: {min: [0, 0], max: [4, 0.8]}}]}
solids: [{name: duck, sphere: {center: [3.4, 0.9], radius: 0.25}, motion: free, density: 300}]
probes: [{name: E, measure: kinetic_energy}]
actions:
- {time: 0, do: set, key: gravity, value: [1, -9]}
- {time: 0.05, do: add, key: solids, value: {name: ball, sphere: {center: [1, 1.2], radius: 0.3}, motion: free}}
- {time: 0.3, do: stop}
"""


class Scripted(ProgramTest):
    def setUp(self):
        super().setUp()
        Path("s.yaml").write_text(SCRIPTED)

    def test_a_resumed_run_writes_the_folder_of_a_whole_one_which_runs_again(self):
        whole = self.json("run s.yaml --out whole --every 0.1")
        self.assertAlmostEqual(whole["time"], 0.3, delta=0.02)
        self.shoal("run s.yaml --out parts --every 0.1 --time 0.15 --checkpoint half.ckpt")
        self.shoal("run half.ckpt --out parts --every 0.1")
        self.assertEqual(contents("parts"), contents("whole"))
        self.assertEqual(self.json("run parts/scene.yaml")["state_hash"], whole["state_hash"])
        self.assertEqual(len(self.shoal("measure parts").stdout.splitlines()), 5)

    def test_the_command_line_can_be_repeated_after_actions_have_edited_the_scene(self):
        command = "run s.yaml --seed 2 --set gravity=0,-5"
        whole = self.json(command)
        self.shoal(f"{command} --time 0.15 --checkpoint half.ckpt")
        self.assertNotIn("differs", self.shoal(f"{command} --resume half.ckpt").stderr)
        self.assertEqual(self.json(f"{command} --resume half.ckpt")["state_hash"], whole["state_hash"])
        self.assertNotEqual(self.json("run --resume half.ckpt --set gravity=0,-5")["state_hash"], whole["state_hash"])

    def test_each_run_of_a_sweep_takes_them(self):
        self.shoal(["sweep", "s.yaml", "--seeds", 4, "--out", "runs", "--set",
                    "actions.0={time: 0, do: add, key: probes, value: {measure: count}}"])
        alone = self.json(["run", "s.yaml", "--set", "actions.0=null"])["state_hash"]
        self.assertEqual([row["state_hash"] for row in rows("runs/runs.csv")], [alone] * 4)


if __name__ == "__main__":
    unittest.main()
