"""Mud, paste and sand, against exact flows and a simulation of single grains."""

import numpy as np
from findings import DENSITY, GRAVITY, Findings, percent_off
from runs import Run, measured, run

# The yield stress, the consistency and the flow index.
LAWS = {"Bingham": (25, 5, 1), "power law": (0, 30, 0.5), "Herschel-Bulkley": (15, 12, 0.5),
        "shear-thickening": (0, 5, 1.5), "1 m²/s": (0, 1000, 1), "thin Bingham": (25, 0.5, 1)}
WALL_STRESS, HALF_WIDTH = 50, 0.05  # of both the channel and the pipe


def paste(yield_stress: float, consistency: float, flow_index: float = 1) -> dict:
    """The settings that make it a scene's fluid."""
    if yield_stress == 0 and flow_index == 1:
        return {"fluid.materials": "null", "fluid.kinematic_viscosity": consistency / DENSITY,
                "domain.walls": "no-slip"}
    return {"fluid.materials": f"[{{name: mud, rheology: herschel-bulkley, yield_stress: {yield_stress}, "
                               f"consistency: {consistency}, flow_index: {flow_index}}}]"}


def sand(friction: float) -> dict:
    return {"fluid.materials": f"[{{name: sand, density: 1600, rheology: granular, friction: {friction}}}]"}


def exact_speed(law: tuple[float, float, float], offset: np.ndarray) -> np.ndarray:
    """At a distance from the middle, between plates or in a pipe."""
    yield_stress, consistency, n = law
    excess = np.maximum(WALL_STRESS * np.array([np.ones_like(offset), offset / HALF_WIDTH]) - yield_stress, 0)
    wall, here = n / (n + 1) * (excess / consistency) ** (1 / n) * excess * HALF_WIDTH / WALL_STRESS
    return wall - here


def paste_channel(full: bool) -> Findings:
    found, across = Findings(), np.linspace(0, HALF_WIDTH, 51)
    profile = found.plot("distance from the middle (m)", "speed / exact peak")
    flows = [(name, "channel", 50 if name == "1 m²/s" else 40) for name in LAWS if name != "thin Bingham"]
    flows += [("thin Bingham", "channel", 20), ("Bingham", "pipe", 30)]
    for name, shape, rows in [("Bingham", "channel", 20), ("1 m²/s", "channel", 20)] + flows * full:
        law, spacing = LAWS[name], 2 * HALF_WIDTH / rows
        longer = {"time.end": 15} if name == "thin Bingham" else {}
        done = run(f"paste-{shape}", paste(*law) | longer | {"fluid.spacing": spacing, "domain.max.x": 7 * spacing})
        last, peak = done.last, exact_speed(law, across)[0]
        offset = np.hypot(last["y"], last["z"]) if shape == "pipe" else np.abs(last["y"] - HALF_WIDTH)
        weight = DENSITY * len(last) * (2 * spacing**3 if shape == "pipe" else spacing**2)
        case = f"{name}, {shape}, {rows} across"
        found.under(f"{case}: worst particle", 100 * np.abs(last["vx"] - exact_speed(law, offset)).max() / peak, 3)
        if name == "Bingham":
            found.within(f"{case}: drag", percent_off(done.probes["drag_x"][-100:].mean(), weight), 1)
        if shape == "channel":
            profile.line(case, offset, last["vx"] / peak, ".")
            profile.line("", across, exact_speed(law, across) / peak, "k:")
    if full:
        fed = run("fed-paste", {})
        middle, late = fed.last[np.abs(fed.last["x"] - 0.25) < 0.03], fed.probes[fed.probes["time"] > 2]
        off = middle["vx"] - exact_speed(LAWS["Bingham"], np.abs(middle["y"] - HALF_WIDTH))
        case = "Bingham, fed by an opening, 25 across"
        found.under(f"{case}: worst particle", 100 * np.abs(off).max() / exact_speed(LAWS["Bingham"], across)[0], 3)
        found.within(f"{case}: drop of pressure",
                     percent_off(np.mean(late["before"] - late["after"]), 0.1 * WALL_STRESS / HALF_WIDTH), 3)
    return found


def furthest_move(done: Run, since: float) -> float:
    """Of any particle, from the first frame at or after that time to the end."""
    before = next(frame for time, frame in done.frames if time >= since - 1e-9)
    return np.sqrt(sum((done.last[axis] - before[axis]) ** 2 for axis in "xyz")).max()


def outline(particles: np.ndarray, spacing: float, width: float) -> tuple[np.ndarray, np.ndarray]:
    """Distances from x = 0, and the thickness in bins of that width with both halves folded together."""
    thickness = np.bincount((np.abs(particles["x"]) / width).astype(int)) * spacing**2 / (2 * width)
    return (np.arange(len(thickness)) + 0.5) * width, thickness


def standing_paste(full: bool) -> Findings:
    """A block yields at its foot where its yield stress is under about half of rho g H, which is 392 Pa."""
    found, spacing, end = Findings(), 0.005, 10 if full else 1.5
    shape = found.plot("x (m)", "y (m)")
    for yield_stress in (500, 150):
        done = run("heap", paste(yield_stress, 1) | {"fluid.spacing": spacing, "time.end": end}, every=0.5)
        if yield_stress > 392:
            found.within("500 Pa: the height of the block", percent_off(done.last["y"].max() + spacing / 2, 0.08), 1)
        else:
            found.over("150 Pa: the foot spreads by", percent_off(np.ptp(done.last["x"]) + spacing, 0.1), 30)
        found.under(f"{yield_stress} Pa: furthest creep from 1 to {end} s",
                    furthest_move(done, 1) / spacing, 0.2, " spacings")
        shape.line(f"{yield_stress} Pa", done.last["x"], done.last["y"], ".")
    if full:
        probes = run("discs-in-mud", {}).probes
        fall = {name: -np.diff(np.interp([0.3, 1], probes["time"], probes[f"{name}_y"]))[0] / 0.01
                for name in ("light", "heavy")}
        found.within("a disc with 75% of the weight that sinks it: fall from 0.3 to 1 s",
                     fall["light"], 0.2, " spacings")
        found.over("one with 125%", fall["heavy"], 2, " spacings")
    return found


def thick_paste(_full: bool) -> Findings:
    """A plane current of area A reaches 1.411 (g A^3 t / 3 nu)^(1/5) to either side, where A is half (Huppert 1982)."""
    found, half, height, viscosity, end = Findings(), 0.1, 0.08, 0.1, 4
    steps = [run("heap", {"fluid.spacing": 0.002, "fluid.kinematic_viscosity": each, "time.end": 0.05}).summary["steps"]
             for each in (1, 1e-6)]
    found.under("1 m²/s at 2 mm: steps, over water's", steps[0] / steps[1], 1.1, "")
    done = run("heap", {"fluid.spacing": 0.004, "fluid.kinematic_viscosity": viscosity, "time.end": end,
                        "fluid.fill.0.box": f"{{min: [{-half}, 0], max: [{half}, {height}]}}"}, every=0.25)
    # The similarity solution forgets its start, so its rate is compared: the fifth power of the width grows evenly.
    # The front is taken from the mean of |x|, which is 0.4457 of it, so the shape of the nose does not count.
    times = np.array([time for time, _ in done.frames])
    fronts = np.array([np.abs(frame["x"]).mean() / 0.4457 for _, frame in done.frames])
    rate = np.polyfit(times[times >= end / 2], fronts[times >= end / 2] ** 5, 1)[0]
    exact = 1.411**5 * GRAVITY * (half * height) ** 3 / (3 * viscosity)
    found.within("0.1 m²/s: the width's growth, against Huppert's", percent_off(rate**0.2, exact**0.2), 3)
    plot = found.plot("t (s)", "half-width (m)")
    plot.line("Shoal", times, fronts, ".")
    plot.line("Huppert", times, np.maximum(fronts[-1] ** 5 + exact * (times - end), 0) ** 0.2, "k:")
    return found


def staron(full: bool) -> Findings:
    found, half_width = Findings(), 0.1
    plot, profiles = found.plot("x / R0", "thickness / R0"), []
    for across in (10, 20) if full else (8,):
        last = run("staron", {"fluid.spacing": half_width / across}).last
        x, thickness = np.array(outline(last, half_width / across, half_width / 4)) / half_width
        edge = np.flatnonzero(thickness >= 0.1)[-1]
        front = np.interp(0.1, np.append(thickness, 0)[[edge + 1, edge]], x[edge] + np.array([0.25, 0]))
        found.within(f"R0 of {across} spacings: the front, against 9.3 R0", percent_off(front, 9.3), 10)
        plot.line(f"R0 of {across} spacings", x, thickness)
        profiles.append((across, x, thickness))
    if full:
        grains = measured("granular_column_staron/profiles")
        grains = grains[grains["t_sqrt_g_over_H0"] == 2.28]
        plot.line("single grains", grains["x_over_R0"], grains["thickness_over_R0"], "k.")
        for across, x, thickness in profiles:
            off = np.interp(grains["x_over_R0"], x, thickness, right=0) - grains["thickness_over_R0"]
            found.under(f"R0 of {across} spacings: rms error of the thickness", np.sqrt(np.mean(off**2)), 0.08, " R0")
    return found


def slope_of(particles: np.ndarray, spacing: float) -> float:
    """Of a heap's flanks, in degrees, without its tip and its toe."""
    x, thickness = outline(particles, spacing, 2 * spacing)
    flank = (thickness > 0.2 * thickness.max()) & (thickness < 0.85 * thickness.max())
    return np.degrees(np.arctan(-np.polyfit(x[flank], thickness[flank], 1)[0]))


def wedge(degrees: float, half_width: float) -> dict:
    height = half_width * np.tan(np.radians(degrees))
    return {"fluid.fill": f"[{{polygon: {{points: [[{-half_width}, 0], [{half_width}, 0], [0, {height}]]}}}}]"}


def sand_heap(full: bool) -> Findings:
    """With a friction of 0.6, the mu(I) law alone would let a wedge of 36 degrees stand."""
    found, spacing = Findings(), 0.005
    shape = found.plot("x (m)", "y (m)")
    heaps = [("a wedge of 25°", 0.38, "heap", wedge(25, 0.2), 3), ("a wedge of 36°", 0.6, "heap", wedge(36, 0.14), 4)]
    for name, friction, scene, settings, since in heaps + [("poured", 0.38, "poured-sand", {}, 6)] * full:
        end, angle = 10 if full else since + 0.5, np.degrees(np.arctan(friction))
        done = run(scene, sand(friction) | settings | {"fluid.spacing": spacing, "time.end": end}, every=0.5)
        found.within(f"{name}: the slope, against {angle:.1f}°", round(slope_of(done.last, spacing) - angle, 1), 3, "°")
        found.under(f"{name}: furthest creep from {since} to {end} s",
                    furthest_move(done, since) / spacing, 0.2, " spacings")
        shape.line(name, done.last["x"], done.last["y"], ".")
    if full:
        last = run("sand-in-air", {}).last
        found.under("a block under air: its highest grain, over its first height",
                    100 * last["y"][last["group"] == 0].max() / 0.15, 80)
    return found


def incline(_full: bool) -> Findings:
    """Above the friction angle, the inertial number is the same at every depth, which gives Bagnold's profile."""
    found, depth, spacing, grain = Findings(), 0.1, 0.005, 0.02
    gentle, steep = (run("incline", {"gravity": f"[{GRAVITY * np.sin(angle)}, {-GRAVITY * np.cos(angle)}]"}, every=1)
                     for angle in np.radians([20, 25]))
    found.under("20°: furthest creep from 1 to 4 s", furthest_move(gentle, 1) / spacing, 0.2, " spacings")
    slope, weight = np.tan(np.radians(25)), GRAVITY * np.cos(np.radians(25))
    top = 2 / 3 * 0.28 * (slope - 0.38) / (0.64 - slope) / grain * np.sqrt(weight) * depth**1.5
    found.within("25°: mean speed", percent_off(steep.last["vx"].mean(), 0.6 * top), 5)
    plot, heights = found.plot("speed (m/s)", "y (m)"), np.linspace(0, depth, 51)
    plot.line("25°", steep.last["vx"], steep.last["y"], ".")
    plot.line("Bagnold", top * (1 - (1 - heights / depth) ** 1.5), heights, "k:")
    return found


def landslide(full: bool) -> Findings:
    """The first crest travels as a solitary wave of its height does."""
    found, depth, apart = Findings(), 0.15, 0.6
    probes = run("landslide-2d", {"fluid.spacing": 0.01 if full else 0.015}).probes
    time, crests = probes["time"], [probes[gauge] - depth for gauge in ("near", "far")]
    height = np.mean([crest.max() for crest in crests])
    passes = [np.average(time, weights=np.maximum(crest - 0.7 * crest.max(), 0)) for crest in crests]
    found.over("the crest, over the depth", 100 * height / depth, 15)
    found.within("its speed, against √(g (d + a))",
                 percent_off(apart / (passes[1] - passes[0]), np.sqrt(GRAVITY * (depth + height))), 10)
    found.under("the sand's centre at the end, over the depth", 100 * probes["sand_y"][-1] / depth, 35)
    plot = found.plot("t (s)", "surface (m)")
    for place, crest in zip((0.8, 1.4), crests):
        plot.line(f"at {place} m", time, crest)
    return found
