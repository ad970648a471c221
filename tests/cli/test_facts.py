"""The samples' reports agree with their known answers, whatever things are called."""
import collections
import html
import json
import re
import unittest

from harness import PROFILES, SAMPLES, ProgramTest

FACTS = json.loads((PROFILES / "facts.json").read_text(encoding="utf-8"))
SUMS = FACTS["about"]["tolerances"]["sums"] + 1e-9


def of_shape(*shapes):
    return [sample for sample in SAMPLES if FACTS[sample.name]["shape"] in shapes]


def total(rows, key):
    return sum(row[key] or 0 for row in rows)


def cells(run, kind, metric):
    """A column of the run's functions or loops."""
    columns = [column["metric"] for column in run[f"{kind}_columns"] if "key" not in column]
    return [row["values"][columns.index(metric)] for row in run[f"{kind}s"]]


class FactsTest(ProgramTest):
    def reports(self, samples):
        """Yields each sample's answers and JSON, with its other outputs in the folder."""
        self.assertTrue(samples)
        for sample in samples:
            self.perfplate("report", sample, "-o", "r.pdf", "-o", "r.html", "-o", "r.svg",
                           "-o", "r.json")
            yield FACTS[sample.name], json.loads(self.read("r.json"))

    def assert_shown(self, *texts):
        page = html.unescape(re.sub(r"<[^>]*>", "", self.read("r.html")))
        pdf = self.pdf_text("r.pdf")
        for text in texts:
            self.assertIn(text, page)
            self.assertIn(text, pdf)
        self.assertIn("</svg>", self.read("r.svg"))

    def check_run(self, facts, report):
        run, = report["runs"]
        self.assertEqual(report["inputs"][0]["sha256"], facts["sha256"])
        self.assertIsNone(report["comparison"])
        self.assertEqual(run["label"], facts["run_label"])
        self.assertTrue(run["wall_time_estimated"])
        self.assertAlmostEqual(run["wall_time_s"] / facts["wall_seconds"], 1, delta=0.002)
        self.assertEqual(run["team_threads"], facts["team_threads"])
        self.assertEqual(len(run["loops"]), facts["loops"])
        hottest = max(run["loops"], key=lambda loop: loop["exclusive_pct"])
        self.assertEqual(hottest["id"], facts["hottest_loop"]["id"])
        self.assertEqual(hottest["exclusive_pct"], facts["hottest_loop"]["exclusive_percent"])
        for link in ("certain", "likely"):
            parents = {str(loop["id"]): loop["parent"] for loop in run["loops"]
                       if loop["link"] == link and loop["parent"] is not None}
            self.assertEqual(parents, facts[link + "_parents"])
        unplaced = {loop["id"]: loop["parent"] for loop in run["loops"]
                    if loop["link"] == "unplaced"}
        self.assertEqual(unplaced, dict.fromkeys(facts["unplaced_loops"]))
        for loop in run["loops"]:
            if loop["link"] == "likely":
                self.assertIn(loop["parent"], facts["possible_parents"][str(loop["id"])])
        return run

    def check_idle_threads(self, facts, findings):
        expected = facts["projections"]["idle_threads"][0]
        finding = next(found for found in findings if found["rule"] == "idle-threads")
        self.assertIn(expected["function"], finding["text"])
        self.assertAlmostEqual(finding["speedup"], delta=0.003,
                               second=max(expected["speedup_bound"],
                                          expected["speedup_bound_by_coverage"]))

    def check_columns(self, facts, run):
        loops = run["loops"]
        for module, percent in facts["modules_percent"].items():
            self.assertAlmostEqual(total([loop for loop in loops if loop["module"] == module],
                                         "exclusive_pct"), percent, delta=SUMS)
        self.assertEqual(sum(not loop["file"] for loop in loops), facts["loops_without_source"])
        self.assertEqual(max(cells(run, "loop", "threads")), facts["largest_thread_count"])
        bands = collections.Counter()
        for loop, ratio in zip(loops, cells(run, "loop", "vectorization_pct")):
            bands["missing" if ratio is None else "below_70" if ratio < 70
                  else "from_70_to_90" if ratio < 90 else "from_90"] += loop["exclusive_pct"]
        for band, percent in facts["vectorization_bands_percent"].items():
            self.assertAlmostEqual(bands[band], percent, delta=SUMS)
        if "array_access_efficiency" in facts:
            self.assertEqual(cells(run, "loop", "array_access_pct").count(0),
                             facts["array_access_efficiency"]["true_zero"])

    def test_loops_indexes(self):
        for facts, report in self.reports(of_shape("loops index")):
            run = self.check_run(facts, report)
            self.assertEqual(len(run["functions"]), facts["functions"])
            self.assertAlmostEqual(total(run["loops"], "exclusive_pct"),
                                   facts["exclusive_sum_percent"], delta=SUMS)
            self.assertAlmostEqual(total(run["loops"], "exclusive_time_s"),
                                   facts["exclusive_sum_seconds"], delta=SUMS)
            self.assertAlmostEqual(run["unlisted_pct"], facts["unlisted_percent"], delta=SUMS)
            self.assertEqual(
                collections.Counter(loop["level"].replace("_", "") for loop in run["loops"]),
                {level.lower(): count for level, count in facts["loops_by_level"].items()})
            for top in facts["top_functions"]:
                rows = [row for row in run["functions"] if row["group"] == top["name"]]
                self.assertAlmostEqual(total(rows, "coverage_pct"), top["exclusive_percent"],
                                       delta=SUMS, msg=top["name"])
                self.assertAlmostEqual(total(rows, "time_s"), top["exclusive_seconds"], delta=SUMS)
            self.check_columns(facts, run)
            self.check_idle_threads(facts, report["findings"])
            top = facts["top_functions"][0]
            self.assert_shown(top["name"], f"{top['exclusive_percent']:.2f}",
                              f"{facts['unlisted_percent']:.2f}")
            never = facts["inclusive_column_sum_percent_never_to_be_shown"]
            self.assertNotIn(f"{never:.2f}", self.pdf_text("r.pdf"))

    def test_trees(self):
        for facts, report in self.reports(of_shape("function and loop tree")):
            run = self.check_run(facts, report)
            functions = run["functions"]
            self.assertEqual(len(functions), facts["function_rows"])
            self.assertEqual(len({row["group"] for row in functions}), facts["function_groups"])
            self.assertAlmostEqual(total(functions, "coverage_pct"), facts["function_sum_percent"],
                                   delta=SUMS)
            self.assertAlmostEqual(total(run["loops"], "exclusive_pct"),
                                   facts["loop_exclusive_sum_percent"], delta=SUMS)
            self.assertEqual(sorted(loop["id"] for loop in run["loops"]
                                    if loop["link"] == "certain" and loop["parent"] is None),
                             facts["certain_top_level_loops"])
            self.assertEqual(sum(loop["exclusive_pct"] == 0 for loop in run["loops"]),
                             facts["loops_with_zero_exclusive_coverage"])
            for group in facts["groups"]:
                # The answers leave out template arguments.
                rows = [row for row in functions if row["group"].split("<")[0] == group["name"]]
                self.assertEqual(len(rows), group["rows"], group["name"])
                self.assertAlmostEqual(total(rows, "coverage_pct"), group["coverage_percent"],
                                       delta=SUMS)
                self.assertAlmostEqual(total(rows, "time_s"), group["seconds"], delta=SUMS)
            self.assertEqual(sum("<path>" in str(row["values"]) for row in functions),
                             facts["function_rows_with_home_path_in_options"])
            for output in (self.read("r.json"), self.read("r.html"), self.read("r.svg"),
                           self.pdf_text("r.pdf")):
                self.assertNotIn("-I/ho", output)
            top = facts["groups"][0]
            self.assert_shown(top["name"], f"{top['coverage_percent']:.2f}")

    def test_comparison(self):
        for facts, report in self.reports(of_shape("comparison")):
            comparison = report["comparison"]
            rows = {row["name"]: row for row in comparison["rows"]}
            self.assertEqual(report["inputs"][0]["sha256"], facts["sha256"])
            self.assertEqual([run["label"] for run in report["runs"]], facts["builds"])
            self.assertEqual(comparison["baseline"], facts["baseline"])
            self.assertEqual(comparison["best"], facts["fastest_build"])
            for build, seconds in facts["total_seconds"].items():
                self.assertAlmostEqual(comparison["totals_s"][build], seconds, delta=SUMS)
                self.assertAlmostEqual(total([row["time_s"] for row in rows.values()], build),
                                       seconds, delta=SUMS)
            times = [row["time_s"] for run in report["runs"] for row in run["functions"]]
            self.assertEqual(times.count(0), facts["time_cells_zero"])
            self.assertEqual(facts["rows"] * len(facts["builds"]) - len(times) + times.count(None),
                             facts["time_cells_na"])
            for run in report["runs"]:
                self.assertAlmostEqual(total(run["functions"], "coverage_pct"),
                                       facts["coverage_sum_percent"][run["label"]], delta=SUMS)
            for expected in facts["grouped_rows"]:
                self.assertEqual(rows[expected["name"]]["time_s"], expected["seconds"])
                self.assertEqual(rows[expected["name"]]["input_rows"], expected["table_rows"])
            self.assertEqual(sorted(name for name, row in rows.items() if row["is_guess"]),
                             [name + "_kernel" for name in facts["merged_with_their_kernel"]])
            best = facts["fastest_build"]
            self.assert_shown(best, f"{facts['speedup_against_baseline'][best]:.2f}×")


class OtherNamesTest(ProgramTest):
    """Words of names are respelt letter by letter, which keeps their lengths and their prefixes."""

    RESPELL = str.maketrans("aeiouAEIOU", "eiouaEIOUA")
    # What the rules on clones, Fortran and runtime families go by.
    RESERVED = re.compile(r"omp|clone|isra|constprop|part|cold|extracted|outlined|nv|module|mod|MOD"
                          r"|PARALLEL|INTERNAL.*|operator|anonymous|namespace|amp|am|a|lt|gt")
    RUNTIME = re.compile(r"svml|kmp|(?i:gomp)|fmin|fmax|mem(cpy|set|move)|libm|(?i:unknown)")

    def respell(self, name):
        if self.RUNTIME.search(name):
            return name
        return re.sub(r"[A-Za-z]+", lambda word: word[0] if self.RESERVED.fullmatch(word[0])
                      else word[0].translate(self.RESPELL), name)

    def describe(self, path):
        self.perfplate("report", path, "-o", "r.json", "-o", "r.tex", "-o", "r.md")
        report = json.loads(self.read("r.json"))
        return report, self.read("r.md").replace(report["inputs"][0]["sha256"][:8], "")

    def test_only_the_names_change(self):
        for sample in SAMPLES:
            with self.subTest(sample.name):
                report, before = self.describe(sample)
                names = {row[key] for run in report["runs"] for row in run["functions"] + run["loops"]
                         for key in ("name", "file") if row.get(key)}
                if report["comparison"]:
                    names.update(run["label"] for run in report["runs"])
                names |= {html.escape(name, quote=False) for name in names}
                pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
                text = re.sub(rf"(?<![\w.])(?:{pattern})(?![\w.])",
                              lambda name: self.respell(name[0]), sample.read_text(encoding="utf-8"))
                renamed, after = self.describe(self.write(sample.name, text))

                for old, new in zip(report["runs"], renamed["runs"]):
                    self.assertEqual([self.respell(row["name"]) for row in old["functions"]],
                                     [row["name"] for row in new["functions"]])
                self.assertNotEqual(before, after)
                self.assertEqual(self.without_spelling(before), self.without_spelling(after))

    @staticmethod
    def without_spelling(text):
        return re.sub(r"(?i)[aeiou]", "_", re.sub(r"\b[0-9a-f]{4,}…|[0-9a-f]{50,}", "", text)).splitlines()


if __name__ == "__main__":
    unittest.main()
