"""The window, driven by keys and the mouse."""

import re
import shutil
import time
import unittest
from pathlib import Path

from desktop import WindowTest, changed, column, decoded
from program import BIRDS, ROOT

STILL_WATER = "water.yaml --set fluid.fill.0.box.max=10.6,0.16,0.2 --set solids=[]"


class Running(WindowTest):
    def test_pause_step_and_restart(self):
        window = self.open("birds.yaml")
        window.press("Tab")
        step = window.pause()
        paused = window.picture()
        window.press("period", "period", "period")
        window.titled(f"paused at step {step + 3}$")
        self.assertTrue(changed(window.picture(), paused).any())
        window.press("r")
        window.titled("paused at step 0$")
        window.press(*["period"] * 5)
        window.titled("paused at step 5$")
        self.assertEqual(window.quit()["state_hash"],
                         self.json("run birds.yaml --steps 5")["state_hash"])

    def test_next_and_previous_scene(self):
        names = [line.split()[0] for line in self.shoal("scenes").stdout.splitlines()]
        window = self.open_paused("birds.yaml")
        start = window.picture()
        window.press("n")
        self.assertIn(window.titled(r"^Shoal - ([a-z-]+) ")[1], names)
        self.assertGreater(changed(window.picture(), start).mean(), 0.01)
        window.press("p")
        window.titled("birds.yaml")
        self.assertFalse(changed(window.picture(), start).any())
        self.assertEqual(window.quit()["scene"], "birds.yaml")

    def test_interop(self):
        view = "view water.yaml --device cpu --size 160x90 --quit-after-frames 5"
        summary = self.json(view, env=self.display.env)
        self.assertEqual((summary["interop"], summary["frames"]), ("copy", 5))
        self.assertGreater(summary["ms_per_frame"], 0)
        self.assertRegex(self.shoal(view, env=self.display.env).stderr, "copy, as .* cannot share")
        self.refused(f"{view} --interop shared", "cannot share", status=1, env=self.display.env)

    def test_the_summary_is_in_words(self):
        for option in ("", "--no-window"):
            summary = self.shoal(f"view birds.yaml --size 64x64 --quit-after-frames 2 {option}",
                                 env=self.display.env).stdout
            self.assertRegex(summary, r"frames +2 in all\n(.*\n)+ +drawing +[\d.,]+ ms\n")
            self.assertNotRegex(summary, "ms_|_per_|_frames")

    def test_no_display_is_explained(self):
        self.refused("view birds.yaml", "no display", "shoal run", status=1)


class Looking(WindowTest):
    def test_resizing_reaches_the_picture(self):
        window = self.open_paused("birds.yaml --screenshot last.png")
        for size in ((1, 1), (90, 500), (701, 333)):
            window.xdotool("windowsize", "--sync", window.id, *size)
        window.until(lambda: window.pixels()[:, -1].min() > 0, "the new edge to be drawn")
        shown = window.picture()
        window.point_at(0.9, 0.5)
        window.quit()
        self.assertLess(abs(decoded("last.png", (701, 333))[0] - shown).mean(), 4)


class Touching(WindowTest):
    def test_a_drag_stirs_still_water(self):
        window = self.open_paused(f"{STILL_WATER} --set gravity=0,0,0 --export w.csv")
        window.press("1")
        window.drag(3, (0.3, 0.65), (0.6, 0.65))
        window.run_past(150)
        window.quit()
        self.assertGreater(column("w.csv", "vx").max(), 1e-4)

    def test_the_hose_pours_while_its_key_is_held(self):
        window = self.open(STILL_WATER)
        window.press("Tab")
        before = window.titled(r"([\d,]+) particles")[1]
        window.point_at(0.5, 0.3)
        window.xdotool("keydown", "w")
        window.titled(f"- (?!{before} )[\\d,]+ particles")
        window.xdotool("keyup", "w")
        self.assertGreater(window.quit()["emitted"], 0)

    def test_no_checkpoint_keeps_the_hand_or_the_hose_and_both_go_on_after_one(self):
        window = self.open_paused(f"{STILL_WATER} --checkpoint last --checkpoint-every 1e-6")
        window.point_at(0.5, 0.3)
        window.xdotool("keydown", "w", "mousedown", 3)
        window.press(*["period"] * 60)
        window.titled("paused at step 60$")
        shutil.copy("last", "periodic")
        held = window.quit()
        self.assertGreater(held["emitted"], 0)
        for name in ("periodic", "last"):
            self.assertNotIn(b"\4\0\0\0hand", Path(name).read_bytes())  # a block's name, after its length
            self.assertEqual(self.json(f"run --resume {name} --steps 200")["emitted"], held["emitted"])

        window.xdotool("keyup", "w", "mouseup", 3)
        window = self.open_paused(STILL_WATER)
        window.point_at(0.5, 0.3)
        window.xdotool("keydown", "w", "mousedown", 3)
        window.press(*["period"] * 60)
        window.titled("paused at step 60$")
        self.assertEqual(window.quit()["state_hash"], held["state_hash"])

    def test_the_window_turns_off_a_hose_that_another_program_left_on(self):
        shutil.copy(ROOT / "tests/files/samples/version-2.ckpt", "pouring")
        emitted = [self.json(f"{command} --resume pouring --steps {steps}", env=self.display.env)["emitted"]
                   for command, steps in (("run", 0), ("view --size 64x64", 40), ("run", 40))]
        self.assertEqual(emitted[0], emitted[1])
        self.assertLess(emitted[1], emitted[2])


class Reloading(WindowTest):
    def test_a_changed_scene_reloads_and_a_mistake_is_shown(self):
        window = self.open_paused("birds.yaml")
        sound = window.picture()
        Path("birds.yaml").write_text(BIRDS.replace("radius", "raduis", 1))
        window.titled("error")
        self.assertGreater(changed(window.picture(), sound).mean(), 0.02)
        Path("birds.yaml").write_text(BIRDS.replace("count: 300", "count: 50"))
        window.titled("150 particles - paused at step 0$")
        window.quit()
        self.assertRegex(window.output.stderr, r"birds.yaml:5:\d+.*raduis")


class Memory(WindowTest):
    def test_twenty_scene_changes_leak_nothing(self):
        """The drivers keep some memory for each program that they build, which is the allowance."""
        Path("many.yaml").write_text(BIRDS)
        # With a fixed threshold, glibc hands large freed blocks back at once.
        window = self.open_paused("many.yaml --set flocks.swifts.radius=0.01",
                                  env={"MALLOC_MMAP_THRESHOLD_": "131072"})
        status = Path(f"/proc/{window.process.pid}/status")

        def resident_after(changes):
            """Resident memory swings within each frame, so this is the least of many readings."""
            for count in range(changes):
                Path("many.yaml").write_text(BIRDS.replace("300", str(100000 + count)))
                window.titled(f" {100100 + count:,} particles")
            readings = []
            for _ in range(200):
                readings.append(int(re.search(r"VmRSS:\s*(\d+)", status.read_text())[1]) * 1024)
                time.sleep(0.01)
            return min(readings)

        before = resident_after(4)
        growth = resident_after(20) - before
        self.assertLess(growth, 2 * window.quit()["device_bytes"])


if __name__ == "__main__":
    unittest.main()
