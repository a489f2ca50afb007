"""A display of the tests' own, and a window on it that is driven as a user would."""

import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import numpy

from program import HAS_VIEWER, ProgramTest, rows

SCREEN = (800, 600)
PATIENCE = int(os.environ.get("PATIENCE", 240))  # seconds; only a hang takes this long


def needs(*programs):
    missing = [name for name in programs if not shutil.which(name)]
    return unittest.skipIf(missing or not HAS_VIEWER, f"needs the viewer and {missing}")


def decoded(path, size):
    """The frames of a picture or a video, as an array of frame, row, column and channel."""
    raw = subprocess.check_output(["ffmpeg", "-v", "error", "-i", path, "-f", "rawvideo",
                                   "-pix_fmt", "rgb24", "-"], stdin=subprocess.DEVNULL)
    return numpy.frombuffer(raw, numpy.uint8).reshape(-1, size[1], size[0], 3).astype(int)


def changed(before, after):
    """Which pixels differ visibly."""
    return abs(before - after).max(axis=-1) > 12


def column(path, name):
    return numpy.array([float(row[name]) for row in rows(path)])


def eventually(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.1)
    return found


class Display:
    def __init__(self, add_cleanup):
        self.add_cleanup = add_cleanup
        folder = tempfile.TemporaryDirectory()
        add_cleanup(folder.cleanup)
        self.screen = Path(folder.name) / "Xvfb_screen0"
        self.env = {}
        server = self.launch("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor",
                             "-fbdir", folder.name, "-screen", "0", "%dx%dx24" % SCREEN)
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        self.env = {"DISPLAY": ":" + number}

    def launch(self, *words):
        process = subprocess.Popen(words, env={**os.environ, **self.env}, text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.add_cleanup(process.communicate)
        self.add_cleanup(process.terminate)
        return process

    def run(self, *words):
        return subprocess.run(list(map(str, words)), env={**os.environ, **self.env}, text=True,
                              capture_output=True, timeout=PATIENCE).stdout.strip()

    def pixels(self):
        """The screen is an XWD file, which ends with its pixels as BGRX."""
        width, height = SCREEN
        raw = numpy.frombuffer(self.screen.read_bytes()[-4 * width * height:], numpy.uint8)
        return raw.reshape(height, width, 4)[..., 2::-1].astype(int)


class Window:
    def __init__(self, test, display, process):
        self.test, self.display, self.process = test, display, process
        self.id = self.until(lambda: self.xdotool("search", "--name", "^Shoal - "), "a window")
        self.point_at(0.9, 0.5)

    def xdotool(self, *words):
        return self.display.run("xdotool", *words)

    def until(self, condition, what):
        def while_open():
            if self.process.poll() is not None:
                self.test.fail(f"the window closed before {what}: {self.process.communicate()}")
            return condition()
        return eventually(while_open, what)

    def titled(self, pattern):
        return self.until(lambda: re.search(pattern, self.xdotool("getwindowname", self.id)),
                          f"a title like {pattern}")

    def size(self):
        found = re.search(r"(\d+)x(\d+)", self.xdotool("getwindowgeometry", self.id))
        return int(found[1]), int(found[2])

    def press(self, *keys):
        self.xdotool("key", *keys)

    def point_at(self, x, y):
        """From 0 to 1 across the window and down it."""
        width, height = self.size()
        self.xdotool("mousemove", "--window", self.id, int(x * width), int(y * height))

    def click(self, x, y):
        """In pixels. The panel takes one event a frame."""
        for words in (("mousemove", "--window", self.id, x, y), ("mousedown", 1), ("mouseup", 1)):
            self.xdotool(*words)
            self.flush()

    def drag(self, button, start, end):
        self.point_at(*start)
        self.xdotool("mousedown", button)
        for place in numpy.linspace(start, end, 4)[1:]:
            self.point_at(*place)
            self.flush()
        self.xdotool("mouseup", button)

    def run_past(self, step):
        """From a pause to a pause. Each try runs for longer, as the scene keeps time only while it runs."""
        seconds = itertools.count(0, 0.05)

        def has_passed():
            self.press("space")
            self.titled("^(?!.*paused)")
            time.sleep(next(seconds))
            return self.pause() > step
        self.until(has_passed, f"step {step}")

    def drop(self, path, x, y):
        """As a file manager would, at a place from 0 to 1."""
        width, height = self.size()
        self.display.run(sys.executable, Path(__file__).with_name("drop_file.py"), self.id,
                         int(x * width), int(y * height), Path(path).resolve().as_uri())

    def pause(self):
        self.press("space")
        return int(self.titled(r"paused at step (\d+)")[1])

    def rewind(self):
        """Pauses at the scene's start."""
        self.press("period")
        self.titled("paused at step [1-9]")
        self.press("r")
        self.titled("paused at step 0")

    def pixels(self):
        width, height = self.size()
        return self.display.pixels()[:height, :width]

    def flush(self):
        """The title follows the frame, so after two changes of it all earlier input is drawn."""
        self.press("bracketright")
        self.titled("speed 2")
        self.press("bracketleft")
        self.titled("particles(?! - speed)")

    def picture(self):
        self.flush()
        return self.pixels()

    def quit(self, status=0):
        """Any OpenGL error would have ended the program with status 1."""
        self.press("q")
        self.output = self.test.finish(self.process, status)
        return json.loads(self.output.stdout) if status == 0 else None


@needs("Xvfb", "xdotool", "ffmpeg")
class WindowTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.display = Display(self.addCleanup)

    def open(self, arguments, size="--size 480x300", env=None):
        process = self.start(f"view {arguments} {size} --json", {**self.display.env, **(env or {})})
        return Window(self, self.display, process)

    def open_paused(self, arguments, env=None):
        """At the scene's start, without the panel."""
        window = self.open(arguments, env=env)
        window.press("Tab")
        window.rewind()
        return window
