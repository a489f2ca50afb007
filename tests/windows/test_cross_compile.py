"""MinGW-w64 compiles the program and both libraries, with windows/ in place of each posix/.

The dependencies are not built: their headers are Linux's, and their functions may stay undefined."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMPILER = "x86_64-w64-mingw32-gcc-win32"
FLAGS = ["-std=c11", "-DCL_TARGET_OPENCL_VERSION=120", "-DWIN32_LEAN_AND_MEAN", "-DNOMINMAX", "-D_USE_MATH_DEFINES",
         "-idirafter", "/usr/include", "-pipe"]
# Compiled once, since reading them would take three quarters of the time.
COMMON_HEADERS = ["CL/opencl.h", "inttypes.h", "math.h", "stdio.h", "stdlib.h", "string.h"]
LINUX_ONLY = re.compile(r"/mpi/|/cursors\.c$")
# The dependencies, the panel's part in C++, and what the build generates.
ELSEWHERE = re.compile(r"(__imp_)?(cl[A-Z]|yaml_|json|csv_|qh_|ai[A-Z]|crc32|inflate|png_|glfw|glad|GLAD|gui_|"
                       r"(shoal|clprim)_(kernels|assets|shaders|thumbnails)$)")


def commands():
    """The flags of each source file, as the build for Linux has them."""
    found = {}
    for entry in json.loads(Path(os.environ["BUILD"], "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if source.suffix != ".c" or not any(source.is_relative_to(ROOT / top) for top in ["app", "sim", "primitives"]):
            continue
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        flags = [word for word in words if re.match(r"-(I|isystem|D(?!_XOPEN)|W)", word)]
        sources = (source.parent.with_name("windows").glob("*.c") if source.parent.name == "posix"
                   else [source.with_name(source.name.replace("offscreen_egl", "offscreen_hidden"))])
        found.update({str(file): flags for file in sources if not LINUX_ONLY.search(str(file.relative_to(ROOT)))})
    return found


def run(*words):
    return subprocess.run([COMPILER, *FLAGS, *words], capture_output=True, text=True,
                          env={**os.environ, "LC_ALL": "C"})


class CrossCompile(unittest.TestCase):
    def test_it_compiles_without_a_warning_and_calls_nothing_that_windows_lacks(self):
        files = commands()
        self.assertIn(str(ROOT / "sim/platform/windows/paths.c"), files)
        self.assertIn(str(ROOT / "app/platform/windows/signals.c"), files)
        with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
            objects = {source: f"{folder}/{number}.o" for number, source in enumerate(files)}
            common = Path(folder, "common.h")
            common.write_text("".join(f"#include <{name}>\n" for name in COMMON_HEADERS))
            self.assertEqual(run(common).stderr, "")
            flags = ["-include", common, "-Wno-float-conversion", "-c"]
            results = pool.map(lambda source: run(*files[source], *flags, source, "-o", objects[source]), files)
            complaints = "".join(result.stderr for result in results)
            if complaints:
                self.fail(complaints)
            # The two libraries may use the same private name.
            linked = run(*objects.values(), "-lopengl32", "-Wl,--warn-once,--allow-multiple-definition",
                         "-o", f"{folder}/shoal.exe").stderr
        missing = re.findall(r"undefined reference to `(\w+)'", linked)
        self.assertIn("clCreateContext", missing)
        self.assertEqual([name for name in missing if not ELSEWHERE.match(name)], [])


if __name__ == "__main__":
    if not shutil.which(COMPILER):
        print(f"skipped: there is no {COMPILER}")
        sys.exit(77)
    unittest.main()
