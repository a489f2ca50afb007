"""Wave makers and absorbers, against theory and two laboratory flumes."""

import numpy as np
from findings import GRAVITY, Findings, furthest, percent_off
from runs import Run, measured, run


def wavenumber(period: float, depth: float) -> float:
    deep = k = (2 * np.pi / period) ** 2 / GRAVITY
    for _ in range(100):
        k = (k + deep / np.tanh(k * depth)) / 2
    return k


def gauges(places) -> str:
    return "[" + ", ".join(f"{{name: g{k}, measure: height, at: [{x}, 0]}}" for k, x in enumerate(places)) + "]"


def levels(done: Run, count: int) -> list[np.ndarray]:
    """Above the still surface."""
    return [done.probes[f"g{k}"] - done.probes[f"g{k}"][0] for k in range(count)]


def harmonic(time: np.ndarray, level: np.ndarray, period: float, order: int, end: float) -> complex:
    """Over the four periods before `end`."""
    samples = end - period * np.arange(160) / 40
    return 2 * np.mean(np.interp(samples, time, level) * np.exp(2j * np.pi * order * samples / period))


def incident_and_reflected(places: np.ndarray, harmonics: np.ndarray, k: float) -> np.ndarray:
    """Their amplitudes amid the gauges, by least squares (Mansard and Funke 1980). The wavenumber and
    the rate of decay are fitted too."""
    fits = []
    for guess in (k * np.linspace(0.94, 1.04, 41)[:, None] + 1j * k * np.linspace(-0.005, 0.02, 21)).flat:
        waves = np.exp(1j * guess * np.outer(places - places.mean(), [1, -1]))
        amplitudes = np.linalg.lstsq(waves, harmonics, rcond=None)[0]
        fits.append((np.abs(waves @ amplitudes - harmonics).std(), np.abs(amplitudes)))
    return min(fits, key=lambda fit: fit[0])[1]


def flume_for(period: float, depth: float, spacing: float, periods: int) -> tuple[dict, float]:
    """The settings of a flume with two wavelengths of free water, and that length."""
    length = 2 * np.pi / wavenumber(period, depth)
    end = spacing * round(3 * length / spacing)
    return {"fluid.spacing": spacing, "domain.max": [end, 2 * depth], "fluid.fill.0.box.max": [end, depth],
            "time.end": periods * period, "waves.0.period": period, "absorbers.0.length": length}, length


def regular_waves(full: bool) -> Findings:
    found, height = Findings(), 0.08
    plot = found.plot("t / period", "level / height")
    cases = [("wcsph", 1.2, 0.4, 0.02), ("wcsph", 1, 0.8, 0.02), ("wcsph", 2.2, 0.5, 0.02), ("dfsph", 1.2, 0.4, 0.01)]
    for solver, period, depth, spacing in cases if full else [("wcsph", 1.2, 0.4, 0.04)]:
        settings, length = flume_for(period, depth, spacing, 12)
        places = length * np.linspace(0.4, 1.4, 9)
        done = run("regular", settings | {"fluid.solver": solver, "probes": gauges(places)})
        time, each = done.probes["time"], levels(done, len(places))
        first = np.array([harmonic(time, level, period, 1, time[-1]) for level in each])
        incident, reflected = incident_and_reflected(places, first, 2 * np.pi / length)
        heights = [np.ptp(level[(time > n * period) & (time <= (n + 1) * period)])
                   for level in each for n in range(8, 12)]
        name = f"{solver}, {period} s in {depth} m"
        found.within(f"{name}: height", percent_off(np.mean(heights), height), 3 if full and solver == "wcsph" else 5)
        found.under(f"{name}: reflection", 100 * reflected / incident, 5)
        if solver == "wcsph":
            plot.line(f"{period} s in {depth} m", time / period, each[4] / height)
    return found


def irregular_waves(full: bool) -> Findings:
    found, height, period, depth = Findings(), 0.08, 1.4, 0.4
    settings, length = flume_for(period, depth, 0.02, 40)
    sea = run("regular", settings | {"waves.0.kind": "jonswap", "probes": gauges([length / 2, length])})
    time = sea.probes["time"]
    for place, level in zip(("half a", "one"), levels(sea, 2)):
        found.within(f"JONSWAP: Hm0 at {place} wavelength", percent_off(4 * level[time > 5 * period].std(), height), 5)
    found.plot("t (s)", "level (m)").line("JONSWAP", time, levels(sea, 2)[1])

    group = run("regular", settings | {"waves.0.kind": "focused", "waves.0.focus": length, "time.end": 11,
                                       "waves.0.focus_time": 8, "probes": gauges([length])})
    time, (level,) = group.probes["time"], levels(group, 1)
    found.within("focused: height", percent_off(np.ptp(level), height), 5)
    found.within("focused: time of the crest", time[level.argmax()] - 8, 0.07, " s")
    found.plot("t (s)", "level (m)").line("focused", time, level)
    return found


def bar(full: bool) -> Findings:
    found, table = Findings(), measured("bar_dingemans/gauges")
    places, period, amplitude = (3.04, 9.44, 20.04, 26.04, 30.44, 37.04), 2.02 * np.sqrt(2), 0.02
    done = run("bar", {"probes": gauges(places)})
    time, ours = done.probes["time"], levels(done, len(places))
    their_time, theirs = table["t_s"], [table[name] for name in table.dtype.names[1:]]
    end, their_end = time[-1], 60

    for order in (1, 2, 3):
        errors = [abs(harmonic(time, a, period, order, end)) - abs(harmonic(their_time, b, period, order, their_end))
                  for a, b in zip(ours, theirs)]
        found.within(f"harmonic {order}, at the worst gauge, over the incident amplitude",
                     furthest(np.array(errors)) / amplitude, 0.15, "")
    sunk = np.mean([harmonic(time, level, period, 0, end).real / 2 for level in ours])
    found.within("change of the mean level", 1000 * sunk, 3, " mm")
    turn = harmonic(their_time, theirs[0], period, 1, their_end) / harmonic(time, ours[0], period, 1, end)
    shift = period * (np.angle(turn) / (2 * np.pi) + round((their_end - end) / period))
    for k in (3, 4, 5):
        plot, late = found.plot("t (s)", f"level at {places[k]} m (m)"), time > end - 2 * period
        plot.line("wcsph", time[late], ours[k][late])
        plot.line("Dingemans", time[late][::3], np.interp(time[late][::3] + shift, their_time, theirs[k]), "k.")
    return found


def surface_of(particles: np.ndarray, places: np.ndarray, spacing: float) -> np.ndarray:
    """The highest water near each place; NaN where there is none."""
    near = [particles["y"][np.abs(particles["x"] - x) < 2 * spacing] for x in places]
    return np.array([heights.max() + spacing / 2 if len(heights) else np.nan for heights in near])


def run_up(full: bool) -> Findings:
    """The scene's water is 1 m deep, and its still shoreline is at x = 0."""
    found, slope, unit = Findings(), 19.85, 1 / np.sqrt(GRAVITY)
    plot = found.plot("t √(g / d)", "run-up / d")
    for height, start in ((0.0185, -25), (0.04, -34)):
        low = run("run-up", {"waves.0.height": height, "fluid.spacing": height / 4, "domain.min": [start, 0],
                             "fluid.fill": f"{{box: {{min: [{start}, 0], max: [0, 1]}}}}"}).probes
        found.within(f"H / d = {height}: run-up, against the law",
                     percent_off(low["edge"].max() - 1, 2.831 * np.sqrt(slope) * height**1.25), 10)
        plot.line(f"H / d = {height}", low["time"] / unit, low["edge"] - 1)

    steep = run("run-up", {"solids.0.polygon.points": [[-5, 0], [3, 1.6], [3, 0]], "domain.min": [-18, 0],
                           "domain.max": [3, 1.6], "waves.0.height": 0.05, "fluid.spacing": 0.0125,
                           "time.end": 50 * unit}).probes
    found.within("H / d = 0.05 on a slope of 1 in 5: run-up, against the law",
                 percent_off(steep["edge"].max() - 1, 2.831 * np.sqrt(5) * 0.05**1.25), 10)

    table, spacing = measured("runup_synolakis/profiles_H0.3"), 0.02
    crest = slope + np.arccosh(np.sqrt(20)) / np.sqrt(0.75 * 0.3)
    high = run("run-up", {"waves.0.height": 0.3, "fluid.spacing": spacing, "time.end": 72 * unit,
                          "probes.1": f"{{name: crest, measure: height, at: [{-crest}, 0]}}"}, every=unit / 2)
    time = high.probes["time"]
    start = time[high.probes["crest"][time < 25 * unit].argmax()]
    found.over("H / d = 0.3: run-up / d, without friction (measured: 0.55)", high.probes["edge"].max() - 1, 0.5, "")
    plot.line("H / d = 0.3", time / unit, high.probes["edge"] - 1)
    profiles = found.plot("x / d", "level / d, each 0.4 higher")
    for k, moment in enumerate(np.unique(table["t_sqrt_g_over_d"])):
        rows = table[table["t_sqrt_g_over_d"] == moment]
        frame = min(high.frames, key=lambda frame: abs(frame[0] - start - moment * unit))[1]
        places = np.linspace(-20, 10, 300)
        profiles.line(f"t √(g / d) = {moment:g}", places, surface_of(frame, places, spacing) - 1 + 0.4 * k)
        profiles.line("Synolakis" if k == 3 else "", -rows["x_over_d"], rows["eta_over_d"] + 0.4 * k, "k,")
    return found
