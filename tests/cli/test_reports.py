"""The finished pages of the built-in templates, on the samples, the corpora and made-up extremes."""
import json
import os
import re
import shutil
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

from harness import PROFILES, SAMPLES, SHARED, ProgramTest, needs_shared

AVBP = PROFILES / "avbp-loops.txt"
BUILDS = PROFILES / "cloverleaf-compilers.txt"
ONE_VIEW = SHARED / "corpus" / "oneview"
OTHER = SHARED / "corpus" / "other"
SMALLEST_PT = {"report": 6.5, "ticket": 6.5, "slides": 18, "full": 6.5}


def corpus_inputs():
    """Each entry that holds a profile, and the sets of them that are builds of one program."""
    files = json.loads((OTHER / "expected.json").read_text(encoding="utf-8"))["files"]
    inputs = [[folder] for folder in sorted(ONE_VIEW.iterdir()) if folder.is_dir()]
    inputs += [[OTHER / name] for name, answer in files.items() if "error" not in answer]
    return inputs + [[ONE_VIEW / f"npb-mg-{name}-2026" for name in ("gxx", "clangxx", "aocc")],
                     sorted(ONE_VIEW.glob("nbody-*-2.16.0")),
                     sorted(OTHER.glob("perf/heat-*.flat.txt"))]


def on_all_cores(work, items):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, items))


class ReportTest(ProgramTest):
    def render(self, template, inputs, *options):
        pdf = f"{inputs[0].name}+{len(inputs)}.{template}.pdf"
        self.perfplate("report", *inputs, "-t", template, "-o", pdf, *options)
        return pdf

    def pages(self, pdf):
        return self.pdf_text(pdf).split("\f")[:-1]

    def bookmarks(self, pdf):
        """Each as its page's number and its title."""
        def flattened(entries):
            for entry in entries:
                yield entry["destpageposfrom1"], entry["title"]
                yield from flattened(entry["kids"])

        if not shutil.which("qpdf"):
            self.skipTest("needs qpdf")
        listing = subprocess.check_output(["qpdf", "--json", "--json-key=outlines", pdf],
                                          cwd=self.folder)
        return list(flattened(json.loads(listing)["outlines"]))

    def extremes(self):
        """Tables of one and of 40 builds, in which every name has 1,000 characters."""
        def table(builds):
            header = ["Function", *(f"{'b' * 998}{build:02} (s)" for build in range(builds))]
            rows = [[f"{row:02}{'f' * 998}",
                     *(f"{(1 + (row + 1) * build % 7) * 60 / (row + 1):.2f}"
                       for build in range(builds))] for row in range(30)]
            return "".join(",".join(cells) + "\n" for cells in [header, *rows])

        return [[self.write(f"builds-{builds}.csv", table(builds))] for builds in (1, 40)]

    def assert_finished(self, templates, all_inputs):
        for template in templates:
            pdfs = on_all_cores(lambda inputs, name=template: self.render(name, inputs), all_inputs)
            cores = min(os.cpu_count(), len(pdfs))
            on_all_cores(lambda some, name=template: self.lint_pdfs(some, SMALLEST_PT[name]),
                         [pdfs[core::cores] for core in range(cores)])
            for pdf in pdfs if template == "ticket" else []:
                self.assertEqual(len(self.pages(pdf)), 1, pdf)
            for pdf in pdfs if template == "slides" else []:
                titled = {page for page, _ in self.bookmarks(pdf)}
                self.assertEqual(len(self.pages(pdf)), len(titled), f"{pdf}: a slide has no title")

    @needs_shared
    def test_the_samples_and_the_extremes_pass_the_lint(self):
        self.assert_finished(("report", "ticket", "slides"),
                             [[sample] for sample in SAMPLES] + self.extremes())
        self.assert_finished(("full",), [[AVBP], [BUILDS]])

    @needs_shared
    def test_the_corpora_pass_the_lint(self):
        self.assert_finished(("report", "ticket", "slides"), corpus_inputs())

    def test_a_ticket_is_one_page(self):
        for inputs in [[sample] for sample in SAMPLES] + self.extremes():
            pages = self.pages(self.render("ticket", inputs))
            self.assertEqual(len(pages), 1, inputs)
            self.assertIn("Page 1 of 1", pages[0])
        self.assertEqual(len(self.pages(self.render("ticket", [AVBP], "--title", "word " * 200))), 1)

    def test_pages_are_numbered_and_fonts_embedded(self):
        pdf = self.render("report", [AVBP])
        pages = self.pages(pdf)
        self.assertGreater(len(pages), 1)
        for number, page in enumerate(pages, 1):
            self.assertIn(f"Page {number} of {len(pages)}", page)
        fonts = subprocess.check_output(["pdffonts", pdf], cwd=self.folder, text=True)
        self.assertEqual({line.split()[-5] for line in fonts.splitlines()[2:]}, {"yes"})

    def test_bookmarks_open_with_the_finding_and_repeat_no_title(self):
        for sample in SAMPLES:
            self.perfplate("report", sample, "-o", "profile.json")
            finding = json.loads(self.read("profile.json"))["findings"][0]["text"]
            for template in ("report", "slides"):
                titles = [title for _, title in self.bookmarks(self.render(template, [sample]))]
                self.assertEqual(finding.split()[:5], titles[0].split()[:5])
                self.assertIn("What to fix, in order", titles)
                self.assertEqual(len(set(titles)), len(titles), titles)

    def test_a_long_table_repeats_its_header(self):
        pages = self.pages(self.render("full", [PROFILES / "cloverleaf-fortran-tree.txt"]))
        with_loops = [page for page in pages if re.search(r"(?m)^ *\d+ .*\.f90:\d+", page)]
        self.assertGreater(len(with_loops), 3)
        for page in with_loops:
            self.assertIn("Source lines", page)

    def test_the_report_has_every_figure_that_the_data_allows(self):
        for sample, kinds in ((AVBP, ("coverage", "balance", "nest", "vectorization", "gains")),
                              (BUILDS, ("builds", "change", "heatmap", "coverage"))):
            self.perfplate("report", sample, "-o", f"{sample.stem}.md")
            images = " ".join(os.listdir(self.folder / f"{sample.stem}-figures"))
            for kind in kinds:
                self.assertEqual(images.count(kind), 1, f"{kind} in {images}")

    @needs_shared
    def test_the_report_shows_what_an_experiment_holds(self):
        text = self.pdf_text(self.render("report", [ONE_VIEW / "npb-mg-gxx-2026"]))
        for expected in ("Vector length used", "Indirect", "OpenMP runtime", "Activity Ratio",
                         "GCC 15.2.1", "-Ofast", "AMD Ryzen 7"):
            self.assertIn(expected, text)
        spread = self.pdf_text(self.render("report", [ONE_VIEW / "kernel-stability-2.21.1"]))
        self.assertEqual(sum(map(int, re.findall(r"(?m)^[\d.]+ to [\d.]+ +(\d+)$", spread))), 31)

    def test_source_lines_stand_beside_their_nest(self):
        self.write("src/get_bcells.f90", "".join(f"call step_{line}()\n" for line in range(1, 200)))
        text = self.pdf_text(self.render("report", [AVBP], "--source-root", "src"))
        self.assertRegex(text, r"Loop 12045.* \d+ +call step_\d+\(\)")
        self.assertRegex(text, r"170 +call step_170\(\)")
        self.assertRegex(text, r"mod_qsort\.f90.* is not")


if __name__ == "__main__":
    unittest.main()
