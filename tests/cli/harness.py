"""Runs the program under test in a scratch folder."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
SHARED = PROJECT.parent / "shared"
PROGRAM = os.path.abspath(os.environ.get("PERFPLATE", PROJECT / "build" / "perfplate"))
PROFILES = PROJECT / "examples" / "profiles"
SAMPLES = sorted(PROFILES.glob("*.txt"))

needs_shared = unittest.skipUnless(SHARED.is_dir(), "needs ../shared")


def environment_with_program(**variables):
    """For a shell, in which `perfplate` is then the program under test."""
    return os.environ | {"PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}"} | variables


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def perfplate(self, *arguments, status=0, **options):
        """Runs it, checks its exit status and returns the finished process."""
        options.setdefault("cwd", self.folder)
        done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True,
                              encoding="utf-8", errors="replace", check=False, **options)
        self.assertEqual(done.returncode, status, f"{arguments}: {done.stderr}")
        return done

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def pdf_text(self, name):
        return subprocess.check_output(["pdftotext", "-layout", self.folder / name, "-"],
                                       encoding="utf-8")

    def lint_pdfs(self, paths, min_pt=6.5):
        done = subprocess.run([SHARED / "tools" / "pdf-lint", "--min-pt", str(min_pt), *paths],
                              capture_output=True, text=True, cwd=self.folder, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
