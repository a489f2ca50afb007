"""scripts/run on systems that stand-in tools make up. Nothing is installed or compiled."""

import os
import shutil
import unittest
from pathlib import Path

from program import ROOT, ProgramTest

STAND_INS = {
    "id": 'echo "$USER_ID"',
    "sudo": 'echo "sudo ran" >&2; exec "$@"',
    "dpkg-query": 'shift 3; for p; do [[ " $MISSING " == *" $p "* ]] || printf "installed:$p "; done',
    "apt-cache": 'for p; do [[ $p == -* || $p == show || $p == "$UNKNOWN" ]] || echo "Package: $p"; done',
    "apt-get": 'echo "apt-get ran: $*"',
    "cmake": 'echo "compiling"; exit "${BUILD_STATUS:-0}"',
    "../clone/build/shoal": '[ "$1" != devices ] || exit "${DEVICES_STATUS:-0}"; '
                            'printf "%s\\n" "$PWD" "$@"; exit 3',
}


class Run(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "scripts", "clone/scripts")
        os.mkdir("clone/build")
        os.mkdir("bin")
        for tool in "bash dirname readlink env mkdir grep sed getconf tail rm".split():
            os.symlink(shutil.which(tool), f"bin/{tool}")
        for name, script in STAND_INS.items():
            Path("bin", name).write_text(f"#!/usr/bin/env bash\n{script}\n")
            Path("bin", name).chmod(0o755)

    def run_script(self, status=3, **env):
        return self.shoal(["run", "my scene.yaml"], status, program="clone/scripts/run",
                          env={"PATH": os.path.abspath("bin"), "USER_ID": "1000", **env})

    def test_the_program_gets_the_callers_folder_arguments_output_and_status(self):
        result = self.run_script(MISSING="cmake")
        self.assertEqual(result.stdout.splitlines(), [os.getcwd(), "run", "my scene.yaml"])

    def test_only_what_is_missing_is_installed_and_it_is_announced_first(self):
        self.assertNotIn("apt-get", self.run_script().stderr)
        self.assertRegex(self.run_script(MISSING="cmake libyaml-dev").stderr,
                         r"(?s)^run: installing with sudo: cmake libyaml-dev\nsudo ran\n"
                         r".* install -y --no-install-recommends cmake libyaml-dev\n")
        self.assertNotIn("sudo", self.run_script(MISSING="cmake", USER_ID="0").stderr)

    def test_a_package_that_the_release_lacks_does_not_hold_up_the_others(self):
        self.assertIn("recommends cmake\n",
                      self.run_script(MISSING="cmake libimgui-dev", UNKNOWN="libimgui-dev").stderr)

    def test_pocl_is_installed_where_there_is_no_device(self):
        self.assertIn("recommends pocl-opencl-icd",
                      self.run_script(MISSING="pocl-opencl-icd", DEVICES_STATUS="1").stderr)

    def test_glfw_for_wayland_is_installed_only_where_no_other_serves_or_would_be_removed(self):
        both = "libglfw3 libglfw3-wayland"
        for missing, display, is_installed in [(both, "", True), (both, ":0", False), ("libglfw3-wayland", "", False)]:
            printed = self.run_script(MISSING=missing, WAYLAND_DISPLAY="wayland-0", DISPLAY=display).stderr
            self.assertEqual("recommends libglfw3-wayland" in printed, is_installed)

    def test_without_sudo_or_apt_the_needs_are_listed(self):
        os.remove("bin/sudo")
        self.assertIn("as root, run: apt-get install cmake", self.run_script(MISSING="cmake").stderr)
        os.remove("bin/apt-get")
        os.remove("clone/build/shoal")
        self.assertRegex(self.run_script(1, BUILD_STATUS="1").stderr,
                         r"(?s)no apt.* libyaml-dev .*compiling.*the build failed")


if __name__ == "__main__":
    unittest.main()
