"""Real profiles of several builds line up, and what is said of them is true."""
import csv
import json
import re
import unittest

from harness import PROFILES, SHARED, ProgramTest, needs_shared

ONE_VIEW = SHARED / "corpus" / "oneview"
OTHER = SHARED / "corpus" / "other"
GCC, CLANG, AOCC = (ONE_VIEW / f"npb-mg-{name}-2026" for name in ("gxx", "clangxx", "aocc"))
NBODY = [ONE_VIEW / f"nbody-{name}-2.16.0" for name in ("gcc", "icx")]
HEAT = sorted((OTHER / "perf").glob("heat-*.flat.txt"))


def rows_of(report):
    return {row["name"]: list(row["time_s"].values()) for row in report["comparison"]["rows"]}


def said_in(report, *rules):
    return " ".join(f"{finding['title']} {finding['text']}" for finding in report["findings"]
                    if not rules or finding["rule"] in rules).replace("\N{NO-BREAK SPACE}", " ")


class ComparingTest(ProgramTest):
    def report(self, *arguments):
        self.perfplate("report", *arguments, "-o", "r.json")
        report = json.loads(self.read("r.json"))
        comparison = report["comparison"]
        for label, total in comparison["totals_s"].items() if comparison else ():
            self.assertAlmostEqual(sum(row["time_s"][label] or 0 for row in comparison["rows"]),
                                   total, delta=1e-4)
        return report

    def assert_full_rows(self, report, *names):
        for name in names:
            rows = [times for row, times in rows_of(report).items()
                    if re.match(rf"{name}\b", row)]
            self.assertEqual(len(rows), 1, name)
            self.assertTrue(all(rows[0]), name)


@needs_shared
class MatchingTest(ComparingTest):
    def test_three_folders_line_up(self):
        report = self.report(GCC, CLANG, AOCC)
        self.assertEqual(report["comparison"]["totals_s"],
                         {"GCC": 13.44, "Clang": 16.32, "AOCC": 18.89})
        self.assert_full_rows(report, "resid", "psinv", "interp")
        self.assertEqual(rows_of(report)["resid"], [6.75, 7.86, 8.84])

    def test_their_hot_loops_line_up(self):
        self.perfplate("figure", "heatmap", GCC, CLANG, AOCC, "--of", "loops", "--top", 12,
                       "-o", "loops.csv")
        table = list(csv.reader(self.read("loops.csv").splitlines()))
        columns = [next(i for i, cell in enumerate(table[0]) if cell.startswith(label))
                   for label in ("GCC", "Clang", "AOCC")]
        for name in ("resid", "psinv", "interp"):
            loops = [row for row in table if any(name in cell for cell in row)][:2]
            self.assertEqual(len(loops), 2, name)
            for loop in loops:
                self.assertTrue(all(float(loop[column]) > 0.1 for column in columns), loop)

    def test_a_comparison_page_has_full_rows(self):
        report = self.report(ONE_VIEW / "npb-mg-compare-2026")
        self.assert_full_rows(report, "resid", "psinv", "interp")
        self.assertEqual(rows_of(report)["resid"], [8.84, 6.75])

    def test_regions_outlined_in_two_ways_match(self):
        report = self.report(*NBODY)
        self.assert_full_rows(report, "move_particles")
        self.assertEqual(rows_of(report)["move_particles"], [4.98, 0.59])

    def test_ungrouped_rows_show_how_their_names_differ(self):
        rows = rows_of(self.report(*NBODY, "--no-group"))
        self.assertEqual(rows["move_particles._omp_fn.0"], [4.98, None])
        self.assertEqual(rows["move_particles.extracted"], [None, 0.59])

    def test_template_instances_match_and_stay_apart(self):
        self.assertEqual(len(HEAT), 4)
        self.assert_full_rows(self.report(*HEAT), "heat::stencil<double", "heat::stencil<float")

    def test_a_caller_is_not_blamed_for_what_it_inlines(self):
        folders = self.report(GCC, CLANG, AOCC)
        self.assertEqual(rows_of(folders)["rprj3"], [0.98, 1.2, 1.38])
        page = self.report(ONE_VIEW / "npb-mg-compare-2026")
        self.assertIn("mg3P and rprj3 are not in every profile", " ".join(page["caveats"]))
        for report in (folders, page):
            self.assertNotIn("mg3P", said_in(report))

    def test_like_names_of_unlike_functions_stay_apart(self):
        rows = rows_of(self.report(ONE_VIEW / "cp2k-compare-2026"))
        self.assertEqual(rows["exp_reduced"], [None, 8.74])


@needs_shared
class FindingsTest(ComparingTest):
    def test_the_serial_function_explains_the_gap(self):
        """On its slowest thread resid takes 5.26 s with GCC and 5.31 s with AOCC."""
        said = said_in(self.report(GCC, CLANG, AOCC), "best-build", "why-builds-differ",
                       "regression")
        self.assertIn("GCC is 1.41× faster than AOCC", said)
        self.assertIn("5.14 s in AOCC against 0.15 s in GCC", said)
        self.assertNotIn("resid", said)

    def test_more_threads_are_slower(self):
        said = said_in(self.report(ONE_VIEW / "npb-mg-scaling-2026"))
        self.assertTrue(said.startswith("8 threads are slower than 4"), said)

    def test_helper_threads_do_not_count_as_ranks(self):
        said = said_in(self.report(ONE_VIEW / "bt-mz-multirun-2.15.5"))
        self.assertIn("10 ranks give a speedup of 1.15× over 4", said)
        self.assertIn("The MPI runtime grows to 54%", said)

    def test_stated_totals_give_the_speedup(self):
        report = self.report(ONE_VIEW / "nbody-compare-2.15.5", "-o", "r.pdf")
        self.assertTrue(said_in(report).startswith("nbody.g4 is 8.25× faster than nbody.g3"))
        self.assertLess(max(finding["speedup"] or 0 for finding in report["findings"]), 8.25)
        self.assertNotIn("91", said_in(report))
        self.assertIn("8.25×", self.pdf_text("r.pdf"))
        self.assertNotRegex(self.pdf_text("r.pdf"), r"9[01][.0-9]*×")

    def test_a_stability_report_shows_its_spread(self):
        said = said_in(self.report(ONE_VIEW / "kernel-stability-2.21.1"), "unstable")
        self.assertIn("31 repeats spread by 6.6%", said)
        self.assertIn("from 6.93 s to 7.39 s", said)

    def test_a_difference_inside_the_spread_is_no_change(self):
        stable = ONE_VIEW / "kernel-stability-2.21.1"
        for seconds, status in ((7.33, 0), (7.6, 1)):
            self.write("new.csv", f"name,time (s)\nkernel,{seconds}\n")
            done = self.perfplate("check", stable, "new.csv", status=status)
            self.assertEqual("within the spread" in " ".join(done.stdout.split()), status == 0)

    def test_flags_that_differ_are_shown(self):
        said = said_in(self.report(*NBODY), "flags-differ")
        self.assertIn("icx adds -Ofast", said)
        self.assertIn("gcc adds -O1", said)
        self.assertNotIn("-Ofast", said_in(self.report(GCC, AOCC), "flags-differ"))

    def test_other_threads_and_machines_are_warned_of(self):
        def caveats(*inputs):
            return " ".join(self.report(*inputs)["caveats"])

        self.assertIn("Thread counts differ", caveats(ONE_VIEW / "nbody-compare-2.15.5"))
        self.assertIn("Machines differ", caveats(ONE_VIEW / "nbody-2.14.6", NBODY[0]))
        self.assertNotIn("differ.", caveats(GCC, CLANG, AOCC))

    def test_times_that_do_not_compare_say_why(self):
        for other, cause in (("folded/heat-gcc-O2.folded", "in counts"),
                             ("perf/wild-tidesdb.txt", "in cycles"),
                             ("gprof/heat-gcc-O2.brief.txt", "timed by gprof"),
                             ("perf/heat-gcc-O2.group.txt", "percentages only")):
            for command in ("report", "check"):
                self.assertIn(cause, self.perfplate(command, HEAT[0], OTHER / other,
                                                    status=2).stderr)


class LabelsTest(ComparingTest):
    def test_counts_in_labels_make_a_scaling_study(self):
        for noun in ("thread", "rank"):
            self.write("t.csv", f"name,1 {noun} (s),2 {noun}s (s),4 {noun}s (s)\nsolve,8,5,6\n")
            for options in ((), ("--anonymize",)):
                self.assertIn(f"4 {noun}s are slower than 2",
                              said_in(self.report("t.csv", *options)))


class CheckTest(ComparingTest):
    def check(self, *arguments, status):
        done = self.perfplate("check", *arguments, status=status)
        return " ".join((done.stdout + done.stderr).split())

    def either_way(self, path):
        """The profile, and its stored JSON."""
        stored = f"{path.name}.json"
        self.perfplate("report", path, "-o", stored)
        return path, stored

    def table(self, name, **seconds):
        rows = "".join(f"{function},{time}\n" for function, time in seconds.items())
        return self.write(name, "name,time (s)\n" + rows)

    def test_verdicts_are_the_same_from_stored_profiles(self):
        base = self.either_way(self.table("base.csv", solve=90, write=10))
        for name, times, status, words in (
                ("same.csv", {"solve": 92, "write": 10}, 0, "Check passed"),
                ("slow.csv", {"solve": 99, "write": 10}, 1, "lost in solve (+9.00 s)"),
                ("moved.csv", {"solve": 80, "write": 13}, 1, "write is 30% slower"),
                ("alien.csv", {"parse": 1}, 2, "no function in common")):
            for candidate in self.either_way(self.table(name, **times)):
                for baseline in base:
                    self.assertIn(words, self.check(baseline, candidate, status=status))

    def test_a_terminal_gets_only_the_verdict_and_what_backs_it(self):
        said = self.check(self.table("a.csv", solve=100, io=9), self.table("b.csv", solve=120, io=9),
                          status=1)
        self.assertTrue(said.startswith("Check failed"), said)
        self.assertIn("Find out what slows solve", said)
        self.assertIn("No run states its wall time", said)
        self.assertNotIn("unbeaten", said)

    def test_times_have_the_digits_that_the_input_measured(self):
        fine = self.table("a.csv", solve=0.5261, io=0.0007), self.table("b.csv", solve=0.5261, io=0.0378)
        said = self.check(*fine, status=1)
        self.assertIn("from 0.527 s to 0.564 s", said)
        self.assertIn("io 0.0007 0.0378 +0.0371", said)
        self.perfplate("report", *fine, "-o", "r.tex")
        self.assertIn("0.5261 & 0.5261", self.read("r.tex"))
        coarse = self.table("c.csv", solve=0.52, io=0.01), self.table("d.csv", solve=0.52, io=0.1)
        said = self.check(*coarse, status=1)
        self.assertIn("from 0.53 s to 0.62 s", said)
        self.assertIn("io 0.01 0.10 +0.09", said)

    def test_a_column_of_small_times_is_not_all_zero(self):
        self.write("t.xml", '<report><table of="functions" where="$time &lt; 1">'
                            '<column value="$time"/></table></report>')
        done = self.perfplate("report", self.table("a.csv", solve=100, io=0.0021), "-t", "t.xml")
        self.assertEqual(done.stdout.strip(), "0.0021")

    def test_a_heatmap_agrees_with_the_headline_and_counts_rows_only_if_it_adds_some(self):
        def heatmap(**clones):
            self.perfplate("figure", "heatmap", self.table("a.csv", solve=100, io=1),
                           self.table("b.csv", solve=107, io=1, **clones), "-o", "h.pdf")
            return " ".join(self.pdf_text("h.pdf").split())

        said = heatmap()
        self.assertIn("a is 6.9% faster than b, and 7.0% faster in solve", said)
        self.assertIn("Sources: a.csv, b.csv.", said)
        self.assertNotIn("rows", said)
        self.assertIn("3 rows", heatmap(**{"solve.isra.0": 5}))

    def test_runs_that_differ_only_in_time_get_no_table_of_differences(self):
        self.perfplate("report", self.table("a.csv", solve=1), self.table("b.csv", solve=2),
                       "-o", "r.md")
        self.assertNotRegex(self.read("r.md"), "# (The runs|How the runs differ)")

    def test_the_limit_is_the_users(self):
        base, slow = self.table("a.csv", solve=100), self.table("b.csv", solve=108)
        self.check(base, slow, "--max-slowdown", 8, status=0)
        self.check(base, slow, "--max-slowdown", 7.9, "-o", "check.md", status=1)
        self.assertIn("Check failed", self.read("check.md"))

    def test_each_side_is_one_run(self):
        self.assertIn("one run each", self.check(PROFILES / "cloverleaf-compilers.txt",
                                                 PROFILES / "avbp-loops.txt", status=2))

    @needs_shared
    def test_real_builds(self):
        for gcc in self.either_way(GCC):
            for aocc in self.either_way(AOCC):
                said = self.check(gcc, aocc, status=1)
                self.assertIn("AOCC is 41% slower than GCC", said)
                self.assertIn("zran3 (+4.99 s)", said)
                self.assertNotIn("mg3P", said_in(self.verdict(gcc, aocc)))
            self.assertIn("just as fast", self.check(GCC, gcc, status=0))

    def verdict(self, baseline, candidate):
        self.perfplate("check", baseline, candidate, "-o", "v.json", status=1)
        return json.loads(self.read("v.json"))


if __name__ == "__main__":
    unittest.main()
