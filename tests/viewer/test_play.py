"""The tools, saving and replaying, in the window. tests/play has what they do to the simulation."""

import re
import unittest
from pathlib import Path

from desktop import WindowTest, changed, decoded, needs

# As tests/play/pool.h, whose kernels the driver then has. It fills 92% of the picture's height.
POOL = """
dimensions: 2
domain: {max: [4, 3]}
fluid: {solver: dfsph, spacing: 0.1, packing: 0, fill: [{box: {min: [0, 0], max: [4, 0.8]}}]}
solids:
- {name: post, box: {min: [0, 2.6], max: [0.4, 3]}}
- {name: duck, sphere: {center: [3.4, 0.9], radius: 0.25}, motion: free, density: 300}
probes: [{name: E, measure: kinetic_energy}]
"""
SIZE = (320, 180)


def at(x, y):
    """From metres to the window without its toolbar."""
    return 0.5 + 0.92 * (x - 2) / 3 * SIZE[1] / SIZE[0], 0.5 - 0.92 * (y - 1.5) / 3


def numbers(pattern, text):
    return [float(word) for word in re.search(pattern.replace("N", r"(-?[\d.]+)"), text).groups()]


class Play(WindowTest):
    def setUp(self):
        super().setUp()
        Path("pool.yaml").write_text(POOL)

    def open_pool(self):
        window = self.open("pool.yaml", size="--size %dx%d" % SIZE)
        window.press("Tab")
        window.rewind()
        return window

    def use(self, window, key, place, *wheel):
        window.press(key)
        window.point_at(*at(*place))
        window.xdotool(*(word for button in (*wheel, 1) for word in ("click", button)))
        window.flush()

    def test_what_is_done_is_saved_recorded_and_replayed(self):
        window = self.open_pool()
        window.press("F9")
        window.titled("recording")
        self.use(window, "b", (1, 2))
        self.use(window, "b", (2, 2.4), 4, 4, 4, 4)
        self.use(window, "e", (0.2, 2.8))
        self.use(window, "i", (3, 0.5))
        window.press("d")
        window.drag(1, at(0.5, 1.5), at(1.5, 1.2))
        window.press("a")
        window.drag(1, at(3.4, 0.95), at(3, 2))
        window.point_at(*at(0.8, 2.4))
        window.xdotool("keydown", "w")
        window.run_past(150)
        window.press("F9")  # with the hose still on
        window.titled("^(?!.*recording)")
        played = window.quit()
        window.xdotool("keyup", "w")

        log = Path("pool-1.replay.yaml").read_text()
        small, large = (numbers(name + r", sphere: {center: \[N, N\], radius: N", log) for name in ("ball1", "ball2"))
        self.assertLess(abs(small[0] - 1) + abs(small[1] - 2) + abs(large[0] - 2), 0.08)
        self.assertAlmostEqual(large[2], 0.04 * 3 / 0.92 / 0.88 ** 4, delta=0.005)
        for words in ("remove, key: solids.post", "wall1, cylinder", "tug, solid: duck"):
            self.assertIn(words, log)
        self.assertGreater(played["emitted"], 0)
        self.assertIn("height1", played["probes"])
        self.assertEqual(len(re.findall(r"name: (?:wall|height|ball)\d", Path("pool-1.yaml").read_text())), 2)

        replayed = self.json("run pool-1.replay.yaml --size 96x54 --screenshot end.png")
        reopened = self.json("view pool-1.ckpt --steps 0 --size 64x64", env=self.display.env)
        for key in ("steps", "state_hash", "probes"):
            self.assertEqual(replayed[key], played[key])
            self.assertEqual(reopened[key], played[key])
        self.assertEqual(self.json(f"run pool-1.ckpt --steps {played['steps'] + 30}")["emitted"], played["emitted"])
        clip = decoded("pool-1.mp4", SIZE)
        self.assertAlmostEqual(len(clip), 30 * played["time"], delta=3)
        self.assertGreater(changed(clip[0], clip[-1]).mean(), 0.01)

    def test_dropped_files_are_loaded_and_a_bad_one_is_not(self):
        window = self.open_pool()
        window.run_past(2)
        step = window.titled(r"paused at step (\d+)")[1]
        Path("a wedge.obj").write_text("v 0 0 -9\nv 9 0 -9\nv 0 9 -9\nv 0 0 9\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
        before = window.picture()
        window.drop("a wedge.obj", *at(2, 2))
        window.until(lambda: (window.pixels()[40:80, 140:180] - before[40:80, 140:180]).max() > 60, "the mesh")
        window.press("s")
        window.until(Path("pool-1.replay.yaml").exists, "the save")
        self.assertIn("a wedge.obj", Path("pool-1.replay.yaml").read_text())
        Path("bad.yaml").write_text("domian: 1")
        window.drop("bad.yaml", 0.5, 0.5)
        window.titled(f"pool.yaml .* step {step} - error")
        window.drop("birds.yaml", 0.5, 0.5)
        window.titled("birds.yaml - 400 particles - paused at step 0$")
        window.drop("pool-1.ckpt", 0.5, 0.5)
        window.titled(f"pool.yaml .* step {step}$")
        window.quit()

    def test_what_is_done_while_steps_run_during_the_swap_replays(self):
        """They do so once a scene has fallen behind on a graphics card, which Mesa is made to pass for."""
        window = self.open("birds.yaml --set view.speed=1000", size="--size 640x400",
                           env={"force_gl_renderer": "A card", "LP_NUM_THREADS": "1"})
        window.titled("slow motion")
        window.press("Tab")
        for key in "kbl":  # each drag takes several frames
            window.press(key)
            window.drag(1, (0.4, 0.6), (0.6, 0.6))
        window.pause()
        window.press("s")
        played = window.quit()
        self.assertGreater(played["hurried_frames"], 0)
        self.assertIn("ball1", Path("birds-1.replay.yaml").read_text())
        replayed = self.json("run birds-1.replay.yaml")
        self.assertEqual((replayed["steps"], replayed["state_hash"]), (played["steps"], played["state_hash"]))

    def test_recording_without_ffmpeg_is_refused_and_the_window_goes_on(self):
        window = self.open("birds.yaml", env={"PATH": "."})
        window.press("F9")
        window.titled("^(?!.*recording).* - error")
        window.run_past(window.pause())
        window.quit()
        self.assertIn("needs the ffmpeg program", window.output.stderr)
        self.assertFalse(list(Path().glob("*mp4*")))

    def toolbar_height(self, window):
        """It is of one dark colour down its left edge."""
        edge = window.picture()[:, 1]
        self.assertLess(edge[0].max(), 50)
        return int((edge != edge[0]).any(axis=-1).argmax())

    def test_the_help_of_a_tool_wraps_in_a_toolbar_of_the_same_height(self):
        window = self.open("birds.yaml", size="--size 600x200")
        window.pause()
        height = self.toolbar_height(window)
        window.press("m")  # which has the longest
        self.assertEqual(self.toolbar_height(window), height)
        ink = window.picture()[height - 28:height, 180:].max(axis=-1) > 80
        self.assertFalse(ink[:, -4:].any())
        self.assertGreater(ink.any(axis=1).sum(), 16)  # two lines

    @needs("xprop")
    def test_the_toolbar_chooses_a_tool_lies_beside_the_picture_and_scales(self):
        window = self.open("birds.yaml", size="--size 800x200")
        window.pause()
        height = self.toolbar_height(window)
        window.click(392, 28)
        window.click(400, (200 + height) // 2)
        window.press("s")
        window.until(Path("birds-1.replay.yaml").exists, "the save")
        window.quit()
        centre = numbers(r"ball1, sphere: {center: \[N, N, N", Path("birds-1.replay.yaml").read_text())
        self.assertLess(max(abs(x - 0.5) for x in centre), 0.2)  # the camera aims a little off it

        self.display.run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192")
        window = self.open("birds.yaml", size="--size 1600x400")
        self.assertAlmostEqual(self.toolbar_height(window), 2 * height, delta=4)


if __name__ == "__main__":
    unittest.main()
