"""The Python package, installed by pip into new virtual environments outside the checkout."""

import os
import shutil
import sys
import tarfile
import unittest
from pathlib import Path

import numpy
from program import HAS_VIEWER, ROOT
from shipping import ShippingTest

EVERY_WAY = "EVERY_WAY" in os.environ
# One quick build is enough to try the packaging.
OPTIONS = f"-DSHOAL_VIEWER={HAS_VIEWER}" if EVERY_WAY else "-DSHOAL_VIEWER=OFF -DCMAKE_C_FLAGS_RELEASE=-O0"
PIP_OPTIONS = ["--no-build-isolation", "--no-index", "--no-deps", "--no-cache-dir"]
USE = """
import importlib.metadata, subprocess, sys, shoal
from pathlib import Path
sim = shoal.Simulation("birds.yaml")
sim.step(2)
command = [shoal._native.PLACES["program"], "run", "birds.yaml", "--steps=2"]
assert sim.state_hash in subprocess.check_output(command, text=True)
assert list(shoal.neighbours([[0, 0, 0], [1, 0, 0], [5, 0, 0]], 2)[1]) == [1, 0]
assert importlib.metadata.version("shoal") == shoal.__version__ and Path(shoal.__file__).with_name("py.typed").exists()
ours = [line for line in open("/proc/self/maps") if "libshoal" in line or "libclprim" in line]
assert ours and all(sys.prefix in line for line in ours), ours
"""


@unittest.skipUnless((ROOT / ".git").exists() and shutil.which("git"), "needs a git checkout")
class Pip(ShippingTest):
    def setUp(self):
        super().setUp()
        self.call(sys.executable, "-m", "venv", "--without-pip", "env")

    def pip(self, command, *words):
        self.call(sys.executable, "-m", "pip", "--python", "env/bin/python", command, *PIP_OPTIONS, *words,
                  CMAKE_ARGS=OPTIONS)

    def assert_works(self):
        os.mkdir("lent")  # NumPy, and nothing else of the system's
        for folder in Path(numpy.__file__).parents[1].glob("numpy*"):
            Path("lent", folder.name).symlink_to(folder)
        self.call("env/bin/python", "-Bc", USE, PYTHONPATH="lent")

    def test_a_wheel_from_a_git_url_installs(self):
        self.pip("wheel", f"git+{ROOT.as_uri()}")
        self.pip("install", *Path().glob("shoal-*.whl"))
        self.assert_works()

    @unittest.skipUnless(EVERY_WAY, "is a long run")
    def test_the_checkout_installs_and_stays_clean(self):
        before = self.call("git", "-C", ROOT, "status", "--short")
        self.pip("install", ROOT)
        self.assert_works()
        self.assertEqual(self.call("git", "-C", ROOT, "status", "--short"), before)

    def test_an_isolated_build_leaves_its_tools_their_packages(self):
        """As glad does, this stand-in for CMake needs a package of the Python that it was installed for."""
        tool = Path("tools/cmake").resolve()
        tool.parent.mkdir()
        tool.write_text(f"#!{sys.executable}\nimport numpy, os, sys\n"
                        "if '--prefix' in sys.argv: os.mkdir(sys.argv[-1])\n")
        tool.chmod(0o755)
        self.call(sys.executable, "-m", "pip", "wheel", "--no-index", "--no-deps", "--no-cache-dir", ROOT,
                  PATH=f"{tool.parent}{os.pathsep}{os.environ['PATH']}", PYTHONDONTWRITEBYTECODE="1")
        self.assertEqual(len(list(Path().glob("shoal-*.whl"))), 1)

    def test_the_source_archive_has_the_build(self):
        self.call(sys.executable, "-Bc", "import build_backend; build_backend.build_sdist('.')",
                  PYTHONPATH=str(ROOT / "python"))
        with tarfile.open(next(Path().glob("shoal-*.tar.gz"))) as archive:
            names = {name.split("/", 1)[1] for name in archive.getnames()}
        self.assertLessEqual({"PKG-INFO", "pyproject.toml", "CMakeLists.txt", "python/build_backend.py"}, names)


if __name__ == "__main__":
    unittest.main()
