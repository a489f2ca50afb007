"""The release's commands, flags, scene keys, JSON members and output columns are all still there."""

import os
import shutil
import unittest
from pathlib import Path

from program import HAS_VIEWER, ProgramTest, not_under_wine, rows

HERE = Path(__file__).resolve().parent


def typed(kind, names):
    return dict.fromkeys(names.split(), (int, float) if kind is float else kind)


RUN = (typed(str, "scene version device driver sort state_hash") | {"probes": dict} |
       typed(int, "seed particles fluid agents emitted removed steps device_bytes") |
       typed(float, "time time_step wall_seconds ms_per_step"))


class Interface(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(HERE / "scenes", ".", dirs_exist_ok=True)

    def assert_members(self, record, members):
        for name, kind in members.items():
            self.assertIsInstance(record.get(name), kind, name)

    def assert_columns(self, text, released):
        self.assertEqual(text.splitlines()[0].split(",")[:released.count(",") + 1], released.split(","))

    def test_run(self):
        summary = self.json("run sky.yaml --rule rule.cl --set seed=2 --seed 3 --device 0 --sort counting "
                            "--steps=9 --time 0.1 --export last.ply --out o --every 0.1 --format vtp,csv,ply "
                            "--overwrite --checkpoint c --checkpoint-every 0.05 --quiet")
        self.assert_members(summary, RUN)
        self.assertEqual([summary[key] for key in ("seed", "sort", "steps")], [3, "counting", 5])
        self.assert_members(summary["probes"]["n"], typed(float, "last mean sd min max"))
        self.assertLessEqual({"scene.yaml", "probes.csv", "frames.pvd", "solids.pvd", "solids_000001.vtp",
                              "frame_000001.vtp", "frame_000001.csv", "frame_000001.ply"}, set(os.listdir("o")))
        self.assert_columns(Path("o/probes.csv").read_text(), "time,order,milling,n,centre_x,centre_y,centre_z,lead")
        self.assert_columns(Path("o/frame_000001.csv").read_text(), "id,group,x,y,z,vx,vy,vz,density,pressure")
        for path, form, names in (("last.ply", " {}\n", "x y z vx vy vz density pressure id group"),
                                  ("o/frame_000001.vtp", 'Name="{}"',
                                   "id group velocity density pressure group_names TimeValue"),
                                  ("o/solids_000001.vtp", 'Name="{}"', "normal solid solid_names TimeValue")):
            for name in names.split():
                self.assertIn(form.format(name).encode(), Path(path).read_bytes())

    @unittest.skipUnless(HAS_VIEWER, "needs the viewer")
    @not_under_wine
    def test_view_takes_its_flags_and_stops_only_for_want_of_a_display(self):
        for mode in ("auto", "shared", "copy"):
            self.refused(f"view plain.yaml -n 50 --interop {mode} --fullscreen --quit-after-frames 2 --sort bitonic "
                         "--steps 1 --time 1 --export s.vtp --out o --every 1 --format png --overwrite --checkpoint c "
                         "--checkpoint-every 1 --screenshot s.png --video v.gif --fps 10 --size 64x48 -q --json",
                         "display", status=1)

    def test_bench(self):
        result, = self.json("bench plain.yaml --set seed=2 --seed 3 --device 0 --sort radix "
                            "--warmup 1 --steps 2 --repeat 1")["results"]
        self.assert_members(result, RUN | typed(float, "warmup repeat ms_min ms_max particle_steps_per_second "
                                                "simulated_seconds_per_second neighbours pairs_per_second "
                                                "bytes_per_particle"))
        self.assert_members(result["stages"], typed(float, "compact hash sort bounds reorder interact"))
        table = self.shoal("bench plain.yaml --sizes 60 --device all --sort all --warmup 0 --from 0.02 --time 0.1 "
                           "--repeat 1 --csv").stdout
        self.assert_columns(table, "scene,device,driver,sort,particles,steps,ms_per_step,ms_min,ms_max,"
                            "particle_steps_per_second,pairs_per_second,simulated_seconds_per_second,"
                            "bytes_per_particle,neighbours,ms_compact,ms_hash,ms_sort,ms_bounds,ms_reorder,"
                            "ms_interact,ms_other,note")

    def test_bench_primitives(self):
        self.assert_members(self.json("bench primitives --sizes 100 --repeat 1")["results"][0],
                            typed(str, "primitive device driver path") |
                            typed(float, "count ms elements_per_second bytes_per_second share_of_copy"))
        self.assert_columns(self.shoal("bench primitives -n 100 --repeat 1 --csv").stdout,
                            "primitive,device,driver,path,count,ms,elements_per_second,bytes_per_second,"
                            "share_of_copy,note")

    def test_check(self):
        report = self.json("check tank.yaml --set seed=2 --particles 500 --seed 3 --device 0")
        self.assert_members(report, {"scene": str, "particles": int, "device_bytes": int, "warnings": list})
        self.assert_members(report["solids"][0], {"name": str, "volume": float, "container": bool, "triangles": int})

    def test_devices_scenes_and_help(self):
        self.assert_members(self.json("devices --device 0")["devices"][0],
                            typed(str, "name type platform driver opencl") | {"default": bool} |
                            typed(int, "index compute_units memory_bytes max_buffer_bytes"))
        self.assertLessEqual(set("aquarium bench-boids bench-sph boat crossing dam-break flock fountain kleefsman "
                                 "mill predator sloshing vicsek".split()),
                             {scene["name"] for scene in self.json("scenes")["scenes"]})
        self.assert_members(self.json("scenes mill"), typed(str, "name summary yaml"))
        for words in ("help", "-h", "run --help", "--version"):
            self.assertIn("shoal", self.shoal(words).stdout)

    def test_keys_keep_their_units_and_stay_live(self):
        today = {key["key"]: key for key in self.json("keys")["keys"]}
        for released in rows(HERE / "stored/keys.csv"):
            key = today[released["key"]]
            self.assert_members(key, typed(str, "values unit default help") | {"live": bool})
            self.assertEqual(key["unit"], released["unit"], key["key"])
            self.assertTrue(key["live"] or released["live"] == "false", key["key"])


if __name__ == "__main__":
    unittest.main()
