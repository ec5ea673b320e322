import tempfile
import unittest
from pathlib import Path

from check_page import faults_of


def faults(text: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "page.md"
        page.write_text(text)
        return "\n".join(faults_of(page, program=Path("/bin/echo")))


class CheckPage(unittest.TestCase):
    def test_a_sound_page_passes(self) -> None:
        self.assertEqual(faults(
            "# The `odds`, exactly\n[up](#the-odds-exactly) [here](page.md) [far](https://example.org/a#b)\n"
            "`a[i](x)`\n```text\nfalse\n```\n"
            "```sh\ntools/test\nls examples/tavern.toml\nfalse  # exits with 1\noddsmith a; oddsmith b\n```\n"
            "```output\nexamples/tavern.toml\n...\nb\n```\n"), "")

    def test_each_kind_of_fault_is_named(self) -> None:
        for text, cause in [
            ("\n```sh\nfalse\ntrue\n```\n", "page.md:2: the block failed"),
            ("```sh\nfalse | cat\n```\n", "exit status 1 from"),
            ("```sh\ntrue  # exits with 1\n```\n", "exit status 0, where the page says 1"),
            ("```sh\n(exit 2)  # exits with 1\n```\n", "exit status 2, where the page says 1"),
            ("```sh\nseq 2\n```\n```output\n2\n1\n```\n", "no longer print\n1\n"),
            ("```text\n\n```\n[gone](gone.md)\n", "page.md:4: there is no gone.md"),
            ("```text\n# Comment\n```\n[a](page.md#comment)\n", "no heading #comment"),
        ]:
            with self.subTest(text):
                self.assertIn(cause, faults(text))


if __name__ == "__main__":
    unittest.main()
