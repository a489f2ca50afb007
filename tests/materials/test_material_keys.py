"""An impossible material gets a message with its line."""

import re
import unittest
from pathlib import Path

from program import ProgramTest

TANK = """dimensions: 2
domain: {max: [0.4, 0.4]}
fluid:
  spacing: 0.02
  materials:
    - {name: water}
    - {name: oil, density: 800}
  interfaces:
    - {between: [water, oil], surface_tension: 0.03}
  fill:
    - {sphere: {center: [0.2, 0.13], radius: 0.07}, material: oil}
    - {box: {min: [0, 0], max: [0.4, 0.3]}}
"""
FLOCK = "flocks: [{name: oil, count: 5, radius: 0.1}]\nfluid:"
DFSPH = "spacing: 0.02\n  solver: dfsph"


class MaterialKeys(ProgramTest):
    def write(self, *changes):
        text = TANK
        for old, new in zip(changes[::2], changes[1::2]):
            self.assertIn(old, text)
            text = text.replace(old, new, 1)
        Path("tank.yaml").write_text(text)

    def test_mistakes_are_named_with_their_line(self):
        for changes, line, words in (
            (("density: 800", "density: 0"), 7, "above 0"),
            (("density: 800", "density: 0.01"), 7, "the limit is 2000"),
            (("density: 800", "kinematic_viscosity: -1"), 7, "at least 0"),
            (("density: 800", "contact_angle: 200"), 7, "at most 180"),
            (("density: 800", "density: 1500, gas: true"), 7, "the gas 'oil' is denser than 'water'"),
            (("density: 800", "sound_speed: 1.0e+12"), 7, "at most"),
            (("name: oil", "name: water"), 7, "two materials are named 'water'"),
            (("name: oil", "name: fluid"), 7, "a meaning of its own"),
            (("name: oil, ", ""), 7, "needs the key 'name'"),
            (("fluid:", FLOCK), 8, "a flock is named 'oil' too"),
            (("[water, oil]", "[water, oyl]"), 9, "did you mean 'oil'"),
            (("[water, oil]", "[oil, oil]"), 9, "names 'oil' twice"),
            (("[water, oil]", "[oil]"), 9, "two materials"),
            (("  fill:", "    - {between: [oil, water], surface_tension: 1}\n  fill:"), 10, "an interface already"),
            (("0.03", "-0.03"), 9, "at least 0"),
            (("material: oil", "material: tar"), 11, "'tar'"),
            (("spacing: 0.02", DFSPH, "density: 800", "gas: true"), 8, "dfsph does not take the gas 'oil'"),
            (("spacing: 0.02", DFSPH, "density: 800", "density: 90"), 8, "dfsph takes up to 10"),
            (("density: 800", "gas: true", "fluid:", "openings: [{side: x+, level: 0.1, material: oil}]\nfluid:"),
             3, "'oil' is a gas"),
            (("fluid:", "probes: [{measure: count, of: oyl}]\nfluid:"), 3, "did you mean 'oil'"),
            (("fluid:", "probes: [{measure: position, of: oyl}]\nfluid:"), 3, "did you mean 'oil'"),
            (("fluid:", "probes: [{measure: force, of: oil}]\nfluid:"), 3, "a force needs a solid's name, or `domain`"),
        ):
            with self.subTest(changes):
                self.write(*changes)
                self.refused("check tank.yaml", f"tank.yaml:{line}:", words)

    def test_values_that_do_nothing_or_seem_to_be_in_another_unit_get_a_warning(self):
        no_interface = ("  interfaces:\n    - {between: [water, oil], surface_tension: 0.03}\n", "")
        for changes, words in (
            (("density: 800", "density: 0.8"), "7:.*a liquid without 'gas: true'"),
            (("density: 800", "rheology: granular, grain_size: 0.5"), "7:.*It is in metres"),
            (("spacing: 0.02", DFSPH, "density: 800", "sound_speed: 50"), "8:.*no effect with solver dfsph"),
            (("density: 800", "contact_angle: 30", *no_interface), "7:.*no effect without a surface_tension"),
            (("density: 800", "sound_speed: 0.1"), "7:.*by over 100%"),
        ):
            with self.subTest(changes):
                self.write(*changes)
                self.assertRegex(self.shoal("check tank.yaml").stderr, "tank.yaml:" + words)
        self.write("density: 800", "contact_angle: 30")
        self.assertEqual(self.shoal("check tank.yaml").stderr, "")

    def test_waves_under_a_sealed_gas_get_a_warning(self):
        self.write("density: 800", "gas: true", "[0.4, 0.4]", "[2, 0.4]",
                   "fluid:", "waves: [{side: x-, height: 0.08, period: 0.8}]\nfluid:")
        self.assertIn("pump the gas", self.shoal("check tank.yaml").stderr)

    def test_a_default_that_no_material_takes_gets_a_warning(self):
        self.write("spacing: 0.02", "spacing: 0.02\n  density: 1025")
        self.assertEqual(self.shoal("check tank.yaml").stderr, "")
        self.write("spacing: 0.02", "spacing: 0.02\n  density: 1025", "name: water", "name: water, density: 998")
        self.assertRegex(self.shoal("check tank.yaml").stderr, "tank.yaml:5:.*fluid.density: has no effect")

    def test_a_material_that_is_too_soft_gets_a_warning(self):
        self.write("density: 800", "density: 800, sound_speed: 5")
        self.assertRegex(self.shoal("check tank.yaml").stderr, "tank.yaml:7:.*Use at least 24 m/s")

    def test_a_gas_from_a_file_does_not_count_as_water(self):
        """The flow of an opening may have to pass over the first water, which sets the speed of sound."""
        Path("air.csv").write_text("x,y,group\n0.1,0.39,oil\n")
        said = []
        for air in "{file: air.csv}", "{box: {min: [0.08, 0.38], max: [0.1, 0.4]}, material: oil}":
            self.write("density: 800", "gas: true", "[0.4, 0.3]", "[0.4, 0.1]",
                       "{sphere: {center: [0.2, 0.13], radius: 0.07}, material: oil}", air,
                       "fluid:", "openings: [{side: x-, discharge: 0.01}, {side: x+, level: 0.1}]\nfluid:",
                       "spacing: 0.02", "spacing: 0.02\n  sound_speed: 1")
            said += re.findall("may reach (.*) m/s, so", self.shoal("check tank.yaml").stderr)
        self.assertEqual(said, [said[0]] * 2)

    def test_shapes_of_different_materials_leave_no_gap_between_them(self):
        self.write()
        self.assertEqual(self.json("check tank.yaml")["particles"], 20 * 15)

    def test_the_densities_of_a_file_are_held_against_their_own_material(self):
        self.write("{sphere: {center: [0.2, 0.13], radius: 0.07}, material: oil}", "{file: drops.csv}")
        Path("drops.csv").write_text("x,y,density,group\n0.1,0.35,800,oil\n0.2,0.35,1000,water\n")
        self.assertNotIn("densities", self.shoal("check tank.yaml").stderr)
        Path("drops.csv").write_text("x,y,density\n0.1,0.35,800\n")
        self.assertIn("of the material 'water'", self.shoal("check tank.yaml").stderr)


if __name__ == "__main__":
    unittest.main()
