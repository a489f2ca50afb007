"""Khronos's reference compiler takes every shader. Drivers differ in what else they let pass."""

import itertools
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SHADERS = Path(__file__).resolve().parents[2] / "shaders"
STAGES = (".vert", ".geom", ".frag")
SKIES = {"DAY", "SUNSET", "UNDERWATER"}


def expanded(name, included):
    """As app/viewer/gl/program.c: each file at most once."""
    if name in included:
        return ""
    included.add(name)
    return re.sub(r'^#include "(.*)"$', lambda line: expanded(line[1], included),
                  (SHADERS / name).read_text(), flags=re.M)


def variants(code):
    """Up to two of the macros that it asks for, as a program may define, with few features or all."""
    macros = sorted(set(re.findall(r"^#(?:ifn?def |(?:el)?if defined\()(\w+)", code, re.M)) - {"FEATURES"})
    features = [("FEATURES 0",), ("FEATURES 7",)] if "FEATURES" in code else [()]
    for count, feature in itertools.product(range(3), features):
        for chosen in itertools.combinations(macros, count):
            if not SKIES & set(macros) or SKIES & set(chosen) or not chosen:  # a backdrop needs its sky
                yield chosen + feature


@unittest.skipUnless(shutil.which("glslangValidator"), "needs glslangValidator")
class Shaders(unittest.TestCase):
    def test_each_variant_of_each_is_valid_glsl_330(self):
        files = {path.relative_to(SHADERS).as_posix() for path in SHADERS.glob("*/*")}
        used, names = set(), []
        with tempfile.TemporaryDirectory() as folder:
            for name in sorted(name for name in files if name.endswith(STAGES)):
                code = expanded(name, included := set())
                used |= included
                for defines in variants(code):
                    names.append("-".join((*defines, name)).replace("/", "-"))
                    head = "".join(f"#define {define}\n" for define in defines)
                    Path(folder, names[-1]).write_text("#version 330 core\n" + head + code)
            verdict = subprocess.run(["glslangValidator", *names], cwd=folder, text=True, capture_output=True)
        self.assertEqual(verdict.returncode, 0, re.findall(r".*\n(?:ERROR.*\n)+", verdict.stdout))
        self.assertEqual(used, files)


if __name__ == "__main__":
    unittest.main()
