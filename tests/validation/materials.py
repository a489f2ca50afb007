"""Immiscible fluids: at rest, under surface tension, as a rising bubble and as a cushion of air."""

import numpy as np
from findings import DENSITY, GRAVITY, Findings, furthest, percent_off
from runs import measured, run

AIR, ATMOSPHERE, ADIABATIC_INDEX = 1.2, 101325, 1.4


def layers(full: bool) -> Findings:
    found, depth = Findings(), 0.2
    calm = found.plot("t (s)", "rms speed of the upper / √(gH) (%)")
    for name, solver, density in (("oil", "wcsph", 800), ("oil", "dfsph", 800), ("air", "wcsph", AIR)):
        upper = f"{{name: upper, density: {density}, gas: {str(name == 'air').lower()}}}"
        probes = run("layers", {"fluid.solver": solver, "fluid.materials.upper": upper,
                                "fluid.spacing": 0.01 if full else 0.025, "time.end": 2 if full else 0.8}).probes
        late, label = probes["time"] > 0.5, f"{name} on water, {solver}"
        limit = 2 if solver == "wcsph" else 4
        for probe, weight in (("below", density + DENSITY / 2), ("above", density / 2)):
            found.within(f"{label}: worst pressure {probe}",
                         furthest(percent_off(probes[probe][late], weight * GRAVITY * depth)), limit)
        speeds = [100 * np.sqrt(2 * probes[probe] / (own * 0.4 * depth) / (GRAVITY * depth))
                  for probe, own in (("lower", DENSITY), ("upper", density))]
        found.under(f"{label}: highest rms speed of either", np.max(speeds), 0.5)
        calm.line(label, probes["time"], speeds[1])
    return found


def laplace(full: bool) -> Findings:
    """The radius is that of the particles' volume. Means of the pressure leave out no particle."""
    found, tension = Findings(), 0.05
    jump = found.plot("t (s)", "pressure jump / Laplace's")
    bubble = {"fluid.materials.drop": "{name: drop, gas: true}"}
    ball = {"dimensions": 3, "domain": "{min: [-0.008, -0.008, -0.008], max: [0.008, 0.008, 0.008]}",
            "gravity": "[0, 0, 0]", "fluid.fill.0.sphere.center": "[0, 0, 0]",
            "fluid.fill.1.box": "{min: [-0.008, -0.008, -0.008], max: [0.008, 0.008, 0.008]}"}
    cases = {"oil": {}} | ({"air": bubble, "oil in 3-D": ball, "air in 3-D": ball | bubble} if full else {})
    for name, changes in cases.items():
        dimensions = changes.get("dimensions", 2)
        spacing = 0.0005 if full else 0.000625
        done = run("laplace", {"fluid.spacing": spacing} | changes)
        volume = (done.last["group"] == 1).sum() * spacing**dimensions
        radius = (volume / (np.pi if dimensions == 2 else 4 / 3 * np.pi)) ** (1 / dimensions)
        time = done.probes["time"]
        ratio = (done.probes["inside"] - done.probes["outside"]) / ((dimensions - 1) * tension / radius)
        found.within(f"{name} in water", percent_off(ratio[time > 0.05].mean(), 1), 3)
        jump.line(name, time, ratio)
    return found


def cap_angle(height: np.ndarray, volume: float, dimensions: int) -> np.ndarray:
    """Of the circular or spherical cap that has this volume, and its centroid at this height."""
    angle = np.radians(np.arange(5, 180, 0.1))
    sin, cos = np.sin(angle), np.cos(angle)
    size = angle - sin * cos if dimensions == 2 else np.pi / 3 * (1 - cos) ** 2 * (2 + cos)
    centroid = (2 / 3 * sin**3 if dimensions == 2 else np.pi / 4 * sin**4) / size - cos
    return np.degrees(np.interp(height / volume ** (1 / dimensions), centroid / size ** (1 / dimensions), angle))


SURROUNDED = {"fluid.materials": "[{name: drop, kinematic_viscosity: 1.0e-4, surface_tension: 0.072}, %s]",
              "fluid.fill": "[{sphere: {center: [0, 0], radius: 0.005}}, "
                            "{box: {min: [-0.015, 0], max: [0.015, 0.01]}, material: other}]",
              "fluid.interfaces": "[{between: [drop, other], surface_tension: 0.072}]"}
DROPS = {
    "alone": {"time.end": 0.8},
    "alone, with dfsph": {"fluid.solver": "dfsph", "time.end": 0.6},
    "in oil": SURROUNDED | {"fluid.materials": SURROUNDED["fluid.materials"]
                            % "{name: other, density: 900, kinematic_viscosity: 1.0e-4}"},
    "in air": SURROUNDED | {"fluid.materials": SURROUNDED["fluid.materials"] % "{name: other, gas: true}"},
    "alone in 3-D": {"dimensions": 3, "domain": "{min: [-0.015, 0, -0.015], max: [0.015, 0.01, 0.015]}",
                     "gravity": "[0, 0, 0]", "fluid.fill.0.sphere.center": "[0, 0, 0]"},
}


def sessile(full: bool) -> Findings:
    found = Findings()
    history = found.plot("t (s)", "angle (degrees)")
    for name, changes in DROPS.items() if full else [("alone", DROPS["alone"])]:
        dimensions = changes.get("dimensions", 2)
        spacing = 0.0003125 if full and name == "alone" else 0.0005
        for wanted in (45, 90, 135):
            done = run("sessile", changes | {"fluid.materials.drop.contact_angle": wanted, "fluid.spacing": spacing})
            volume, time = (done.last["group"] == 0).sum() * spacing**dimensions, done.probes["time"]
            angle = cap_angle(done.probes["centre_y"], volume, dimensions)
            found.within(f"{name}, at {wanted}", angle[time > 0.75 * time[-1]].mean() - wanted, 5, " degrees")
            found.within(f"{name}, at {wanted}: drift", done.probes["centre_x"][-1] / spacing, 3, " spacings")
            if name == "alone":
                history.line(f"{wanted} degrees", time, angle)

    spacing = 0.0003125  # a larger drop that overhangs is the first to fray
    done = run("sessile", {"fluid.materials.drop.contact_angle": 135, "fluid.spacing": spacing,
                           "domain.walls": "no-slip", "time.end": 0.8})
    angle = cap_angle(done.probes["centre_y"], done.summary["particles"] * spacing**2, 2)
    found.within("alone, on a no-slip floor, at 135", angle[done.probes["time"] > 0.6].mean() - 135, 5, " degrees")
    return found


def lens(full: bool) -> Findings:
    """Each face of the lens is an arc that ends at the angle of Neumann's triangle."""
    found, spacing = Findings(), 0.00025 if full else 0.00075
    plot = found.plot("x (m)", "y (m)")
    for tension in (0.05, 0.03) if full else (0.03,):  # of both faces; that of the other two liquids is 0.05
        last = run("lens", {"fluid.spacing": spacing, "time.end": 1.2 if full else 0.8,
                            "fluid.interfaces.1.surface_tension": tension,
                            "fluid.interfaces.2.surface_tension": tension}).last
        drop, angle = last[last["group"] == 1], np.arccos(0.05 / (2 * tension))
        radius = np.sqrt(len(drop) * spacing**2 / (2 * angle - np.sin(2 * angle)))
        x = radius * np.sin(angle) * np.linspace(-1, 1, 201)
        face = np.sqrt(radius**2 - x**2) - radius * np.cos(angle)
        name = f"faces at {np.degrees(angle):.0f} degrees"
        found.within(f"{name}: rms width", percent_off(drop["x"].std(), np.sqrt(np.average(x**2, weights=face))),
                     5 if full else 10)
    plot.line(name, drop["x"], drop["y"], ".")
    plot.line("Neumann", np.append(x, x[::-1]), np.append(face, -face), "k:")
    return found


def hysing(full: bool) -> Findings:
    found = Findings()
    rise = found.plot("t (s)", "rise speed (m/s)")
    gas = {"fluid.materials.bubble": "{name: bubble, density: 1, kinematic_viscosity: 0.1, gas: true}",
           "fluid.interfaces.0.surface_tension": 1.96}
    cases = [(1, "wcsph", {})] + ([(1, "dfsph", {}), (2, "wcsph", gas)] if full else [])
    for case, solver, changes in cases:
        table = measured(f"rising_bubble_hysing/case{case}_history")
        probes = run("hysing", {"fluid.spacing": 1 / (50 if full else 32), "fluid.solver": solver} | changes).probes
        label = f"case {case}, {solver}"
        found.within(f"{label}: top speed", percent_off(probes["rise"].max(), table["rise_velocity_m_s"].max()),
                     3 if case == 1 else 5)
        found.within(f"{label}: centre at t = 3",
                     percent_off(probes["centre_y"][-1], np.interp(3, table["t_s"], table["y_centre_m"])), 2)
        rise.line(label, probes["time"], probes["rise"])
        if solver == "wcsph":
            rise.line("Hysing et al." if case == 1 else "", table["t_s"], table["rise_velocity_m_s"], "k:")
    return found


def cushion(full: bool) -> Findings:
    found, slug, pocket = Findings(), 0.5, 1.0
    probes = run("cushion", {"fluid.spacing": 0.02 if full else 0.05}).probes
    time, step = probes["time"], 1e-5
    height, speed, pressures = pocket, -3.0, []
    for _ in np.arange(0, time[-1], step):
        pressures.append((ATMOSPHERE + DENSITY * GRAVITY * slug) * (pocket / height) ** ADIABATIC_INDEX - ATMOSPHERE)
        speed += (pressures[-1] / (DENSITY * slug) - GRAVITY) * step
        height += speed * step
    exact = np.interp(time, step * np.arange(len(pressures)), pressures)
    first = time < 0.2
    found.within("first peak of the air's pressure", percent_off(probes["pressure"][first].max(), exact.max()), 5)
    found.within("its time", percent_off(*(time[np.argmax(p[first])] for p in (probes["pressure"], exact))), 5)
    plot = found.plot("t (s)", "pressure (kPa)")
    plot.line("wcsph", time, probes["pressure"] / 1000)
    plot.line("a piston on adiabatic air", time, exact / 1000, "k:")
    return found


def kleefsman_air(full: bool) -> Findings:
    """The air fills the tank, whose top is open. Its lattice is stretched to the far wall, and the spacings are
    ones at which that leaves the water as many rows as it has alone."""
    found, table = Findings(), measured("kleefsman_2005_spheric2")
    late, end = (1, 3) if full else (0.6, 1)
    plain = {"fluid.spacing": 0.025 if full else 3.22 / 63, "time.end": end}
    air = {"fluid.materials": "[{name: water}, {name: air, gas: true}]",
           "fluid.fill": "[{box: {min: [0, 0, 0], max: [1.228, 0.55, 1]}}, "
                         "{box: {min: [0, 0, 0], max: [3.22, 1, 1]}, material: air}]"}
    table = table[table["t"] <= end]
    heights = table[next(name for name in table.dtype.names if name.startswith("H4"))]
    load, gauge = found.plot("t (s)", "P1 (Pa)"), found.plot("t (s)", "H4 (m)")
    for name, changes in (("without air", {}), ("with air", air)):
        probes = run("kleefsman", plain | changes).probes
        time, pressure = probes["time"], probes["P1"]
        found.within(f"{name}: arrival at P1",
                     percent_off(time[np.argmax(pressure > 2000)], table["t"][np.argmax(table["P1"] > 2000)]), 8)
        found.within(f"{name}: mean P1 over {late} to {end} s",
                     percent_off(pressure[time >= late].mean(),
                                 table["P1"][table["t"] >= late].mean()), 20 if full else 35)
        found.under(f"{name}: first spike at P1 over the measured", pressure[time < 1].max() / table["P1"].max(),
                    3 if full and not changes else 2, "")
        error = np.interp(table["t"], time, probes["H4"]) - heights
        found.under(f"{name}: rms error of H4", np.sqrt(np.mean(error**2)), 0.03, " m")
        load.line(name, time, pressure)
        gauge.line(name, time, probes["H4"])
    load.line("Kleefsman et al.", table["t"], table["P1"], "k-")
    gauge.line("Kleefsman et al.", table["t"], heights, "k-")
    return found
