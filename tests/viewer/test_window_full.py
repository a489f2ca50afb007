"""What else the window does, and how it gets on with a desktop."""

import shutil
import signal
import unittest
from pathlib import Path

import numpy

from desktop import SCREEN, WindowTest, changed, column, eventually, needs
from program import ROOT, in_full


class Window(WindowTest):
    def test_a_slow_device_shows_slow_motion_and_still_listens(self):
        window = self.open("water.yaml --set view.speed=1000")
        window.titled("slow motion")
        self.assertGreater(window.pause(), 0)
        window.quit()

    def test_double_and_halve(self):
        window = self.open_paused("birds.yaml")
        window.press("plus")
        window.titled(" 800 ")
        window.press("minus", "minus")
        window.titled(" 200 ")
        self.assertEqual(window.quit()["particles"], 200)

    def test_a_built_in_scene_suits_the_device_unless_the_count_is_given(self):
        for option, low, high in (("", 1000, 500000), ("-n 700", 700, 700)):
            summary = self.json(f"view bench-boids --steps 0 --size 64x64 --device cpu {option}",
                                env=self.display.env)
            self.assertTrue(low <= summary["particles"] <= high, summary)

    def test_a_signal_closes_it_and_keeps_the_state(self):
        window = self.open("birds.yaml --checkpoint last.ckpt")
        step = window.pause()
        window.process.send_signal(signal.SIGTERM)
        self.finish(window.process, 128 + signal.SIGTERM)
        resumed = self.json(f"view --resume last.ckpt --steps {step + 2}", env=self.display.env)
        self.assertEqual(resumed["state_hash"],
                         self.json(f"run birds.yaml --steps {step + 2}")["state_hash"])

    def test_styles_colours_help_and_panel(self):
        window = self.open("water.yaml --set fluid.fill.0.velocity=1,0,0")
        window.press("Tab")
        window.until(lambda: window.pause() > 0 or window.press("space"), "a step")
        seen = [window.picture()]
        for key in ("v", "c", "c", "c", "c", "h", "Tab"):
            window.press(key)
            picture = window.picture()
            self.assertGreater(min(changed(picture, other).mean() for other in seen), 0.003, key)
            seen.append(picture)
        window.quit()

    def test_each_camera_move_shows_and_reset_undoes_it(self):
        window = self.open_paused("birds.yaml")
        home = window.picture()
        moves = [lambda: window.drag(1, (0.5, 0.5), (0.7, 0.6)),
                 lambda: window.drag(2, (0.5, 0.5), (0.7, 0.6)),
                 lambda: window.xdotool("click", 4),
                 *(lambda key=key: window.press(key) for key in "123f")]
        seen = [home]
        for move in moves:
            move()
            picture = window.picture()
            self.assertGreater(min(changed(picture, other).mean() for other in seen), 0.01)
            seen.append(picture)
            window.press("0")
            self.assertFalse(changed(window.picture(), home).any())
        self.assertEqual(window.quit()["steps"], 0)

    def test_tilt_and_view_are_saved_in_a_scene_that_runs(self):
        window = self.open_paused("water.yaml")
        window.press("1", "Right", "Right", "Right", "v", "s")
        window.until(Path("water-1.yaml").exists, "the saved scene")
        window.quit()
        self.shoal("run water-1.yaml --steps 1 --set domain.boundary=unbounded --export w.csv")
        velocity = [column("w.csv", name).mean() for name in ("vx", "vy", "vz")]
        numpy.testing.assert_allclose(numpy.divide(velocity, velocity[1]), [-0.3, 1, 0], atol=0.01)
        self.assertIn("style: spheres", Path("water-1.yaml").read_text())

        window = self.open_paused("water-1.yaml")
        window.press("g", "s")
        window.until(Path("water-1-1.yaml").exists, "the levelled scene")
        self.assertRegex(Path("water-1-1.yaml").read_text(), r"gravity: \[0, -9.8\d*, 0\]")

    def test_a_drag_scares_the_flock(self):
        window = self.open_paused("birds.yaml")
        window.drag(3, (0.4, 0.5), (0.6, 0.5))
        window.run_past(3)
        scared = window.quit()
        calm = self.json(f"run birds.yaml --steps {scared['steps']}")
        self.assertNotEqual(scared["state_hash"], calm["state_hash"])

    def test_the_frame_rate_does_not_change_the_result(self):
        expected = self.json("run birds.yaml --steps 30")["state_hash"]
        for speed in (0.3, 50):
            summary = self.json(f"view birds.yaml --steps 30 --size 96x64 --set view.speed={speed}",
                                env=self.display.env)
            self.assertEqual(summary["state_hash"], expected)

    @needs("openbox", "xprop")
    def test_full_screen_and_minimising(self):
        self.display.launch("openbox")
        eventually(lambda: "#" in self.display.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"),
                   "the window manager")
        window = self.open("birds.yaml")
        window.xdotool("windowactivate", "--sync", window.id)
        for key, size in (("F11", SCREEN), ("Escape", (480, 300))):
            window.press(key)
            window.until(lambda: window.size() == size, f"a size of {size}")
        window.xdotool("windowminimize", "--sync", window.id)
        self.assertIn("Iconic", self.display.run("xprop", "-id", window.id, "WM_STATE"))
        window.xdotool("windowactivate", "--sync", window.id)
        restored = self.display.pixels()
        for _ in range(2):
            window.until(lambda: changed(self.display.pixels(), restored).any(), "a moving picture")
            restored = self.display.pixels()
        window.quit()

    @needs("xprop")
    def test_the_window_grows_on_a_high_dpi_screen_unless_its_size_is_given(self):
        self.display.run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set",
                         "RESOURCE_MANAGER", "Xft.dpi: 120")
        for option, size in (("", (1600, 900)), ("--size 480x300", (480, 300))):
            window = self.open("birds.yaml", size=option)
            self.assertEqual(window.size(), size)
            window.point_at(0.4, 0.4)
            window.quit()

    def check_reloading(self, example):
        rule = (ROOT / "examples" / f"{example}.cl").read_text()
        Path("rule.cl").write_text(rule)
        shutil.copy(ROOT / "examples" / f"{example}.yaml", ".")
        window = self.open(f"{example}.yaml -n 300 --rule rule.cl")
        window.press("period")
        window.titled("paused at step [1-9]")
        Path("rule.cl").write_text("nonsense\n" + rule)
        window.titled("paused at step [1-9].* - error")
        Path("rule.cl").write_text("\n" + rule)
        window.titled("paused at step 0$")
        window.quit()
        self.assertIn("rule.cl:1", window.output.stderr)

    def test_a_changed_rule_reloads_and_a_mistake_is_shown(self):
        self.check_reloading("circles")

    @in_full
    def test_so_does_a_rule_for_the_fluid(self):
        self.check_reloading("wind")


class Panel(WindowTest):
    """The places are those of the panel with DejaVu Sans."""

    def test_buttons_sort_and_slider(self):
        window = self.open("birds.yaml", size="--size 800x600")
        window.click(34, 28)  # Pause
        step = int(window.titled(r"paused at step (\d+)")[1])
        for place in ((765, 28), (588, 114), (570, 170)):  # Panel, Settings, One step
            window.click(*place)
        window.titled(f"paused at step {step + 1}$")
        window.click(570, 145)  # Fewer particles
        window.titled(" 200 particles - paused at step 0$")
        # The first slider, Performance, Sort, bitonic, Save
        for place in ((640, 380), (726, 114), (700, 243), (660, 289), (617, 28)):
            window.click(*place)
        window.until(Path("birds-1.yaml").exists, "the saved scene")
        self.assertEqual(window.quit()["sort"], "bitonic")
        self.assertNotEqual(self.json("run birds-1.yaml --steps 3")["state_hash"],
                            self.json("run birds.yaml -n 200 --steps 3")["state_hash"])

    def test_the_kept_panel_is_the_one_that_would_be_drawn(self):
        window = self.open("birds.yaml", size="--size 800x600")
        window.pause()
        window.click(765, 28)  # Panel
        first = window.picture()
        window.point_at(0.8, 0.6)
        window.xdotool("click", 5)  # scrolls the gallery
        window.press("b")
        window.flush()
        window.point_at(0.3, 0.5)
        kept = window.picture()
        window.press("Tab")
        window.flush()
        window.press("Tab")
        window.flush()
        fresh = window.picture()
        for dock in (numpy.s_[:80], numpy.s_[104:, 500:]):  # without the frame rate
            self.assertTrue(changed(kept[dock], first[dock]).any())
            numpy.testing.assert_array_equal(kept[dock], fresh[dock])


if __name__ == "__main__":
    unittest.main()
