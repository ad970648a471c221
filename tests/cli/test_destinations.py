"""Markdown, LaTeX, CSV and plain text, read by the tools that users read them with."""
import csv
import io
import os
import re
import shutil
import subprocess
import unittest
from html.parser import HTMLParser
from urllib.parse import unquote

from harness import PROFILES, PROGRAM, PROJECT, SAMPLES, ProgramTest

needs_pdflatex = unittest.skipUnless(shutil.which("pdflatex"), "needs pdflatex")
needs_cmark = unittest.skipUnless(shutil.which("cmark-gfm"), "needs cmark-gfm")

EXPERIMENTS = PROJECT / "tests" / "fixtures" / "oneview"
FIGURES = {
    **dict.fromkeys(["coverage", "balance", "vectorization", "gains"], PROFILES / "avbp-loops.txt"),
    **dict.fromkeys(["heatmap", "builds", "change"], PROFILES / "cloverleaf-compilers.txt"),
    "nest": PROFILES / "cloverleaf-cpp-tree.txt",
    "categories": EXPERIMENTS / "single",
    "scaling": EXPERIMENTS / "multirun",
}
ASCII_NAMES = ["<script>alert(1)</script>", "]]>", "a|b\\|c", "`x``y", "\\input{gone}^^5c", "=1+1",
               "[x](y)![i](j)", "*_&amp;#$%~--\"'", "@all"]
NAMES = ASCII_NAMES + ["حساب", "求解"]
TEMPLATE = """<report version="1">
  <for-each of="runs"><heading>{$run}</heading><p>{$run} <b>{$run}</b>s</p></for-each>
  <table of="runs">
    <column label="Code"><code>{$run}</code></column>
    <column label="Text">{$run}</column>
  </table>
</report>"""


class Page(HTMLParser):
    """The tags of a page, its images, and the text of its headings, paragraphs and cells."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.images, self.texts = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        if tag == "img":
            self.images.append(dict(attrs))
        if tag in ("h1", "h2", "p", "th", "td", "script"):
            self.texts.append("")

    def handle_data(self, data):
        if self.texts:
            self.texts[-1] += data.strip("\n")


class DestinationTest(ProgramTest):
    def with_names(self, extension, names):
        self.write("names.xml", TEMPLATE)
        self.write("times.csv", "Function,Time (s)\nsolve,3\n")
        labels = [f"--label={name}" for name in names]
        return self.perfplate("report", *["times.csv"] * len(names), *labels, "-t", "names.xml",
                              "-o", "-", "--format", extension).stdout

    def assert_names_are_text(self, page):
        for name in NAMES:
            self.assertEqual(page.texts.count(name), 3, name)
            self.assertIn(f"{name} {name}s", page.texts)
        self.assertFalse({"a", "img", "em", "del"} & set(page.tags))

    def cmark(self, markdown):
        extensions = ["-e", "table", "-e", "autolink", "-e", "strikethrough"]
        return Page(subprocess.check_output(["cmark-gfm", "--unsafe", *extensions], input=markdown,
                                            encoding="utf-8"))

    def compile(self, body):
        self.write("paper.tex", "\\documentclass{article}\\usepackage{booktabs}\n"
                                f"\\begin{{document}}\n{body}\n\\end{{document}}\n")
        done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "paper"], cwd=self.folder,
                              capture_output=True, errors="replace", check=False)
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertNotIn("Overfull", done.stdout)
        return self.pdf_text("paper.pdf")

    def test_names_stay_text_in_html(self):
        page = Page(self.with_names("html", NAMES))
        self.assert_names_are_text(page)
        self.assertEqual(page.tags.count("script"), 1)

    @needs_cmark
    def test_names_stay_text_in_markdown(self):
        page = self.cmark(self.with_names("md", NAMES))
        self.assert_names_are_text(page)
        self.assertNotIn("script", page.tags)

    def test_names_stay_text_in_csv_and_plain_text(self):
        rows = list(csv.reader(io.StringIO(self.with_names("csv", NAMES))))
        self.assertEqual(rows[1:], [["'" * (name[0] in "=@") + name] * 2 for name in NAMES])
        text = self.with_names("txt", NAMES)
        for name in NAMES:
            self.assertEqual(text.count(name), 5, name)

    @needs_pdflatex
    def test_names_stay_text_in_latex(self):
        table = self.with_names("tex", NAMES + ["þ"])
        printed = re.sub(r"\s", "", self.compile(table))
        for part in ("<script>alert(1)</script>", "]]>", "a|b\\|c", "\\input{gone}", "=1+1", "--"):
            self.assertIn(part, printed)
        self.assertNotIn(b"Type 3", subprocess.check_output(["pdffonts", self.folder / "paper.pdf"]))
        self.assertIn("حساب", table)
        self.assertIn("求解", table)

    @needs_cmark
    def test_markdown_has_its_images_beside_it_or_else_tables(self):
        self.perfplate("report", SAMPLES[0], "-o", "my (1) report.md")
        images = self.cmark(self.read("my (1) report.md")).images
        self.assertEqual(sorted(self.folder / unquote(image["src"]) for image in images),
                         sorted((self.folder / "my (1) report-figures").glob("*.png")))
        self.assertTrue(images and all(len(image["alt"]) > 20 for image in images))
        piped = self.cmark(self.perfplate("report", SAMPLES[0], "-o", "-", "--format", "md").stdout)
        self.assertEqual(piped.images, [])
        self.assertGreater(piped.tags.count("table"), len(images))

    def test_the_terminal_summary_keeps_within_100_columns(self):
        for sample in SAMPLES:
            text = self.perfplate("report", sample).stdout
            self.assertLessEqual(max(map(len, text.splitlines())), 100)
            self.assertIn("███", text)

    def test_a_figure_exports_the_rows_that_it_draws(self):
        self.perfplate("figure", "coverage", PROFILES / "avbp-loops.txt", "--of", "loops",
                       "--top", 3, "-o", "f.csv", "-o", "f.tex", "-o", "f.pdf")
        loops = [row[0] for row in csv.reader(io.StringIO(self.read("f.csv"))) if row[0].isdigit()]
        self.assertEqual(loops, ["983", "12045", "12051"])
        for text in (self.read("f.tex"), self.pdf_text("f.pdf")):
            self.assertIn("12051", text)
            self.assertNotIn("460", text)

    @needs_pdflatex
    def test_tables_fit_their_page(self):
        tables = [self.perfplate("report", sample, "-t", template, "-o", "-", "--format", "tex").stdout
                  for sample in SAMPLES for template in ("report", "full")]
        self.assertIn("12045", self.compile("\n".join(tables)))

    @needs_pdflatex
    def test_tables_of_figures_fit_their_column(self):
        for kind, source in FIGURES.items():
            self.perfplate("figure", kind, source, "--size", "acm-column", "-o", f"{kind}.tex")
        body = "".join(f"\\noindent\\begin{{minipage}}{{241pt}}\\input{{{kind}}}\\end{{minipage}}\\newpage"
                       for kind in FIGURES)
        text = self.compile("\\vsize=2000pt\\textheight=2000pt" + body)
        self.assertIn("253.05", text)
        self.assertIn("get_bcells", text)

    def test_every_figure_suits_a_publisher_and_has_rows_for_a_spreadsheet(self):
        for kind, source in FIGURES.items():
            with self.subTest(kind):
                self.perfplate("figure", kind, source, "--size", "ieee-column", "-o", "f.pdf",
                               "-o", "f.csv")
                pdf = (self.folder / "f.pdf").read_bytes()
                self.assertEqual(pdf[:8], b"%PDF-1.4")
                self.assertEqual(re.findall(b"/Type3|/Annots|/Outlines|/Encrypt", pdf), [])
                self.assertEqual(pdf.count(b"/FontFile2"), pdf.count(b"/Type /FontDescriptor"))
                self.assertIn(b"/FontFile2", pdf)
                rows = list(csv.reader(io.StringIO(self.read("f.csv"))))
                self.assertGreater(len(rows), 1)
                self.assertEqual({len(row) for row in rows}, {len(rows[0])})
                self.assertTrue(all(any(column[1:]) for column in zip(*rows)))

    @unittest.skipUnless(shutil.which("rsvg-convert"), "needs rsvg-convert")
    def test_an_svg_looks_like_its_pdf(self):
        def greys(pdf):
            image = subprocess.check_output(["pdftoppm", "-gray", "-r", "144", pdf], cwd=self.folder)
            return image.split(b"\n", 3)[3]

        self.perfplate("figure", "heatmap", FIGURES["heatmap"], "--size", "slide", "-o", "f.pdf",
                       "-o", "f.svg")
        subprocess.run(["rsvg-convert", "-f", "pdf", "-o", "svg.pdf", "f.svg"], cwd=self.folder,
                       check=True)
        pairs = list(zip(greys("f.pdf"), greys("svg.pdf"), strict=True))
        dark = sum(first < 100 for first, _ in pairs)
        self.assertLess(sum(abs(first - second) > 160 for first, second in pairs), dark / 20)

    @needs_pdflatex
    def test_the_example_paper_compiles(self):
        subprocess.run([PROJECT / "examples" / "paper" / "build"], cwd=self.folder, check=True,
                       env={**os.environ, "PERFPLATE": PROGRAM}, stdout=subprocess.DEVNULL)
        self.assertNotRegex(self.read("paper.log"), "Overfull|undefined")
        self.assertIn("advec_mom_kernel", self.pdf_text("paper.pdf"))


if __name__ == "__main__":
    unittest.main()
