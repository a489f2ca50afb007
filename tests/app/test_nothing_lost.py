import json
import os
import random
import re
import shutil
import signal
import struct
import subprocess
import time
import unittest
import zlib
from pathlib import Path

from program import ProgramTest, contents, index, rows

KILLS = int(os.environ.get("KILLS", 6))
OUTPUTS = "--every 0.02 --format vtp,csv,ply --checkpoint-every 0.05"


def visible(folder):
    """Without temporary files, whose names no pattern such as *.vtp must match."""
    return {name: data for name, data in contents(folder).items() if Path(name).suffix}


class Paths(ProgramTest):
    def test_a_bad_path_is_refused_before_a_run_that_would_never_end(self):
        os.mkdir("folder.csv")
        for option, cause in [("--export absent/a.csv", "does not exist"),
                              ("--export folder.csv", "directory"),
                              ("--checkpoint absent/c", "does not exist"),
                              ("--screenshot absent/a.png", "does not exist"),
                              ("--out water.yaml", "not a folder"),
                              ("--checkpoint ./birds.yaml", "same file"),
                              ("--export a.csv --checkpoint a.csv", "same file"),
                              ("--out a --export a/probes.csv", "--out")]:
            with self.subTest(option):
                self.refused(f"run birds.yaml --time 1e9 {option}", cause)

    def test_results_are_replaced_only_on_request_and_other_files_stay(self):
        os.mkdir("a")
        Path("a/frame_notes.csv").write_text("mine")
        self.shoal("run water.yaml --out a --every 0.01 --format csv,vtp")
        before = contents("a")
        self.refused("run birds.yaml --out a", "--overwrite")
        self.refused("run birds.yaml --out a --overwrite --rule absent.cl", "absent.cl")
        self.assertEqual(contents("a"), before)
        self.shoal("run birds.yaml --out a --overwrite")
        self.assertEqual(set(contents("a")), {"frame_notes.csv", "probes.csv", "scene.yaml"})

    def test_the_users_own_scene_is_no_result_to_replace(self):
        os.rename("birds.yaml", "scene.yaml")
        self.refused("run scene.yaml --out . --overwrite", "would replace scene.yaml")
        self.shoal("run scene.yaml --out a")
        self.shoal("run a/scene.yaml --out a --overwrite")
        self.refused("run a/scene.yaml --out a --overwrite --seed 2", "would replace a/scene.yaml")

    def test_no_output_replaces_an_input(self):
        os.mkdir("a")
        Path("a/frame_000003.csv").write_text("x,y,z\n10.1,0.2,0.1\n")
        Path("path.csv").write_text("time,x,y,z\n0,0,0,0\n1,0.1,0,0\n")
        Path("rock.bin").write_bytes(struct.pack("<9f", 10.4, 0, 0, 10.6, 0, 0, 10.4, 0.2, 0.1))
        Path("rock.gltf").write_text(json.dumps({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "rock.bin", "byteLength": 36}]}))
        Path("rule.cl").touch()
        os.symlink("path.csv", "soft.png")
        os.link("rock.gltf", "hard.mp4")
        os.mkdir("b")
        os.symlink("../path.csv", "b/probes.csv")
        line = ["run", "water.yaml", "--set", "fluid.fill=[{file: a/frame_000003.csv}]", "--rule", "rule.cl",
                "--set", "solids=[{name: rock, mesh: {file: rock.gltf}, motion: {file: path.csv}}]"]
        for option in ["--export a/../path.csv", "--checkpoint rock.gltf", "--checkpoint rock.bin",
                       "--checkpoint rule.cl", "--screenshot soft.png", "--video hard.mp4",
                       "--out a --overwrite", "--out b --overwrite"]:
            with self.subTest(option):
                self.refused(line + option.split(), "would replace")

    def test_a_resumed_run_spares_its_inputs_too(self):
        Path("drop.csv").write_text("x,y,z\n10.1,0.2,0.1\n")
        self.shoal(["run", "water.yaml", "--set", "fluid.fill=[{file: drop.csv}]", "--checkpoint", "c.ply"])
        for option in ["--export drop.csv", "--export c.ply", "--checkpoint water.yaml"]:
            self.refused(f"run --resume c.ply {option}", "would replace")

    def test_a_folder_and_a_checkpoint_have_one_run_at_a_time(self):
        first = self.start("run birds.yaml --time 1e9 --every 1e8 --out a --checkpoint a/c")
        self.wait_for("a/frame_000000.vtp", first)
        os.symlink("a", "link")
        for options in ["--out a", "--out link --overwrite", "--checkpoint link/c"]:
            self.refused(f"run birds.yaml --seed 2 {options}", "in use by another run")
        self.shoal("run birds.yaml --checkpoint a/other")
        first.kill()
        first.communicate()
        self.shoal("run birds.yaml --out a --overwrite --checkpoint a/c")
        self.assertEqual(set(contents("a")), {"c", "other", "probes.csv", "scene.yaml"})

    def test_of_two_runs_that_start_together_one_is_refused(self):
        runs = [self.start(f"run birds.yaml --seed {seed} --time 1e9 --out a --overwrite") for seed in (1, 2)]
        while all(run.poll() is None for run in runs):
            time.sleep(0.01)
        self.wait_for("a/probes.csv", next(run for run in runs if run.poll() is None))
        self.assertEqual({run.poll() for run in runs}, {None, 2})
        for run in runs:
            run.kill()
            run.communicate()

    def test_a_partial_file_goes_once_its_run_has_ended_whatever_its_number(self):
        first = self.start("run birds.yaml --time 1e9 --out a --checkpoint c")
        self.wait_for("a/probes.csv", first)
        Path(f".shoal-partial-{zlib.crc32(b'a.csv'):08x}-{os.getpid()}-0").touch()
        self.shoal("run birds.yaml --export a.csv")
        self.assertEqual(len(list(Path().glob(".shoal-partial-*"))), 1)
        self.shoal("run birds.yaml --out . --overwrite")
        self.refused("run birds.yaml --checkpoint c", "in use")
        first.kill()
        first.communicate()

    def test_a_link_and_its_files_permissions_survive(self):
        Path("real.csv").touch(0o600)
        os.symlink("real.csv", "link.csv")
        self.shoal("run birds.yaml --steps 0 --export link.csv")
        self.assertEqual(len(rows("real.csv")), 400)
        self.assertEqual(os.stat("real.csv").st_mode & 0o777, 0o600)

    def test_one_output_that_fails_does_not_cost_the_others(self):
        os.symlink("/dev/full", "full")
        self.refused("run birds.yaml --checkpoint full --export a.csv", "No space", status=1)
        self.assertEqual(len(rows("a.csv")), 400)

    def test_an_unstable_run_keeps_what_it_wrote_and_the_last_checkpoint(self):
        self.shoal("run water.yaml --set fluid.sound_speed=20 --out a --every 0.02 --checkpoint c")
        before, checkpoint = contents("a"), Path("c").read_bytes()
        self.shoal("run --resume c --set gravity=0,-1e17,0 --time 1 --out a --checkpoint c", 3)
        self.assertEqual(Path("c").read_bytes(), checkpoint)
        del before["scene.yaml"]  # which follows --set
        for name, data in before.items():
            self.assertTrue(contents("a")[name].startswith(data), name)


class Accidents(ProgramTest):
    def assert_whole_so_far(self, folder, reference):
        """Each file is the reference's, or a whole number of its rows."""
        for name, data in visible(folder).items():
            if name.endswith(".pvd"):
                listed = index(f"{folder}/{name}")
                self.assertEqual(listed, index(f"whole/{name}")[:len(listed)])
                self.assertTrue(all(Path(folder, frame).exists() for _, frame in listed))
            elif name == "probes.csv":
                self.assertTrue(data.endswith(b"\n") and reference[name].startswith(data))
            else:
                self.assertTrue(data == reference[name], name)

    def assert_resumes_to(self, reference, line):
        self.shoal(f"{line} --resume disk/c")
        self.assertTrue(contents("disk/out") == reference)
        self.assertEqual(sorted(os.listdir("disk")), ["c", "out"])

    def test_a_kill_at_any_moment_loses_nothing_before_the_checkpoint(self):
        self.shoal(f"run birds.yaml --time 1 {OUTPUTS} --out whole --checkpoint whole.ckpt")
        reference, chance = contents("whole"), random.Random(1)
        line = f"run birds.yaml --time 1 {OUTPUTS} --out disk/out --checkpoint disk/c"
        for _ in range(KILLS):
            subprocess.run(["rm", "-rf", "disk"], check=True)
            process = self.start(line)
            self.wait_for(f"disk/out/frame_{chance.randrange(4, 30):06}.vtp", process)
            time.sleep(chance.uniform(0, 0.005))
            process.kill()
            process.communicate()
            self.assert_whole_so_far("disk/out", reference)
            self.assert_resumes_to(reference, line)

    @unittest.skipUnless(shutil.which("strace"), "needs strace")
    def test_what_a_checkpoint_counts_on_is_synced_before_it_and_only_then(self):
        def events(options):
            tracer = ["strace", "-o", "trace", "-y", "-e", "trace=fsync,/^rename"]
            self.shoal(f"run birds.yaml --steps 4 --out a --every 0.02 --overwrite {options}", before=tracer,
                       env={"ASAN_OPTIONS": "detect_leaks=0"})
            found = re.findall(r'^(fsync|rename).*/([^/\n]*)[>"]', Path("trace").read_text(), re.M)
            return [f"{call} {'partial' if name.startswith('.shoal') else name}" for call, name in found]

        if subprocess.run(["strace", "-o", "trace", "true"]).returncode:
            self.skipTest("no process may be traced here")
        os.mkdir("kept")
        self.assertNotIn("fsync", str(events("")))
        seen = events("--checkpoint kept/c")
        seen = seen[:seen.index("rename c") + 2]  # the driver renames files of its own
        self.assertEqual(seen[-3:], ["fsync partial", "rename c", "fsync kept"])
        self.assertLessEqual({f"fsync {name}" for name in ["a", *contents("a")]}, set(seen))

    def test_a_second_interrupt_ends_a_run_that_is_stuck(self):
        os.mkfifo("unread.csv")
        process = self.start("run birds.yaml --checkpoint c --export unread.csv")
        self.wait_for("c", process)
        for pause in [0.05, 2.1, 0]:
            self.assertIsNone(process.poll())
            process.send_signal(signal.SIGINT)
            time.sleep(pause)
        self.finish(process, -signal.SIGINT)

    def test_a_full_disk_keeps_the_checkpoint_and_the_earlier_frames(self):
        private = ["unshare", "--map-root-user", "--mount"]
        os.mkdir("small")
        if subprocess.run([*private, "mount", "-t", "tmpfs", "none", "small"]).returncode:
            self.skipTest("no small disk can be mounted here")
        self.shoal(f"run birds.yaml --time 1 {OUTPUTS} --out whole --checkpoint whole.ckpt")
        reference = contents("whole")
        for kibibytes in [500, 730, 1100]:
            script = (f'mount -t tmpfs -o size={kibibytes}k none small; "$@"; status=$?; '
                      "rm -rf disk; cp -r small disk; exit $status")
            self.refused(f"run birds.yaml --time 1 {OUTPUTS} --out small/out --checkpoint small/c",
                         "No space", status=1, before=[*private, "sh", "-c", script, "sh"])
            self.assertEqual(set(contents("disk/out")) - {".shoal-unfinished"}, set(visible("disk/out")))
            self.assert_whole_so_far("disk/out", reference)
            self.assert_resumes_to(
                reference, f"run --time 1 {OUTPUTS} --out disk/out --checkpoint disk/c")


if __name__ == "__main__":
    unittest.main()
