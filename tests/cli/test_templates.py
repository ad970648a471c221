"""The reference's examples, the example templates and the built-in ones, through the program."""
import re
import unittest

from harness import PROFILES, PROJECT, SAMPLES, ProgramTest, needs_shared

AVBP = PROFILES / "avbp-loops.txt"
BUILDS = PROFILES / "cloverleaf-compilers.txt"
EXAMPLES = PROJECT / "examples" / "templates"


class TemplateTest(ProgramTest):
    def text_of(self, template, profile, *options):
        self.perfplate("report", profile, "-t", template, "-o", "out.pdf", *options)
        return " ".join(self.pdf_text("out.pdf").split())

    def test_the_examples_of_the_reference_run(self):
        reference = (PROJECT / "docs" / "templates.md").read_text(encoding="utf-8")
        texts = []
        for xml in re.findall(r"```xml\n(.*?)```", reference, re.DOTALL):
            if part := re.match(r"<!-- (\S+\.xml) -->", xml):
                self.write(part[1], xml)
            else:
                self.write("example.xml", xml)
                texts += [self.text_of("example.xml", profile) for profile in (AVBP, BUILDS)]
        for expected in ("avbp-loops.txt · page 1 of", "1. get_bcells: 11.20%",
                         "get_bcells is the hottest function", "No loop is known",
                         "Time by module", "Vector Length", "253.05"):
            self.assertIn(expected, " ".join(texts))

    def test_the_example_templates_say_what_the_samples_hold(self):
        audit = self.text_of(EXAMPLES / "vectorization-audit.xml", AVBP, "--set", "author=Ada")
        self.assertIn("get_bcells.f90:170–197", audit)
        self.assertIn("Prepared by Ada", audit)
        self.assertIn("11.20% of the time", self.text_of(EXAMPLES / "function-cards.xml", AVBP))
        self.assertIn("from 37.2 s to 41.1 s", self.text_of(EXAMPLES / "scoreboard.xml", BUILDS))

    def test_a_printed_template_runs_from_any_folder(self):
        for name in ("report", "ticket", "slides", "full", "figure"):
            self.write("elsewhere/mine.xml", self.perfplate("template", name).stdout)
            self.assertEqual(self.text_of("elsewhere/mine.xml", AVBP), self.text_of(name, AVBP))

    def test_a_printed_part_can_be_included(self):
        for part in sorted((PROJECT / "templates" / "parts").glob("*.xml")):
            given = ' kind="nest"' if part.stem == "chart" else ""
            self.write("copy.xml", self.perfplate("template", part.stem).stdout)
            self.write("own.xml", f'<report><p>A</p><include file="copy.xml"{given}/></report>')
            self.write("ready.xml", f"<report><p>A</p><{part.stem}{given}/></report>")
            self.assertEqual(self.text_of("own.xml", AVBP), self.text_of("ready.xml", AVBP))

    def test_a_mistake_exits_with_its_place(self):
        self.write("mine.xml", "<report>\n<p>{$headlin}</p></report>")
        done = self.perfplate("report", AVBP, "-t", "mine.xml", "-o", "out.pdf", status=2)
        self.assertRegex(done.stderr, r'^perfplate: mine.xml:2: .*did you mean "headline"\?\n$')

    @needs_shared
    def test_the_example_templates_pass_the_lint(self):
        for template in EXAMPLES.glob("*.xml"):
            for sample in SAMPLES:
                self.perfplate("report", sample, "-t", template,
                               "-o", f"{template.stem}-{sample.stem}.pdf")
        self.lint_pdfs(sorted(self.folder.glob("*.pdf")))


if __name__ == "__main__":
    unittest.main()
