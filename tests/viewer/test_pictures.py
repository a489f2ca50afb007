"""Pictures and videos made with no display, judged by where things appear in them."""

import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

import numpy

from desktop import changed, decoded, needs
from program import ProgramTest, in_full

SIZE = (320, 180)
ONE_AGENT = """
domain: {min: [0, 0, 0], max: [1, 1, 1], boundary: periodic}
view: {camera: {position: [0.5, 0.5, 2.5], target: [0.5, 0.5, 0.5], field_of_view: 40}}
flocks:
  - {name: one, spawn: {file: one.csv}, radius: 0.1, speed: {min: 0, max: 1}, color: [1, 0, 0]}
"""
FLAT_WATER = """
dimensions: 2
domain: {min: [0, 0], max: [1.6, 0.9]}
fluid: {spacing: 0.025, fill: [{box: {min: [0, 0], max: [0.8, 0.45]}}]}
"""
FLUME = """
dimensions: 2
domain: {max: [1.6, 0.7]}
fluid: {spacing: 0.04, fill: [{box: {min: [0, 0], max: [1.6, 0.4]}}]}
waves: [{side: x-, kind: regular, height: 0.14, period: 1.2, ramp: 0.5}]
"""
ONE_DROP = """
domain: {min: [10, 0, 0], max: [10.6, 0.4, 0.2]}
view: {camera: {position: [10.3, 0.2, 0.2], target: [10.3, 0.2, 0.1], field_of_view: 40},
       style: spheres, color_range: [-2, -1]}
fluid: {spacing: 0.04, fill: [{file: drop.csv}]}
"""
MEASURED_FFMPEG = """#!{python}
import resource, subprocess, sys
status = subprocess.call(["{ffmpeg}", *sys.argv[1:]], close_fds=False)
with open("peaks", "a") as peaks:
    print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=peaks)
sys.exit(status)
"""
CANAL = """
domain: {min: [0, 0, 0], max: [0.6, 0.3, 2]}
view: {camera: {position: [0.3, 0.3, 2.6], target: [0.3, 0.12, 1], field_of_view: 12}}
fluid: {spacing: 0.04, fill: [{box: {min: [0, 0, 0], max: [0.6, 0.12, 2]}}]}
"""
# Five blocks side by side in water, seen square on.
BLOCKS = """
domain: {{max: [2, 0.6{deep}]}}
view: {{camera: {{position: [1, 0.3{far}], target: [1, 0.3{near}], field_of_view: 6}}}}
fluid:
  spacing: 0.04
  materials: [{{name: water}}, {{name: oil, density: 900}}, {{name: air, gas: true}},
              {{name: paint, look: opaque, color: [0.1, 0.8, 0.1]}}, {{name: sand, look: grains}}]
  tracers: [{{name: dye, background: 5, color: [1, 0, 0]}}]
  fill:
    - {{box: {{min: [0.04, 0.12{front}], max: [0.36, 0.48{deep}]}}, material: oil}}
    - {{box: {{min: [0.44, 0.12{front}], max: [0.76, 0.48{deep}]}}, material: air}}
    - {{box: {{min: [0.84, 0.12{front}], max: [1.16, 0.48{deep}]}}, material: paint}}
    - {{box: {{min: [1.24, 0.12{front}], max: [1.56, 0.48{deep}]}}, material: sand}}
    - {{box: {{min: [1.64, 0.12{front}], max: [1.96, 0.48{deep}]}}, material: water, tracers: {{dye: 7}}}}
    - {{box: {{min: [0, 0{front}], max: [2, 0.6{deep}]}}, material: water}}
"""


def is_red(picture):
    return picture[..., 0] > 1.25 * picture[..., 1:].max(axis=-1)


def is_blue(picture):
    return picture[..., 2] > picture[..., 0] + 80


@needs("ffmpeg")
class Pictures(ProgramTest):
    def picture(self, arguments, size=SIZE):
        self.shoal(f"run {arguments} --screenshot p.png --size {size[0]}x{size[1]}")
        return decoded("p.png", size)[0]

    def one_agent(self, row, settings):
        Path("one.yaml").write_text(ONE_AGENT)
        Path("one.csv").write_text(f"x,y,z,vx,vy,vz\n{row}\n")
        return self.picture(f"one.yaml --steps 0 {settings}")

    def test_an_agent_is_where_perspective_puts_it_as_speck_sprite_and_mesh(self):
        focal = SIZE[1] / 2 / numpy.tan(numpy.radians(20))
        expected = (SIZE[1] / 2 - focal * 0.1 / 2, SIZE[0] / 2 + focal * 0.3 / 2)
        empty = self.one_agent("0.1,0.9,0.5,1,0,0", "--set flocks.one.size=0.1")[50:]
        for look in ("bird", "fish", "arrow"):
            areas = []
            for size in (0.8, 2.5, 8):
                settings = f"--set flocks.one.size={size} --set flocks.one.look={look}"
                picture = self.one_agent("0.8,0.6,0.5,1,0,0", settings + " --set view.sky=day")
                found = numpy.argwhere(changed(picture[50:], empty)[:60]) + (50.5, 0.5)
                numpy.testing.assert_allclose(found.mean(axis=0), expected, atol=1 + size / 2)
                areas.append(len(found))
            self.assertEqual(areas, sorted(set(areas)))

    def test_a_fish_lies_along_its_heading(self):
        for velocity, long_axis in (("1,0,0", 1), ("0.1,1,0", 0)):
            picture = self.one_agent(f"0.5,0.5,0.5,{velocity}", "--set flocks.one.size=15 "
                                     "--set flocks.one.look=fish --set view.sky=day")
            spread = numpy.argwhere(is_red(picture)).std(axis=0)
            self.assertGreater(spread[long_axis], 2 * spread[1 - long_axis])

    def test_flat_water_covers_its_own_area(self):
        Path("flat.yaml").write_text(FLAT_WATER)
        wet = is_blue(self.picture("flat.yaml --steps 0"))
        self.assertAlmostEqual(wet.mean(), 0.25 * 0.92**2, delta=0.02)
        self.assertFalse(wet[:88].any() or wet[:, 163:].any())

    def test_a_paddle_moves_with_the_edge_of_its_water(self):
        Path("flume.yaml").write_text(FLUME)
        faces = []
        for time in (0, 0.8):
            rows = self.picture(f"flume.yaml --time {time}")[105:145]
            board = rows[..., 0] > rows[..., 2] + 60
            faces.append(SIZE[0] - board[:, ::-1].argmax(axis=1))
            numpy.testing.assert_allclose(is_blue(rows).argmax(axis=1), faces[-1], atol=4)
        self.assertGreater(abs(faces[1] - faces[0]).min(), 6)

    def test_level_water_has_no_streaks_at_a_grazing_angle(self):
        Path("canal.yaml").write_text(CANAL)
        surface = self.picture("canal.yaml --steps 0")[55:110, 120:220]
        self.assertTrue(is_blue(surface).all())
        self.assertLess(abs(numpy.diff(surface, 2, axis=0)).max(), 40)

    def test_a_solid_shows_through_water_and_is_tinted_by_it(self):
        scene = "water.yaml --steps 0 --set solids.step.box.min=10.04,0,0 " \
                "--set solids.step.box.max=10.16,0.12,0.08"
        white, black = (self.picture(f"{scene} --set solids.step.color={c},{c},{c}") for c in (1, 0))
        seen = changed(white, black)
        self.assertGreater(seen.mean(), 0.01)
        red, _, blue = (white - black)[seen].mean(axis=0)
        self.assertGreater(blue, 1.1 * red)

    def check_blocks(self, scene):
        Path("blocks.yaml").write_text(scene)
        picture = self.picture("blocks.yaml --steps 0")
        empty = self.picture("blocks.yaml --steps 0 --set fluid.fill=[]")
        columns = [slice(middle - 8, middle + 8) for middle in (40, 100, 160, 220, 280)]
        oil, air, paint, sand, dye = (picture[82:98, column] for column in columns)
        self.assertTrue((oil[..., 1] > oil[..., 2] + 60).all() and (oil[..., 0] > oil[..., 1]).all())
        self.assertLess(abs(air - empty[82:98, columns[1]]).mean(), 10)
        self.assertTrue((paint[..., 1] > 3 * paint[..., ::2].max(axis=-1)).all())
        self.assertGreater(sand[..., 0].std(), paint[..., 1].std() + 4)
        self.assertTrue(is_red(dye).all())
        self.assertTrue(is_blue(picture[124:128, 60:200]).all())

    def test_each_material_has_its_look_and_gas_is_clear(self):
        self.check_blocks(BLOCKS.format(deep=", 0.4", front=", 0", far=", 12", near=", 0.4"))

    @in_full
    def test_the_same_in_two_dimensions(self):
        self.check_blocks("dimensions: 2" + re.sub("view.*", "", BLOCKS).format(deep="", front=""))

    def test_spheres_take_the_ends_of_the_colour_map(self):
        Path("flat.yaml").write_text(FLAT_WATER)
        scene = "flat.yaml --steps 0 --set view.style=spheres --set view.color_range=0,2"
        for speed, viridis in ((0, (68, 1, 84)), (2, (253, 231, 37))):
            picture = self.picture(f"{scene} --set fluid.fill.0.velocity={speed},0")
            color = picture[110:160, 30:140].mean(axis=(0, 1))
            self.assertGreater(color @ viridis / numpy.linalg.norm(color),
                               0.98 * numpy.linalg.norm(viridis))

    def test_a_near_sphere_has_its_full_size_even_with_its_centre_out_of_view(self):
        Path("drop.yaml").write_text(ONE_DROP)
        size, depth = (640, 360), 0.1
        focal = size[1] / 2 / numpy.tan(numpy.radians(20))
        radius = focal * 0.55 * 0.04 / depth  # 435 pixels across when drawn; llvmpipe's points end at 255
        row, column = numpy.indices(size[::-1]) + 0.5
        for beside in (0, -size[0] / 2 - 40):
            Path("drop.csv").write_text(f"x,y,z\n{10.3 + beside * depth / focal},0.2,0.1\n")
            picture = self.picture("drop.yaml --steps 0", size)
            yellow = (picture[..., 0] > picture[..., 2] + 20) & (column < 450)  # left of the legend
            disc = numpy.hypot(column - size[0] / 2 - beside, row - size[1] / 2) < radius
            self.assertLess((yellow != disc).sum(), 0.03 * disc.sum())

    def test_any_size_and_an_empty_scene(self):
        for size in ((1, 1), (33, 401)):
            self.assertEqual(self.picture("water.yaml --steps 0", size).shape, (*size[::-1], 3))
        self.assertGreater(self.picture("water.yaml --steps 0 --set fluid.fill=[]").std(), 10)

    def test_frames_are_the_screenshots_of_their_times(self):
        last = self.picture("water.yaml --time 0.02 --out o --every 0.01 --format png")
        frames = [decoded(path, SIZE)[0] for path in sorted(Path("o").glob("*.png"))]
        self.assertEqual(len(frames), 3)
        self.assertTrue(changed(frames[0], last).any())
        numpy.testing.assert_array_equal(frames[2], last)

    def test_a_screenshot_has_the_foam_of_earlier_states_whatever_else_is_drawn(self):
        splash = "water.yaml --set fluid.fill.0.velocity=6,0,0 --time 1"
        alone = self.picture(f"{splash} --checkpoint c")
        numpy.testing.assert_array_equal(alone, self.picture(f"{splash} --out o --every 0.3 --format png"))
        forgotten = self.picture("--resume c --steps 0")
        self.assertGreater((alone - forgotten)[..., 0].sum(), 0)
        self.assertGreater(changed(alone, forgotten).mean(), 0.002)

    def test_a_checkpoint_is_drawn_again_from_another_side(self):
        camera = "--steps 3 --set view.camera.position=-2,1,1"
        usual = self.picture("birds.yaml --steps 3 --checkpoint c")
        again = self.picture(f"--resume c {camera}")
        self.assertGreater(changed(again, usual).mean(), 0.1)
        numpy.testing.assert_array_equal(again, self.picture(f"birds.yaml {camera}"))

    def test_a_video_has_thirty_frames_a_simulated_second_and_changes_nothing(self):
        plain = self.json("run birds.yaml --time 0.5")["state_hash"]
        for name, size in (("v.mp4", (160, 90)), ("odd.mp4", (161, 91)), ("v.gif", (161, 90))):
            summary = self.json(f"run birds.yaml --time 0.5 --video {name} --screenshot p.png "
                                f"--size {size[0]}x{size[1]}")
            self.assertEqual(summary["state_hash"], plain)
            frames = decoded(name, size)
            self.assertEqual(len(frames), 16)
            self.assertLess(abs(frames[-1] - decoded("p.png", size)[0]).mean(), 6)

    def test_timing_with_no_window_takes_sixty_frames_a_second_and_changes_nothing(self):
        timed = self.json("view birds.yaml --no-window --set view.speed=3 --time 1 --size 64x64")
        self.assertEqual(timed["frames"], 20)
        self.assertEqual(timed["state_hash"], self.json("run birds.yaml --time 1")["state_hash"])
        self.assertGreater(timed["ms_objects"], 0)
        self.assertEqual(timed["ms_surface"], 0)

    def test_a_gif_plays_in_real_time_at_any_rate(self):
        for fps, frames in ((10, 5), (40, 17), (70, 21), (200, 21)):
            self.shoal(f"run birds.yaml --time 0.4 --video v.gif --fps {fps} --size 32x18")
            listed = subprocess.check_output(
                "ffprobe -v error -min_delay 0 -show_entries packet=pts,duration -of csv=p=0 v.gif".split(), text=True)
            starts, delays = numpy.loadtxt(listed.split(), delimiter=",", unpack=True)  # in hundredths
            numpy.testing.assert_allclose(starts, numpy.linspace(0, 40, frames), atol=0.5)
            self.assertGreaterEqual(delays.min(), 2)  # browsers stretch a shorter one to 10
        self.assertEqual(sorted(os.listdir()), ["birds.yaml", "v.gif", "water.yaml"])

    def test_a_longer_gif_takes_no_more_memory(self):
        Path("tools").mkdir()
        Path("tools/ffmpeg").write_text(MEASURED_FFMPEG.format(python=sys.executable, ffmpeg=shutil.which("ffmpeg")))
        Path("tools/ffmpeg").chmod(0o755)
        Path("still.yaml").write_text("domain: {max: [1, 1, 1]}\n"
                                      "flocks: [{count: 9, radius: 0.1, speed: {min: 0, max: 1e-4}}]")
        peaks = []
        for seconds in (1, 10):  # in one step, so that its picture is drawn once and repeated
            self.shoal(f"run still.yaml --set time.step={seconds} --steps 1 --video v.gif --size 480x270",
                       env={"PATH": f"{os.path.abspath('tools')}:{os.environ['PATH']}"})
            self.assertEqual(len(decoded("v.gif", (480, 270))), 30 * seconds + 1)
            peaks.append(numpy.loadtxt("peaks").max())
        frames_in_kib = 270 * 480 * 270 * 4 / 1024
        self.assertLess(peaks[1] - peaks[0], frames_in_kib / 4)

    def test_a_missing_ffmpeg_is_explained_and_leaves_no_file(self):
        Path("tools").mkdir()
        Path("tools/ld").symlink_to("/usr/bin/ld")  # PoCL links its kernels
        self.refused("run birds.yaml --video v.mp4", "ffmpeg", "apt install", status=1,
                     env={"PATH": os.path.abspath("tools")})
        self.assertFalse(list(Path().glob("*.mp4*")))


if __name__ == "__main__":
    unittest.main()
