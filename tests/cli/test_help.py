"""The help, the manual page and the shells' completion agree with the program."""
import os
import pty
import re
import select
import shutil
import subprocess
import unittest

from harness import PROFILES, PROJECT, ProgramTest, environment_with_program

SHELLS = PROJECT / "src" / "cli" / "shells"
MAN_PAGE = PROJECT / "docs" / "perfplate.1"
PATIENCE_S = 60


class HelpTest(ProgramTest):
    def offers(self, *words):
        lines = self.perfplate("--complete", *words).stdout.splitlines()
        return [line.split("\t")[0] for line in lines]

    def accepted(self, *arguments):
        """The names that an error lists after one that is like none of them."""
        message = self.perfplate(*arguments, status=2).stderr
        return re.search(r"use one of (.*)", message)[1].split(", ")

    def test_every_help_has_examples_whose_options_exist(self):
        self.assertIn("Examples:\n  perfplate ", self.perfplate("--help").stdout)
        self.assertEqual(self.offers(""), ["report", "figure", "check", "site", "template"])
        for command in self.offers(""):
            text = self.perfplate(command, "--help").stdout
            self.assertIn(f"Examples:\n  perfplate {command}", text)
            self.assertEqual(self.perfplate("help", command).stdout, text)
            self.assertEqual(set(re.findall(r"--[a-z-]+", text)), set(self.offers(command, "--")))

    def test_the_manuals_name_every_option_and_value_and_no_other_option(self):
        commands = self.offers("")
        options = {option for command in commands for option in self.offers(command, "--")}
        values = {value for option in options for value in self.offers("report", option, "")}
        for manual in (MAN_PAGE, PROJECT / "docs" / "command-line.md"):
            text = manual.read_text(encoding="utf-8").replace("\\-", "-")
            self.assertEqual(set(re.findall(r"--[a-z][a-z-]+", text)), options | {"--version"})
            for word in [*commands, *values, *self.offers("figure", "")]:
                self.assertIn(word, text, manual)

    def test_the_values_on_offer_are_those_accepted(self):
        report = ("report", PROFILES / "bigdft-loops.txt")
        for option in ("--format", "--template", "--theme", "--size"):
            self.assertCountEqual(self.offers("report", option, ""),
                                  self.accepted(*report, option, "z" * 9))
        text = self.perfplate("figure", "--help").stdout
        for kind in self.accepted("figure", "z" * 9):
            self.assertIn(kind, text)

    @unittest.skipUnless(shutil.which("groff"), "needs groff")
    def test_the_manual_page_is_well_formed(self):
        done = subprocess.run(["groff", "-man", "-ww", "-z", MAN_PAGE], capture_output=True,
                              check=True)
        self.assertEqual(done.stderr, b"")


class CompletionTest(ProgramTest):
    def assert_completes(self, shell, setup):
        """Types into a real shell. A line's words are then printed, in place of being run."""
        self.write("loops.txt", "")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        environment = environment_with_program(HOME=str(self.folder), TERM="xterm", INPUTRC=os.devnull)
        process = subprocess.Popen(["setsid", "--ctty", *shell], stdin=terminal, stdout=terminal,
                                   stderr=terminal, cwd=self.folder, env=environment)
        os.close(terminal)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)

        def answer(keys):
            os.write(screen, keys.encode())
            shown = b""
            while not (found := re.search(rb"<<([^%]*)>>.*ready>", shown, re.DOTALL)):
                self.assertTrue(select.select([screen], [], [], PATIENCE_S)[0], shown)
                shown += os.read(screen, 4096)
            return found[1].decode()

        answer(f"""{setup}; say() {{ printf '<<%s>>\\n' "$*"; }}; PS1='ready>'; say\n""")
        for typed, completed in (("rep", "report"),
                                 ("figure --top 3 hea", "figure --top 3 heatmap"),
                                 ("figure nest lo", "figure nest loops.txt"),
                                 ("report --anon", "report --anonymize"),
                                 ("report -t ti", "report -t ticket"),
                                 ("report --theme=da", "report --theme=dark"),
                                 ("template sl", "template slides")):
            self.assertEqual(answer(f"perfplate {typed}\t\x01say \n"), f"perfplate {completed}")

    def test_bash(self):
        self.assert_completes(["bash", "--norc", "+o", "history"], f". '{SHELLS}/perfplate.bash'")

    @unittest.skipUnless(shutil.which("zsh"), "needs zsh")
    def test_zsh(self):
        shutil.copy(SHELLS / "perfplate.zsh", self.folder / "_perfplate")
        self.assert_completes(["zsh", "-f"], "bindkey -e; fpath=($PWD $fpath); "
                                             "autoload compinit; compinit -u -D")


if __name__ == "__main__":
    unittest.main()
