"""The window under Weston. Debian's GLFW serves either X11 or Wayland. The installed one is tried through
XWayland, and the other from build/wayland, where scripts/test unpacks it, or from the folder WAYLAND_GLFW."""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from desktop import PATIENCE, Display, changed, eventually, needs
from program import SHOAL, ProgramTest

WAYLAND_GLFW = os.environ.get("WAYLAND_GLFW", str(Path(SHOAL).with_name("wayland")))
A_FEW_FRAMES = "view birds.yaml --size 160x90 --quit-after-frames 5"


@needs("weston")
class WestonTest(ProgramTest):
    def start_weston(self, *options, env=None):
        """The kiosk shell shows only the newest window. Returns the environment for clients."""
        runtime = tempfile.TemporaryDirectory()
        self.addCleanup(runtime.cleanup)
        own = {"XDG_RUNTIME_DIR": runtime.name}
        weston = self.start(["--shell=kiosk-shell.so", "--socket=tests", "--no-config", "--use-pixman", "--width=320",
                             "--height=180", "--log=weston.log", *(options or ["--backend=headless-backend.so"])],
                            {**own, **(env or {})}, program="weston", stdout=subprocess.DEVNULL,
                            stderr=subprocess.DEVNULL)
        self.addCleanup(weston.wait)
        self.addCleanup(weston.terminate)
        self.wait_for(Path(runtime.name, "tests"), weston)
        return {**own, "WAYLAND_DISPLAY": "tests"}


@unittest.skipIf("libwayland-client" in subprocess.getoutput(f"ldd '{SHOAL}'"), "needs the GLFW for X11")
class ThroughX11(WestonTest):
    @needs("Xwayland")
    def test_it_draws_through_xwayland(self):
        Path("/tmp/.X11-unix").mkdir(exist_ok=True)
        env = self.start_weston("--backend=headless-backend.so", "--xwayland")
        found = eventually(lambda: re.search(r"listening on display (:\d+)", Path("weston.log").read_text()), "X11")
        self.assertEqual(self.json(A_FEW_FRAMES, env={**env, "DISPLAY": found[1]})["frames"], 5)

    def test_without_xwayland_the_other_glfw_is_named(self):
        self.refused(A_FEW_FRAMES, "libglfw3-wayland", status=1, env=self.start_weston())


@unittest.skipUnless(Path(WAYLAND_GLFW, "libglfw.so.3").exists(), "needs the GLFW for Wayland")
class Natively(WestonTest):
    def start_weston(self, *options, env=None):
        return {**super().start_weston(*options, env=env), "LD_LIBRARY_PATH": WAYLAND_GLFW}

    def test_it_draws_through_a_copy(self):
        summary = self.json(A_FEW_FRAMES, env=self.start_weston())
        self.assertEqual((summary["interop"], summary["frames"]), ("copy", 5))

    def test_a_covered_window_runs_on_and_hears_signals(self):
        env = self.start_weston()

        def view(name):
            return self.start(f"view birds.yaml --time 1e6 --out {name} --every 0.2 --format csv --size 160x90", env,
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

        def frames(name):
            return len(list(Path(name).glob("frame_??????.csv")))

        covered = view("below")
        eventually(lambda: frames("below") > 2, "the first window")
        view("above")
        eventually(lambda: frames("above") > 2, "the second window")
        before = frames("below")
        eventually(lambda: frames("below") > before + 5, "the covered window's run")
        covered.send_signal(signal.SIGTERM)
        self.assertEqual(covered.wait(PATIENCE), 128 + signal.SIGTERM)

    @needs("Xvfb", "xdotool")
    def test_it_shows_a_picture_and_hears_the_keys_and_the_mouse(self):
        """A headless Weston has neither, so this one is a window of an X server that has."""
        display = Display(self.addCleanup)
        env = self.start_weston("--backend=x11-backend.so", "--shell=desktop-shell.so", env=display.env)
        display.run("xdotool", "mousemove", 250, 90)
        # The toolbar leaves the scene only the lower edge, so the birds are there too.
        blue = " ".join(f"--set flocks.{k}.color=0,0,1" for k in (0, 1))
        process = self.start(f"view birds.yaml {blue} --size 160x90 --fullscreen --json", env)

        def is_moving():
            before = display.pixels()
            time.sleep(0.5)
            return changed(display.pixels(), before).any()

        eventually(lambda: (display.pixels()[170:180, :320] @ [-1, 0, 1]).min() > 10, "blue along the lower edge")
        display.run("xdotool", "key", "Tab", "space")
        eventually(lambda: not is_moving(), "a pause")
        paused = display.pixels()
        display.run("xdotool", "click", "--repeat", 5, 4)
        eventually(lambda: changed(display.pixels(), paused).any(), "the wheel to zoom")
        display.run("xdotool", "key", "F11", "sleep", 0.3, "key", "F11", "key", "q")
        self.assertGreater(json.loads(self.finish(process).stdout)["frames"], 2)


if __name__ == "__main__":
    unittest.main()
