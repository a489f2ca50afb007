"""Flows through openings, against a computed benchmark and the laws of hydraulics."""

import numpy as np
from findings import GRAVITY, Findings, furthest, percent_off
from runs import run


def harmonic(time: np.ndarray, signal: np.ndarray, frequencies: np.ndarray) -> tuple[float, float]:
    """The frequency and the amplitude of the sine that fits best."""
    fits = []
    for frequency in frequencies:
        angle = 2 * np.pi * frequency * time
        basis = np.column_stack([np.sin(angle), np.cos(angle), np.ones_like(angle)])
        (sine, cosine, _), misfit, *_ = np.linalg.lstsq(basis, signal, rcond=None)
        fits.append((misfit[0], frequency, np.hypot(sine, cosine)))
    return min(fits)[1:]


def schaefer_turek(_full: bool) -> Findings:
    """Case 2D-2 of Schäfer and Turek (1996). The coefficients are 2 F / (rho U^2 D), with rho = U = 1."""
    found, diameter = Findings(), 0.1
    probes = run("schaefer-turek", {}).probes
    late = probes[probes["time"] > probes["time"][-1] - 2]
    drag, lift = 2 * late["force_x"] / diameter, 2 * late["force_y"] / diameter
    frequency, swing = harmonic(late["time"], lift, np.arange(2, 4, 0.001))
    found.within("Strouhal number, against 0.3018", percent_off(frequency * diameter, 0.3018), 2)
    found.within("mean drag, against 3.196", percent_off(drag.mean(), 3.196), 4)
    found.within("amplitude of the lift, against 1.004", percent_off(swing, 1.004), 10)
    plot = found.plot("t (s)", "coefficient")
    plot.line("drag", probes["time"], 2 * probes["force_x"] / diameter)
    plot.line("lift", probes["time"], 2 * probes["force_y"] / diameter)
    return found


def rehbock_head(discharge: float, height: float) -> float:
    """Over a sharp crest that is this high, for a discharge per metre (Rehbock 1929)."""
    head = 0.1
    for _ in range(20):
        coefficient = 0.602 + 0.083 * head / height
        head = (discharge / (2 / 3 * coefficient * np.sqrt(2 * GRAVITY))) ** (2 / 3) - 0.00125
    return head


def sharp_weir(_full: bool) -> Findings:
    found, discharge, crest = Findings(), 0.06, 0.3
    head = rehbock_head(discharge, crest)
    heads, flows = found.plot("t (s)", "head (m)"), found.plot("t (s)", "discharge at the crest (m²/s)")
    for spacing in (0.01, 0.005):
        probes, name = run("sharp-weir", {"fluid.spacing": spacing}).probes, f"spacing {spacing} m"
        late = probes[probes["time"] > probes["time"][-1] - 2]
        found.within(f"{name}: discharge at the crest", percent_off(late["crest"].mean(), discharge), 2)
        found.within(f"{name}: head, against Rehbock's", percent_off(late["head"].mean() - crest, head), 5)
        heads.line(name, probes["time"], probes["head"] - crest)
        flows.line(name, probes["time"], probes["crest"])
    heads.line("Rehbock", probes["time"][[0, -1]], [head, head], "k:")
    return found


def tail_water(_full: bool) -> Findings:
    found, level, spacing = Findings(), 0.3, 0.02
    probes = run("tail-water", {}).probes
    late = probes[probes["time"] > 5]
    found.within("mean level after 5 s", (late["tail"].mean() - level) / spacing, 1, " spacings")
    found.within("worst level after 5 s", furthest(late["tail"] - level) / spacing, 1, " spacings")
    found.plot("t (s)", "level (m)").line("0.2 m from the outlet", probes["time"], probes["tail"])
    found.plot("t (s)", "discharge (m²/s)").line("there", probes["time"], probes["outflow"])
    return found
