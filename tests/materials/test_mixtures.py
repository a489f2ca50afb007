"""Mixtures with files, emitters, openings, waves, bodies, packing and fish."""

import unittest
from pathlib import Path

import numpy as np
from program import ProgramTest, in_full

# As tests/validation/scenes/layers.yaml, whose kernels it shares.
TANK = """
dimensions: 2
domain: {max: [0.4, 0.6]}
time: {end: 0.1}
fluid:
  spacing: 0.025
  materials: [{name: water}, {name: upper, density: 800}]
  fill:
    - {box: {min: [0, 0], max: [0.4, 0.2]}}
    - {box: {min: [0, 0], max: [0.4, 0.4]}, material: upper}
"""
AIR = "fluid.materials.upper={name: upper, gas: true}"


def flume(length, top):
    return [f"domain.max={length},{top}", f"fluid.fill.0.box.max={length},0.2", f"fluid.fill.1.box.max={length},0.4"]


class Mixtures(ProgramTest):
    def particles(self, *settings, export="last.csv"):
        Path("tank.yaml").write_text(TANK)
        self.summary = self.json(["run", "tank.yaml", "--export", export, "--overwrite", "--out", "out",
                                  *(word for one in settings for word in ("--set", one))])
        if export.endswith("csv"):
            return np.genfromtxt(export, delimiter=",", names=True, dtype=None, encoding="utf-8")

    def probes(self, probes, *settings):
        self.last = self.particles(f"probes=[{probes}]", *settings)
        return np.genfromtxt("out/probes.csv", delimiter=",", names=True)

    def assert_hydrostatic(self, last):
        weight = np.where(last["group"] == "upper", 800 * (0.4 - last["y"]), 160 + 1000 * (0.2 - last["y"]))
        np.testing.assert_allclose(last["pressure"], 9.81 * weight, atol=0.02 * 9.81 * 360)

    def test_an_export_with_air_starts_again_without_a_blow(self):
        before = self.particles(AIR, "time.end=0.01", export="start.csv")
        after = self.particles(AIR, "time.end=0.01", "fluid.fill=[{file: start.csv}]")
        np.testing.assert_allclose(after["pressure"], before["pressure"], atol=0.03 * 9810 * 0.2)

    def test_layers_start_at_rest_in_whichever_order_they_are_given(self):
        upper_first = "[{box: {min: [0, 0.2], max: [0.4, 0.4]}, material: upper}," \
                      " {box: {min: [0, 0], max: [0.4, 0.4]}}]"
        self.assert_hydrostatic(self.particles("time.end=0.005"))
        self.assert_hydrostatic(self.particles("time.end=0.005", f"fluid.fill={upper_first}"))

    def test_a_drop_starts_with_the_pressure_around_it_even_on_a_wall(self):
        for x in 0.2, 0.4:
            last = self.particles("time.end=0.001",
                                  f"fluid.fill=[{{sphere: {{center: [{x}, 0.15], radius: 0.08}}, material: upper}},"
                                  " {box: {min: [0, 0], max: [0.4, 0.4]}}]")
            self.assertAlmostEqual(last["pressure"][last["group"] == "upper"].mean(), 9810 * 0.25, delta=50)

    def test_air_that_a_dam_break_traps_at_a_wall_does_not_swell(self):
        found = self.probes("{name: v, measure: max, field: relative_volume}", AIR, "time.end=0.7",
                            "fluid.materials.upper.sound_speed=200", "output.probe_every=0.002", "domain.max=0.6,0.4",
                            "fluid.fill.0.box.max=0.2,0.3", "fluid.fill.1.box.max=0.6,0.35",
                            "solids=[{box: {min: [0.4, 0], max: [0.475, 0.075]}}]")
        self.assertLess(found["v"].max(), 1.1)

    def test_exports_are_read_back_with_their_materials(self):
        first = self.particles()
        self.assertEqual((first["group"] == "upper").tolist(), (first["y"] > 0.2).tolist())
        self.particles(export="first.ply")
        Path("last.csv").rename("first.csv")
        for file in "first.ply, columns: {density: none}", "first.csv, columns: {density: none, pressure: none}":
            again = self.particles(f"fluid.fill=[{{file: {file}}}]", "time.end=0.005")
            self.assertEqual(again["group"].tolist(), first["group"].tolist())
            self.assert_hydrostatic(again)

    def test_probes_count_and_weigh_each_material(self):
        found = self.probes("{name: n, measure: count, of: upper}, {name: c, measure: position, of: upper},"
                            "{name: e, measure: kinetic_energy}", "fluid.fill.1.velocity=0,1")[0]
        self.assertEqual(found["n"], 128)
        self.assertAlmostEqual(found["c_y"], 0.3, delta=1e-6)
        self.assertAlmostEqual(found["e"], 800 * 0.4 * 0.2 / 2, delta=1e-3)

    def test_an_export_of_one_material_starts_again_without_a_blow(self):
        alone = "fluid.materials=null", "time.end=0.03"
        before = self.particles(*alone, "fluid.fill=[{box: {min: [0, 0], max: [0.4, 0.4]}}]", export="start.csv")
        # The file's speed of sound suits the first, and is too low for the second.
        for faster in [], ["fluid.top_speed=10"]:
            after = self.particles(*alone, "time.end=0.003", "fluid.fill=[{file: start.csv}]", *faster)
            np.testing.assert_allclose(after["pressure"], before["pressure"], atol=0.03 * 9810 * 0.4)

    def test_water_does_not_drain_through_an_inlet_of_air(self):
        found = self.probes("{name: water, measure: count, of: water}, {name: air, measure: count, of: upper}",
                            AIR, "fluid.fill=[{box: {min: [0, 0], max: [0.4, 0.2]}}]", "time.end=0.25",
                            "openings=[{side: y-, discharge: 0.04, ramp: 0.1, material: upper,"
                            " within: {min: [0.1, -1], max: [0.3, 1]}}]")
        self.assertEqual(found["water"].min(), 128)
        self.assertAlmostEqual(found["air"][-1], 0.04 * 0.2 / 0.025**2, delta=8)  # a layer

    def test_water_that_is_pumped_into_a_closed_tank_squeezes_its_air(self):
        found = self.probes("{name: p, measure: mean, field: pressure, of: upper},"
                            "{name: n, measure: count, of: water}",
                            AIR, "time.end=0.12", "domain.max=0.4,0.4", "fluid.sound_speed=100",
                            "openings=[{side: y-, velocity: [0, 0.5], ramp: 0.04, absorb: false}]")
        self.assertEqual(found["n"][-1], 16 * 10)
        # Beside walls a gas is too soft, and this pocket is only 8 spacings thick.
        self.assertAlmostEqual(found["p"][-1] / (101325 * ((0.2 / 0.15) ** 1.4 - 1)), 1, delta=0.3)

    @in_full
    def test_fish_and_the_run_up_pass_over_sand(self):
        """A bed of sand lies under the water, and a bank of it stands out against the wall."""
        found = self.probes("{name: r, measure: run_up, of: domain}", "time.end=1.5", "fluid.spacing=0.02",
                            "fluid.materials.upper={name: upper, rheology: granular, friction: 1.2}",
                            "domain.max=1,0.5",
                            "fluid.fill=[{polygon: {points: [[0, 0], [1, 0], [1, 0.44], [0.5, 0.14], [0, 0.14]]},"
                            " material: upper}, {box: {min: [0, 0], max: [1, 0.34]}}]",
                            "flocks=[{name: fish, count: 40, radius: 0.05, in_fluid: true,"
                            " speed: {min: 0.2, max: 0.4}}]")
        np.testing.assert_allclose(found["r"], 0.34, atol=0.03)
        fish = self.last[self.last["group"] == "fish"]
        self.assertGreater((fish["y"] - np.interp(fish["x"], [0.5, 1], [0.14, 0.44])).min(), -0.02)

    @in_full
    def test_a_slab_floats_between_two_liquids(self):
        for solver in "wcsph", "dfsph":
            found = self.probes("{name: at, measure: position, of: slab}", f"fluid.solver={solver}", "time.end=4",
                                "fluid.spacing=0.0125", "fluid.materials.upper.density=500",
                                "solids=[{name: slab, box: {min: [0.1, 0.18], max: [0.3, 0.26]},"
                                " motion: free, density: 750}]")
            # Half of it is in each, and it stood in 0.02 m of the water.
            self.assertAlmostEqual(found["at_y"][found["time"] > 1.5].mean(), 0.21, delta=0.006)

    @in_full
    def test_a_line_is_buoyed_by_the_liquid_that_it_lies_in(self):
        rope = f"kind: line, length: {0.4 * np.sinh(0.5)}, diameter: 0.01, mass_per_length: {1100 * np.pi / 4e4}"
        ropes = ", ".join(f"{{name: {name}, at: [[0.1, {y}], [0.3, {y}]], {rope}}}"
                          for name, y in (("low", 0.12), ("high", 0.32)))
        found = self.probes("{name: low, measure: tension, of: low}, {name: high, measure: tension, of: high}",
                            f"joints=[{ropes}]")
        for name, around in ("low", 1000), ("high", 800):
            catenary = (1100 - around) * 9.81 * np.pi / 4e4 * 0.2 * np.cosh(0.5)
            self.assertAlmostEqual(found[name][-1] / catenary, 1, delta=0.03)

    @in_full
    def test_layers_are_packed_against_a_slope_but_a_column_is_not(self):
        slope = "solids=[{polygon: {points: [[0.1, 0], [0.4, 0], [0.4, 0.5]]}}]"
        last = self.particles(slope, "fluid.spacing=0.01", "time.end=1")
        self.assertLess(np.sqrt(np.mean(last["vx"] ** 2 + last["vy"] ** 2)), 0.005 * np.sqrt(9.81 * 0.4))
        column = self.particles(slope, "fluid.spacing=0.01", "time.end=0.001", "fluid.fill.0.box.max=0.1,0.3")
        self.assertAlmostEqual(column["y"][column["group"] == "water"].mean(), 0.15, delta=1e-3)

    @in_full
    def test_a_jet_of_oil_rises_and_a_jet_of_water_falls_through_air(self):
        jet = "emitters=[{material: %s, position: [0.2, %g], direction: [0, %d]," \
              " radius: 0.04, speed: 0.5, stop: 0.2}]"
        last = self.particles("fluid.spacing=0.02", "time.end=3", "fluid.fill.1.material=water",
                              jet % ("upper", 0.05, 1))
        oil = last[last["group"] == "upper"]
        self.assertAlmostEqual(len(oil), 20, delta=4)
        self.assertGreater(np.median(oil["y"]), 0.3)
        last = self.particles("fluid.spacing=0.02", "time.end=0.8", AIR, jet % ("water", 0.35, -1))
        water = last[last["group"] == "water"]
        self.assertAlmostEqual(len(water), 220, delta=4)
        self.assertLess(np.quantile(water["y"], 0.99), 0.28)

    @in_full
    def test_wind_and_a_stream_each_pass_through_their_own_openings(self):
        above = "material: upper, within: {min: [0, 0.25]}"
        found = self.probes("{name: q, measure: discharge, at: [0.4, 0], of: upper},"
                            "{name: e, measure: kinetic_energy, of: water}",
                            AIR, *flume(0.8, 0.4), "time.end=0.8",
                            f"openings=[{{side: x-, velocity: [1, 0], ramp: 0.2, {above}}},"
                            f" {{side: x+, pressure: 0, {above}}}]")
        self.assertAlmostEqual(found["q"][found["time"] > 0.4].mean(), 0.15, delta=0.008)
        self.assertLess(found["e"].max(), 0.01)
        found = self.probes("{name: q, measure: discharge, at: [0.4, 0]}, {name: n, measure: count, of: upper}",
                            AIR, *flume(0.8, 0.4), "time.end=2",
                            "openings=[{side: x-, discharge: 0.04, ramp: 0.3}, {side: x+, level: 0.2},"
                            " {side: y+, pressure: 0, material: upper}]")
        self.assertAlmostEqual(found["q"][found["time"] > 1].mean(), 0.04, delta=0.004)
        self.assertAlmostEqual(found["n"][-1], 256, delta=25)

    @in_full
    def test_an_opening_holds_the_level_of_its_own_material(self):
        found = self.probes("{name: h, measure: height, at: [0.2, 0]}", "fluid.fill.0.material=upper", "time.end=2",
                            "openings=[{side: x+, level: 0.4, material: upper}]")
        self.assertAlmostEqual(found["h"][-1], 0.4, delta=0.01)

    @in_full
    def test_waves_are_as_high_under_air_as_without_it(self):
        settings = ["fluid.spacing=0.02", *flume(2, 0.5), "time.end=3", "absorbers=[{side: x+, length: 0.9}]",
                    "waves=[{side: x-, kind: regular, height: 0.04, period: 0.8}]"]
        heights = []
        water_alone = "fluid.fill=[{box: {min: [0, 0], max: [2, 0.2]}}]"
        for fluid in [water_alone], [AIR, "fluid.materials.upper.sound_speed=100"]:
            found = self.probes("{name: h, measure: height, at: [0.5, 0]}", *settings, *fluid)
            heights.append(found["h"][found["time"] > 2.2].std())
        self.assertAlmostEqual(heights[1] / heights[0], 1, delta=0.1)

    @in_full
    def test_fish_keep_out_of_the_air(self):
        last = self.particles(AIR, "fluid.materials.upper.sound_speed=100", "time.end=2",
                              "flocks=[{name: fish, count: 20, radius: 0.05, in_fluid: true,"
                              " speed: {min: 0.2, max: 0.4}}]")
        self.assertLess(last["y"][last["group"] == "fish"].max(), 0.22)


if __name__ == "__main__":
    unittest.main()
