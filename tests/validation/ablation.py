"""Turns each stabiliser off in turn, and prints the table of docs/models.md."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from bodies import drag_on_towed, rise_of_disc
from findings import DENSITY, GRAVITY
from runs import rms_speed, run
from theory import vortices
from waves import phasors, swing

OFF = {"noise_viscosity": 0, "quadratic_viscosity": 0, "gradient_correction": 0,
       "volume_correction": 0, "packing": 0, "films": "false", "wall_clearance": 0}
WCSPH_OFF = {"shifting": 0, "density_diffusion": 0, "acoustic_damping": 0, "venting": 0, "softening": "false",
             "tensile_control": 0, "drift_correction": 0}


def wave(settings: dict) -> str:
    each = phasors(*swing(32, 0.026, 6, settings))
    return f"{100 * abs(each[-1] / each[0]):.0f}%"


def beach(settings: dict) -> str:
    return f"{100 * rms_speed(run('beach', settings), 0.02**2).max() / np.sqrt(GRAVITY * 0.3):.2f}%"


def splash(settings: dict) -> str:
    probes = run("splash", settings).probes
    level = probes["centre_y"][probes["time"] > 17].mean() * 6
    return f"{probes['wall'].max() / DENSITY / GRAVITY:.1f}; {100 * (level - 1):+.0f}%"


def box(settings: dict) -> str:
    return f"{run('sunken-box', settings).probes['centre_y'].max() - 0.06:.2f} m"


CASES = {
    "wcsph": {"Wave": wave, "Beach": beach, "Vortex": lambda s: f"{100 * vortices(50, s)[2][-1]:.1f}%",
              "Towed": lambda s: f"{drag_on_towed(s)[2]:.0f}%", "Splash": splash, "Box": box},
    "dfsph": {"Wave": wave, "Beach": beach, "Disc": lambda s: f"{rise_of_disc(950, s)[1].max():.2f} m",
              "Splash": splash, "Box": box},
}


def attempt(case, settings: dict) -> str:
    try:
        return case(settings)
    except subprocess.CalledProcessError as failure:
        if failure.returncode != 3:
            raise
        return "unstable"


def main() -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for solver, cases in CASES.items():
            keys = OFF | (WCSPH_OFF if solver == "wcsph" else {})
            rows = {"nothing": {}} | {f"`{key}`": {f"fluid.{key}": off} for key, off in keys.items()}
            cells = {name: [pool.submit(attempt, case, {"fluid.solver": solver} | settings) for case in cases.values()]
                     for name, settings in rows.items()}
            print(f"| `{solver}` without | {' | '.join(cases)} |\n{'|---' * (len(cases) + 1)}|")
            for name, row in cells.items():
                print(f"| {name} | {' | '.join(cell.result() for cell in row)} |", flush=True)
            print()


if __name__ == "__main__":
    main()
