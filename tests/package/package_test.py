"""Uses Oddsmith from outside its checkout: installed or packed from $ODDSMITH_BUILD, and fetched by git."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
GOLDEN = (SOURCE / "tests/sampling/game.golden").read_text()
# With these, CMake finds no library at all.
BARE_MACHINE = [
    "-DCMAKE_FIND_ROOT_PATH=/nonexistent",
    "-DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY",
    "-DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY",
    "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON",
]


class Outside(unittest.TestCase):
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(tempfile.mkdtemp(prefix="oddsmith package "))
        cls.addClassCleanup(shutil.rmtree, cls.folder)

    @classmethod
    def call(cls, *command: str | Path, status: int = 0) -> str:
        """Returns standard output or, of an expected failure, standard error."""
        done = subprocess.run(command, cwd=cls.folder, capture_output=True, text=True)
        if done.returncode != status:
            raise AssertionError(f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stderr if status else done.stdout

    def configure(self, build: str, *options: str, status: int = 0) -> str:
        consumer = SOURCE / "tests/package/consumer"
        return self.call("cmake", "-S", consumer, "-B", build, "-G", "Ninja", *options, status=status)

    def expect_golden_draws(self, *command: str | Path) -> None:
        expected = re.findall(r"^((?:weighted|bag|prd|dice):.*) #", GOLDEN, re.MULTILINE)
        self.assertEqual(len(expected), 4)
        self.assertEqual(self.call(*command).splitlines(), expected)

    def expect_working_samplers(self, build: str) -> None:
        self.call("cmake", "--build", build)
        self.assertEqual(self.call(f"{build}/game"), GOLDEN)
        self.expect_golden_draws(f"{build}/game_in_c")

        commands = json.loads((self.folder / build / "compile_commands.json").read_text())
        self.assertEqual([Path(entry["file"]).name for entry in commands], ["game.cpp"])
        self.assertNotRegex(commands[0]["command"], r" -(W|O|f|D|std=\S+20)")


class Installed(Outside):
    prefix: Path
    examples: Path
    library: Path
    program: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.call("cmake", "--install", os.environ["ODDSMITH_BUILD"], "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved")
        cls.examples = cls.prefix / "share/oddsmith/examples"
        cls.library = next(cls.prefix.rglob("liboddsmith_c.so.1"))
        cls.program = cls.prefix / "bin/oddsmith"

    def find_package(self, build: str, components: str, *options: str, status: int = 0) -> str:
        config = next(self.prefix.rglob("oddsmith-config.cmake"))
        where = f"-Doddsmith_DIR={config.parent}" if options else f"-DCMAKE_PREFIX_PATH={self.prefix}"
        return self.configure(build, where, f"-DEXAMPLES={self.examples}", f"-DCOMPONENTS={components}",
                              *options, status=status)

    def test_compares_generators(self) -> None:
        report = self.call(self.program, "rng", "compare", "pcg32", "randu", "--max-bytes", "1M", "--json")
        verdicts = {row["name"]: row["verdict"] for row in json.loads(report)["generators"]}
        self.assertEqual(verdicts, {"pcg32": "pass", "randu": "fail"})

    @unittest.skipUnless(shutil.which("avr-g++"), "avr-g++ is not installed")
    def test_builds_the_firmware(self) -> None:
        self.call(self.program, "firmware", "build", "--out", "firmware")
        self.assertEqual((self.folder / "firmware/table.hex").read_text().split()[-1], ":00000001FF")

    def test_engines_link_and_agree_with_the_programs_threadtest(self) -> None:
        tavern = self.examples / "tavern.toml"
        report = json.loads(self.call(self.program, "threadtest", tavern, "--samples", "10k", "--json"))
        expected = [f"{outcome['name']} {outcome['count']}" for outcome in report["outcomes"]]
        self.assertIn("threadkiller", [outcome["kind"] for outcome in report["outcomes"]])

        self.assertNotIn("Left out", self.find_package("all", ""))
        self.call("cmake", "--build", "all", "--target", "engines")
        self.assertEqual(self.call("all/engines", tavern, "randu").splitlines(), [*expected, "randu fails"])

    def test_only_the_engines_have_dependencies(self) -> None:
        self.assertNotIn("Left out", self.find_package("bare", "sampling;c", *BARE_MACHINE))
        self.expect_working_samplers("bare")

        self.assertIn("Left out: oddsmith::story needs", self.find_package("bare", "", *BARE_MACHINE))
        for component, cause in [("battery", "battery needs TBB"), ("bogus", "no component 'bogus'")]:
            self.assertIn(cause, self.find_package("bare", component, *BARE_MACHINE, status=1))

    def test_has_the_documented_headers_and_only_what_they_need(self) -> None:
        pages = [*(SOURCE / "docs").glob("*.md"), *(SOURCE / "examples").glob("*.c*")]
        named = {name for page in pages for name in re.findall(r"\boddsmith/[\w/]+\.h\b", page.read_text())}
        self.assertLessEqual({"oddsmith/io/world_file.h", "oddsmith/dice/audit.h"}, named)
        include = self.prefix / "include"
        needed = {str(path.relative_to(include)) for path in include.glob("oddsmith/random/*.h")}
        for name in named:
            self.call(os.environ["CXX"], "-std=c++20", "-I", include, "-xc++", "-fsyntax-only", "-MMD",
                      "-MF", "needs", include / name)
            needed.update(re.findall(r"/include/(oddsmith/\S+\.h)", (self.folder / "needs").read_text()))
        self.assertEqual({str(path.relative_to(include)) for path in include.rglob("*.h")}, needed)

    def test_python_calls_the_c_library(self) -> None:
        self.expect_golden_draws(sys.executable, self.examples / "game.py", self.library)

    def test_the_c_library_exports_its_header_and_nothing_else(self) -> None:
        header = (self.prefix / "include/oddsmith/c/oddsmith.h").read_text()
        declared = re.findall(r"^ODDSMITH_API .*?(\w+)\(", header, re.MULTILINE)
        exported = self.call("nm", "-D", "--defined-only", "--format=just-symbols", self.library).split()
        self.assertCountEqual(exported, ["ODDSMITH_1", *(f"{name}@@ODDSMITH_1" for name in declared)])


class Archive(Outside):
    """What tools/package makes, unpacked in another place."""

    root: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.call("cpack", "--config", Path(os.environ["ODDSMITH_BUILD"], "CPackConfig.cmake"))
        [archive] = cls.folder.glob("oddsmith-*.tar.gz")
        cls.call("cmake", "-E", "tar", "xf", archive)
        cls.root = (cls.folder / archive.name.removesuffix(".tar.gz")).rename(cls.folder / "moved")

    def test_runs_through_a_link_whatever_libraries_a_cluster_has_loaded(self) -> None:
        (self.folder / "link").symlink_to(self.root / "bin/oddsmith")
        (self.folder / "libstdc++.so.6").write_text("not a library")
        story = self.root / "share/oddsmith/examples/lighthouse.ink"
        printed = self.call("env", "-i", f"LD_LIBRARY_PATH={self.folder}", "./link", "threadtest", story)
        self.assertIn("3.86% of threads die in tower", printed)

    def test_needs_only_its_own_libraries_and_glibc_2_28(self) -> None:
        libraries = list(self.root.glob("lib*/oddsmith/*"))
        glibc = r"^(lib(c|m|dl|rt|pthread)|ld-linux-x86-64)\.so"
        for binary in [self.root / "bin/oddsmith", *libraries]:
            about = self.call("objdump", "-p", binary)
            for needed in set(re.findall(r"NEEDED +(\S+)", about)) - {path.name for path in libraries}:
                self.assertRegex(needed, glibc)
            self.assertRegex(about, r"RPATH +\$ORIGIN[^:\s]*\n")
            for minor in re.findall(r"\bGLIBC_2\.(\d+)", about):
                self.assertLessEqual(int(minor), 28, binary)

    def test_has_the_licences(self) -> None:
        named = {path.name for path in (self.root / "share/oddsmith/licences").iterdir()}
        self.assertLessEqual({"fmt", "icu", "libstdc++", "libzip", "tbb", "xbyak"}, named)


class Debian(Outside):
    """Unpacks the .deb, since installing it would need root."""

    deb: Path

    @classmethod
    def setUpClass(cls) -> None:
        if not shutil.which("dpkg-shlibdeps"):
            raise unittest.SkipTest("dpkg-dev is not installed")
        super().setUpClass()
        cls.call("cpack", "--config", Path(os.environ["ODDSMITH_BUILD"]) / "CPackConfig.cmake")
        [cls.deb] = cls.folder.glob("oddsmith_*.deb")
        cls.call("dpkg-deb", "--extract", cls.deb, "root")

    def field(self, name: str) -> str:
        return self.call("dpkg-deb", "--field", self.deb, name).strip()

    def test_its_program_has_its_version_and_runs_its_example(self) -> None:
        program, tavern = "root/usr/bin/oddsmith", "root/usr/share/oddsmith/examples/tavern.toml"
        self.assertIn(self.field("Version"), self.call(program, "--version").split())
        arguments = ("threadtest", tavern, "--samples", "10k", "--json")
        built = Path(os.environ["ODDSMITH_BUILD"]) / "oddsmith"
        self.assertEqual(self.call(program, *arguments), self.call(built, *arguments))

    def test_it_depends_on_every_library_that_the_program_loads(self) -> None:
        depends = {entry.split()[0] for entry in self.field("Depends").split(",")}
        libraries = re.findall(r"NEEDED +(\S+)", self.call("objdump", "-p", "root/usr/bin/oddsmith"))
        self.assertIn("libc.so.6", libraries)
        for library in libraries:
            owners = re.findall(r"^[^:]+", self.call("dpkg-query", "--search", f"*/{library}"), re.MULTILINE)
            self.assertTrue(depends.intersection(owners), f"{library} is in {owners}, not in {depends}")

    def test_its_files_are_under_usr_and_only_root_can_change_them(self) -> None:
        for line in self.call("dpkg-deb", "--contents", self.deb).splitlines():
            self.assertRegex(line, r"^(l.{9}|[-d]rw.r-.r-.) root/root .* \./usr/")


class Fetched(Outside):
    """Fetches the last commit, so it does not see uncommitted changes."""

    @classmethod
    def setUpClass(cls) -> None:
        if not (SOURCE / ".git").exists():
            raise unittest.SkipTest(f"{SOURCE} is not a git checkout")
        super().setUpClass()

    def test_a_game_gets_the_samplers_and_keeps_its_settings(self) -> None:
        commit = self.call("git", "-C", SOURCE, "rev-parse", "HEAD").strip()
        self.configure("game", f"-DREPOSITORY={SOURCE.as_uri()}", f"-DCOMMIT={commit}",
                       f"-DEXAMPLES={SOURCE / 'examples'}", *BARE_MACHINE)
        self.expect_working_samplers("game")

        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", (self.folder / "game/CMakeCache.txt").read_text())
        self.assertIn("Total Tests: 0", self.call("ctest", "--test-dir", "game", "--show-only"))
        self.call("cmake", "--install", "game", "--prefix", "unwanted")
        self.assertFalse((self.folder / "unwanted").exists())


if __name__ == "__main__":
    unittest.main(verbosity=2)
