"""Many runs of one scene."""

import csv
import ctypes
import io
import warnings
from collections.abc import Mapping
from ctypes import byref, c_char_p, c_void_p, sizeof

import numpy as np

from . import _native, _opencl, _values
from . import scene as _scene
from ._native import call, decoded, recorder, recording, shoal, shoal_sweep_desc
from ._opencl import Device
from ._values import Array, FilePath, Settings
from .errors import InputError, SceneWarning, for_status, reworded
from .progress import SLICE_SECONDS, Progress
from .scene import Scene

_TEXT_COLUMNS = ["status", "state_hash", "message"]


def sweep(scene: Scene, vary: Settings | None = None, seeds: int | None = None, *, until: float | None = None,
          steps: int | None = None, particles: int | str | None = None, set: Settings | None = None,
          out: FilePath | None = None, overwrite: bool = False, rule: FilePath | None = None, device: Device = None,
          progress: bool | None = None) -> dict[str, Array]:
    """Runs every combination of the values in `vary`, with the seeds 1 to `seeds`, and returns runs.csv by column.

    Each key of `vary` has a list or an array of values, or a string such as "0..5:21". Runs stop at `until`, at
    `steps`, or else at the scene's end. With `out`, the table is kept in that folder, and the same call later makes
    only the runs that are missing. The other arguments are those of Simulation.
    """
    if not isinstance(vary, Mapping | None):
        raise InputError(f"vary must be a dict of keys and their values, not {type(vary).__name__}")
    if until is not None and not _values.real("until", until) > 0:
        raise InputError(f"until is {until}, but must be above 0")
    words = [b"=".join(each) for each in _values.settings(vary)]
    recorded, handle = recording(), c_void_p()
    desc = shoal_sweep_desc(
        vary=(c_char_p * len(words))(*words), vary_count=len(words), time=float(until or 0), overwrite=bool(overwrite),
        seeds=0 if seeds is None else _values.whole("seeds", seeds, least=1),
        steps=0 if steps is None else _values.whole("steps", steps, least=1),
        particles=0 if particles is None else _scene.particle_count(particles),
        folder=None if out is None else _values.word("out", out),
        rule_file=None if rule is None else _values.word("rule", rule), device=_opencl.find(device),
        on_warning=ctypes.cast(recorder.recorder_on_warning, c_void_p), user=ctypes.addressof(recorded))
    try:
        with Progress(progress) as line:
            with _scene.loaded(scene, _values.settings(set), None) as desc.scene:
                call(shoal.shoal_sweep_create_sized, byref(desc), sizeof(desc), byref(handle))
            _run(handle, line)
        for message in [*recorded.take_warnings(), *_failures(handle)]:
            warnings.warn(message, SceneWarning, stacklevel=2)
        return _columns(_native.text_from(shoal.shoal_sweep_table, handle))
    finally:
        shoal.shoal_sweep_destroy(handle)
        recorder.recorder_free(byref(recorded))


def _run(handle: c_void_p, line: Progress) -> None:
    """The rows so far are saved after a failure or Ctrl-C too."""
    state = shoal.shoal_sweep_state_of(handle).contents
    try:
        while state.ended < state.runs:
            call(shoal.shoal_sweep_advance, handle, SLICE_SECONDS)
            line.update(state.share_done, f"{state.ended:,} of {state.runs:,} runs")
    finally:
        call(shoal.shoal_sweep_save, handle)


def _failures(handle: c_void_p) -> list[str]:
    state = shoal.shoal_sweep_state_of(handle).contents
    first = reworded(decoded(state.first_message))
    if state.failed == state.runs:
        raise for_status(state.first_failure, f"every run failed. The first: {first}")
    return [f"{state.failed} of the runs failed, and their rows say why. The first: {first}"] * (state.failed > 0)


def _column(name: str, cells: list[str]) -> Array:
    """Whole numbers, or else floats with NaN for a run that failed, or else text."""
    kinds: list[type] = [float] if name.endswith(("_last", "_mean", "_sd", "_min", "_max")) else [int, float]
    for kind in [] if name in _TEXT_COLUMNS else kinds:
        try:
            return np.array([kind(cell or "nan") for cell in cells])
        except ValueError:
            pass
    return np.array(cells)


def _columns(table: str) -> dict[str, Array]:
    return {name: _column(name, cells) for name, *cells in zip(*csv.reader(io.StringIO(table)))}
