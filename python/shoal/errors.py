"""What the package raises. Messages are the libraries' own, with Python's names for the options."""

from collections.abc import Iterable

# Where the library's advice is for the command line or for C.
_WORDING = {
    "--rule FILE.cl": 'rule="FILE.cl"',
    "with --overwrite": "with overwrite=True",
    "there is no handle; making one needs": "a search needs",
    "with -n": "with particles=",
    "; shoal_export also takes": ", or in one of",
    "; `shoal keys` marks those that can as live": "; reset(set=...) starts again with any key changed",
}


class Error(Exception):
    """The base of the others."""


class InputError(Error, ValueError):
    """A wrong argument, scene or file. The call changed nothing."""


class DeviceError(Error, RuntimeError):
    """The device, the display, the disk or memory failed."""


class UnstableError(Error, ArithmeticError):
    """The simulation went non-finite, or its time step collapsed. A reset revives it."""


class SceneWarning(UserWarning):
    """Something that is allowed, but probably not meant."""


class UnknownName(InputError, KeyError):
    """It is a KeyError too, so that `in` and `get` work on the mappings that raise it."""

    __str__ = Exception.__str__

    @classmethod
    def among(cls, kind: str, name: object, known: Iterable[str]) -> "UnknownName":
        names = ", ".join(known)
        return cls(f"there is no {kind} {name!r}, " + (f"only: {names}" if names else "since the scene has none"))


def reworded(message: str) -> str:
    for theirs, ours in _WORDING.items():
        message = message.replace(theirs, ours)
    return message


def for_status(status: int, message: str) -> Error:
    """By a shoal_status, which is also the program's exit status."""
    return {2: InputError, 3: UnstableError}.get(status, DeviceError)(reworded(message))
