"""The manual's commands run, and its links lead somewhere."""
import re
import shutil
import subprocess
import unittest
from urllib.parse import unquote

from harness import PROJECT, ProgramTest, environment_with_program

PAGES = sorted([*PROJECT.glob("README.md"), *PROJECT.glob("docs/*.md")])
CODE_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)
LINK = re.compile(r"""\]\(([^)\s]+)[^)]*\)|\b(?:src|srcset|href)="([^"]+)\"""")
# Commands that the tests do not install.
BIG_TOOLS = {"pdflatex": r"pdflatex|paper/build", "libreoffice": r"libreoffice|soffice"}


def prose_of(page):
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class DocsTest(ProgramTest):
    def test_the_commands_run(self):
        """A page's blocks run in order, in a folder of its own."""
        count = 0
        for page in PAGES:
            folder = self.folder / page.stem
            shutil.copytree(PROJECT / "examples", folder / "examples")
            for language, block in CODE_BLOCK.findall(page.read_text(encoding="utf-8")):
                if language == "sh":
                    count += 1
                    with self.subTest(page=page.name, block=block[:60]):
                        self.run_block(block, folder)
        self.assertGreater(count, 10)

    def run_block(self, block, folder):
        for tool, use in BIG_TOOLS.items():
            if re.search(use, block) and not shutil.which(tool):
                self.skipTest(f"needs {tool}")
        done = subprocess.run(["bash", "-eu", "-c", block], cwd=folder, capture_output=True,
                              stdin=subprocess.DEVNULL, env=environment_with_program(), check=False)
        self.assertEqual(done.returncode, 0, done.stderr.decode(errors="replace"))
        # An error early in a pipeline does not reach the exit status.
        self.assertNotRegex(done.stderr, rb"perfplate: (?!warning)|Sanitizer|runtime error")

    def test_links_and_images_exist(self):
        for page in PAGES:
            for found in LINK.finditer(re.sub(r"`[^`\n]*`", "", prose_of(page))):
                link = found[1] or found[2]
                if re.match(r"[a-z]+:", link):
                    continue
                path, _, anchor = unquote(link).partition("#")
                target = (page.parent / path).resolve() if path else page
                with self.subTest(page=page.name, link=link):
                    self.assertTrue(target.exists() and target.is_relative_to(PROJECT))
                    if anchor and target.suffix == ".md":
                        self.assertIn(anchor, anchors_of(target))


if __name__ == "__main__":
    unittest.main()
