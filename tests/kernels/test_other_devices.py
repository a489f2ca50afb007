"""clang compiles the kernels for devices that are not here: AMD's GPUs, SPIR-V and NVIDIA's PTX.

The programs are those that Shoal and clprim hand to a driver which only records them. They differ
mostly in a few macros, so the slower checks take as many as hold every file, and every switch both
on and off. With FULL, they take all, and AMD's become machine code.
"""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from collections import namedtuple
from pathlib import Path

from program import PATIENCE, ROOT, SHOAL
from ranks import DAM, LOCAL, MPIRUN

FULL = bool(os.environ.get("FULL"))
SHOAL_MPI = os.environ.get("SHOAL_MPI")
TRANSLATOR = shutil.which("llvm-spirv-14") or shutil.which("llvm-spirv")

# Drivers define the macro. Shoal silences warnings for them, which would hide clang's extensions.
STRICT = ["-x", "cl", "-cl-std=CL1.2", "-D__OPENCL_VERSION__=120", "-pedantic-errors"]
SILENCER = '#pragma clang diagnostic ignored "-Weverything"'
AMD = ["--target=amdgcn-amd-amdhsa", "-mcpu=gfx1030", "-nogpulib"]
SPIRV = ["--target=spirv64"]
PTX = ["--target=nvptx64-nvidia-nvcl", "-march=sm_80", "-fasm", "-Wno-language-extension-token"]
BITCODE = ["-c", "-emit-llvm", "-O0", "-Xclang", "-disable-llvm-passes"]
VECTOR_SUBSCRIPT = "match arraySubscriptExpr(unless(hasBase(hasType(hasCanonicalType(pointerType())))))"
STRUCT_ARGUMENT = '''match callExpr(forEachArgumentWithParam(
    expr(unless(binaryOperator()), hasType(qualType().bind("type"))).bind("argument"),
    parmVarDecl(hasType(hasCanonicalType(recordType())))))'''

DIVERS = """
dimensions: 2
domain: {min: [0, 0], max: [1, 1]}
fluid: {spacing: 0.05, turbulence: smagorinsky, surface_tension: 0.07, fill: [{box: {min: [0, 0], max: [1, 0.5]}}]}
flocks:
  - {name: divers, model: custom, count: 9, radius: 0.1, in_fluid: true, mass: 0.5}
  - {name: motes, model: active, count: 9}
"""
DIVE = """
struct sums { int none; };
void meet(agent self, other_agent other, struct sums *sums) {}
void update(agent *self, struct sums sums, float dt) { self->velocity.y -= self->water.depth * dt; }
"""
SMALL = "-n 2k --steps 0"
# These build their programs, and then fail for lack of their kernels' answers.
UNFINISHED = [f"run dam-break {SMALL} --export surface.stl",
              "sweep vicsek -n 100 --steps 1 --vary flocks.0.noise=0..1:16 --out sweep"]


def every_scene():
    for scene in sorted(ROOT.glob("assets/scenes/*.yaml")):
        yield f"run {scene.stem} {SMALL}"
    for rule in sorted(ROOT.glob("examples/*.cl")):
        yield f"run {rule.stem}.yaml --rule {rule.name} {SMALL}"
    yield "run lens.yaml --steps 0"
    yield "run divers.yaml --rule dive.cl --steps 0"
    yield f"run dam-break {SMALL} --set fluid.solver=dfsph --export fields.vti"
    yield "run dam-break -n 100k --steps 0"  # too many for the forms that suit few particles
    yield "run flock -n 100k --steps 0"
    yield from UNFINISHED


COMMANDS = {
    "gpu": list(every_scene()),
    "cpu": [f"run dam-break {SMALL} --set fluid.solver=dfsph", f"run flock {SMALL}"],
    "nvidia": [f"run dam-break {SMALL} --set fluid.solver=dfsph", "run bench-sph -n 100k --steps 0"],
}


class Program(namedtuple("Program", "origin source")):
    def files(self):
        return set(re.findall(r'^#line 1 "(.*)"', self.source, re.M))

    def traits(self):
        """Its files, and the values of the macros that the host gave it and that its files test."""
        preamble, _, rest = self.source.partition("\n#line 1 ")
        tested = set(re.findall(r"\w+", " ".join(re.findall(r"^#(?:el)?if.*", rest, re.M))))
        return self.files() | {(name, min(int(value), 3)) for name, value in
                               re.findall(r"^#define (\w+) (\d+)$", preamble, re.M) if name in tested}


def covering(programs):
    """A few programs that have the traits of all, chosen greedily."""
    traits = {program: program.traits() for program in programs}
    missing = set().union(*traits.values())
    while missing:
        best = max(traits, key=lambda program: len(traits[program] & missing))
        missing -= traits[best]
        yield best


def run(words, may_fail=False, **options):
    result = subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE, **options)
    if result.returncode != 0 and not may_fail:
        raise AssertionError(f"{' '.join(words)}\n{result.stdout[-2000:]}{result.stderr[:4000]}")
    return result.stdout


def record(kind):
    """The distinct programs that are built for a device of this kind."""
    env = {**os.environ, **LOCAL, "POSE_AS": kind, "OCL_ICD_VENDORS": os.environ["RECORDING_DRIVER"],
           "RECORDING": "recording", "SHOAL_TUNE": "", "CLPRIM_PATH": ""}
    calls = [[os.environ["LIBRARY_CALLS"]]] + [[SHOAL, *line.split()] for line in COMMANDS[kind]]
    if SHOAL_MPI and kind == "gpu":
        calls.append([MPIRUN, "-n", "2", SHOAL_MPI, "run", "dam.yaml", "--steps", "0"])
    origins = {}
    for words in calls:
        Path("recording").write_text("")
        run(words, may_fail=" ".join(words[1:]) in UNFINISHED, env=env)
        for source in Path("recording").read_text().split("\0")[:-1]:
            origins.setdefault(source.replace(SILENCER, ""), f"{kind}: {' '.join(words)}")
    return [Program(origin, source) for source, origin in origins.items()]


@unittest.skipUnless(TRANSLATOR and all(map(shutil.which, ["clang", "clang-query"])),
                     "needs clang, clang-tools and llvm-spirv")
class OtherDevices(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.addClassCleanup(os.chdir, os.getcwd())
        os.chdir(shutil.copytree(ROOT / "examples", folder.name, dirs_exist_ok=True))
        for name, content in {"divers.yaml": DIVERS, "dive.cl": DIVE, "dam.yaml": DAM}.items():
            Path(name).write_text(content)
        shutil.copy(ROOT / "tests/validation/scenes/lens.yaml", ".")
        cls.all = {kind: record(kind) for kind in COMMANDS}
        cls.chosen = {kind: programs if FULL else list(covering(programs)) for kind, programs in cls.all.items()}

    def check(self, programs, *commands):
        """Runs the commands on each program, as program.cl. Returns all that they print."""
        self.assertTrue(programs)
        printed = ""
        for program in programs:
            with self.subTest(program.origin):
                Path("program.cl").write_text(program.source)
                printed += "".join(run(words) for words in commands)
        return printed

    def test_every_file_is_in_some_program(self):
        reached = set().union(*(program.files() for programs in self.all.values() for program in programs))
        files = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("kernels/**/*.cl")}
        for_ranks = set() if SHOAL_MPI else {"kernels/core/region.cl", "kernels/core/routing.cl",
                                             "kernels/observers/probes/shared_bodies.cl"}
        self.assertEqual(files - reached - for_ranks, set(), "add a command that builds these")

    def test_every_program_of_a_gpu_compiles_for_amd(self):
        self.check(self.all["gpu"], ["clang", *STRICT, *AMD, *(["-c"] if FULL else BITCODE), "program.cl"])

    def test_they_become_spirv(self):
        self.check(self.chosen["gpu"] + self.chosen["cpu"],
                   ["clang", *STRICT, *SPIRV, *BITCODE, "program.cl"], [TRANSLATOR, "program.bc"])

    def test_those_of_nvidia_compile_for_ptx(self):
        self.check(self.chosen["nvidia"], ["clang", *STRICT, *PTX, "-fsyntax-only", "program.cl"])

    def test_no_vector_has_a_subscript(self):
        """Only clang allows that."""
        printed = self.check(self.chosen["gpu"] + self.chosen["cpu"],
                             ["clang-query", "-c", VECTOR_SUBSCRIPT, "program.cl", "--", *STRICT, *SPIRV])
        self.assertEqual(set(re.findall(r"^\S+: note: .*\n.*", printed, re.M)), set())

    def test_no_struct_is_passed_straight_from_global_memory(self):
        """NVIDIA's compiler may never end without BY_VALUE. That takes a pointer which a struct holds, and the
        programs of the segments have none."""
        printed = self.check(self.chosen["gpu"],
                             ["clang-query", "-c", "set bind-root false", "-c", "enable output print",
                              "-c", STRUCT_ARGUMENT, "program.cl", "--", *STRICT, *SPIRV])
        arguments = re.findall(r'^(\S+): note: "argument".*?^Binding for "type":\n(.*?)$', printed, re.M | re.S)
        self.assertTrue(arguments)
        self.assertEqual({place for place, kind in arguments if "__global" in kind and "/segment" not in place}, set())


if __name__ == "__main__":
    unittest.main()
