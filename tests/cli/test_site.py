"""perfplate site: many inputs, one folder."""
import re
import shutil
import unittest

from harness import PROFILES, SAMPLES, ProgramTest

TIMES = "Function,Time (s)\nsolve,30\nsmooth,10\n"


class SiteTest(ProgramTest):
    def files(self, folder="public"):
        return {path.name: path.read_bytes() for path in (self.folder / folder).iterdir()}

    def links(self):
        return re.findall(r'<a href="([^"]*)"', self.read("public/index.html"))

    def test_each_input_has_the_page_of_its_report_whatever_the_thread_count(self):
        self.perfplate("site", *SAMPLES, "-o", "public", "--jobs", 1)
        self.perfplate("site", *SAMPLES, "-o", "other/site", "--jobs", 5)
        self.perfplate("report", SAMPLES[0], "-o", "alone.html")
        self.assertEqual(self.links(), [f"{sample.stem}.html" for sample in SAMPLES])
        self.assertEqual(set(self.files()), {"index.html", *self.links()})
        self.assertTrue(self.files() == self.files("other/site"))
        self.assertTrue(self.read(f"public/{self.links()[0]}").startswith(self.read("alone.html")))

    def test_file_names_are_safe_and_distinct(self):
        names = {"gcc/run.csv": "gcc-run", "clang/run.csv": "clang-run", "index.csv": "index-2",
                 "a b.csv": "a-b", "A#B.csv": "a-b-2", "a-b-2.csv": "a-b-2-2",
                 "求解.csv": "experiment", '<i>"x.csv': "i-x", "_v1.2.csv": "v1.2"}
        for name in names:
            self.write(name, TIMES)
        self.perfplate("site", *names, "-o", "public")
        self.assertEqual(self.links(), [f"{stem}.html" for stem in names.values()])
        self.assertIn("&lt;i&gt;&quot;x.csv", self.read("public/index.html"))

    def test_a_bad_input_is_reported_and_stops_no_other(self):
        self.write("empty.txt", "")
        self.write("good.csv", TIMES)
        done = self.perfplate("site", "empty.txt", "good.csv", "gone.txt", "-o", "public", status=2)
        self.assertRegex(done.stderr, r"\Aperfplate: empty.txt.*\nperfplate: gone.txt.*\n\Z")
        self.assertEqual(self.links(), ["good.html"])
        self.assertEqual(self.read("public/index.html").count("No report could be made"), 2)

    def test_it_replaces_its_own_files_and_no_others(self):
        for name in ("a.csv", "b.csv"):
            self.write(name, TIMES)
        self.write("public/b.html", "mine")
        self.write("public/notes.txt", "mine")
        done = self.perfplate("site", "a.csv", "b.csv", "-o", "public", status=2)
        self.assertIn("public/b.html", done.stderr)
        self.write("a.csv", TIMES.replace("solve", "relax"))
        self.perfplate("site", "a.csv", "-o", "public")
        self.assertIn("relax", self.read("public/a.html"))
        self.assertEqual([self.read("public/b.html"), self.read("public/notes.txt")], ["mine"] * 2)

    def test_someone_elses_index_is_refused_before_anything_is_written(self):
        self.write("public/index.html", "mine")
        self.perfplate("site", SAMPLES[0], "-o", "public", status=2)
        self.assertEqual(self.files(), {"index.html": b"mine"})

    def test_anonymize_covers_file_names_and_warns_of_earlier_pages(self):
        shutil.copy(PROFILES / "avbp-loops.txt", self.folder / "secret.txt")
        self.perfplate("site", "secret.txt", "--anonymize", "-o", "public")
        self.assertEqual(set(self.files()), {"index.html", "experiment-1.html"})
        for name in self.files():
            text = re.sub(r"base64,[^)]*", "", self.read(f"public/{name}"))
            self.assertNotRegex(text, "secret|bcells|AVBP")
        done = self.perfplate("site", "secret.txt", "-o", "public")
        self.assertIn("1 earlier page", done.stderr)

    def test_labels_name_inputs_and_a_rename_need_suit_only_one(self):
        self.write("a.csv", TIMES)
        self.write("b.csv", TIMES.replace("solve", "relax"))
        self.perfplate("site", "a.csv", "b.csv", "--label", "Monday", "--rename", "relax=sweep",
                       "--title", "Nightly", "-o", "public")
        self.assertEqual(self.links(), ["monday.html", "b.html"])
        self.assertIn("<title>Nightly</title>", self.read("public/index.html"))
        self.assertIn("sweep", self.read("public/index.html"))
        self.assertNotIn(">relax<", self.read("public/b.html"))
        done = self.perfplate("site", "a.csv", "--rename", "slove=x", "-o", "typo", status=2)
        self.assertIn("slove", done.stderr)


if __name__ == "__main__":
    unittest.main()
