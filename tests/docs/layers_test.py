"""Holds the folders of src/oddsmith to the table in docs/architecture.md."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = ROOT / "src/oddsmith"
ENGINES = {"story", "odds", "dice", "battery", "table"}


def allowed_includes() -> dict[str, set[str]]:
    """By folder, in the table's order."""
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    table = page.partition("| Folder | Job | Includes |")[2].partition("\n\n")[0]
    return {folder: set(re.findall(r"`(\w+)`", cell)) | (ENGINES if "engines" in cell else set())
            for folder, cell in re.findall(r"^\| `(\w+)/` \|.*\|(.*)\|$", table, re.MULTILINE)}


def sources(folder: str) -> dict[Path, str]:
    paths = [*(LIBRARY / folder).rglob("*.h"), *(LIBRARY / folder).rglob("*.cpp")]
    return {path: path.read_text(encoding="utf-8") for path in paths}


class Layers(unittest.TestCase):
    def test_every_folder_has_a_row_that_names_only_rows_above(self) -> None:
        table = allowed_includes()
        self.assertCountEqual(table, [path.name for path in LIBRARY.iterdir() if path.is_dir()])
        for row, (folder, allowed) in enumerate(table.items()):
            self.assertEqual(allowed - set(list(table)[:row]), set(), folder)

    def test_a_folder_includes_only_what_its_row_names(self) -> None:
        for folder, allowed in allowed_includes().items():
            for path, text in sources(folder).items():
                included = set(re.findall(r'#include "(?:oddsmith/)?(\w+)/', text))
                self.assertEqual(included - allowed - {folder}, set(), path)

    def test_no_engine_prints_or_knows_json_or_html(self) -> None:
        forbidden = r"#include <(?:iostream|cstdio|fstream|nlohmann|kainjow)|fmt::print"
        for folder in ENGINES:
            for path, text in sources(folder).items():
                self.assertEqual(re.findall(forbidden, text), [], path)


if __name__ == "__main__":
    unittest.main()
