"""What several ranks write and read, and how they end."""

import os
import resource
import signal
import struct
import sys
import unittest
import zlib
from pathlib import Path

import numpy as np
from PIL import Image
from program import HAS_VIEWER, contents, in_full, index, rows
from ranks import DAM, RanksTest
from vtkmodules.vtkIOXML import vtkXMLImageDataReader, vtkXMLPPolyDataReader

ENDLESS = "run dam.yaml --time 1000 --checkpoint c --checkpoint-every 0.01"
# In a small process, since a child's peak starts from its parent's.
PRINT_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def patch_block(path, name, offset, value):
    """Changes a 64-bit word of a checkpoint's block."""
    data = bytearray(Path(path).read_bytes())
    start = data.index(struct.pack("<I", len(name)) + name) + 4 + len(name) + 8
    struct.pack_into("<Q", data, start + offset, value)
    struct.pack_into("<I", data, len(data) - 4, zlib.crc32(data[:-4]))
    Path(path).write_bytes(data)


def grid_arrays(path):
    reader = vtkXMLImageDataReader()
    reader.SetFileName(path)
    reader.Update()
    data = reader.GetOutput().GetPointData()
    return [np.array(memoryview(data.GetArray(k))) for k in range(data.GetNumberOfArrays())]


class Files(RanksTest):
    def test_a_checkpoint_goes_on_with_the_same_bits_on_as_many_ranks(self):
        whole = self.run_on(3, "dam.yaml --steps 70 --out whole --every 0.01")
        self.run_on(3, "dam.yaml --steps 33 --checkpoint c --out parts --every 0.01")
        parts = self.run_on(3, "--resume c --steps 70 --out parts --every 0.01")
        self.assertEqual(parts["state_hash"], whole["state_hash"])
        self.assertEqual(contents("whole"), contents("parts"))

    def test_a_checkpoint_goes_on_with_any_number_of_ranks(self):
        self.run_on(0, "dam.yaml --steps 60 --export one.csv")
        self.run_on(0, "dam.yaml --steps 15 --checkpoint c --out o --every 0.005")
        for ranks, steps in [(3, 30), (2, 45), (0, 60)]:
            self.run_on(ranks, f"--resume c --steps {steps} --checkpoint c --out o --every 0.005 --export many.csv")
        self.assert_same_particles("one.csv", "many.csv", 5e-6)
        names = [name for _, name in index("o/frames.pvd")]
        self.assertEqual([Path(name).stem for name in names], [f"frame_{k:06}" for k in range(len(names))])
        self.assertEqual({Path(name).suffix for name in names}, {".vtp", ".pvtp"})
        self.assertEqual(len(rows("o/probes.csv")), 61)

    def test_one_file_from_many_ranks_has_the_bytes_of_plain_shoal(self):
        self.run_on(0, "dam.yaml --set probes=[] -n 70k --steps 0 --checkpoint c")
        for ending in ["csv", "ply", "vtp"]:
            summaries = [self.run_on(ranks, f"--resume c --steps 0 --export {ranks}.{ending}") for ranks in (0, 2)]
            self.assertEqual(Path(f"0.{ending}").read_bytes(), Path(f"2.{ending}").read_bytes())
            self.assertEqual(summaries[0]["state_hash"], summaries[1]["state_hash"])

    def test_surfaces_grids_and_pictures_are_those_of_plain_shoal(self):
        self.run_on(0, "dam.yaml --steps 50 --checkpoint c")
        formats = "surface,vti,png --size 160x100" if HAS_VIEWER else "surface,vti"
        for ranks in (0, 2):
            self.run_on(ranks, f"--resume c --steps 0 --out {ranks} --every 1 --format {formats}")
        self.assertEqual(*(Path(f"{ranks}/frame_000000.stl").read_bytes() for ranks in (0, 2)))
        for wanted, found in zip(*(grid_arrays(f"{ranks}/frame_000000.vti") for ranks in (0, 2)), strict=True):
            self.assertLess(abs(found - wanted).max(), 1e-5 * abs(wanted).max())
        if HAS_VIEWER:
            self.assert_same_picture("0/frame_000000.png", "2/frame_000000.png")

    def assert_same_picture(self, *paths, within=0.01):
        wanted, found = (np.asarray(Image.open(path), float) for path in paths)
        self.assertLess(abs(found - wanted).mean(), within * wanted.std())

    def assert_drawn_alike(self, scene, ranks, looks, within=0.01):
        self.run_on(0, f"{scene} --checkpoint c")
        for look in looks:
            with self.subTest(scene=scene, look=look):
                for count in (0, ranks):
                    self.run_on(count, f"--resume c --steps 0 {look} --size 240x150 --screenshot {count}.png")
                self.assert_same_picture("0.png", f"{ranks}.png", within=within)

    @unittest.skipUnless(HAS_VIEWER, "it is built without the viewer")
    def test_agents_are_drawn_as_by_plain_shoal(self):
        self.assert_drawn_alike("birds.yaml --steps 5", 3, [""])

    @in_full
    @unittest.skipUnless(HAS_VIEWER, "it is built without the viewer")
    def test_every_kind_of_picture_is_that_of_plain_shoal(self):
        spheres = "--set view.style=spheres --set view.color_by=pressure"
        self.assert_drawn_alike("dam-break -n 6k --steps 150", 3, ["", spheres])
        self.assert_drawn_alike("dam.yaml -n 300k --steps 1", 2, ["", spheres])  # a rank has several batches
        self.assert_drawn_alike("predator -n 6k --steps 20", 3, [""], 0.03)  # its specks blend in another order
        self.assert_drawn_alike("convection -n 3k --steps 50", 2, [""])

    @unittest.skipUnless(HAS_VIEWER, "it is built without the viewer")
    def test_a_video_shows_the_run(self):
        self.run_on(2, "dam.yaml --time 0.045 --video v.gif --fps 50 --size 160x100")
        with Image.open("v.gif") as video:
            self.assertEqual(video.n_frames, 3)

    def test_pieces_open_as_one_and_go_when_they_are_overwritten(self):
        summary = self.run_on(3, "dam.yaml --time 0.015 --out o --every 0.015 --export a&b.pvtp")
        reader = vtkXMLPPolyDataReader()
        reader.SetFileName("a&b.pvtp")
        reader.Update()
        ids = reader.GetOutput().GetPointData().GetArray("id")
        self.assertEqual(reader.GetNumberOfPieces(), 3)
        self.assertEqual(sorted(ids.GetValue(k) for k in range(ids.GetNumberOfTuples())),
                         list(range(summary["particles"])))

        row = self.json("measure o", **self.on(2))["rows"][-1]
        self.assertEqual(row["N"], summary["particles"])
        self.assertAlmostEqual(row["P"] / summary["probes"]["P"]["last"], 1, 4)

        self.refused(["check", "dam.yaml", "--set", "fluid.fill=[{file: o/frame_000001.pvtp}]"], "joins the pieces")

        self.run_on(2, "dam.yaml --steps 1 --out o --every 1 --overwrite")
        self.assertEqual(sorted(path.name for path in Path("o").glob("frame_*")),
                         ["frame_000000.pvtp", "frame_000000_0.vtp", "frame_000000_1.vtp"])

    def test_a_frame_that_is_written_again_keeps_no_piece_of_more_ranks(self):
        self.run_on(0, "dam.yaml --steps 1 --checkpoint c --out o --every 0.005")
        for ranks, files in [(3, [".pvtp", "_0.vtp", "_1.vtp", "_2.vtp"]), (2, [".pvtp", "_0.vtp", "_1.vtp"]),
                             (0, [".vtp"])]:
            self.run_on(ranks, "--resume c --time 0.005 --out o --every 0.005")
            self.assertEqual(sorted(path.name for path in Path("o").glob("frame_000001*")),
                             [f"frame_000001{file}" for file in files])

    def test_no_piece_replaces_an_input(self):
        self.run_on(0, "dam.yaml --steps 0 --export a_1.vtp")
        arguments = ["run", "dam.yaml", "--set", "fluid.fill=[{file: a_1.vtp}]", "--export", "a.pvtp"]
        self.refused(arguments, "would replace", "a_1.vtp", **self.on(2))

    def test_ids_go_past_32_bits(self):
        self.run_on(0, "dam.yaml --steps 1 --checkpoint c")
        patch_block("c", b"clock", 16, 2**32 - 10)
        self.assert_as_on_one_device("--resume c --steps 60", 5e-6, (2,))
        self.assertGreater(int(rows("many.csv")[-1]["id"]), 2**32)

    def test_memory_stays_level_as_ranks_and_particles_grow(self):
        few, many = (self.run_on(ranks, f"dam.yaml -n {10 * ranks}k --steps 2 --checkpoint c") for ranks in (2, 6))
        self.assertLess(many["device_bytes"], 1.15 * few["device_bytes"])

    def peak_of(self, arguments):
        """The resident bytes of the fuller of two ranks."""
        options = self.on(2)
        options["before"][:0] = [sys.executable, "-c", PRINT_PEAK]
        return 1024 * int(self.shoal(f"run {arguments} --quiet", **options).stdout.split()[-1])

    def test_no_rank_holds_a_file_of_particles(self):
        spacing, box = 0.0015, "{box: {min: [0, 0], max: [0.45, 0.6]}}"
        sites = np.mgrid[0:300, 0:400].reshape(2, -1).T
        places = (np.random.default_rng(1).permutation(sites) + 0.5) * spacing
        np.savetxt("all.csv", places, "%.60f", ",", newline="\r\n", header="x,y")
        header = "\r".join(["ply", "format ascii 1.0", f"element vertex {len(places)}",
                            "property double x", "property double y", "end_header"])
        with open("all.ply", "w", encoding="utf-16", newline="") as stream:
            np.savetxt(stream, places, "%.60f", newline="\r", header=header, comments="")
        scene = DAM.replace("0.015", str(spacing)) + "actions: [{time: 0, do: set, key: gravity, value: [0, -9]}]"
        Path("box.yaml").write_text(scene)
        Path("file.yaml").write_text(scene.replace(box, "{file: all.csv}"))
        Path("wide.yaml").write_text(scene.replace(box, "{file: all.ply}"))
        self.peak_of("box.yaml --steps 1 --checkpoint box")  # the compiler needs more than all else
        for run in ["{}.yaml --steps 1 --checkpoint {}", "--resume {} --steps 1 --checkpoint {}"]:
            made, *read = (self.peak_of(run.replace("{}", name)) for name in ("box", "file", "wide"))
            self.assertLess(max(read) - made, Path("all.csv").stat().st_size / 3)

    @in_full
    @unittest.skipUnless(HAS_VIEWER, "it is built without the viewer")
    def test_no_rank_holds_all_particles_for_a_picture(self):
        def cost(count):
            run = f"birds.yaml -n {count} --steps 0 --size 160x100"
            return self.peak_of(f"{run} --screenshot {count}.png") - self.peak_of(run)

        few, many, drawn_bytes = 400_000, 2_000_000, 48
        for count in (few, many):
            cost(count)  # the compilers need more than all else
        self.assertLess(cost(many) - cost(few), (many - few) * drawn_bytes / 4)


class Ends(RanksTest):
    def assert_one_message(self, result, *words):
        said = [line for line in result.stderr.splitlines() if line.startswith("shoal: error")]
        self.assertEqual(len(said), 1, result.stderr)
        for word in words:
            self.assertIn(word, said[0])

    def test_what_has_no_bound_is_refused_by_name(self):
        for arguments, name in [("birds.yaml --set flocks.crows.k_nearest=5", "k_nearest"),
                                ("absent.yaml", "absent.yaml")]:
            self.assert_one_message(self.shoal(f"run {arguments}", 2, **self.on(2)), name)

    def test_a_count_beyond_32_bits_is_shared_out(self):
        for scene in ["water.yaml", "birds.yaml"]:
            result = self.shoal(f"run {scene} -n 8G", 2, **self.on(4))
            self.assert_one_message(result, "on each rank")
            self.assertAlmostEqual(int(result.stderr.split("error: ")[1].split()[0]) / 8e9, 1, 2)

    def test_an_instability_ends_all(self):
        self.run_on(2, "dam.yaml --set fluid.sound_speed=30 --steps 5 --checkpoint c")
        before = Path("c").read_bytes()
        result = self.shoal("run --resume c --checkpoint c --set gravity=0,-1e17", 3, **self.on(3))
        self.assert_one_message(result, "unstable")
        self.assertEqual(Path("c").read_bytes(), before)

    def test_a_full_disk_under_one_rank_ends_all(self):
        Path("last_0.vtp").write_text("of an earlier run")
        Path("last_1.vtp").symlink_to("/dev/full")
        result = self.shoal("run dam.yaml --steps 1 --export last.pvtp", 1, **self.on(3))
        self.assert_one_message(result, "last_1.vtp", "space")
        self.assertEqual(sorted(path.name for path in Path().glob("last*")), ["last_0.vtp", "last_1.vtp"])
        self.assertEqual(Path("last_0.vtp").read_text(), "of an earlier run")

    def in_two_folders(self, command, status):
        """As on two nodes that share no file system."""
        return self.shoal(f"{command} : -n 1 env -C elsewhere {self.program} {command}", status, **self.on(1))

    def test_a_file_that_one_node_lacks_ends_all(self):
        self.run_on(0, "dam.yaml --steps 0 --checkpoint c")
        Path("elsewhere").mkdir()
        for command in ["run dam.yaml", "run --resume c", "bench dam.yaml", "sweep dam.yaml --seeds 2 --out o"]:
            with self.subTest(command):
                self.assert_one_message(self.in_two_folders(command, 2), "rank 1 on ", "No such file")

    def test_an_older_copy_of_an_input_on_one_node_is_refused(self):
        Path("elsewhere").mkdir()
        Path("elsewhere/dam.yaml").write_text(DAM)
        self.in_two_folders("run dam.yaml --steps 0", 0)
        self.run_on(0, "dam.yaml --steps 1 --checkpoint elsewhere/c")
        self.run_on(0, "dam.yaml --steps 2 --checkpoint c")
        Path("dam.yaml").write_text(DAM.replace("speed: 3", "speed: 4"))
        for command in ["run dam.yaml", "run --resume c", "sweep dam.yaml --seeds 2 --out o"]:
            with self.subTest(command):
                self.assert_one_message(self.in_two_folders(f"{command} --steps 3", 2), "different versions")

    def test_a_rank_that_fails_while_the_others_wait_for_it_ends_all(self):
        second = f": -n 1 env SHOAL_TUNE=wrong {self.program} run dam.yaml"
        self.assert_one_message(self.shoal(f"run dam.yaml {second}", 2, **self.on(2)), "SHOAL_TUNE")

    def started(self):
        process = self.start(f"{ENDLESS} --json", **self.on(3))
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        self.wait_for("c", process)
        return process, self.ranks_of(process, 3)

    def test_a_checkpoint_that_finds_no_room_leaves_the_last(self):
        process, ranks = self.started()
        for pid in ranks:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (1000, 1000))
        self.assert_one_message(self.finish(process, 1), "cannot write c")
        self.assertGreater(self.run_on(0, "--resume c --steps 1")["steps"], 1)

    def test_a_killed_rank_ends_all_and_leaves_the_checkpoint(self):
        process, ranks = self.started()
        os.kill(ranks[1], signal.SIGKILL)
        process.communicate(timeout=60)
        self.assertNotEqual(process.returncode, 0)
        self.assertGreater(self.run_on(0, "--resume c --steps 1")["steps"], 1)

    def test_sigterm_to_any_rank_writes_a_checkpoint(self):
        process, ranks = self.started()
        os.kill(ranks[2], signal.SIGTERM)
        last = self.summary_of(self.finish(process, 128 + signal.SIGTERM))
        self.assertEqual(self.run_on(0, "--resume c --steps 1")["state_hash"], last["state_hash"])


if __name__ == "__main__":
    unittest.main()
