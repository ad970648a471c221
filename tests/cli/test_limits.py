"""Input past a limit is refused by name, in little memory and without reading all of it."""
import resource
import subprocess
import unittest

from harness import PROGRAM, ProgramTest

MEBIBYTE = 1 << 20
HEADER = "Name,Time (s)\n"


def limit_memory():
    resource.setrlimit(resource.RLIMIT_AS, (256 * MEBIBYTE, 256 * MEBIBYTE))


class Streams(ProgramTest):
    def refusal_of_endless(self, unit, most_mebibytes):
        chunk = unit * (MEBIBYTE // len(unit))
        with subprocess.Popen([PROGRAM, "report", "-"], stdin=subprocess.PIPE,
                              stderr=subprocess.PIPE, bufsize=0) as process:
            with self.assertRaises(BrokenPipeError):
                process.stdin.write(HEADER.encode())
                for _ in range(most_mebibytes):
                    process.stdin.write(chunk)
            self.assertEqual(process.wait(), 2)
            return process.stderr.read().decode()

    def test_rows(self):
        self.assertIn(":10000001: more than the limit of 10 million rows",
                      self.refusal_of_endless(b"f,1\n", 48))

    def test_one_line(self):
        self.assertIn(":2: the line is longer than the limit of 16 MiB",
                      self.refusal_of_endless(b"x", 20))

    def test_binary_data(self):
        self.assertIn(":2: holds binary data", self.refusal_of_endless(b"\0", 3))


class Files(ProgramTest):
    def setUp(self):
        super().setUp()
        # A sanitizer reserves terabytes of addresses, so its build runs without the cap.
        starts = subprocess.run([PROGRAM, "--version"], preexec_fn=limit_memory,
                                capture_output=True, check=False).returncode == 0
        self.cap = limit_memory if starts else None

    def refusal(self, text, size=None):
        with self.write("input", text).open("a") as file:
            file.truncate(size)
        return self.perfplate("report", "input", status=2, preexec_fn=self.cap).stderr

    def test_a_file_over_two_gibibytes(self):
        self.assertIn("limit of 2 GiB", self.refusal(HEADER + "f,1\n" * MEBIBYTE, 3 << 30))

    def test_a_huge_recording_is_told_what_it_is(self):
        self.assertIn("perf report --stdio", self.refusal("PERFILE2", 3 << 30))

    def test_millions_of_columns(self):
        self.assertIn("limit of 256 columns",
                      self.refusal("Name,Time" + "," * 15 * MEBIBYTE + "x\nf,1\n"))

    def test_runs(self):
        labels = "".join(f",b{i}" for i in range(1025))
        self.assertIn("limit of 1,024 runs", self.refusal(f"Name{labels}\nf{',1' * 1025}\n"))

    def test_a_file_that_does_not_fit_in_memory(self):
        if self.cap is None:
            self.skipTest("needs a build without sanitizers")
        self.assertIn("does not fit in the memory", self.refusal(HEADER + "f,1\n" * MEBIBYTE, 1 << 30))


class SkippedLines(ProgramTest):
    def test_the_report_counts_them(self):
        self.write("table", "Monday's run\n" + HEADER + "f,3\ng,1\nSent from my phone\n")
        self.write("stacks", "main;f 3\nno count\nmain;g 1\nmain 1\nnor here\n")
        for name in ("table", "stacks"):
            self.assertRegex(" ".join(self.perfplate("report", name, "-o", "-", "--format", "txt")
                                      .stdout.split()), r"\b2 lines\b")

    def test_a_cut_report_of_perf_says_so(self):
        self.write("cut", "# Samples: 2K of event 'cycles'\n# Overhead  Symbol\n"
                          "    60.00%  [.] solve\n    20.00%  [.] exch")
        self.assertIn("may be cut short", self.perfplate("report", "cut").stdout)


if __name__ == "__main__":
    unittest.main()
