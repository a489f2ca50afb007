"""What pip calls to build the package (PEP 517): CMake's install, zipped as a wheel.

It needs only the standard library, so that it works in a virtual environment that has nothing else.
CMAKE_ARGS in the environment gives CMake further options.
"""

import base64
import hashlib
import io
import os
import re
import shlex
import subprocess
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VERSION = re.findall(r"project\(shoal VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
NAME = f"shoal-{VERSION}"
# The libraries are loaded through ctypes, so one wheel serves every version of Python.
TAG = "py3-none-" + re.sub(r"\W", "_", sysconfig.get_platform())
OPTIONS = ["-DSHOAL_TESTS=OFF", "-DSHOAL_PANEL=OFF", "-DSHOAL_PYTHON_DIR=.", "-DCMAKE_INSTALL_LIBDIR=shoal/lib",
           "-DCMAKE_INSTALL_BINDIR=shoal/bin", "-DCMAKE_PLATFORM_NO_VERSIONED_SONAME=ON"]


def metadata() -> bytes:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = ["Metadata-Version: 2.1", f"Name: {project['name']}", f"Version: {VERSION}",
             f"Summary: {project['description']}", f"Requires-Python: {project['requires-python']}",
             *(f"Requires-Dist: {each}" for each in project["dependencies"])]
    return "".join(line + "\n" for line in lines).encode()


def tools_environment() -> dict[str, str]:
    """Without pip's isolation, which would hide from glad the Python packages that it consists of."""
    isolating = ["PYTHONPATH", "PYTHONNOUSERSITE"] if "pip-build-env-" in os.environ.get("PYTHONPATH", "") else []
    return {name: value for name, value in os.environ.items() if name not in isolating}


def install_into(prefix: Path, build: Path) -> None:
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count())
    for words in [["-S", str(ROOT), "-B", str(build), *OPTIONS, *shlex.split(os.environ.get("CMAKE_ARGS", ""))],
                  ["--build", str(build), "--parallel", jobs],
                  ["--install", str(build), "--strip", "--prefix", str(prefix)]]:
        subprocess.run(["cmake", *words], check=True, env=tools_environment())


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    info, name = f"{NAME}.dist-info", f"{NAME}-{TAG}.whl"
    with tempfile.TemporaryDirectory() as folder:
        prefix = Path(folder, "prefix")
        install_into(prefix, Path(folder, "build"))
        (prefix / info).mkdir()
        (prefix / info / "METADATA").write_bytes(metadata())
        (prefix / info / "LICENSE").write_bytes((ROOT / "LICENSE").read_bytes())
        (prefix / info / "WHEEL").write_text(
            f"Wheel-Version: 1.0\nGenerator: shoal\nRoot-Is-Purelib: false\nTag: {TAG}\n")
        record = ""
        with zipfile.ZipFile(Path(wheel_directory, name), "w", zipfile.ZIP_DEFLATED) as wheel:
            for pattern in ["shoal/*", "shoal/bin/*", "shoal/lib/*", f"{info}/*"]:
                for path in sorted(filter(Path.is_file, prefix.glob(pattern))):
                    data, place = path.read_bytes(), path.relative_to(prefix).as_posix()
                    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
                    wheel.write(path, place)
                    record += f"{place},sha256={digest},{len(data)}\n"
            wheel.writestr(f"{info}/RECORD", f"{record}{info}/RECORD,,\n")
    return name


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: object = None) -> str:
    info = Path(metadata_directory, f"{NAME}.dist-info")
    info.mkdir()
    (info / "METADATA").write_bytes(metadata())
    return info.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    tracked = subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, check=True, capture_output=True, text=True).stdout
    with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
        for path in tracked.split("\0")[:-1]:
            archive.add(ROOT / path, f"{NAME}/{path}")
        entry = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        entry.size = len(metadata())
        archive.addfile(entry, io.BytesIO(metadata()))
    return f"{NAME}.tar.gz"
