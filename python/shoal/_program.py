"""Runs the shoal program, which draws the pictures."""

import os
import subprocess
import warnings
from collections.abc import Sequence

from ._native import PLACES, decoded
from .errors import SceneWarning, for_status


def run(*words: str | bytes) -> None:
    """Raises the error that goes with its exit status, and passes on its warnings."""
    # Khronos's loader cuts the process's own OCL_ICD_FILENAMES short at the first driver. Python's copy is whole.
    result = subprocess.run([PLACES["program"], *words, "--quiet"], stdin=subprocess.DEVNULL, capture_output=True,
                            env=os.environ)
    said = decoded(result.stderr).strip()
    if result.returncode != 0:
        raise for_status(result.returncode, said.removeprefix("shoal: ") or f"shoal ended with {result.returncode}")
    for line in said.splitlines():
        if line.startswith("shoal: warning: "):
            warnings.warn(line.removeprefix("shoal: warning: "), SceneWarning, stacklevel=4)


def set_options(changes: Sequence[tuple[bytes, bytes]]) -> list[bytes]:
    return [b"--set=%s=%s" % change for change in changes]
