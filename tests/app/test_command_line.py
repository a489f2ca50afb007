import os
import pty
import re
import signal
import unittest
from pathlib import Path

from program import HAS_VIEWER, ProgramTest, not_under_wine, rows

COMMANDS = ["view", "run", "bench", "check", "scenes", "keys", "devices", "selftest"]


class Usage(ProgramTest):
    def test_help_and_version_work_everywhere(self):
        for command in ["", *COMMANDS]:
            text = self.shoal(f"{command} --wrong --help").stdout
            self.assertIn(f"Usage: shoal {command}", text)
            self.assertLessEqual(max(map(len, text.splitlines())), 80)
            self.assertRegex(self.shoal(f"{command} --version").stdout, r"^shoal \d+\.\d+\.\d+\n$")

    def test_a_mistake_is_named_with_the_nearest_valid_word(self):
        for line, *words in [
            ("run birds.yaml --stpes 5", "--stpes", "--steps"),
            ("run birds.yaml --step 5", "'--step'", "did you mean --steps"),
            ("rnu birds.yaml", "rnu", "did you mean run"),
            ("birds.yaml mine.cl", "--rule mine.cl"),
            ("run birds.yaml mine.cl", "--rule mine.cl"),
            ("devcies", "did you mean devices"),
            ("run dam-brake", "dam-break"),
            ("scenes dam-brake", "dam-break"),
            ("keys gravty", "gravity"),
            ("run birds.yaml --sort radx", "--sort", "did you mean radix"),
            ("run birds.yaml --set gravty=0,0,0", "gravty", "gravity"),
            ("run birds.yaml --set seed\x1b=1", "seed?", "did you mean 'seed'"),
            ("run birds.yaml --device no-such-card", "no-such-card"),
        ]:
            with self.subTest(line):
                self.refused(line, *words)

    def test_a_wrong_value_names_its_option(self):
        for option in ["--steps -1", "--steps 1.5", "--steps 1e30", "--steps", "--steps=", "-n 0",
                       "-n many", "--time -1", "--time nan", "--time 1,5", "--seed x", "--set seed",
                       "--size 0x10", "--size 640", "--size 99999x10", "--export a.txt", "--json=1",
                       "--sort all", "--every 0 --out a", "--format vtp,,csv --out a --every 1",
                       "--out --json", "-q=1", "--every 1", "--format csv", "--checkpoint-every 1",
                       "--fullscreen"]:
            with self.subTest(option):
                self.refused(f"run birds.yaml {option}", re.match(r"[-a-z]+", option)[0])

    def test_scenes_are_neither_missing_nor_too_many(self):
        self.refused("run", "SCENE")
        self.refused("check", "SCENE")
        self.refused("run birds.yaml water.yaml", "water.yaml")
        self.refused("run absent.yaml", "absent.yaml")

    def test_options_go_anywhere_and_take_either_form(self):
        Path("birds.yaml").rename("-odd.yaml")
        plain = self.shoal("check ./-odd.yaml -n 2000").stdout.splitlines()[1]
        for line in ["-n2k check ./-odd.yaml", "--particles=2e3 check -- -odd.yaml", "check ./-odd.yaml -n=2k",
                     "check -qn2k ./-odd.yaml"]:
            self.assertEqual(self.shoal(line, env={"POSIXLY_CORRECT": "1"}).stdout.splitlines()[1], plain)

    def test_a_value_is_taken_as_it_stands(self):
        for line in ["check --set solids.0.name=a!#:+ water.yaml", "check water.yaml --set=solids.0.name=a!#:+"]:
            self.assertEqual(self.json(line)["solids"][0]["name"], "a!#:+")
        self.assertIn("Usage", self.shoal("run --out --help").stdout)


class Listings(ProgramTest):
    def test_a_printed_scene_is_the_built_in_one(self):
        for scene in self.json("scenes")["scenes"]:
            self.assertIn(scene["name"], self.shoal("scenes").stdout)
            Path("copy.yaml").write_text(self.shoal(["scenes", scene["name"]]).stdout)
            copy, original = self.json("check copy.yaml"), self.json(["check", scene["name"]])
            self.assertEqual(copy["particles"], original["particles"])
            self.assertEqual(copy["solids"], original["solids"])

    def test_keys_are_found_by_prefix_with_or_without_a_name(self):
        for prefix in ["flocks.N.cohesion", "flocks.cohesion", "flocks.swifts.cohesion"]:
            self.assertEqual([key["key"] for key in self.json(["keys", prefix])["keys"]],
                             ["flocks.N.cohesion"])
        self.assertRegex(self.shoal("keys fluid.density").stdout, r"kg/m.*1000")

    def test_one_device_is_the_default(self):
        devices = self.json("devices")["devices"]
        chosen = [device for device in devices if device["default"]]
        self.assertEqual(len(chosen), 1)
        self.assertEqual(self.json("run birds.yaml --steps 0")["device"], chosen[0]["name"])

    def test_check_counts_particles_and_measures_solids(self):
        report = self.json("check water.yaml")
        self.assertEqual(report["particles"], 5 * 6 * 5)
        self.assertGreater(report["device_bytes"], 0)
        self.assertEqual(report["solids"][0]["name"], "step")
        self.assertAlmostEqual(report["solids"][0]["volume"], 0.2 * 0.12 * 0.2)


class Running(ProgramTest):
    def test_the_summary_has_every_promised_member(self):
        result = self.json(f"run birds.yaml --seed {2**63 + 1} --sort radix")
        self.assertLessEqual(set("scene version device driver emitted removed wall_seconds "
                                 "ms_per_step device_bytes state_hash".split()), set(result))
        self.assertEqual([result[key] for key in ("seed", "sort", "particles", "steps")],
                         [2**63 + 1, "radix", 400, 20])
        self.assertEqual(set(result["probes"]["order"]), {"last", "mean", "sd", "min", "max"})

    @not_under_wine
    def test_json_keeps_any_name_and_number(self):
        for name, read in [(b'a"\\\n"\\u00001', 'a"\\\n"\\u00001'), ("é🐟".encode(), "é🐟"),
                           (b"caf\xe9", "caf\ufffd"), (b"\xc0\x80\xed\xa0\x80", 5 * "\ufffd")]:
            path = os.fsdecode(name + b".yaml")
            Path(path).write_text(Path("birds.yaml").read_text())
            self.assertEqual(self.json(["check", path])["scene"], read + ".yaml")
        printed = self.shoal(f"run birds.yaml --json --seed {2**64 - 1} --steps 1 --set time.step=0.003").stdout
        self.assertIn(f'"seed": {2**64 - 1},', printed)
        self.assertIn('"time_step": 0.003,', printed)

    def test_the_first_stop_counts_and_either_overrides_the_end(self):
        for stop, steps in [("--steps 0", 0), ("--time 0", 0), ("--steps 30", 30),
                            ("--time 0.07", 7), ("--time 0.071", 8), ("--time 0.3 --steps 4", 4)]:
            self.assertEqual(self.json(f"run birds.yaml {stop}")["steps"], steps, stop)

    def test_outputs_do_not_change_the_result(self):
        outputs = "--out a --every 0.007 --checkpoint c --checkpoint-every 0.011"
        self.assertEqual(self.json("run water.yaml")["state_hash"],
                         self.json(f"run water.yaml {outputs}")["state_hash"])

    def test_rescaling_says_what_it_changed(self):
        result = self.shoal("run birds.yaml -n 800 --steps 0 --export a.csv")
        self.assertIn("count", result.stderr)
        self.assertEqual(len(rows("a.csv")), 800)
        self.assertEqual(self.shoal("check birds.yaml -n 800 --quiet").stderr, "")

    @not_under_wine
    def test_a_count_that_the_program_chose_is_told_without_keys(self):
        said = self.shoal("--steps 0 --size 64x64 --device cpu").stderr
        self.assertIn("20,000 particles suit this device", said)
        self.assertNotIn("flocks.", said)

    def test_a_full_standard_output_is_a_failure(self):
        with open("/dev/full", "w") as full:
            self.refused("keys", "No space", status=1, stdout=full)

    @not_under_wine
    def test_progress_shows_on_a_terminal_only(self):
        ours, theirs = pty.openpty()
        process = self.start("run birds.yaml --time 1e6", stderr=theirs)
        os.close(theirs)
        seen = b""
        while b" left" not in seen:
            seen += os.read(ours, 100)
        process.send_signal(signal.SIGINT)
        self.finish(process, 130)
        os.close(ours)
        self.assertRegex(seen, rb"\d+%  t = ")
        self.assertEqual(self.shoal("run birds.yaml").stderr, "")

    @not_under_wine
    def test_with_no_display_only_the_bare_program_runs_headless(self):
        Path("shoal.png").write_text("mine")
        result = self.shoal("-n 500 --steps 2")
        self.assertIn("no display", result.stderr)
        self.assertIn("state hash", result.stdout)
        self.assertEqual(Path("shoal.png").read_text(), "mine")
        self.assertEqual(Path("shoal-2.png").exists(), HAS_VIEWER)
        self.refused("view birds.yaml", status=1)


if __name__ == "__main__":
    unittest.main()
