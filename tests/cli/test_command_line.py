"""Advice after a mistake, the data options on every command and output, `check`, and progress."""
import os
import pty
import resource
import select
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import PROFILES, PROGRAM, ProgramTest

FORMATS = ("pdf", "html", "svg", "png", "md", "tex", "csv", "json", "txt")
PATIENCE_S = 60


def table(**seconds):
    return "Name,Time (s)\n" + "".join(f"{name},{time}\n" for name, time in seconds.items())


class MistakeTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.csv", table(solve=6, relax=2))

    def message(self, line):
        done = self.perfplate(*line.split(), status=2)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r"\Aperfplate: [^\n]+\n\Z")
        return done.stderr

    def test_a_mistyped_name_gets_the_nearest(self):
        for line, nearest in {
            "reprot a.csv": "report",
            "help figuer": "figure",
            "--verison": "--version",
            "report a.csv --anonymise": "--anonymize",
            "report a.csv --thme=dark": "--theme",
            "report a.csv -theme dark": "--theme",
            "check a.csv a.csv --max 3": "--max-slowdown",
            "report a.csv -t tiket": "ticket",
            "site a.csv -o public -t tiket": "ticket",
            "template slide": "slides",
            "report a.csv --theme drak": "dark",
            "figure coverage a.csv --size ieee-colum": "ieee-column",
            "figure covrage a.csv": "coverage",
            "figure coverage a.csv --of function": "functions",
            "report a.csv --set tpo=3": "top",
            "report a.csv --rename slove=x": "solve",
        }.items():
            with self.subTest(line):
                self.assertIn(f'did you mean "{nearest}"?', self.message(line))

    def test_other_mistakes_say_what_to_do(self):
        for line, advice in {
            "": "see perfplate --help",
            "report": "name a profile",
            "report a.csv -x": "see perfplate report --help",
            "report a.csv --of loops": '--of is not an option of "report"',
            "report a.csv --keep-paths=no": "--keep-paths takes no value",
            "report a.csv --top 0": "a number from 1",
            "report a.csv --only (": "backslash",
            "report a.csv -o r.doc": "use one of pdf, html",
            "report a.csv -o -": "--format json",
            "report a.csv -o r.pdf --format svg": "use -o -",
            "figure a.csv": "use one of coverage",
            "check a.csv": "two inputs",
            "site a.csv": "-o public",
        }.items():
            with self.subTest(line):
                self.assertIn(advice, self.message(line))
        self.assertEqual(os.listdir(self.folder), ["a.csv"])

    def test_lack_of_memory_is_an_error_like_any_other(self):
        self.write("big.csv", table(**{f"f{row}": 1 for row in range(500_000)}))
        if b"__asan_init" in Path(PROGRAM).read_bytes():
            # AddressSanitizer cannot start under the system's limit, but has one of its own.
            limit = {"env": os.environ | {
                "ASAN_OPTIONS": "allocator_may_return_null=1:max_allocation_size_mb=8"}}
        else:
            limit = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_DATA, (30 << 20,) * 2)}
        done = self.perfplate("report", "big.csv", "-o", "r.pdf", status=2, **limit)
        self.assertIn("perfplate: out of memory; ", done.stderr)

    def test_nothing_is_printed_if_a_file_fails(self):
        self.message("report a.csv -o - --format json -o absent/r.pdf")


class DataOptionTest(ProgramTest):
    """Each option is tried on report, figure, check and site."""

    def setUp(self):
        super().setUp()
        self.write_inputs("walrus", "otter", "heron", "monday", "friday")

    def write_inputs(self, hot, cold, module, *labels):
        self.inputs = [f"{label}.csv" for label in labels]
        for name, seconds in zip(self.inputs, (20, 19)):
            self.write(name, f"Name,Module,Time (s)\n{hot}._omp_fn.0,{module},{seconds}\n"
                             f"{hot}._omp_fn.1,{module},11\n{cold},{module},7\n")

    def outputs(self, *options, inputs=None):
        """The bytes of every file that each command writes, and of what it prints."""
        inputs = inputs or self.inputs
        out = self.folder / "out"
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir()
        for command in (["report"], ["figure", "heatmap"], ["check"]):
            files = [f"--output=out/{command[0]}.{kind}" for kind in FORMATS]
            done = self.perfplate(*command, *inputs, *options, *files, "--svg-text", "--dpi=30")
            self.write(f"out/{command[0]}.said", done.stdout + done.stderr)
        self.perfplate("report", *inputs, "-o", "both.json")
        self.perfplate("site", "both.json", *options, "-o", "out/site")
        return {str(path.relative_to(out)): path.read_bytes()
                for path in out.rglob("*") if path.is_file()}

    def texts(self, *options):
        """What each output with a list of functions reads like."""
        return {name: self.pdf_text(f"out/{name}") if name.endswith(".pdf") else data.decode()
                for name, data in self.outputs(*options).items()
                if not name.endswith((".png", ".said", "index.html", "figure.md"))
                and "-figures/" not in name}

    def assert_changes_every_output(self, *options, but=()):
        plain, changed = self.outputs(), self.outputs(*options)
        for name in plain.keys() & changed.keys():
            if "-figures/" not in name and not name.endswith((".said", "index.html", *but)):
                self.assertNotEqual(changed[name], plain[name], name)

    def test_rename(self):
        texts = self.texts("--rename", "walrus=beaver", "--rename", "friday=sunday")
        self.assertEqual(len(texts), 24)
        for name, text in texts.items():
            self.assertIn("beaver", text, name)
            self.assertIn("sunday", text, name)

    def test_only(self):
        for name, text in self.texts("--only", "^wal").items():
            self.assertIn("walrus", text, name)
            # JSON is the whole profile.
            self.assertEqual("otter" in text, name.endswith(".json"), name)

    def test_no_group(self):
        self.assert_changes_every_output("--no-group")
        self.assertEqual(self.read("out/figure.csv").count("walrus"), 2)

    def test_baseline(self):
        # Plain tables of seconds are the same against any baseline.
        self.assert_changes_every_output("--baseline", "friday", but=(".csv", ".tex"))
        self.assertRegex(self.read("out/report.json"), r'"baseline": ?"friday"')

    def test_anonymize_leaves_no_trace_of_a_name(self):
        first = self.outputs("--anonymize", "--baseline", "friday")
        # Functions are numbered in the order of their names, so these keep that order.
        self.write_inputs("zebra", "ibex", "newt", "tuesday", "saturday")
        second = self.outputs("--anonymize", "--baseline", "saturday")
        self.assertEqual(first.keys(), second.keys())
        for name, data in first.items():
            self.assertEqual(second[name], data, name)

    def test_anonymize_hides_the_names_of_a_real_profile(self):
        sample = (PROFILES / "cloverleaf-cpp-tree.txt").read_text(encoding="utf-8")
        inputs = [self.write(f"clover-{day}.txt", sample).name for day in ("monday", "friday")]
        options = ("--anonymize", "--keep-paths", "--source-root", ".")
        for name, data in self.outputs(*options, inputs=inputs).items():
            text = self.pdf_text(f"out/{name}").encode() if name.endswith(".pdf") else b""
            for secret in (b"clover", b"advec_", b"PdV_", b"viscosity", b"monday", b"friday"):
                self.assertFalse(secret in name.encode() + data + text, f"{secret} in {name}")


class CheckTest(ProgramTest):
    def check(self, candidate, *options, status):
        self.write("old.csv", table(solve=80, relax=19.5, tidy=0.5))
        self.write("new.csv", candidate)
        return self.perfplate("check", "old.csv", "new.csv", *options, status=status)

    def test_the_total_decides(self):
        self.check(table(solve=80, relax=19.5, tidy=0.5), status=0)
        self.check(table(solve=40, relax=19.5, tidy=0.5), status=0)
        self.check(table(solve=80, relax=19.5, tidy=0.5, added=4.9), status=0)
        self.check(table(solve=80, relax=19.5, tidy=0.5, added=5.1), status=1)

    def test_so_does_a_function_that_loses_a_hundredth_of_it(self):
        self.assertIn("tidy", self.check(table(solve=70, relax=19.5, tidy=1.6), status=1).stdout)
        self.check(table(solve=70, relax=19.5, tidy=1.4), status=0)
        self.check(table(solve=83, relax=19.5, tidy=0.5), status=0)

    def test_the_threshold_can_be_set(self):
        self.check(table(solve=88, relax=19.5, tidy=0.5), "--max-slowdown", "12%", status=0)
        self.check(table(solve=83, relax=19.5, tidy=0.5), "--max-slowdown", "2", status=1)

    def test_a_failed_check_still_writes_its_report_and_says_so(self):
        done = self.check(table(solve=99, relax=19.5, tidy=0.5), "-o", "r.md", status=1)
        self.assertEqual(done.stdout.count("\n"), 1)
        self.assertIn("solve", self.read("r.md"))

    def test_what_cannot_be_judged_is_an_error(self):
        self.check(table(other=1), status=2)
        self.check("Name,Coverage (%)\nsolve,80\nrelax,20\n", status=2)
        self.check("Name,gcc,clang\nsolve,80,70\nrelax,20,20\n", status=2)
        self.check("", status=2)
        self.check(table(solve=99, relax=19.5, tidy=0.5), "-o", "absent/r.md", status=2)


class TerminalTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.screen, self.terminal = pty.openpty()
        self.addCleanup(os.close, self.screen)
        self.addCleanup(os.close, self.terminal)

    def read_screen_until(self, wanted):
        shown = b""
        while wanted not in shown:
            self.assertTrue(select.select([self.screen], [], [], PATIENCE_S)[0], shown)
            shown += os.read(self.screen, 4096)
        return shown

    def start(self, *arguments, stderr):
        """It waits for its input, so the work lasts as long as the test wants."""
        process = subprocess.Popen([PROGRAM, *arguments], cwd=self.folder, stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, stderr=stderr, encoding="utf-8")
        self.addCleanup(process.kill)
        return process

    def test_long_work_shows_a_line_on_a_terminal_only_and_takes_it_away(self):
        for arguments, progress in ((["report", "-", "-o", "r.pdf"], b"Reading input 1 of 1 ("),
                                    (["site", "-", "-o", "public"], b"] 0 of 1 (")):
            piped = self.start(*arguments, stderr=subprocess.PIPE)
            shown = self.start(*arguments, stderr=self.terminal)
            self.assertNotIn(b"(0 s)", self.read_screen_until(progress))
            self.assertEqual(piped.communicate(table(solve=6)), ("", ""))
            shown.communicate(table(solve=6))
            self.assertEqual((piped.returncode, shown.returncode), (0, 0))
            os.write(self.terminal, b"$")
            self.assertTrue(self.read_screen_until(b"$").endswith(b"\r\033[K$"))

    def test_a_picture_is_not_printed_to_a_terminal(self):
        done = subprocess.run([PROGRAM, "report", PROFILES / "avbp-loops.txt", "--format", "png"],
                              stdout=self.terminal, stderr=subprocess.PIPE, timeout=PATIENCE_S,
                              check=False)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"-o report.png", done.stderr)


if __name__ == "__main__":
    unittest.main()
