"""The HTML report as a reader meets it, in Chromium."""
import unittest

from browser import Browser, needs_chromium
from harness import PROFILES, SAMPLES, ProgramTest

TEMPLATE = """<report version="1">
  <table of="{of}" {options}>
    <column label="Name" value="${name}"/>
    <column label="Share" value="${share}" bar="yes"/>
    <column label="Vectorized" value="$vectorization" drop="1"/>
    <column label="Module" value="$module" hidden="yes"/>
  </table>
</report>"""
SEARCH = "document.querySelector('.tools input')"


def control(selector, text):
    return (f"[...document.querySelectorAll('{selector}')]"
            f".find(element => element.textContent.startsWith('{text}'))")


@needs_chromium
class BrowserTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.problems, [])

    def show(self, name, **options):
        url = (self.folder / name).as_uri()
        self.browser.open(url, **options)
        self.browser.evaluate("document.body.offsetHeight")
        self.assertEqual(self.browser.requests, [url])
        self.assertEqual(self.browser.problems, [])

    def show_table(self, sample, **fields):
        self.write("table.xml", TEMPLATE.format(**fields))
        self.perfplate("report", PROFILES / sample, "-t", "table.xml", "-o", "table.html")
        self.show("table.html")

    def show_loops(self):
        self.show_table("avbp-loops.txt", of="loops", name="label", share="exclusive",
                        options='top="100" total="yes"')

    def show_tree(self):
        self.show_table("cloverleaf-cpp-tree.txt", of="tree", name="name", share="inclusive",
                        options='top="2000"')

    def rows(self):
        return self.browser.evaluate("""[...document.querySelectorAll("tbody tr")]
            .filter(row => row.offsetHeight > 0).map(row => ({
              kind: row.className, depth: Number(row.dataset.depth ?? 0),
              name: row.cells[0].textContent, share: Number(row.cells[1].dataset.value),
              vectorized: row.cells[2].dataset.value ?? null}))""")

    def shown_columns(self):
        return self.browser.evaluate("""[...document.querySelector("tbody tr").cells]
            .filter(cell => cell.offsetWidth > 0).length""")

    def parents(self):
        path, pairs = [], []
        for row in self.rows():
            path[row["depth"]:] = [row["name"]]
            pairs.append(tuple(path))
        return sorted(pairs)

    def test_samples_make_no_request_and_fit_a_phone(self):
        for sample in SAMPLES:
            self.perfplate("report", sample, "-o", "report.html")
            for width, shown in ((1200, "wide"), (390, "narrow")):
                with self.subTest(sample=sample.name, width=width):
                    self.show("report.html", width=width)
                    self.assertLessEqual(
                        self.browser.evaluate("document.documentElement.scrollWidth"), width)
                    figures = self.browser.evaluate("""[...document.querySelectorAll("figure > *")]
                        .filter(box => box.offsetHeight > 0 && box.querySelector("title").textContent)
                        .map(box => box.className)""")
                    self.assertEqual(set(figures), {shown})

    def test_colours_follow_the_reader_unless_a_theme_is_chosen(self):
        def paper(*options, scheme):
            self.perfplate("report", SAMPLES[0], "-t", "ticket", *options, "-o", "report.html")
            self.show("report.html", scheme=scheme)
            return self.browser.evaluate("getComputedStyle(document.documentElement).backgroundColor")

        self.assertEqual(paper(scheme="light"), "rgb(255, 255, 255)")
        self.assertRegex(paper(scheme="dark"), r"rgb\(\d\d?, \d\d?, \d\d?\)")
        self.assertEqual(paper("--theme", "light", scheme="dark"), "rgb(255, 255, 255)")

    def test_sorting_goes_both_ways_and_back_with_sums_last(self):
        self.show_loops()
        original = self.rows()
        for is_falling in (True, False):
            self.browser.click(control("th button", "Vectorized"))
            rows = self.rows()
            values = [float(row["vectorized"]) for row in rows if row["vectorized"] is not None]
            self.assertGreater(len(set(values)), 5)
            self.assertEqual(values, sorted(values, reverse=is_falling))
            self.assertEqual([row["kind"] for row in rows[-2:]], ["rest", "total"])
        self.browser.press("Enter")
        self.assertEqual(self.rows(), original)

    def test_missing_values_sort_last_both_ways(self):
        self.write("a.csv", "Function,a (s),b (s)\nf,9,NA\ng,5,1\nh,4,10\n")
        self.perfplate("report", "a.csv", "-o", "report.html")
        self.show("report.html")
        table = "document.querySelector('.data:has(.total) table')"
        for expected in ("hgf", "ghf"):
            self.browser.click(f"{table}.querySelector('th:last-child button')")
            names = self.browser.evaluate(
                f"[...{table}.tBodies[0].rows].slice(0, 3).map(row => row.cells[0].textContent)")
            self.assertEqual("".join(names), expected)

    def test_filters_take_text_and_conditions(self):
        self.show_loops()
        self.browser.type(SEARCH, "GET_BCELLS")
        self.assertEqual([row["share"] for row in self.rows()[:-1]], [5.57, 4.27, 0.93, 0.43])
        self.browser.click(control("button", "Filter by column"))
        for condition, shares in ((">1", [5.57, 4.27]), (">= 0,93 <5%", [4.27, 0.93]),
                                  ("0.43", [0.43]), ("nonsense", [])):
            self.browser.type("document.querySelectorAll('.filters input')[1]", condition)
            self.assertEqual([row["share"] for row in self.rows()[:-1]], shares)
        self.assertEqual(self.browser.evaluate("document.querySelector('output').value"),
                         "0 of 100 rows; totals are of all rows")

    def test_a_tree_folds_and_sorts_among_siblings(self):
        self.show_tree()
        folded = self.rows()
        self.assertEqual({row["depth"] for row in folded}, {0})
        self.browser.click("document.querySelector('.fold')")
        self.assertEqual(self.rows()[1]["depth"], 1)
        self.browser.press(" ")
        self.assertEqual(self.rows(), folded)
        self.browser.click(control("button", "Unfold all"))
        before = self.parents()
        for _ in range(2):
            self.browser.click(control("th button", "Share"))
        self.assertEqual(self.parents(), before)
        shares = [row["share"] for row in self.rows() if row["depth"] == 0]
        self.assertEqual(shares, sorted(shares))

    def test_a_match_in_a_folded_tree_shows_with_the_rows_that_hold_it(self):
        self.show_tree()
        self.browser.type(SEARCH, "loop 485")
        self.assertEqual([row["name"].split()[-1] for row in self.rows()[-3:]],
                         ["482", "486", "485"])
        self.assertIn("PdV_kernel", self.rows()[0]["name"])

    def test_the_chooser_shows_a_hidden_column_by_keyboard(self):
        self.show_loops()
        self.assertEqual(self.shown_columns(), 3)
        self.browser.evaluate("document.querySelector('summary').focus()")
        for key in ("Enter", "Tab", "Tab", "Tab", "Tab", " ", "Escape"):
            self.browser.press(key)
        self.assertEqual(self.shown_columns(), 4)
        self.assertFalse(self.browser.evaluate("document.querySelector('details').open"))

    def test_without_script_every_row_and_column_shows(self):
        self.show_tree()
        self.show("table.html", has_script=False)
        self.assertEqual(len(self.rows()), self.read("table.html").count("<tr") - 1)
        self.assertEqual(self.shown_columns(), self.read("table.html").count("<th "))
        self.assertIn("data-optional>Module", self.read("table.html"))

    def test_a_narrow_screen_puts_secondary_columns_into_the_chooser(self):
        self.show_loops()
        for width, shown in ((1200, 3), (280, 2)):
            self.show("table.html", width=width)
            self.assertEqual(self.shown_columns(), shown)
            self.assertEqual(self.browser.evaluate("document.querySelector('summary').textContent"),
                             f"Columns: {shown} of 4")

    def test_every_column_of_the_input_is_there_and_rows_past_the_limit_are_counted(self):
        sample = PROFILES / "avbp-loops.txt"
        self.perfplate("report", sample, "--set", "screen-rows=20", "-o", "r.html")
        self.show("r.html")
        labels = self.browser.evaluate(
            "[...document.querySelectorAll('.chooser label')].map(label => label.textContent)")
        for header in ("Stride Indirect", "Nb Threads", "Speedup If FP Vectorized",
                       "Max Inclusive Time Over Threads"):
            self.assertTrue(any(header in label for label in labels), header)
        self.assertIn("90 other loops", self.browser.evaluate("document.body.textContent"))

    def test_a_site_index_sorts_and_links(self):
        self.perfplate("site", *SAMPLES, "-o", "public")
        self.show("public/index.html")
        for _ in range(2):
            self.browser.click(control("th button", "Experiment"))
        self.assertEqual(self.browser.evaluate("[...document.links].map(link => link.href)"),
                         [(self.folder / "public" / f"{sample.stem}.html").as_uri()
                          for sample in reversed(SAMPLES)])

    def test_two_svgs_in_one_page_look_as_they_do_alone(self):
        def picture(*svgs):
            boxes = (f'<div style="position:absolute;top:0;{"" if is_seen else "opacity:0"}">{svg}</div>'
                     for svg, is_seen in svgs)
            self.write("page.html", f"<!DOCTYPE html><meta charset=utf-8>{''.join(boxes)}")
            self.show("page.html")
            return self.browser.call("Page.captureScreenshot")["data"]

        for options in ((), ("--svg-text",)):
            first, second = (
                self.perfplate("figure", "coverage", sample, *options, "--theme", theme, "-o", "-",
                               "--format", "svg").stdout
                for sample, theme in zip(SAMPLES, ("light", "dark")))
            self.assertTrue(picture((first, True), (second, False)) == picture((first, True)))
            self.assertTrue(picture((first, False), (second, True)) == picture((second, True)))


if __name__ == "__main__":
    unittest.main()
