"""The same bytes wherever it runs, and names that stay text whatever fonts there are."""
import csv
import io
import json
import os
import shutil
import subprocess
import unittest
from xml.etree import ElementTree

from harness import PROFILES, ProgramTest

FORMATS = ["pdf", "html", "svg", "png", "md", "tex", "csv", "json", "txt"]
OUTPUTS = [word for extension in FORMATS for word in ("-o", f"r.{extension}")]
# As in the input, and as shown.
NAMES = {"<script>x": "<script>x", "]]>": "]]>", "a|b": "a|b", "`x``y": "`x``y",
         "\\input": "\\input", "=1+1": "=1+1", "e\x1b\x07\x01z": "e\\x1b\\x07\\x01z"}
FOREIGN = ["حساب", "求解"]


def has_font(language):
    return shutil.which("fc-list") and subprocess.check_output(["fc-list", f":lang={language}"])


class SurroundingsTest(ProgramTest):
    def outputs(self, folder, *arguments, **variables):
        """Writes every format, with these variables changed or, if None, removed."""
        folder = self.folder / folder
        folder.mkdir(parents=True)
        environment = {name: value for name, value in {**os.environ, **variables}.items()
                       if value is not None}
        done = self.perfplate(*arguments, *OUTPUTS, "--dpi", 40, cwd=folder, env=environment)
        return done.stderr, {str(path.relative_to(folder)): path.read_bytes()
                             for path in folder.rglob("*.*")}

    def assert_same(self, first, second):
        self.assertEqual((first[0], set(first[1])), (second[0], set(second[1])))
        self.assertEqual([name for name in first[1] if first[1][name] != second[1][name]], [])

    def no_fonts(self):
        return str(self.write("fonts.conf", f"<fontconfig><cachedir>{self.folder}/cache</cachedir>"
                                            "</fontconfig>"))

    def table_of(self, names):
        rows = "".join(f'"{name}",{20 - i}\n' for i, name in enumerate(names))
        return self.write("names.csv", "Function,Time (s)\n" + rows)

    def test_locale_time_zone_and_folder_change_no_byte(self):
        for name in ("avbp-loops.txt", "cloverleaf-compilers.txt"):
            shutil.copy(PROFILES / name, self.folder)
            here = self.outputs(f"a/{name}", "report", PROFILES / name, "--label", "直す", TZ="UTC",
                                LC_ALL="C", SOURCE_DATE_EPOCH="1700003000")
            there = self.outputs(f"b/c/{name}", "report", f"../../../{name}", "--label", "直す",
                                 TZ="EAST-14", LC_ALL="ja_JP.UTF-8", LANGUAGE="ja",
                                 SOURCE_DATE_EPOCH="1700003000")
            self.assert_same(here, there)
            self.assertIn(b"20231114230320", here[1]["r.pdf"])

    def test_no_home_and_no_system_fonts_change_no_byte(self):
        sample = PROFILES / "cloverleaf-cpp-tree.txt"
        self.assert_same(self.outputs("a", "report", sample),
                         self.outputs("b", "report", sample, HOME=None, XDG_CACHE_HOME=None,
                                      FONTCONFIG_FILE=self.no_fonts()))

    def test_function_names_stay_text_in_every_format(self):
        warnings, files = self.outputs("a", "figure", "coverage", self.table_of(NAMES))
        texts = {name: files[f"r.{name}"].decode() for name in FORMATS if name not in ("pdf", "png")}
        live = self.perfplate("figure", "coverage", "names.csv", "--svg-text", "-o", "-",
                              "--format", "svg").stdout
        cells = [cell for row in csv.reader(io.StringIO(texts["csv"])) for cell in row]
        stored = [row["name"] for row in json.loads(texts["json"])["runs"][0]["functions"]]
        self.assertEqual((warnings, stored), ("", list(NAMES.values())))
        for shown in NAMES.values():
            self.assertIn(shown, self.pdf_text("a/r.pdf"))
            self.assertIn(shown, texts["txt"])
            self.assertIn("'" * (shown[0] == "=") + shown, cells)
            for svg in (texts["svg"], live):
                self.assertIn(shown, ElementTree.fromstring(svg).itertext())
        for extension, text in texts.items():
            self.assertNotRegex(text, "[\x00-\x09\x0b-\x1f]", extension)
        self.assertNotIn("<script>x", texts["html"])
        self.assertNotIn("\\input", texts["tex"])

    @unittest.skipUnless(has_font("ar") and has_font("zh-cn"), "needs Arabic and Chinese fonts")
    def test_arabic_and_chinese_are_drawn_with_installed_fonts(self):
        warnings, files = self.outputs("a", "report", self.table_of(FOREIGN))
        self.assertEqual(warnings, "")
        for name in FOREIGN:
            self.assertIn(name, self.pdf_text("a/r.pdf"))
            for extension in set(FORMATS) - {"pdf", "png"}:
                self.assertIn(name, files[f"r.{extension}"].decode(), extension)
        self.assertNotIn("□", self.pdf_text("a/r.pdf"))
        self.assertNotIn(b"/Type3", files["r.pdf"])

    def test_without_a_font_drawn_text_gets_a_placeholder_and_a_warning(self):
        warnings, files = self.outputs("a", "report", self.table_of(FOREIGN), HOME=None,
                                       FONTCONFIG_FILE=self.no_fonts())
        self.assertRegex(warnings, r"\Aperfplate: warning: no installed font .*U\+06[0-9A-F]{2}.*\n\Z")
        self.assertIn("□□", self.pdf_text("a/r.pdf"))
        for extension in ("html", "md", "tex", "csv", "json", "txt"):
            self.assertIn("求解", files[f"r.{extension}"].decode(), extension)


if __name__ == "__main__":
    unittest.main()
