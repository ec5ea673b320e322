"""Holds the folders of src/oddsmith to the table in docs/architecture.md."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = ROOT / "src/oddsmith"
ENGINES = {"story", "ink", "tuner", "players", "routes", "rare", "odds", "dice", "promises", "battery",
           "table", "notation"}
# All that run/ and threads/ may include from outside. None has a terminal, a file, a process or a thread.
PURE_HEADERS = {"algorithm", "array", "bit", "cctype", "cmath", "cstddef", "cstdint", "fmt/format.h",
                "fmt/ranges.h", "functional", "limits", "map", "memory", "numeric", "optional", "ranges",
                "set", "span", "string", "string_view", "tuple", "type_traits", "utility", "variant",
                "vector"}
# Ways to the machine that another header may bring along.
IMPURE_CALLS = r"\b(?:os::|tbb::|CLI::|fmt::print|std::(?:f?printf|f?puts|fopen|cout|cerr)|read_world\b)"
LINUX_ONLY = (r"\b(?:pipe2|dup3|memfd_create|madvise|prctl|syscall|getrandom|sched_\w+affinity|\w+_np)\("
              r'|F_\wETPIPE|F_OFD_|O_TMPFILE|"/?(?:proc|sys)/'
              r"|<(?:pty|malloc|linux/\w+|sys/(?:epoll|inotify|sendfile))\.h>")


def allowed_includes() -> dict[str, set[str]]:
    """By folder, in the table's order."""
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    table = page.partition("| Folder | Job | Includes |")[2].partition("\n\n")[0]
    return {folder: set(re.findall(r"`(\w+)`", cell)) | (ENGINES if "engines" in cell else set())
            for folder, cell in re.findall(r"^\| `(\w+)/` \|.*\|(.*)\|$", table, re.MULTILINE)}


def sources(folder: str) -> dict[Path, str]:
    paths = [*(LIBRARY / folder).rglob("*.h"), *(LIBRARY / folder).rglob("*.cpp")]
    return {path: path.read_text(encoding="utf-8") for path in paths}


def impurities(text: str) -> list[str]:
    headers = re.findall(r'#\s*include\s*[<"]([^>"]+)', text)
    ours = r"oddsmith/(?!os/|avr/(?!fit\.h))"
    strangers = [header for header in headers if header not in PURE_HEADERS and not re.match(ours, header)]
    return strangers + re.findall(IMPURE_CALLS, text)


class Layers(unittest.TestCase):
    def test_every_folder_has_a_row_that_names_only_rows_above(self) -> None:
        table = allowed_includes()
        self.assertCountEqual(table, [path.name for path in LIBRARY.iterdir() if path.is_dir()])
        for row, (folder, allowed) in enumerate(table.items()):
            self.assertEqual(allowed - set(list(table)[:row]), set(), folder)

    def test_a_folder_includes_only_what_its_row_names(self) -> None:
        for folder, allowed in allowed_includes().items():
            shared = {folder} if folder in ("random", "sampling", "c") else {folder, "base"}
            shared |= {"firmware"} if folder == "avr" else set()
            for path, text in sources(folder).items():
                included = set(re.findall(r'#include "(?:oddsmith/)?(\w+)/', text))
                self.assertEqual(included - allowed - shared, set(), path)

    def test_no_engine_prints_or_knows_json_or_html(self) -> None:
        forbidden = r"#include <(?:iostream|cstdio|fstream|nlohmann)|fmt::print"
        for folder in ENGINES:
            for path, text in sources(folder).items():
                self.assertEqual(re.findall(forbidden, text), [], path)

    def test_the_application_has_no_terminal_files_or_processes(self) -> None:
        for folder in ("run", "threads"):
            self.assertTrue(sources(folder))
            for path, text in sources(folder).items():
                self.assertEqual(impurities(text), [], path)

    def test_only_one_folder_makes_calls_that_only_linux_has(self) -> None:
        texts = sources(".") | sources("../../tools/cli")
        folders = {path.parent.name for path, text in texts.items() if re.search(LINUX_ONLY, text)}
        self.assertEqual(folders, {"platform"})

    def test_each_way_to_the_machine_is_noticed(self) -> None:
        for header in ("<iostream>", "<cstdio>", "<unistd.h>", "<filesystem>", "<fstream>", "<CLI/CLI.hpp>",
                       "<oneapi/tbb/parallel_for.h>", '"oddsmith/os/process.h"', '"oddsmith/avr/build.h"'):
            self.assertEqual(impurities(f"#include <vector>\n#include {header}"), [header[1:-1]])
        self.assertEqual(impurities('fmt::print("{}", io::read_world(path));'), ["fmt::print", "read_world"])


if __name__ == "__main__":
    unittest.main()
