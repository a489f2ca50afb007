"""Tracers and the fluid's example rules, against equations and a plain program."""

import math

import numpy as np
from agents import run_example
from findings import DENSITY, GRAVITY, SOLVERS, Findings, furthest, percent_off
from runs import run


def error_function(x: np.ndarray, spread: float) -> np.ndarray:
    """`spread` is the diffusivity times the time."""
    return np.array([math.erfc((one - 0.5) / (2 * math.sqrt(spread))) / 2 for one in x])


def diffusion(full: bool) -> Findings:
    """The higher diffusivities take several of Euler's rounds in a step, and then Legendre's stages."""
    spacing = 0.01 if full else 0.02
    found = Findings()
    plot = found.plot("x (m)", "dye")
    x = np.linspace(0, 1, 200)
    plot.line("error function", x, error_function(x, 0.004), "k-")
    for solver in SOLVERS:
        errors, drifts = [], []
        for diffusivity in 0.002, 0.05, 0.3:
            done = run("dye-step", {"fluid.solver": solver, "fluid.spacing": spacing,
                                    "fluid.tracers.dye.diffusivity": diffusivity, "time.end": 0.004 / diffusivity})
            exact = error_function(done.last["x"], diffusivity * done.probes["time"][-1])
            errors.append(furthest(done.last["dye"] - exact))
            drifts.append(furthest(percent_off(done.probes["total"], done.probes["total"][0])))
            if diffusivity == 0.002:
                plot.line(solver, done.last["x"][::7], done.last["dye"][::7], ".")
        found.within(f"{solver}: worst particle, of the step's height", 100 * furthest(np.array(errors)), 3)
        found.within(f"{solver}: total", furthest(np.array(drifts)), 0.001)
    return found


def plain_convection(viscosity: float, diffusivity: float, buoyancy: float, cells: int = 40) -> tuple[float, float]:
    """The steady rolls of examples/convection.yaml, by finite differences of the vorticity and the stream function.
    Returns their Nusselt number and their rms speed."""
    h = 1 / cells
    y, x = np.meshgrid(np.arange(cells + 1) * h, np.arange(2 * cells) * h, indexing="ij")
    heat = 0.5 - y - 0.1 * np.cos(np.pi * x) * np.sin(np.pi * y)
    vorticity, stream = np.zeros_like(x), np.zeros_like(x)
    sines = np.sin(np.pi * h * np.outer(np.arange(1, cells), np.arange(1, cells))) * math.sqrt(2 * h)
    eigenvalues = (4 - 2 * np.cos(np.pi * y[1:-1, :1]) - 2 * np.cos(np.pi * x[:1, :cells + 1])) / h**2

    def along(f: np.ndarray) -> np.ndarray:
        return (np.roll(f, -1, 1) - np.roll(f, 1, 1))[1:-1] / (2 * h)

    def upward(f: np.ndarray) -> np.ndarray:
        return (f[2:] - f[:-2]) / (2 * h)

    def laplacian(f: np.ndarray) -> np.ndarray:
        return ((np.roll(f, -1, 1) + np.roll(f, 1, 1) - 4 * f)[1:-1] + f[2:] + f[:-2]) / h**2

    dt = 0.2 * h * h / max(viscosity, diffusivity)
    for _ in range(round(100 / dt)):
        stream[1:-1] = sines @ np.fft.irfft(np.fft.rfft(sines @ vorticity[1:-1]) / eigenvalues)
        vorticity[[0, -1]] = -2 * stream[[1, -2]] / h**2  # Thom's condition of no slip
        u, v = upward(stream), -along(stream)
        vorticity[1:-1] += dt * (viscosity * laplacian(vorticity) - u * along(vorticity) - v * upward(vorticity)
                                 + buoyancy * along(heat))
        heat[1:-1] += dt * (diffusivity * laplacian(heat) - u * along(heat) - v * upward(heat))
    area = 2 * cells * cells
    return 1 + (v * heat[1:-1]).sum() / area / diffusivity, math.sqrt((u * u + v * v).sum() / area)


def convection(full: bool) -> Findings:
    viscosity, diffusivity = 0.00421, 0.00593
    nusselt, speed = plain_convection(viscosity, diffusivity, 0.25)
    found = Findings()
    plot = found.plot("time (s)", "rms speed (m/s)")
    plot.line("finite differences, steady", [0, 60], [speed, speed], "k-")
    for solver in SOLVERS if full else SOLVERS[:1]:
        done = run_example("convection", {"fluid.solver": solver, "fluid.spacing": 0.025 if full else 0.05})
        limit = 3 if solver == "wcsph" else 8
        last, speeds = done["last"], np.sqrt(done["probes"]["energy"] / DENSITY)  # of 2 m^2 of fluid
        carried = 1 + np.mean(last["vy"] * last["heat"]) / diffusivity
        found.within(f"{solver}: Nusselt number, against {nusselt:.2f}", percent_off(carried, nusselt), limit)
        found.within(f"{solver}: rms speed", percent_off(speeds[-1], speed), limit)
        plot.line(solver, done["probes"]["time"], speeds)
    return found


def lock_exchange(full: bool) -> Findings:
    """The heavy water runs under the light at sqrt(g' H) / 2, however weak the buoyancy (Benjamin 1968)."""
    found, depth, spacing = Findings(), 0.2, 0.00625 if full else 0.0125
    plot = found.plot("t √(g′ / H)", "front / H")
    cases = [("heat", 0.02)] + [("heat", 0.004), ("a second liquid", 0.02)] * full
    for cause, share in cases:
        unit = math.sqrt(depth / (GRAVITY * share))
        light = {"fluid.tracers.heat.expansion": share} if cause == "heat" else {
            "fluid.tracers.heat.expansion": 0, "fluid.fill.0.material": "light",
            "fluid.materials": f"[{{name: heavy}}, {{name: light, density: {DENSITY * (1 - share)}}}]"}
        done = run("lock", light | {"fluid.spacing": spacing, "time.end": 3 * unit}, every=unit / 4)
        times = np.array([time for time, _ in done.frames]) / unit
        fronts = np.array([0.4 - frame["x"][frame["heat"] == 0].min() for _, frame in done.frames]) / depth
        case = f"{100 * share:g}% by {cause}"
        found.within(f"{case}: the front's speed", percent_off(np.polyfit(times[6:], fronts[6:], 1)[0], 0.5),
                     15 if share > 0.01 else 25)
        plot.line(case, times, fronts)
    return found


def wind(full: bool) -> Findings:
    """The floor has no friction, so the layer gains all the momentum of the stress."""
    depth, gale, drag = 0.1, 25, 1.2 * 0.002
    found = Findings()
    plot = found.plot("time (s)", "mean speed (m/s)")
    for solver in SOLVERS if full else SOLVERS[1:]:
        probes = run_example("wind", {"fluid.solver": solver, "fluid.spacing": 0.005 if full else 0.01})["probes"]
        rising = np.minimum(probes["time"], 1)
        stress = drag * (gale * rising**2 * (3 - 2 * rising) - probes["drift"]) ** 2
        exact = np.cumsum(stress * np.diff(probes["time"], prepend=0)) / (DENSITY * depth)
        found.within(f"{solver}: mean speed at the end", percent_off(probes["drift"][-1], exact[-1]), 5)
        plot.line(solver, probes["time"], probes["drift"])
    plot.line("the stress's impulse", probes["time"], exact, "k--")
    return found


def porous(full: bool) -> Findings:
    done = run_example("porous", {"fluid.spacing": 0.01 if full else 0.02})
    probes, last = done["probes"], done["last"]
    found = Findings()
    fall = (probes["before"] - probes["behind"])[probes["time"] > 3].mean()
    found.within("Fall of pressure", percent_off(fall, 400), 3)
    found.within("Dye that has come in", percent_off(0.6 * last["dye"].mean(), 0.1 * (4 - 0.25)), 3)
    plot = found.plot("x (m)", "pressure (Pa)")
    plot.line("Darcy's law", [0, 0.2, 0.4, 0.6], [400, 400, 0, 0], "k-")
    plot.line("wcsph", last["x"][::3], last["pressure"][::3], ".")
    return found
