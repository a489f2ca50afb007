"""Follows the manual, page by page, at a small size.

A block whose first line is a comment with a file's name is saved under that name. Each `shoal`
command in an `sh` block is run, and each whole scene is checked. Other blocks are only shown.
"""

import os
import re
import shlex
import unittest
from pathlib import Path

from program import HAS_VIEWER, ROOT, ProgramTest

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = "run sweep measure bench check scenes keys devices selftest --version".split()
SIZES = {"-n", "--particles", "--sizes", "--steps", "--time", "--from", "--warmup", "--repeat",
         "--size"}
PICTURES = {"--screenshot", "--video"}
SMALL = {"run": "-n 2k --steps 2 --size 64x48", "resume": "--steps 4", "view": "-n 2k", "sweep": "--steps 2",
         "check": "-n 2k", "bench": "--sizes 2k --warmup 1 --steps 1 --repeat 1"}


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Examples(ProgramTest):
    def follow(self, line):
        words, env = shlex.split(line, comments=True), {}
        while words and re.match(r"\w+=", words[0]):
            env.update([words.pop(0).split("=", 1)])
        if words[:1] not in (["shoal"], ["build/shoal"], ["scripts/run"]):
            return
        end = next((i for i, word in enumerate(words) if word in (">", "|")), len(words))
        words, redirection = words[1:end], words[end:]
        named = words and words[0] in COMMANDS
        kind = "resume" if "--resume" in words else words[0] if named else "view"
        small = [word for before, word in zip(["", *words], words) if not {before, word} & SIZES]
        # Particles from a file cannot be rescaled.
        small += SMALL.get(kind, "").removeprefix("-n 2k" * ("fill=[{file" in line)).split()
        if not HAS_VIEWER and (PICTURES & set(words) or "png" in line):
            return
        if kind == "view":  # everything is read and checked before the window fails to open
            self.refused(["view", *small[small[0] == "view":]], status=1, env=env)
        elif redirection[:1] == [">"]:
            Path(redirection[1]).write_text(self.shoal(small, env=env).stdout)
        else:
            self.shoal(small, env=env)

    def read(self, language, text):
        name = re.match(r"(?:#|//) ([\w-]+\.\w+)\b", text)
        if name:
            Path(name[1]).write_text(text)
        if language == "yaml" and re.search(r"^(domain:|.*container: true)", text, re.M):
            Path("block.yaml").write_text(text)
            self.shoal("check block.yaml")
        if language == "sh":
            for line in text.replace("\\\n", " ").splitlines():
                self.follow(line)

    def test_every_command_and_scene_works(self):
        for page in PAGES:
            os.mkdir(page.stem)
            os.chdir(page.stem)
            for language, text in blocks(page):
                with self.subTest(page=page.name, block=text):
                    self.read(language, text)
            os.chdir("..")

    def test_the_examples_of_the_help_work(self):
        lines = re.findall(r"^  (shoal (?:run|measure) .*)", self.shoal("--help").stdout, re.M)
        self.assertEqual(len(lines), 2)
        for line in lines:
            self.follow(line)


class References(ProgramTest):
    def test_every_link_leads_somewhere_and_every_page_is_listed(self):
        for page in PAGES:
            for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, target=target):
                    path = page.parent / target if target else page
                    self.assertTrue(path.exists())
                    self.assertTrue(not anchor or anchor in anchors(path), anchor)
        for page in PAGES[1:]:
            self.assertTrue(f"({page.relative_to(ROOT).as_posix()})" in PAGES[0].read_text(), page.name)

    def test_the_command_lines_page_has_every_option_and_member(self):
        page = (ROOT / "docs/command-line.md").read_text()
        helps = self.shoal("view --help").stdout + self.shoal("bench --help").stdout
        self.assertEqual(set(re.findall(r"--[a-z][a-z-]+", page)),
                         set(re.findall(r"--[a-z][a-z-]+", helps)))
        (timed,) = self.json("bench birds.yaml --steps 1 --repeat 1")["results"]
        members = {*timed, *self.json("check water.yaml")}
        self.assertEqual(members - set(re.findall(r"`(\w+)`", page)), set())

    def test_libshoals_page_shows_the_example_and_real_calls(self):
        page = ROOT / "docs/libshoal.md"
        self.assertEqual(blocks(page)[0][1], (ROOT / "examples/dam_break.c").read_text())
        headers = "".join(path.read_text() for path in (ROOT / "sim/include/shoal").iterdir())
        names = re.compile(r"\bshoal_\w+|\bSHOAL_\w+")
        self.assertLessEqual(set(names.findall(page.read_text())), set(names.findall(headers)))


if __name__ == "__main__":
    unittest.main()
