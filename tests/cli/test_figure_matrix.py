"""Every figure kind, size and theme passes pdf-lint and has exactly its width.

By default each kind meets each input once, with sizes and themes taking turns. With
PERFPLATE_MATRIX=full it meets every size in every theme.
"""
import itertools
import os
import re
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

from harness import PROGRAM, SAMPLES, SHARED, ProgramTest, needs_shared

KINDS = ("coverage nest heatmap builds gains vectorization balance categories scaling change".split()
         + ["coverage --of loops", "heatmap --of loops", "heatmap --show vectorization"])
SIZES = {"ieee-column": 251.06, "ieee-page": 514.07, "acm-column": 240.25, "acm-page": 504.40,
         "lncs": 345.83, "slide": 960, "180mm": 510.236}
LOOKS = list(itertools.product(SIZES, ["light", "dark", "print"]))
IS_FULL = os.environ.get("PERFPLATE_MATRIX") == "full"


def is_readable(path):
    """The corpus also holds files that must be refused, which the readers' tests check."""
    return subprocess.run([PROGRAM, "report", path], capture_output=True, check=False).returncode == 0


def corpus_inputs():
    oneview, other = SHARED / "corpus" / "oneview", SHARED / "corpus" / "other"
    single = sorted(path for path in oneview.iterdir() if path.is_dir()) + sorted(other.glob("*/*"))
    builds = [oneview / f"npb-mg-{name}-2026" for name in ("gxx", "clangxx", "aocc")]
    scaling = [oneview / "npb-mg-scaling-2026"]
    return [builds, scaling] + [[path] for path in single[::1 if IS_FULL else 8]
                                if is_readable(path)]


class FigureMatrix(ProgramTest):
    def draw(self, name, inputs, kind, size, theme):
        """False if the input lacks the data."""
        done = subprocess.run([PROGRAM, "figure", *kind.split(), *inputs, "--size", size, "--theme",
                               theme, "-o", self.folder / name], capture_output=True, text=True,
                              check=False)
        if done.returncode == 2 and "needs" in done.stderr:
            return False
        self.assertEqual(done.returncode, 0, done.stderr)
        boxes = re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", (self.folder / name).read_bytes())
        self.assertEqual(len(boxes), 1, name)
        self.assertAlmostEqual(float(boxes[0][0]), SIZES[size], delta=0.005, msg=name)
        if size != "180mm":
            self.assertLessEqual(float(boxes[0][1]), 540 if size == "slide" else 620, name)
        return True

    def check_kind(self, case):
        number, (inputs, kind) = case
        names = {7: [], 18: []}
        for size, theme in LOOKS if IS_FULL else [LOOKS[number * 5 % len(LOOKS)]]:
            name = f"{number}-{inputs[0].name}-{kind.replace(' ', '')}-{size}-{theme}.pdf"
            if not self.draw(name, inputs, kind, size, theme):
                return None
            names[18 if size == "slide" else 7].append(name)
        for min_pt, paths in names.items():
            if paths:
                self.lint_pdfs(paths, min_pt)
        return kind

    @needs_shared
    def test_samples_and_corpus(self):
        cases = itertools.product([[sample] for sample in SAMPLES] + corpus_inputs(), KINDS)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            drawn = [kind for kind in pool.map(self.check_kind, enumerate(cases)) if kind]
        print(f"{len(drawn) * (len(LOOKS) if IS_FULL else 1)} figures")
        self.assertEqual(set(drawn), set(KINDS))


if __name__ == "__main__":
    unittest.main()
