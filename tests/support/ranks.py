"""Runs shoal-mpi on this computer alone, over shared memory."""

import json
import os
import time
from pathlib import Path

from program import PATIENCE, ROOT, ProgramTest, rows

SHOAL_MPI = os.environ.get("SHOAL_MPI", str(ROOT / "build" / "shoal-mpi"))
MPIRUN = os.environ.get("MPIRUN", "mpirun.openmpi")
LOCAL = {
    "POCL_MAX_PTHREAD_COUNT": "1", "OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1", "OMPI_MCA_hwloc_base_binding_policy": "none",
    "OMPI_MCA_plm": "isolated", "OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none", "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",  # or the launcher would wait after every failure
    "HWLOC_COMPONENTS": "-opencl,-gl",  # or the launcher would start the drivers too
    "HYDRA_LAUNCHER": "fork", "HYDRA_IFACE": "lo", "UCX_TLS": "self,posix",
}

# Most tests share this scene, so that the driver compiles few kernels. Its jet starts late.
DAM = """
dimensions: 2
domain: {min: [0, 0], max: [1.6, 1]}
time: {end: 1}
fluid:
  spacing: 0.015
  fill: [{box: {min: [0, 0], max: [0.45, 0.6]}}]
emitters: [{name: jet, position: [0.3, 0.8], direction: [1, -1], radius: 0.06, speed: 3, start: 0.01, stop: 0.05}]
probes:
  - {name: P, measure: pressure, at: [0.2, 0.1]}
  - {name: H, measure: height, at: [0.2, 0]}
  - {name: front, measure: front}
  - {name: E, measure: kinetic_energy}
  - {name: N, measure: count}
  - {name: R, measure: run_up, of: domain}
"""


class RanksTest(ProgramTest):
    launcher, program = MPIRUN, SHOAL_MPI

    def setUp(self):
        super().setUp()
        Path("dam.yaml").write_text(DAM)

    def on(self, ranks):
        """The options of `start` for so many ranks."""
        return {"before": [self.launcher, "-n", str(ranks)], "program": self.program, "env": LOCAL}

    def run_on(self, ranks, arguments):
        """The summary. No ranks means plain shoal."""
        return self.json(f"run {arguments}", **(self.on(ranks) if ranks else {}))

    def assert_same_particles(self, path, other, tolerance):
        wanted, found = rows(path), rows(other)
        self.assertEqual([(row["id"], row["group"]) for row in wanted], [(row["id"], row["group"]) for row in found])
        furthest = max(abs(float(a[x]) - float(b[x])) for a, b in zip(wanted, found) for x in "xyz")
        self.assertLessEqual(furthest, tolerance)

    def assert_as_on_one_device(self, arguments, tolerance, counts=(2, 3, 4), probes=2e-3):
        """Returns the summary of plain shoal."""
        wanted = self.run_on(0, f"{arguments} --export one.csv")
        for ranks in counts:
            with self.subTest(ranks=ranks):
                found = self.run_on(ranks, f"{arguments} --export many.csv")
                self.assertEqual(found["ranks"], ranks)
                for name in ["particles", "fluid", "agents", "emitted", "removed", "steps"]:
                    self.assertEqual(found[name], wanted[name], name)
                self.assertAlmostEqual(found["time"] / wanted["time"], 1, 5)
                self.assert_same_particles("one.csv", "many.csv", tolerance)
                for name, column in wanted["probes"].items():
                    scale = max(abs(column["min"]), abs(column["max"]), 1e-3)
                    self.assertAlmostEqual(found["probes"][name]["last"], column["last"],
                                           delta=probes * scale, msg=name)
        return wanted

    def ranks_of(self, process, count):
        """The process ids of a launcher's ranks."""
        deadline = time.monotonic() + PATIENCE
        while len(found := ranks_below(process.pid)) < count:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)
        return found

    def summary_of(self, result):
        return json.loads(result.stdout[result.stdout.index("{"):result.stdout.rindex("}") + 1])


def ranks_below(pid):
    children = [int(child) for tasks in Path(f"/proc/{pid}/task").glob("*/children")
                for child in tasks.read_text().split()]
    names = {child: Path(f"/proc/{child}/comm").read_text() for child in children}
    return [rank for child in children for rank in ([child] if "shoal" in names[child] else ranks_below(child))]
