"""The zip as a user of Windows meets it, under Wine. scripts/test-windows sets this up."""

import ctypes
import json
import os
import re
import shlex
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

from program import ROOT, WATER, ProgramTest, contents, rows

sys.path.append(str(ROOT / "tests/viewer"))
from desktop import Display, Window, changed, decoded  # noqa: E402

LINUX = os.environ["SHOAL_FOR_LINUX"]
NAME = "Übung 魚 🐟"  # in no single code page
OF_WINDOWS = {"gdi32", "kernel32", "msvcrt", "opencl", "opengl32", "shell32", "user32"}
FRAMES = "--every 0.015 --format vtp,csv".split()


def setUpModule():
    global PACKAGE
    folder = tempfile.TemporaryDirectory(prefix=NAME)
    unittest.addModuleCleanup(folder.cleanup)
    zipfile.ZipFile(ROOT / "build/shoal-windows.zip").extractall(folder.name)
    PACKAGE = Path(folder.name, "shoal")


def on_drive(path):
    return "Z:" + str(Path(path).resolve()).replace("/", "\\")


def write_scene_with_files(folder):
    """Water, and a wedge in a glTF file whose corners are in a second file."""
    Path(folder, "meshes").mkdir(parents=True)
    corners = [(10.4, 0, 0), (10.6, 0, 0), (10.6, 0.2, 0.1), (10.6, 0, 0.2)]
    data = b"".join(struct.pack("<3f", *corners[int(k)]) for k in "021013032123")
    Path(folder, "meshes", f"{NAME}.bin").write_bytes(data)
    Path(folder, "meshes", f"{NAME}.gltf").write_text(json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 12, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"uri": f"{NAME}.bin", "byteLength": len(data)}]}))
    scene = Path(folder, f"{NAME}.yaml")
    scene.write_text(re.sub(r"step, box: .*", f"wedge, mesh: {{file: meshes/{NAME}.gltf}}}}", WATER), newline="\r\n")
    return scene


class WineTest(ProgramTest):
    def start(self, arguments, env=None, program=None, **options):
        display = {"DISPLAY": os.environ["WINE_SCREEN"], **(env or {})}
        if program == LINUX:
            return super().start(arguments, env, program=LINUX, **options)
        return super().start(arguments, display, before=["wine"], program=program or PACKAGE / "shoal.exe", **options)


class Package(WineTest):
    def test_it_needs_only_what_windows_and_a_driver_bring(self):
        shipped = {path.stem for path in PACKAGE.glob("*.dll")}
        self.assertLessEqual({"libshoal", "libclprim"}, shipped)
        for binary in [PACKAGE / "shoal.exe", *PACKAGE.glob("*.dll")]:
            table = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", binary], text=True)
            needed = {name.lower() for name in re.findall(r"DLL Name: (.*)\.dll", table)}
            self.assertIn("kernel32", needed)
            self.assertLessEqual(needed, shipped | OF_WINDOWS)
        for name in ["LICENSE", *(f"licences/{part}.txt" for part in ["assimp", "glfw3", "imgui", "libcsv", "zlib"])]:
            self.assertRegex((PACKAGE / name).read_text(), "Copyright")

    def test_the_examples_build_against_both_libraries(self):
        for project, name in [("examples", "dam_break"), ("primitives/example", "group_by_cell")]:
            subprocess.run(["cmake", "-S", PACKAGE / project, "-B", name, "-G", "Ninja", "--toolchain",
                            ROOT / "cmake/mingw-w64.cmake", f"-DCMAKE_PREFIX_PATH={PACKAGE}"], check=True)
            subprocess.run(["cmake", "--build", name, "--target", name], check=True)
            self.assertTrue(self.shoal([], program=f"{name}/{name}.exe", env={"WINEPATH": on_drive(PACKAGE)}).stdout)


class Paths(WineTest):
    def test_a_console_shows_any_letters(self):
        command = shlex.join(["wine", str(PACKAGE / "shoal.exe"), "run", "Ü魚.yaml"])
        shown = subprocess.run(["script", "-qc", f"stty cols 200 rows 24; {command}", "/dev/null"],
                               stdin=subprocess.DEVNULL, capture_output=True).stdout
        self.assertIn("Ü魚.yaml".encode(), shown)

    def test_drives_backslashes_spaces_and_any_letters(self):
        scene = write_scene_with_files(NAME)
        expected = self.json(["run", scene], program=LINUX)["state_hash"]
        scene.write_text(scene.read_text().replace("meshes/", "meshes\\"))
        deep = Path(*[NAME * 8] * 4)  # past the 260 characters of MAX_PATH
        for given, out in [(on_drive(scene), on_drive(deep) + "\\"), (f"Z:{NAME}\\{scene.name}", f"a/b\\{NAME}")]:
            summary = self.json(["run", given, "--out", out, *FRAMES, "--export", f"{NAME}.csv"])
            self.assertEqual(summary["state_hash"], expected)
            self.assertEqual(len(rows(f"{NAME}.csv")), summary["particles"])
        self.assertIn("frame_000003.vtp", contents(deep))
        self.assertEqual(contents(deep).keys(), contents(f"a/b/{NAME}").keys())
        self.refused(["run", f"C:\\{NAME}.yaml"], f"C:\\{NAME}.yaml")

    def test_names_that_windows_forbids_are_refused_before_the_run(self):
        for name in ["a?.csv", "a|b.csv", "12:30.csv"]:
            self.refused(["run", "birds.yaml", "--export", name], name, "does not allow")
        self.refused(["run", "birds.yaml", "--out", "Q:\\results"], "does not exist")
        self.assertEqual(sorted(os.listdir()), ["birds.yaml", "water.yaml"])

    def test_names_that_differ_in_case_are_one_file(self):
        self.refused("run birds.yaml --checkpoint BIRDS.YAML", "would replace")
        self.refused("run birds.yaml --checkpoint é.csv --export É.csv", "the same file")
        self.refused("run birds.yaml --out a --export A\\Probes.csv", "that --out writes")


class Checkpoints(WineTest):
    def test_a_run_goes_back_and_forth_between_the_systems(self):
        for first, second in [(LINUX, None), (None, LINUX)]:
            scene = write_scene_with_files(f"{NAME} {bool(first)}")
            whole = self.json(["run", scene, "--time", 0.1, "--out", "whole", *FRAMES], program=LINUX)
            outputs = ["--out", "parts", *FRAMES, "--checkpoint", NAME]
            self.shoal(["run", scene, "--time", 0.03, *outputs], program=first)
            shutil.rmtree(scene.parent)
            self.shoal(["run", "--resume", NAME, "--time", 0.06, *outputs], program=second)
            parts = self.json(["run", "--resume", NAME, "--time", 0.1, *outputs], program=first)
            self.assertEqual(parts["state_hash"], whole["state_hash"])
            self.assertEqual({**contents("parts"), "scene.yaml": ""}, {**contents("whole"), "scene.yaml": ""})
            shutil.rmtree("parts")
            shutil.rmtree("whole")

    def test_ctrl_c_leaves_one_that_resumes_to_the_same_bits(self):
        run = self.start("run birds.yaml --time 1e9 --out a --every 0.5 --checkpoint c --json")
        self.wait_for("a/frame_000002.vtp", run)
        self.refused("run birds.yaml --checkpoint C", "in use by another run")
        # Wine turns this into Ctrl-C, but only on a thread of its own, which PoCL's are not.
        ctypes.CDLL(None).tgkill(run.pid, run.pid, signal.SIGINT)
        stopped = self.finish(run, 130)
        self.assertIn("interrupted", stopped.stderr)
        steps = json.loads(stopped.stdout)["steps"] + 5
        self.assertEqual(self.json(f"run --resume c --time 1e9 --steps {steps}")["state_hash"],
                         self.json(f"run birds.yaml --time 1e9 --steps {steps}", program=LINUX)["state_hash"])
        self.assertEqual(list(Path().rglob(".*")), [])


class WinesDisplay(Display):
    def __init__(self):
        self.env = {"DISPLAY": os.environ["WINE_SCREEN"]}


class Pictures(WineTest):
    def test_the_window_takes_keys_and_draws_as_on_linux(self):
        view = self.start(["view", "water.yaml", "--size", "480x300", "--json", "--screenshot", f"{NAME}.png"])
        window = Window(self, WinesDisplay(), view)
        window.xdotool("windowfocus", "--sync", window.id)
        window.press("Tab")
        window.rewind()
        window.press(*["period"] * 3)
        window.titled("paused at step 3$")
        summary = window.quit()
        self.assertEqual(summary["interop"], "copy")
        linux = self.json("run water.yaml --steps 3 --size 480x300 --screenshot linux.png", program=LINUX)
        self.assertEqual(summary["state_hash"], linux["state_hash"])
        self.assertLess(changed(*(decoded(f"{name}.png", (480, 300)) for name in [NAME, "linux"])).mean(), 0.01)

    def test_every_frame_reaches_an_ffmpeg_on_the_path(self):
        Path("tools").mkdir()
        shutil.copy(os.environ["MOCK_FFMPEG"], "tools/ffmpeg.exe")
        run = "run birds.yaml --time 0.1 --size 64x64 --video".split()
        self.refused([*run, "a.gif"], "beside shoal.exe", status=1)
        for name in [f"{NAME}.mp4", f"{NAME}.gif"]:
            self.shoal([*run, name], env={"WINEPATH": on_drive("tools")})
            self.assertEqual(Path(name).stat().st_size, 4 * 64 * 64 * 3)  # at 30 a second, from time 0
        self.assertEqual(list(Path().glob(".*")), [])


if __name__ == "__main__":
    unittest.main()
