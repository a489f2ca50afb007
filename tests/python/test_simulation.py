"""Simulations from Python, against the program and against NumPy."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from program import HAS_VIEWER, SHOAL, rows

import shoal


def program(line):
    return json.loads(subprocess.run([SHOAL, *line.split(), "--json"], check=True, capture_output=True).stdout)


def test_a_run_has_the_programs_bits_probes_and_export():
    summary = program("run water.yaml -n 300 --seed 5 --set gravity=0,-5,0 --out run --export theirs.csv")
    sim = shoal.Simulation(Path("water.yaml"), particles=300, set={"gravity": np.array([0, -5, 0])}, seed=5)
    sim.step(3)
    sim.run()
    for name in ["state_hash", "steps", "time", "time_step", "seed", "device"]:
        assert getattr(sim, name) == pytest.approx(summary[name])
    assert sim.device in shoal.devices()
    assert list(sim.probes) == ["time", "P"]
    for name, column in sim.probes.items():
        assert np.allclose(column, [float(row[name]) for row in rows("run/probes.csv")], rtol=1e-6)
    sim.export("ours.csv")
    assert Path("ours.csv").read_text() == Path("theirs.csv").read_text()
    assert any(sim.origin)
    assert np.allclose(sim.fluid["position"], [[float(row[x]) for x in "xyz"] for row in rows("ours.csv")], atol=1e-6)


def test_a_dict_is_a_scene_and_keeps_its_text(birds):
    flocks = [{"name": name, "count": np.int64(count), "radius": 0.1, "speed": {"min": 0.5, "max": 1}}
              for name, count in [("swifts", 300), ("Krähen", 100)]]
    sim = shoal.Simulation({"domain": {"max": (1, 1, 1), "boundary": "periodic"}, "flocks": flocks,
                            "probes": [{"name": "order", "measure": "polarization", "of": "swifts"}]},
                           set={"time.step": 1e-2})
    sim.step(2), birds.step(2)
    assert sim.state_hash == birds.state_hash
    assert sim.agents.groups == ["swifts", "Krähen"]
    assert "dam-break" in shoal.scenes()


def test_a_reset_and_a_resume_give_the_bits_of_a_plain_run(birds):
    birds.step(3)
    birds.checkpoint("saved")
    birds.run(until=0.06)
    plain, order = birds.state_hash, birds.probes["order"]
    resumed = shoal.Simulation.resume("saved")
    resumed.step(3)
    assert (resumed.state_hash, resumed.steps) == (plain, 6)

    with pytest.raises(shoal.InputError, match="radius"):
        birds.reset(set={"flocks.swifts.radius": -1})
    assert np.array_equal(birds.probes["order"], order)
    birds.reset(seed=2)
    birds.step(6)
    assert birds.state_hash != plain
    birds.reset(seed=resumed.seed)
    birds.step(6)
    assert birds.state_hash == plain and np.array_equal(birds.probes["order"], order)


def test_fields_are_written_and_read_in_the_order_of_ids(birds, water):
    birds.step(2)
    assert np.array_equal(birds.agents["id"], np.arange(400))
    velocity = np.random.default_rng(1).random((3, 800))[::-1, ::2].T
    birds.agents["velocity"] = velocity
    assert np.array_equal(birds.agents["velocity"], velocity.astype(np.float32))
    before = water.state_hash
    water.fluid["position"] = water.fluid["position"]
    assert water.state_hash == before
    assert "density" in water.fluid and "density" not in birds.agents
    assert len(birds.fluid) == 0 and dict(water.fluid)["pressure"].shape == (len(water.fluid),)


def test_particles_come_and_go(birds):
    ids = birds.agents.add(position=[[0.1, 0.2, 0.3], [0.4, 0.5, 0.6]], velocity=[1, 0, 0], group="crows")
    more = birds.agents.add(position=np.full((2, 3), 0.5), group=["crows", "swifts"])
    assert [*ids, *more] == [400, 401, 402, 403] and list(birds.agents["group"][-4:]) == [1, 1, 1, 0]
    birds.agents.remove([]), birds.agents.remove(ids[0]), birds.agents.remove(np.arange(400)[::-1])
    assert list(birds.agents["id"]) == [401, 402, 403]
    assert np.allclose([birds.agents["position"][0], birds.agents["velocity"][0]], [[0.4, 0.5, 0.6], [1, 0, 0]])
    birds.agents.remove(birds.agents["id"])
    assert birds.agents["position"].shape == (0, 3)


def test_materials_go_by_name_and_a_changed_one_takes_its_density(water):
    assert water.fluid.groups == ["fluid"]
    fluid = {"spacing": 0.025, "materials": [{"name": "water"}, {"name": "oil", "density": 800}],
             "fill": [{"box": {"min": [0, 0], "max": [0.4, 0.2]}}]}
    with shoal.Simulation({"dimensions": 2, "domain": {"max": [0.4, 0.6]}, "fluid": fluid}) as sim:
        assert sim.fluid.groups == ["water", "oil"]
        sim.fluid["group"] = np.where(sim.fluid["position"][:, 1] > 0.1, "oil", "water")
        sim.fluid.add(position=[[0.2, 0.5, 0]], group="oil")
        sim.step(50)
        assert sim.fluid["group"].sum() == 65
        assert np.allclose(sim.fluid["density"], np.where(sim.fluid["group"], 800, 1000), rtol=0.01)
        with pytest.raises(shoal.InputError, match="not below 2"):
            sim.fluid["group"] = np.full(129, 2)


def test_a_solid_is_driven_and_a_key_is_set(water):
    step = water.solids["step"]
    step.drive(velocity=[0, 0.5, 0])
    water.set("gravity", [0, -1.6, 0])
    water.step(5)
    assert np.allclose(step.pose @ [10.5, 0, 0, 1], [10.5, 0.5 * water.time, 0, 1], atol=1e-6)
    assert water.get("gravity") == [0, -1.6, 0] and "-1.6" in water.yaml
    step.drive(position=[10.45, 0.2, 0.1], rotation=90)
    water.step()
    assert np.allclose(step.pose @ [10.6, 0.06, 0.1, 1], [10.45, 0.3, 0.1, 1], atol=1e-5)
    step.release()
    assert list(water.solids) == ["step"] and "domain" in water.solids and "wall" not in water.solids


def test_an_unknown_name_gets_the_known_ones(birds):
    with pytest.raises(KeyError, match="'x', only: position, velocity"):
        birds.agents["x"]
    with pytest.raises(KeyError, match="fluid named 'position', since the scene has none"):
        birds.fluid["position"]


def test_an_unstable_run_and_a_doubtful_scene_say_so(water):
    water.fluid["velocity"] = np.random.default_rng(1).normal(0, 1e17, (len(water.fluid), 3))
    with pytest.raises(shoal.UnstableError):
        water.run()
    water.reset()
    water.step()
    with pytest.warns(shoal.SceneWarning):
        shoal.Simulation("water.yaml", set={"fluid.sound_speed": 0.5})


def test_a_sweep_has_each_runs_own_results_and_keeps_them(birds):
    with pytest.warns(shoal.SceneWarning, match="1 of the runs failed"):
        runs = shoal.sweep("birds.yaml", {"flocks.swifts.speed.min": np.array([0.5, -1, 0.8])}, steps=4, out="kept")
    birds.reset(set={"flocks.swifts.speed.min": 0.8})
    birds.step(4)
    assert list(runs["flocks.swifts.speed.min"]) == [0.5, -1, 0.8] and list(runs["status"]) == ["ok", "refused", "ok"]
    assert runs["state_hash"][2] == birds.state_hash == rows("kept/runs.csv")[2]["state_hash"]
    assert np.isnan(runs["order_last"][1]) and runs["order_last"][2] == pytest.approx(birds.probes["order"][-1])
    assert list(shoal.sweep("birds.yaml", seeds=2, until=0.02)["seed"]) == [1, 2]
    for wrong in [{"vary": {"no.such": [1]}}, {"vary": [1]}, {"seeds": 0}, {"until": -1}, {"vary": {"seed": []}}]:
        with pytest.raises(shoal.InputError):
            shoal.sweep("birds.yaml", **wrong)


def test_progress_is_shown_and_cleared(birds, capsys, monkeypatch):
    monkeypatch.setattr(shoal.simulation, "SLICE_SECONDS", 0)
    birds.step(50)
    assert capsys.readouterr().err == ""
    birds.step(50, progress=True)
    shown = capsys.readouterr().err
    assert "%  t = 0.5" in shown and shown.endswith(" \r") and birds.steps == 100


@pytest.mark.skipif(not HAS_VIEWER, reason="needs the viewer")
def test_a_picture_is_the_programs_and_shows_itself(birds):
    birds.step(2)
    picture = birds.picture((64, 48), view={"sky": "sunset"})
    program("run birds.yaml --steps 2 --size 64x48 --set view.sky=sunset --screenshot theirs.png")
    picture.save("ours.png")
    assert picture._repr_png_() == Path("ours.png").read_bytes() == Path("theirs.png").read_bytes()
    assert picture.size == (64, 48) and birds.steps == 2
    with pytest.raises(shoal.InputError, match="view.sky"):
        birds.picture(view={"sky": "green"})


def test_fields_pass_to_and_from_pyopencl(queue):
    from pyopencl.array import empty, to_device
    sim = shoal.Simulation("birds.yaml", queue=queue)
    velocity, position = to_device(queue, np.full((400, 3), 0.5, np.float32)), empty(queue, (400, 3), np.float32)
    sim.agents["velocity"] = velocity
    sim.agents.read("position", into=position)
    assert (sim.agents["velocity"] == 0.5).all() and np.array_equal(position.get(), sim.agents["position"])
    with pytest.raises(shoal.InputError, match="shape"):
        sim.agents["velocity"] = velocity[1:]
    with pytest.raises(shoal.InputError, match="context"):
        shoal.Simulation("birds.yaml").agents["velocity"] = velocity


def test_a_tracer_is_read_written_and_diffused_at_a_rate_that_can_change():
    sim = shoal.Simulation({"dimensions": 2, "domain": {"max": (1, 0.2)}, "gravity": (0, 0),
                            "fluid": {"solver": "dfsph", "spacing": 0.02,
                                      "tracers": [{"name": "dye", "diffusivity": 0.01}],
                                      "fill": [{"box": {"min": (0, 0), "max": (1, 0.2)}}]}})
    wave = np.cos(np.pi * sim.fluid["position"][:, 0])
    sim.fluid["dye"] = wave
    sim.run(until=1)
    first = sim.time
    sim.set("fluid.tracers.dye.diffusivity", 0.05)
    sim.run(until=2)
    left = np.exp(-np.pi**2 * (0.01 * first + 0.05 * (sim.time - first)))
    assert np.allclose(sim.fluid["dye"], wave * left, atol=0.015)
