import os
import re
import shlex
import shutil
import sys
import unittest
from pathlib import Path

from program import HAS_VIEWER, ROOT
from shipping import BUILD, CMAKE, ShippingTest

CPACK = Path(shutil.which(CMAKE)).with_name("cpack")


def files_in(folder):
    return {path.relative_to(folder) for path in Path(folder).rglob("*") if not path.is_dir()}


class Installed(ShippingTest):
    def setUp(self):
        super().setUp()
        self.call(CMAKE, "--install", BUILD, "--prefix", os.path.abspath("first"))
        self.prefix = Path("first").rename("moved").resolve()
        self.libraries = next(self.prefix.rglob("libshoal.so")).parent

    def test_cmake_finds_both_libraries(self):
        shutil.copytree(self.prefix / "share/doc/shoal/examples", "mine")
        with open("mine/CMakeLists.txt", "a") as lists:
            lists.write("find_package(clprim 0.1 REQUIRED)\n"
                        "target_link_libraries(dam_break PRIVATE clprim::clprim)\n")
        self.build("mine", "build", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.assert_example_runs("build/dam_break")

    def test_pkg_config_serves_c_and_cpp(self):
        flags = self.call("env", "-C", "moved", "pkg-config", "--cflags", "--libs", "shoal", "clprim",
                          PKG_CONFIG_PATH=f"../{self.libraries.relative_to(Path.cwd())}/pkgconfig")
        Path("moved/both.cpp").write_text(
            "#include <clprim/clprim.h>\n#include <shoal/shoal.h>\n"
            "int main() { return !shoal_version() || !clprim_status_string(CLPRIM_OK); }\n")
        for compiler, source in [("c++", "both.cpp"), ("cc", ROOT / "examples/dam_break.c")]:
            self.call("env", "-C", "moved", compiler, "-Wall", "-Werror", source, *shlex.split(flags))
        self.assert_example_runs("moved/a.out", LD_LIBRARY_PATH=str(self.libraries))

    def test_the_libraries_export_what_their_headers_declare_and_no_more(self):
        for name in ["shoal", "clprim"]:
            symbols = self.call("nm", "-D", "--defined-only", self.libraries / f"lib{name}.so")
            headers = "".join(path.read_text() for path in (self.prefix / "include" / name).iterdir())
            declared = re.findall(rf"^{name.upper()}_API [^(;]*?({name}_\w+)\(", headers, re.M)
            self.assertEqual({line.split()[-1] for line in symbols.splitlines()}, set(declared))

    def test_the_man_page_has_every_option_and_the_desktop_entry_its_icon(self):
        page = (self.prefix / "share/man/man1/shoal.1").read_text().replace("\\-", "-")
        for option in re.findall(r"--[a-z-]+", self.shoal("bench -h").stdout + self.shoal("-h").stdout):
            self.assertIn(option, page)
        for name in ["applications/shoal.desktop", "icons/hicolor/scalable/apps/shoal.svg"]:
            self.assertEqual((self.prefix / "share" / name).exists(), HAS_VIEWER)

    def test_the_manuals_links_lead_to_installed_files(self):
        for page in (self.prefix / "share/doc/shoal").rglob("*.md"):
            for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_bash_completes_commands_scenes_options_and_keys(self):
        script = ('source moved/share/bash-completion/completions/shoal; COMP_WORDS=("$@"); '
                  'COMP_CWORD=$(($# - 1)); _shoal "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"')
        Path("dam.yaml").touch()
        for line, expected in [("ru", "run"), ("run dam", "dam-break dam.yaml"), ("bench --war", "--warmup"),
                               ("run flock --sort r", "radix"), ("run --sort = r", "radix"),
                               ("bench --sort al", "all"), ("run --sort al", ""),
                               ("run --set grav", "gravity="), ("run --set seed = f", ""),
                               ("run --set flocks.0.coh", "flocks.0.cohesion=")]:
            offered = self.call("bash", "-c", script, "bash", "moved/bin/shoal", *line.split())
            self.assertEqual(offered.split(), expected.split(), line)

    def test_the_tarball_stands_alone(self):
        self.call(CPACK, "--config", BUILD / "CPackConfig.cmake", "-G", "TGZ", "-B", Path.cwd())
        shutil.unpack_archive(next(Path().glob("*.tar.gz")), "unpacked")
        (prefix,) = Path("unpacked").iterdir()
        self.assertEqual(files_in(prefix), files_in(self.prefix))
        self.assert_stands_alone(prefix)

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs dpkg-dev")
    def test_the_debian_packages_hold_everything_and_name_what_they_need(self):
        self.call(CPACK, "--config", BUILD / "CPackConfig.cmake", "-G", "DEB", "-B", Path.cwd())
        for name, needs in [("libclprim", ["libopencl", "opencl-icd"]),
                            ("libshoal", ["libclprim", "libyaml", "libassimp"]),
                            ("shoal", ["libclprim", "libyaml", *["libegl"] * HAS_VIEWER]),
                            ("python3-shoal", ["python3-numpy", "libshoal", "libclprim"]),
                            *[("shoal-mpi", ["libclprim", "mpi"])] * (self.prefix / "bin/shoal-mpi").exists()]:
            (package,) = Path().glob(f"{name}_*.deb")
            for need in needs:
                self.assertIn(need, self.call("dpkg-deb", "--field", package, "Depends"))
            self.call("dpkg-deb", "--extract", package, "system")
        depends = self.call("dpkg-deb", "--field", next(Path().glob("shoal_*.deb")), "Depends")
        self.assertEqual(re.findall(r"libglfw[^,\n]*", depends), ["libglfw3 | libglfw3-wayland"] * HAS_VIEWER)
        self.assertEqual(files_in("system/usr"), files_in(self.prefix))
        self.assertIn("state hash", self.call("system/usr/bin/shoal", "run", "birds.yaml"))
        self.call(sys.executable, "-Bc", "import shoal; shoal.Simulation('birds.yaml').step()",
                  PYTHONPATH="system/usr/lib/python3/dist-packages")


if __name__ == "__main__":
    unittest.main()
