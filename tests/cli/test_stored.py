"""Stored JSON stands in for the original, and --rename and --anonymize change only names."""
import json
import re
import unittest

from harness import PROFILES, PROJECT, SAMPLES, SHARED, ProgramTest, needs_shared

FIXTURES = sorted((PROJECT / "tests" / "fixtures" / "profilers").iterdir())
BUILDS = PROFILES / "cloverleaf-compilers.txt"
CORPUS = SHARED / "corpus"
# Names that --anonymize keeps, since they are a runtime's or stand for no name.
PUBLIC = re.compile(r"svml_[iu]\d*(div|rem)|kmpc?_|GOMP_|gomp_|fmin|fmax|mem(cpy|set|move)|^0x"
                    r"|(?i:unknown)|^SYSTEM CALL$|^@plt$|^run_\d+$|^\d+ threads?$")


def corpus_inputs():
    experiments = ("npb-mg-compare-2026", "npb-mg-scaling-2026", "kernel-stability-2.21.1",
                   "nbody-compare-2.15.5", "minixyce-2.13.2", "npb-mg-mpi-f90-2026",
                   "kernel-text-2.13.0")
    others = ("perf/heat-gcc-O2.header.txt", "perf/heat-gcc-O2.group.txt", "gprof/wild-cycles.txt",
              "folded/wild-differential.folded", "advisor/xgc-a.csv")
    return ([[CORPUS / "oneview" / name] for name in experiments]
            + [[CORPUS / "other" / name] for name in others]
            + [sorted((CORPUS / "other" / "perf").glob("heat-*.flat.txt")),
               [CORPUS / "oneview" / f"npb-mg-{name}-2026" for name in ("gxx", "clangxx", "aocc")]])


def numbers_of(report):
    """All that must not depend on names."""
    runs = []
    for run in report["runs"]:
        groups = {}
        runs.append([[(groups.setdefault(row["group"], len(groups)), row["coverage_pct"], row["time_s"])
                      for row in run["functions"]],
                     [(loop["id"], loop["inclusive_pct"], loop["parent"], loop["link"]) for loop in run["loops"]],
                     run["wall_time_s"], run["unlisted_pct"]])
    rows = report["comparison"]["rows"] if report["comparison"] else []
    return (runs,
            sorted(str([*(row["time_s"] or row["weight"]).values(), row["is_guess"]]) for row in rows),
            [(found["rule"], found["speedup"]) for found in report["findings"]
             if found["rule"] != "flags-differ"])


def names_in(report):
    names = {entry[key] for entry in report["inputs"] for key in ("name", "sha256")}
    for run in report["runs"]:
        names.add(run["label"])
        names.update(value for key, value in run["facts"].items() if key != "profiler")
        for row in run["functions"] + run["loops"]:
            names.update(row.get(key) for key in ("name", "group", "module", "file"))
            names.update(cell for cell in row["values"] if isinstance(cell, str) and " -" in cell)
    # A plain word, such as "main" or "read", may also be one of the report's own.
    return {name for name in names if name and not PUBLIC.search(name) and not name.isalpha() and len(name) > 3}


class StoredTest(ProgramTest):
    def report(self, *arguments):
        self.perfplate("report", *arguments, "-o", "r.json")
        return json.loads(self.read("r.json"))

    def check_round_trip(self, arguments):
        self.perfplate("report", *arguments, "-o", "a.json", "-o", "a.html")
        self.perfplate("report", "a.json", "-o", "b.json", "-o", "b.html")
        for extension in ("json", "html"):
            self.assertTrue(self.read("a." + extension) == self.read("b." + extension), extension)

    def check_anonymous(self, inputs):
        plain = self.report(*inputs)
        hidden = self.report(*inputs, "--anonymize", "-o", "r.html")
        self.assertEqual(numbers_of(plain), numbers_of(hidden))
        output = self.read("r.json") + re.sub(r"base64,[^)]*", "", self.read("r.html"))
        self.assertEqual([name for name in names_in(plain) if name in output], [])
        originals = {row["name"] for run in plain["runs"] for row in run["functions"]}
        self.assertEqual([row["name"] for run in hidden["runs"] for row in run["functions"]
                          if row["name"] in originals and not PUBLIC.search(row["name"])], [])

    def check_each(self, check, cases):
        for arguments in cases:
            with self.subTest(arguments):
                check(arguments)

    def test_json_gives_the_same_report(self):
        self.check_each(self.check_round_trip, [[path] for path in SAMPLES + FIXTURES]
                        + [[BUILDS, "--anonymize"], [BUILDS, "--rename", "PdV_kernel=Work"]])

    @needs_shared
    def test_json_of_the_corpus_gives_the_same_report(self):
        self.check_each(self.check_round_trip, corpus_inputs())

    def test_anonymizing_leaves_numbers_and_no_name(self):
        self.check_each(self.check_anonymous, [[path] for path in SAMPLES + FIXTURES])

    @needs_shared
    def test_anonymizing_the_corpus(self):
        self.check_each(self.check_anonymous, corpus_inputs())

    def test_anonymizing_keeps_the_other_choices(self):
        report = self.report(BUILDS, "--anonymize", "--baseline", "gcc_2_HBM")
        self.assertEqual(report["comparison"]["baseline"], report["runs"][1]["label"])
        self.assertEqual(self.report(SAMPLES[0], "--anonymize", "--label", "ours")["runs"][0]["label"], "ours")
        tree = PROFILES / "cloverleaf-cpp-tree.txt"
        self.perfplate("figure", "coverage", tree, "--anonymize", "--only", "PdV", "-o", "f.csv")
        self.assertEqual(re.findall(r"function\d+\D.*?(\d+\.\d+)", self.read("f.csv")), ["13.97"])

    def test_a_changed_time_changes_the_profile(self):
        report = self.report(PROFILES / "cloverleaf-cpp-tree.txt")
        report["runs"][0]["functions"][0]["time_s"] = 50
        edited = self.report(self.write("edited.json", json.dumps(report, sort_keys=True)))
        self.assertEqual(edited["runs"][0]["functions"][0]["time_s"], 50)

    def test_stored_profiles_of_one_name_are_labelled_by_their_own(self):
        for name in ("old.json", "new.json"):
            self.perfplate("report", FIXTURES[1], "-o", name)
        self.assertEqual([run["label"] for run in self.report("old.json", "new.json")["runs"]], ["old", "new"])

    def test_renaming_changes_only_that_name(self):
        plain = self.report(BUILDS)
        renamed = self.report(BUILDS, "--rename", "advec_mom_kernel=Momentum", "--rename", "exec=app",
                              "--rename", "orig_HBM=reference", "--rename", "calc_dt_kernel=Step")
        self.assertEqual(numbers_of(plain), numbers_of(renamed))
        self.assertEqual(renamed["comparison"]["baseline"], "reference")
        rows = {(row["name"], row["module"]) for row in renamed["comparison"]["rows"]}
        self.assertLessEqual({("Momentum", "app"), ("Step", "app")}, rows)

    def test_renaming_says_what_is_wrong(self):
        for pair, message in (("advec_mom_kernal=x", 'did you mean "advec_mom_kernel"?'),
                              ("orig_HBM=orig_DDR", 'already named "orig_DDR"')):
            self.assertIn(message, self.perfplate("report", BUILDS, "--rename", pair, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
