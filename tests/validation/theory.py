"""Flows with an exact solution."""

import numpy as np
from findings import DENSITY, GRAVITY, SOLVERS, Findings, furthest, percent_off
from runs import run, speeds


def lattice(low: int, high: int, dimensions: int) -> np.ndarray:
    """In spacings."""
    axes = [np.arange(low, high) + 0.5] * dimensions
    return np.stack(np.meshgrid(*axes), -1).reshape(-1, dimensions)


def still_tank(full: bool) -> Findings:
    found, depth = Findings(), 0.5
    pressure = found.plot("t (s)", "pressure on the floor / ρgH")
    calm = found.plot("t (s)", "rms speed / √(gH) (%)")
    scene, spacing, area = ("still-tank-3d", 0.0125, 0.607 * 0.3) if full else ("still-tank", 0.025, 0.607)
    for solver in SOLVERS:
        tank = run(scene, {"fluid.solver": solver, "fluid.spacing": spacing})
        probes, time = tank.probes, tank.probes["time"]
        mass = DENSITY * tank.summary["particles"] * spacing ** (3 if full else 2)
        assert abs(mass / (DENSITY * area * depth) - 1) < 0.03
        head = DENSITY * GRAVITY * depth
        errors = [(probes[name][time > 1] - head * share) / head
                  for name, share in (("floor", 1), ("wall", 0.8), ("middle", 0.5))]
        speed = 100 * np.sqrt(2 * probes["energy"] / mass / (GRAVITY * depth))
        found.within(f"{solver}: worst pressure after 1 s", 100 * furthest(np.ravel(errors)),
                     3 if solver == "wcsph" else 5)
        found.under(f"{solver}: highest rms speed", speed.max(), 1)
        found.within(f"{solver}: worst level", furthest(probes["level"] - depth) / spacing, 1, " spacings")
        pressure.line(solver, time, probes["floor"] / head)
        calm.line(solver, time, speed)
    return found


def channel(scene: str, exact, full: bool) -> Findings:
    """`exact` gives the speed at a share of the channel's width."""
    found, width, errors = Findings(), 0.1, []
    profile = found.plot("speed (m/s)", "y (m)")
    across = np.linspace(0, 1, 101)
    for rows in (20, 40, 80) if full else (10, 20):
        last = run(scene, {"fluid.spacing": width / rows}).last
        errors.append(100 * np.abs(last["vx"] - exact(last["y"] / width)).max() / exact(across).max())
        found.under(f"{rows} across: worst particle", errors[-1], 3)
        profile.line(f"{rows} across", last["vx"], last["y"], ".")
    found.under("the highest error over the one before", max(np.divide(errors[1:], errors[:-1])), 1, "")
    profile.line("theory", exact(across), across * width, "k-")
    return found


def poiseuille(full: bool) -> Findings:
    return channel("poiseuille", lambda y: 0.5 * y * (1 - y), full)


def couette(full: bool) -> Findings:
    return channel("couette", lambda y: 0.1 * y, full)


def taylor_green(full: bool) -> Findings:
    found, across = Findings(), 200 if full else 40
    points = lattice(0, across, 2) / across
    x, y = 2 * np.pi * points.T
    start = np.column_stack([points, -np.cos(x) * np.sin(y), np.sin(x) * np.cos(y),
                             -DENSITY / 4 * (np.cos(2 * x) + np.cos(2 * y))])
    frames = run("taylor-green", {"fluid.spacing": 1 / across}, 0.05, start).frames
    time = np.array([when for when, _ in frames])
    peak = np.array([speeds(particles).max() for _, particles in frames])
    exact = np.exp(-8 * np.pi**2 * time / 100)
    found.within(f"{across} across: worst peak speed", furthest(percent_off(peak, exact)), 5)
    decay = found.plot("t U / L", "peak speed / U")
    decay.line("wcsph", time, peak, "o")
    decay.line("theory", time, exact, "k-")
    return found


def fitted_period(time: np.ndarray, signal: np.ndarray) -> float:
    """Of the damped sine that fits best, searched from half to twice the unit of time."""

    def misfit(period: float, damping: float) -> float:
        wave = np.exp((2j * np.pi / period - damping) * time)
        basis = np.column_stack([wave.real, wave.imag, np.ones_like(time)])
        return np.linalg.lstsq(basis, signal, rcond=None)[1][0]

    return min((misfit(period, damping), period)
               for period in np.arange(0.5, 2, 0.002) for damping in np.arange(0, 1, 0.1))[1]


def standing_wave(full: bool) -> Findings:
    found, wavenumber, depth = Findings(), np.pi / 0.4, 0.16
    period = 2 * np.pi / np.sqrt(GRAVITY * wavenumber * np.tanh(wavenumber * depth))
    for dimensions, rows in ((2, 64), (3, 32)) if full else ((2, 16), (3, 12)):
        swing = found.plot("t / Airy's period", f"centre of mass (mm), {dimensions}-D")
        for solver in SOLVERS if full or dimensions == 2 else ("dfsph",):
            settings = {"fluid.solver": solver, "fluid.spacing": depth / rows, "time.end": (4 if full else 2) * period}
            frames = run("standing-wave" if dimensions == 2 else "standing-wave-3d", settings, period / 20).frames
            time = np.array([when for when, _ in frames]) / period
            centre = np.array([particles["x"].mean(dtype=float) for _, particles in frames])
            found.within(f"{solver}, {dimensions}-D, {rows} deep: period",
                         round(percent_off(fitted_period(time, centre), 1), 1), 5)
            swing.line(solver, time, 1000 * (centre - centre[0]))
    return found


def drop(full: bool) -> Findings:
    """A round drop starts with a flow that stretches it along x."""
    found, tension = Findings(), 0.072
    for dimensions, across in ((2, 25), (3, 12)) if full else ((2, 9),):
        spacing, points = 0.005 / across, lattice(-across, across, dimensions)
        points = points[(points**2).sum(1) < across**2] * spacing
        radius = spacing * (len(points) / (np.pi if dimensions == 2 else 4 / 3 * np.pi)) ** (1 / dimensions)
        frequency = np.sqrt((6 if dimensions == 2 else 8) * tension / DENSITY / radius**3)
        period = 2 * np.pi / frequency
        stretch = np.array([1] + [-1 / (dimensions - 1)] * (dimensions - 1))
        start = np.hstack([points, 0.08 * frequency * stretch * points])
        shape = found.plot("t / Rayleigh's period", f"rms extent along x / R, {dimensions}-D")
        for solver in SOLVERS:
            settings = {"fluid.solver": solver, "fluid.spacing": spacing, "time.end": (4 if full else 2) * period}
            frames = run("drop" if dimensions == 2 else "drop-3d", settings, period / 30, start).frames
            time = np.array([when for when, _ in frames]) / period
            along, aside = (np.array([particles[axis].std() for _, particles in frames]) for axis in "xy")
            name, swing = f"{solver}, {dimensions}-D, radius {across} spacings", along - aside
            found.within(f"{name}: period", round(percent_off(fitted_period(time, swing), 1), 1), 10)
            found.under(f"{name}: last swing over first",
                        np.ptp(swing[time > time[-1] - 1]) / np.ptp(swing[time < 1]), 1, "")
            shape.line(solver, time, along / radius)
    return found
