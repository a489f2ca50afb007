"""Runs a scene through the shoal program, and reads back what it wrote."""

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from findings import DENSITY

SCENES = Path(__file__).parent / "scenes"
PLY_TYPES = {"float": "<f4", "double": "<f8", "int": "<i4"}


class MissingData(Exception):
    """Measurements by others, which are not part of the project, are not here."""


@dataclass
class Run:
    summary: dict
    probes: np.ndarray | None
    frames: list[tuple[float, np.ndarray]]  # each with its time
    last: np.ndarray


def read_ply(path: Path) -> tuple[float, np.ndarray]:
    header, _, body = path.read_bytes().partition(b"end_header\n")
    lines = [line.split() for line in header.decode().splitlines()]
    time = next(float(words[2]) for words in lines if words[:2] == ["comment", "time"])
    fields = [(words[2], PLY_TYPES[words[1]]) for words in lines if words[0] == "property"]
    return time, np.frombuffer(body, fields)


def run(scene: str, settings: dict, every: float = 0, start: np.ndarray | None = None) -> Run:
    """`scene` is in scenes/ or built in. `start` has a row of position and velocity for each
    particle, and may end with its pressure."""
    with tempfile.TemporaryDirectory() as name:
        folder, file = Path(name), SCENES / f"{scene}.yaml"
        command = [os.environ.get("SHOAL", "shoal"), "run", str(file) if file.exists() else scene,
                   "--json", "--out", name + "/out", "--export", name + "/last.ply"]
        if start is not None:
            columns = {4: "x,y,vx,vy", 5: "x,y,vx,vy,pressure", 6: "x,y,z,vx,vy,vz"}
            np.savetxt(folder / "start.csv", start, delimiter=",", header=columns[start.shape[1]])
            settings = settings | {"fluid.fill": f"[{{file: '{name}/start.csv'}}]"}
        for key, value in settings.items():
            command += ["--set", f"{key}={value}"]
        if every:
            command += ["--every", str(every), "--format", "ply"]
        summary = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        probes = folder / "out" / "probes.csv"
        return Run(summary,
                   np.genfromtxt(probes, delimiter=",", names=True) if summary["probes"] else None,
                   [read_ply(frame) for frame in sorted(folder.glob("out/frame_*.ply"))],
                   read_ply(folder / "last.ply")[1])


def speeds(particles: np.ndarray) -> np.ndarray:
    return np.sqrt(sum(particles[axis].astype(float) ** 2 for axis in ("vx", "vy", "vz")))


def rms_speed(done: Run, volume: float) -> np.ndarray:
    """Against time, from the probe `energy`. `volume` is a particle's."""
    return np.sqrt(2 * done.probes["energy"] / (DENSITY * volume * done.summary["particles"]))


def measured(name: str) -> np.ndarray:
    """A table of experimental data."""
    path = Path(os.environ.get("SHOAL_SHARED_DIR", "../shared")) / "validation" / f"{name}.csv"
    if not path.exists():
        raise MissingData(path)
    lines = [line for line in path.read_text().splitlines() if not line.startswith("#")]
    return np.genfromtxt(lines, delimiter=",", names=True)
