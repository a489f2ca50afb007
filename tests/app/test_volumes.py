"""The fluid's surface and its fields on a grid, as VTK, which is ParaView's reader, and Blender see them."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from program import PATIENCE, ProgramTest, index

try:
    import numpy
    from vtkmodules.util.numpy_support import vtk_to_numpy
    from vtkmodules.vtkIOGeometry import vtkOBJReader, vtkSTLReader
    from vtkmodules.vtkIOXML import vtkXMLImageDataReader
except ImportError:
    numpy = None

FULL = os.environ.get("FULL") == "1"

# A layer 0.2 m deep glides along a channel that repeats, over a rail.
CHANNEL = """
domain: {min: [10, 0, 0], max: [10.6, 0.4, 0.32], boundary: [periodic, wall, wall]}
fluid:
  spacing: 0.04
  fill: [{box: {min: [10, 0, 0], max: [10.6, 0.2, 0.32]}, velocity: [0.5, 0, 0]}]
solids: [{box: {min: [10, 0, 0.24], max: [10.6, 0.08, 0.32]}}]
"""
FLAT = """
dimensions: 2
domain: {min: [512300, 0], max: [512301, 0.6]}
fluid: {spacing: 0.02, fill: {box: {min: [512300, 0], max: [512300.3, 0.4]}}}
"""
IN_BLENDER = """
import bmesh, bpy
for name, read in [("s.stl", bpy.ops.wm.stl_import), ("s.obj", bpy.ops.wm.obj_import)]:
    read(filepath=name)
    mesh = bmesh.new()
    mesh.from_mesh(bpy.context.selected_objects[0].data)
    print("SEEN", all(edge.is_contiguous for edge in mesh.edges), mesh.calc_volume(signed=True))
"""


def read(reader, path):
    reader.SetFileName(path)
    reader.Update()
    return reader.GetOutput()


@unittest.skipUnless(numpy, "needs python3-vtk9")
class Volumes(ProgramTest):
    def setUp(self):
        super().setUp()
        Path("channel.yaml").write_text(CHANNEL)
        Path("flat.yaml").write_text(FLAT)

    def assert_holds(self, path, volume):
        """Each side of a triangle is one other's, the other way round. Returns the vertices."""
        mesh = read(vtkSTLReader() if path.endswith(".stl") else vtkOBJReader(), path)
        corners = vtk_to_numpy(mesh.GetPolys().GetConnectivityArray()).reshape(-1, 3)
        sides = {(a, b) for row in corners.tolist() for a, b in zip(row, row[1:] + row[:1])}
        self.assertEqual(len(sides), corners.size)
        self.assertEqual(sides, {(b, a) for a, b in sides})
        points = vtk_to_numpy(mesh.GetPoints().GetData()).astype(float)
        if path.endswith(".obj"):  # VTK's points are floats
            lines = Path(path).read_text().splitlines()
            points = numpy.array([line.split()[1:] for line in lines if line[:2] == "v "], float)
        self.assertAlmostEqual(numpy.linalg.det((points - points[0])[corners]).sum() / 6 / volume, 1,
                               delta=0.005)
        return points

    def test_a_surface_meets_walls_solids_and_seams_and_a_grid_has_the_flow(self):
        plain = self.json("run channel.yaml --time 0.02")
        last = self.json("run channel.yaml --time 0.02 --out a --every 0.01 --format surface,obj,vti")
        self.assertEqual(last["state_hash"], plain["state_hash"])
        volume = 0.6 * (0.2 * 0.32 - 0.08 * 0.08)
        for path in ["a/frame_000002.stl", "a/frame_000002.obj"]:
            points = self.assert_holds(path, volume)
            numpy.testing.assert_allclose(points.min(0), [10, 0, 0], atol=1e-4)
            numpy.testing.assert_allclose(points.max(0), [10.6, 0.2, 0.32], atol=0.006)
            self.assertFalse(((points[:, 1] < 0.076) & (points[:, 2] > 0.244)).any())

        self.assertEqual(index("a/grids.pvd")[2], (last["time"], "frame_000002.vti"))
        grid = read(vtkXMLImageDataReader(), "a/frame_000002.vti")
        self.assertEqual(grid.GetDimensions(), (15, 10, 8))
        numpy.testing.assert_allclose([*grid.GetOrigin(), *grid.GetSpacing()], [10.02, 0.02, 0.02] + [0.04] * 3)

        def field(name):
            return vtk_to_numpy(grid.GetPointData().GetArray(name)).reshape(8, 10, 15, -1)

        self.assertAlmostEqual(field("fraction").sum() * 0.04**3 / volume, 1, delta=0.02)
        self.assertLess(max(field("fraction")[6:, :2].max(), field("fraction")[:, 8:].max()), 1e-5)
        numpy.testing.assert_allclose(field("velocity")[:6, :5] - [0.5, 0, 0], 0, atol=0.02)
        numpy.testing.assert_allclose(field("density")[:6, :5], 1000, rtol=0.02)
        numpy.testing.assert_allclose(field("pressure")[2, :5, 7, 0],
                                      9810 * numpy.arange(0.18, 0, -0.04), atol=60)

    def test_a_flat_splash_far_away_is_a_slab_one_spacing_thick(self):
        volume = self.json("run flat.yaml --time 0.8 --export s.obj")["fluid"] * 0.02**3
        points = self.assert_holds("s.obj", volume)
        numpy.testing.assert_allclose(points.min(0), [512300, 0, -0.01], rtol=0, atol=1e-4)
        warning = self.shoal("run flat.yaml --time 0.8 --export s.stl --out o --every 0.4 --format surface").stderr
        self.assertEqual(warning.count("about the domain's centre, [512300.5, 0, 0]"), 1)
        self.assertAlmostEqual(self.assert_holds("s.stl", volume)[:, 0].min(), -0.5, delta=1e-4)

    def test_a_scene_without_fluid_is_refused_before_it_runs(self):
        self.refused("run birds.yaml --export b.stl", "--export", "has none")
        self.refused("run birds.yaml --out a --every 1 --format vti", "--format", "has none")
        self.assertFalse(Path("a").exists())

    @unittest.skipUnless(FULL and shutil.which("blender"), "needs blender")
    def test_blender_finds_a_splash_closed(self):
        for solver in ["wcsph", "dfsph"]:
            line = f"run dam-break --set fluid.spacing=0.05 --set fluid.solver={solver} --time 1 --export"
            count = self.json(f"{line} s.stl")["fluid"]
            self.shoal(f"{line} s.obj")
            out = subprocess.run(["blender", "-b", "--factory-startup", "--python-expr", IN_BLENDER],
                                 capture_output=True, text=True, timeout=PATIENCE, check=True).stdout
            seen = [line.split()[1:] for line in out.splitlines() if line.startswith("SEEN")]
            self.assertEqual([closed for closed, _ in seen], ["True"] * 2, out)
            for _, volume in seen:
                self.assertAlmostEqual(float(volume) / (count * 0.05**3), 1, delta=0.005)


if __name__ == "__main__":
    unittest.main()
