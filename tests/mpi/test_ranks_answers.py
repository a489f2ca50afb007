"""Several ranks give the answer of one device, and share the load."""

import os
import unittest
from pathlib import Path
from unittest import mock

from program import in_full, rows
from ranks import DAM, MPIRUN, RanksTest

ROUNDING = 5e-6  # of positions of about a metre, after tens of steps

POOL = """
dimensions: 2
domain: {min: [0, 0], max: [1.2, 0.8]}
fluid:
  solver: dfsph
  spacing: 0.02
  packing: 5
  surface_tension: 0.072
  fill: [{box: {min: [0, 0], max: [1.2, 0.3]}}]
solids:
  - {name: ball, sphere: {center: [0.6, 0.3], radius: 0.1}, motion: free}
  - {name: hump, sphere: {center: [0.9, 0], radius: 0.11}}
joints:
  - {name: rope, kind: line, solids: [ball], at: [[0.6, 0.2], [0.3, 0]], length: 0.4,
     mass_per_length: 0.1, stiffness: 500}
emitters: [{name: jet, position: [0.3, 0.6], direction: [0.3, -1], radius: 0.05, speed: 3}]
sinks: [{box: {min: [0.55, 0], max: [0.65, 0.04]}}]
probes:
  - {name: ball, measure: position, of: ball}
  - {name: pull, measure: tension, of: rope}
"""
RIVER = """
dimensions: 2
domain: {min: [0, 0], max: [0.6, 0.8]}
fluid:
  spacing: 0.02
  fill: [{box: {min: [0, 0], max: [0.6, 0.6]}, velocity: [1, 0]}]
openings:
  - {name: river, side: x-, velocity: [1, 0], level: 0.6}
  - {name: tail, side: x+, level: 0.6}
probes: [{name: flow, measure: discharge, at: [0.3, 0]}]
"""
PASTURE = """
dimensions: 2
domain: {max: [40, 40], boundary: periodic}
time: {step: 1}
flocks:
  - {name: sheep, model: custom, count: 150, radius: 1, parameters: {litter: 2, stride: 0.3}, state: {met: 0}}
  - {name: wolves, model: custom, count: 60, radius: 1, parameters: {stride: 25}}
probes:
  - {name: sheep, measure: count, of: sheep}
  - {name: met, measure: sum, field: met}
"""
# Wolves leap over whole ranks, and one that wins a sheep has a cub.
HUNT = """
struct sums { int others; };
void meet(agent self, other_agent other, struct sums *sums) { sums->others++; }
float claim(agent self, other_agent other) { return self.flock == 1 && other.flock == 0; }
void update(agent *self, struct sums sums, float dt) {
    self->state.met += sums.others;
    self->alive = !self->is_claimed && random_uniform(self) > 0.3f * self->flock;
    self->offspring = self->wins + (random_uniform(self) < 0.25f ? (int)self->parameters.litter : 0);
    self->position.x += self->parameters.stride * random_normal(self);
    self->position.y += self->parameters.stride * random_normal(self);
}
"""
FLUME = """
dimensions: 2
domain: {max: [2, 0.6]}
fluid: {spacing: 0.02, fill: [{box: {min: [0, 0], max: [2, 0.3]}}]}
waves: [{side: x-, height: 0.06, period: 0.8}]
absorbers: [{side: x+, length: 0.6}]
probes: [{name: H, measure: height, at: [0.2, 0]}]
"""
FISH = """
domain: {max: [0.6, 0.4, 0.3], boundary: [periodic, wall, wall]}
fluid: {spacing: 0.025, fill: [{box: {min: [0, 0, 0], max: [0.6, 0.25, 0.3]}, velocity: [0.5, 0, 0]}]}
flocks: [{name: fish, count: 100, radius: 0.07, speed: {min: 0.15, max: 0.35}, in_fluid: true, mass: 0.002}]
"""
LAYERS = """
dimensions: 2
domain: {max: [0.8, 0.8]}
fluid:
  spacing: 0.02
  materials: [{name: water}, {name: oil, density: 800, rheology: herschel-bulkley, consistency: 0.5, yield_stress: 50}]
  tracers: [{name: dye, diffusivity: 0.5, expansion: 0.1}]
  fill:
    - {box: {min: [0, 0], max: [0.4, 0.5]}, material: water, tracers: {dye: 1}}
    - {box: {min: [0.4, 0], max: [0.8, 0.5]}, material: oil}
probes: [{name: dye, measure: max, field: dye}]
"""
EDITS = """
actions:
  - {time: 0.002, do: set, key: gravity, value: [3, -5]}
  - {time: 0.004, do: add, key: probes, value: {name: late, measure: pressure, at: [0.3, 0.2]}}
"""
BALL = """
actions:
  - {time: 0.002, do: add, key: solids, value: {name: ball, sphere: {center: [0.2, 0.3], radius: 0.08}, motion: free}}
  - {time: 0.008, do: remove, key: solids.ball}
"""
WEDGE = """
v 0.1 0 0.05\nv 0.25 0 0.05\nv 0.25 0 0.25\nv 0.1 0 0.25\nv 0.2 0.12 0.15
f 1 2 3 4\nf 1 5 2\nf 2 5 3\nf 3 5 4\nf 4 5 1
"""
GATE = """
domain: {max: [0.8, 0.5, 0.3]}
fluid: {spacing: 0.025, fill: [{box: {min: [0, 0, 0], max: [0.5, 0.25, 0.3]}}]}
solids:
  - {name: wedge, mesh: {file: wedge.obj}}
  - {name: gate, box: {min: [0.5, 0.03, 0.03], max: [0.56, 0.35, 0.27]}, motion: free}
  - {name: float, sphere: {center: [0.3, 0.25, 0.15], radius: 0.07}, motion: free}
joints:
  - {kind: hinge, solids: [gate], at: [0.53, 0.35, 0.15], axis: [0, 0, 1]}
  - {kind: slider, solids: [float], at: [0.3, 0.25, 0.15], axis: [0, 1, 0]}
  - {name: tie, kind: spring, solids: [gate, float], at: [[0.5, 0.3, 0.15], [0.37, 0.25, 0.15]], stiffness: 200}
probes:
  - {name: gate, measure: position, of: gate}
  - {name: load, measure: force, of: wedge}
  - {name: pull, measure: tension, of: tie}
"""
STRAYS = """
dimensions: 2
domain: {max: [40, 40], boundary: unbounded}
flocks:
  - {name: left, count: 3000, radius: 0.5, speed: 3, long_range: 1, spawn: {box: {min: [2, 2], max: [19, 38]}}}
  - {name: right, count: 3000, radius: 0.5, speed: 3, long_range: 1, spawn: {box: {min: [21, 2], max: [38, 38]}}}
  - {name: strays, count: 3, radius: 0.5, speed: 3, spawn: {box: {min: [50, 0], max: [60, 40]}}}
"""
DECAY = "void react(fluid_particle *self, float dt) { self->tracers.dye *= 1 - 10 * dt * self->position.y; }"


class Answers(RanksTest):
    def test_a_dam_break_with_a_jet(self):
        self.assertGreater(self.assert_as_on_one_device("dam.yaml --steps 60", ROUNDING)["emitted"], 0)

    def test_dfsph_with_more_particles_than_report_their_errors(self):
        Path("dam.yaml").write_text(DAM[:DAM.index("  - {name: H")])
        self.assert_as_on_one_device("dam.yaml --set fluid.solver=dfsph -n 6k --steps 25", ROUNDING, (2,))

    @in_full
    def test_cohorts_that_have_a_ghost_or_two(self):
        with mock.patch.dict(os.environ, SHOAL_TUNE="lanes=1,prefilter=1,cohort=2"):
            self.assert_as_on_one_device("bench-sph -n 10k --steps 20", ROUNDING, (2, 4))

    def test_run_up_goes_by_the_body_that_is_largest_over_all_ranks(self):
        pool = "{box: {min: [0, 0], max: [1.6, 0.09]}}"
        for width, highest in [(0.3, 0.09), (0.6, 0.87)]:
            Path("two.yaml").write_text(DAM.replace(
                "{box: {min: [0, 0], max: [0.45, 0.6]}}", f"{pool}, {{box: {{min: [0, 0.51], max: [{width}, 0.87]}}}}"))
            found = self.run_on(4, "two.yaml --steps 1")["probes"]["R"]
            self.assertAlmostEqual(found["min"], highest, 3)
            self.assertAlmostEqual(found["max"], highest, 3)

    def test_actions_that_change_the_scene(self):
        Path("edits.yaml").write_text(DAM + EDITS)
        one = self.assert_as_on_one_device("edits.yaml --steps 40", ROUNDING, (3,))
        self.assertIn("late", one["probes"])

    @in_full
    def test_a_solid_that_is_added_in_the_water_and_removed(self):
        Path("edits.yaml").write_text(DAM + BALL)
        self.assertGreater(self.assert_as_on_one_device("edits.yaml --steps 60", ROUNDING, (4,))["removed"], 50)

    @in_full
    def test_a_mesh_a_hinge_a_slider_and_a_spring(self):
        Path("wedge.obj").write_text(WEDGE)
        Path("gate.yaml").write_text(GATE)
        self.assert_as_on_one_device("gate.yaml --steps 60", 10 * ROUNDING, (3,))

    @in_full
    def test_dfsph_with_tension_a_moored_body_a_jet_and_a_sink(self):
        Path("pool.yaml").write_text(POOL)
        one = self.assert_as_on_one_device("pool.yaml --steps 20", 10 * ROUNDING, (2, 4))
        self.assertGreater(min(one["emitted"], one["removed"]), 0)

    @in_full
    def test_openings(self):
        Path("river.yaml").write_text(RIVER)
        one = self.assert_as_on_one_device("river.yaml --steps 80", ROUNDING, (2, 4))
        self.assertGreater(min(one["emitted"], one["removed"]), 50)

    def test_flocks_across_periodic_sides(self):
        self.assert_as_on_one_device("birds.yaml", ROUNDING, (2, 3))

    def test_births_deaths_and_claims_of_agents_that_leap_over_ranks(self):
        Path("pasture.yaml").write_text(PASTURE)
        Path("hunt.cl").write_text(HUNT)
        one = self.assert_as_on_one_device("pasture.yaml --rule hunt.cl --steps 12", 0, (2, 4), probes=0)
        self.assertGreater(one["emitted"], 4000)
        self.assertGreater(one["removed"], 400)

    @in_full
    def test_a_scripted_hose(self):
        Path("hose.yaml").write_text(DAM + "actions: [{time: 0.002, do: pour, at: [1, 0.5], radius: 0.1, speed: 5}]")
        self.assertGreater(self.assert_as_on_one_device("hose.yaml --steps 15", ROUNDING, (2,))["emitted"], 0)

    def test_ranks_that_start_empty(self):
        one = self.assert_as_on_one_device("dam.yaml --set fluid.fill=[] --time 0.06", ROUNDING, (4,))
        self.assertEqual(one["particles"], one["emitted"])

    def test_cuts_share_out_the_planes_of_a_lattice(self):
        Path("odd.yaml").write_text(DAM.replace("[0.45, 0.6]", "[0.135, 0.135]"))
        self.assertLess(self.run_on(4, "odd.yaml --steps 2")["imbalance"], 1.05)  # and not 25 / (81 / 4)

    @in_full
    def test_the_load_follows_a_whole_dam_break(self):
        one, many = (self.run_on(ranks, "dam.yaml --time 0.7") for ranks in (0, 8))
        self.assertGreater(many["probes"]["front"]["max"], 1.59)
        self.assertLess(many["imbalance"], 1.15)
        self.assertAlmostEqual(many["probes"]["E"]["max"] / one["probes"]["E"]["max"], 1, delta=0.01)

    def test_a_sweep_has_the_rows_of_one_process(self):
        sweep = "sweep birds.yaml --seeds 5 --steps 3 --out"
        self.shoal(f"{sweep} one")
        self.assertEqual(self.json(f"{sweep} many", **self.on(3))["ended"], 5)
        self.assertEqual(rows("one/runs.csv"), rows("many/runs.csv"))
        self.assertEqual(self.json(f"{sweep} many", **self.on(2))["kept"], 5)

    def test_bench_counts_each_pair_once(self):
        bench = "bench birds.yaml --steps 3 --warmup 1 --repeat 2"
        one, many = (self.json(bench, **options)["results"][0] for options in ({}, self.on(2)))
        self.assertEqual((many["ranks"], many["particles"]), (2, 400))
        self.assertAlmostEqual(many["neighbours"], one["neighbours"], 2)

    @unittest.skipUnless(os.environ.get("SHOAL_MPICH"), "MPICH is not installed")
    def test_mpich_gives_the_same_bits(self):
        first = self.run_on(3, "dam.yaml --steps 30")
        self.launcher, self.program = "mpirun.mpich", os.environ["SHOAL_MPICH"]
        self.assertEqual(self.run_on(3, "dam.yaml --steps 30")["state_hash"], first["state_hash"])
        self.launcher = MPIRUN
        self.refused("run dam.yaml", "mpirun of MPICH", **self.on(2))

    @in_full
    def test_materials_tracers_and_a_rule_for_the_fluid(self):
        Path("layers.yaml").write_text(LAYERS)
        Path("decay.cl").write_text(DECAY)
        self.assert_as_on_one_device("layers.yaml --rule decay.cl --steps 40", ROUNDING, (4,))
        for one, many in zip(rows("one.csv"), rows("many.csv")):
            self.assertAlmostEqual(float(one["dye"]), float(many["dye"]), 4)

    @in_full
    def test_wave_makers(self):
        Path("flume.yaml").write_text(FLUME)
        self.assert_as_on_one_device("flume.yaml --steps 200", ROUNDING, (3,))

    @in_full
    def test_fish_that_push_periodic_water(self):
        Path("fish.yaml").write_text(FISH)
        self.assert_as_on_one_device("fish.yaml --steps 30", ROUNDING, (4,))

    @in_full
    def test_the_far_field(self):
        self.assert_as_on_one_device("crossing -n 600 --steps 30", 20 * ROUNDING, (3,))

    @in_full
    def test_a_far_field_that_grows_to_hold_a_few_strays(self):
        Path("strays.yaml").write_text(STRAYS)
        self.assert_as_on_one_device("strays.yaml --steps 20", 20 * ROUNDING, (2,))

    @in_full
    def test_a_flock_that_chases_prey_from_afar(self):
        self.assert_as_on_one_device("predator -n 4000 --set flocks.sharks.radius=25 --steps 20", 20 * ROUNDING, (4,))


if __name__ == "__main__":
    unittest.main()
