"""What the program writes, read back by VTK and meshio."""

import json
import os
import unittest
from pathlib import Path

from program import ProgramTest, contents, index, rows

try:
    import meshio
    import numpy
    from vtkmodules.util.numpy_support import vtk_to_numpy
    from vtkmodules.vtkFiltersCore import vtkMassProperties, vtkThreshold
    from vtkmodules.vtkIOPLY import vtkPLYReader
    from vtkmodules.vtkIOXML import vtkXMLPolyDataReader
except ImportError:
    meshio = None

needs_readers = unittest.skipUnless(meshio, "needs python3-vtk9 and python3-meshio")


def read_vtk(path):
    reader = vtkPLYReader() if path.endswith(".ply") else vtkXMLPolyDataReader()
    reader.SetFileName(path)
    reader.Update()
    return reader.GetOutput()


def points(data):
    return vtk_to_numpy(data.GetPoints().GetData())


def legend(data, name):
    names = data.GetFieldData().GetAbstractArray(name)
    return [names.GetValue(i) for i in range(names.GetNumberOfValues())]


class States(ProgramTest):
    def assert_columns(self, values, table, names):
        written = numpy.array([[float(row[name]) for name in names.split()] for row in table])
        numpy.testing.assert_array_equal(values.reshape(written.shape), written.astype(values.dtype))

    @needs_readers
    def test_every_format_holds_the_same_bits(self):
        for scene, count in [("birds", 400), ("water", 150)]:
            self.shoal(f"run {scene}.yaml --time 0.02 --out {scene} --every 0.02 --format vtp,csv,ply")
            table = rows(f"{scene}/frame_000001.csv")
            self.assertEqual(",".join(table[0]), "id,group,x,y,z,vx,vy,vz,density,pressure")
            self.assertEqual([int(row["id"]) for row in table], list(range(count)))

            vtp = read_vtk(f"{scene}/frame_000001.vtp")
            arrays = vtp.GetPointData()
            self.assertEqual(vtp.GetVerts().GetNumberOfConnectivityIds(), count)
            self.assert_columns(points(vtp), table, "x y z")
            self.assert_columns(vtk_to_numpy(arrays.GetArray("velocity")), table, "vx vy vz")
            for name in ["id", "density", "pressure"]:
                self.assert_columns(vtk_to_numpy(arrays.GetArray(name)), table, name)
            groups, names = vtk_to_numpy(arrays.GetArray("group")), legend(vtp, "group_names")
            self.assertEqual([names[group] for group in groups], [row["group"] for row in table])

            ply = meshio.read(f"{scene}/frame_000001.ply")
            self.assert_columns(ply.points, table, "x y z")
            for name in ["id", "vx", "vy", "vz", "density", "pressure"]:
                self.assert_columns(ply.point_data[name], table, name)
            numpy.testing.assert_array_equal(ply.point_data["group"], groups)
            self.assert_columns(points(read_vtk(f"{scene}/frame_000001.ply")), table, "x y z")

    @needs_readers
    def test_threshold_keeps_just_the_particles_in_its_range(self):
        self.shoal("run birds.yaml --steps 0 --export birds.vtp")
        crows = vtkThreshold()
        crows.SetInputData(read_vtk("birds.vtp"))
        crows.SetInputArrayToProcess(0, 0, 0, 0, "group")
        crows.SetLowerThreshold(2)
        crows.Update()
        self.assertEqual(list(vtk_to_numpy(crows.GetOutput().GetPointData().GetArray("id"))), list(range(300, 400)))

    def test_an_export_loads_again_as_the_same_particles(self):
        self.shoal("run water.yaml --export first.csv")
        self.shoal("run water.yaml --export first.ply")
        for name in ["first.csv", "first.ply"]:
            self.shoal(["run", "water.yaml", "--set", f"fluid.fill=[{{file: {name}}}]",
                        "--steps", "0", "--export", "again.csv"])
            for first, again in zip(rows("first.csv"), rows("again.csv"), strict=True):
                for column in "id x y z vx vy vz density".split():
                    self.assertEqual(first[column], again[column])

    @needs_readers
    def test_a_state_without_particles_opens(self):
        self.shoal("run water.yaml --set fluid.fill=[] --steps 0 --out a --every 1 --format vtp,csv")
        self.assertEqual(rows("a/frame_000000.csv"), [])
        self.assertEqual(legend(read_vtk("a/frame_000000.vtp"), "group_names"), ["fluid"])

    @needs_readers
    def test_names_stay_text(self):
        name = '=1+1,"<a>&%s%n\'$(touch x)é'
        quoted = json.dumps(name, ensure_ascii=False)
        text = Path("birds.yaml").read_text().replace("swifts", quoted).replace("order", quoted)
        Path("birds.yaml").write_text(text)
        result = self.json("run birds.yaml --steps 1 --out a --every 1 --format vtp,csv,ply")
        self.assertEqual(list(result["probes"]), [name])
        self.assertEqual(list(rows("a/probes.csv")[0]), ["time", "'" + name])
        self.assertEqual(rows("a/frame_000000.csv")[0]["group"], "'" + name)
        self.assertEqual(legend(read_vtk("a/frame_000000.vtp"), "group_names")[1], name)
        self.assertEqual(len(meshio.read("a/frame_000000.ply").points), 400)
        self.assertEqual(sorted(os.listdir()), ["a", "birds.yaml", "water.yaml"])


class Series(ProgramTest):
    def test_frames_come_at_the_first_step_that_reaches_their_time(self):
        self.shoal("run birds.yaml --time 0.1 --out deep/er --every 0.025")
        listed = index("deep/er/frames.pvd")
        self.assertEqual([name for _, name in listed], [f"frame_{i:06}.vtp" for i in range(5)])
        self.assertEqual([round(time, 6) for time, _ in listed], [0, 0.03, 0.05, 0.08, 0.1])
        self.assertEqual(set(contents("deep/er")) - {name for _, name in listed},
                         {"frames.pvd", "probes.csv", "scene.yaml"})

    def test_an_interval_below_the_step_gives_each_step_once(self):
        self.shoal("run birds.yaml --steps 3 --out a --every 1e-9")
        self.assertEqual([round(time, 6) for time, _ in index("a/frames.pvd")], [0, 0.01, 0.02, 0.03])

    def test_the_resolved_scene_repeats_the_run_and_the_probes_match_the_summary(self):
        first = self.json("run birds.yaml -n 500 --seed 7 --set flocks.crows.cohesion=3 --out a")
        self.assertEqual(self.json("run a/scene.yaml")["state_hash"], first["state_hash"])
        order = [float(row["order"]) for row in rows("a/probes.csv")]
        self.assertEqual(len(order), first["steps"] + 1)
        self.assertEqual(order[-1], first["probes"]["order"]["last"])

    @needs_readers
    def test_a_fixed_solid_is_written_once(self):
        self.shoal("run water.yaml --out a --every 0.02")
        self.assertEqual(index("a/solids.pvd"), [(0, "solids_000000.vtp")])
        solids = read_vtk("a/solids_000000.vtp")
        self.assertEqual(legend(solids, "solid_names"), ["step"])
        measured = vtkMassProperties()
        measured.SetInputData(solids)
        self.assertAlmostEqual(measured.GetVolume(), 0.2 * 0.12 * 0.2, places=6)

    @needs_readers
    def test_a_moving_solid_is_where_its_motion_puts_it(self):
        self.shoal("run water.yaml --set solids.step.motion.velocity=-1,0,0 --out a --every 0.02")
        self.assertEqual(len(index("a/solids.pvd")), 3)
        for time, name in index("a/solids.pvd"):
            self.assertAlmostEqual(points(read_vtk(f"a/{name}"))[:, 0].min(), 10.4 - time, places=5)


if __name__ == "__main__":
    unittest.main()
