"""What goes wrong around an output. Nothing may leave half a report, or harm an earlier one."""
import json
import os
import resource
import shutil
import signal
import stat
import subprocess
import unittest

from harness import PROGRAM, SAMPLES, ProgramTest

TIMES = "Function,Time (s)\nsolve,30\nsmooth,10\n"
# Without these capabilities, root is bound by permissions like anyone else.
UNPRIVILEGED = (["setpriv", "--bounding-set=-dac_override,-dac_read_search,-chown",
                 "--inh-caps=-all"] if os.geteuid() == 0 else [])


class FaultTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("times.csv", TIMES)
        self.write("r.json", "earlier")

    def contents(self):
        return {path: os.readlink(path) if path.is_symlink() else path.read_bytes()
                for path in self.folder.rglob("*") if path.is_symlink() or path.is_file()}

    def run_under(self, wrapper, *arguments, **options):
        options.setdefault("stdout", subprocess.PIPE)
        return subprocess.run([*wrapper, PROGRAM, *arguments], cwd=self.folder, check=False,
                              stderr=subprocess.PIPE, encoding="utf-8", timeout=60, **options)

    def require(self, wrapper):
        if wrapper and (not shutil.which(wrapper[0]) or self.run_under(wrapper, "-h").returncode):
            self.skipTest(f"needs {wrapper[0]} and the right to use it")

    def assert_refused(self, message, *arguments, wrapper=(), **options):
        self.require(wrapper)
        before = self.contents()
        done = self.run_under(wrapper, "report", *arguments, **options)
        self.assertEqual(done.returncode, 2, done.stderr)
        self.assertRegex(done.stderr, rf"\Aperfplate: .*{message}.*\n\Z")
        self.assertEqual(self.contents(), before)

    def assert_is_profile(self, text):
        self.assertEqual(json.loads(text)["perfplate"], 1)

    def test_a_full_disk(self):
        (self.folder / "disk").mkdir()
        script = ('mount -t tmpfs -o size=16k none disk || exit; echo earlier >disk/r.html; "$@"; '
                  'status=$?; ls -A disk; cat disk/r.html; exit $status')
        wrapper = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
        self.require(wrapper)
        done = self.run_under(wrapper, "report", SAMPLES[0], "-o", "disk/r.html")
        self.assertEqual((done.returncode, done.stdout), (2, "r.html\nearlier\n"))
        self.assertIn("disk/r.html: cannot be written: No space left", done.stderr)

    def test_a_limit_on_file_size(self):
        self.assert_refused("r.json: cannot be written: File too large", SAMPLES[0], "-o", "r.json",
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99)))

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        done = self.run_under((), "report", "times.csv", stdout=writer)
        self.assertEqual((done.returncode, done.stderr), (2, ""))

    def interrupt(self, number):
        """Sends a signal once the first draft shows. Returns what the outputs then hold."""
        outputs = [self.write(f"out/{i}.json", "earlier") for i in range(200)]
        arguments = [word for path in outputs for word in ("-o", path)]
        with subprocess.Popen([PROGRAM, "report", "times.csv", *arguments], cwd=self.folder,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
            while run.poll() is None and len(os.listdir(self.folder / "out")) == len(outputs):
                pass
            run.send_signal(number)
        return {path.read_text(encoding="utf-8") for path in outputs}

    def test_ctrl_c_while_writing(self):
        (text,) = self.interrupt(signal.SIGINT)
        self.assert_is_profile(text)
        self.assertEqual(list(self.folder.glob("out/.*")), [])

    def test_a_kill_while_writing(self):
        whole = self.perfplate("report", "times.csv", "-o", "-", "--format", "json").stdout
        self.assertLessEqual(self.interrupt(signal.SIGKILL), {"earlier", whole})
        self.assertEqual(len(list(self.folder.glob("out/[!.]*"))), 200)

    def test_two_runs_writing_one_output(self):
        wholes = {self.perfplate("report", sample, "-o", "-", "--format", "json").stdout
                  for sample in SAMPLES[:2]}
        runs = [subprocess.Popen([PROGRAM, "report", sample, *["-o", "r.json"] * 10], cwd=self.folder)
                for sample in SAMPLES[:2]]
        seen = set()
        while any(run.poll() is None for run in runs):
            seen.add(self.read("r.json"))
        self.assertEqual([run.wait() for run in runs], [0, 0])
        self.assertTrue(seen <= wholes | {"earlier"} and self.read("r.json") in wholes)
        self.assertEqual(sorted(os.listdir(self.folder)), ["r.json", "times.csv"])

    def test_bad_inputs(self):
        self.write("empty.txt", "")
        self.write("binary.txt", "\x7fELF\0\1\2" * 50)
        self.write("broken.xml", '<report version="1">\n<p></report>')
        (self.folder / "loop.txt").symlink_to("loop.txt")
        for name in ("empty.txt", "binary.txt", "loop.txt", "gone.txt"):
            self.assert_refused(name, name, "-o", "r.json")
        self.assert_refused("broken.xml:2", "times.csv", "-t", "broken.xml", "-o", "r.json")

    def test_an_unreadable_input(self):
        self.require(UNPRIVILEGED)
        (self.folder / "times.csv").chmod(0)
        done = self.run_under(UNPRIVILEGED, "report", "times.csv", "-o", "r.json")
        self.assertEqual((done.returncode, self.read("r.json")), (2, "earlier"))
        self.assertRegex(done.stderr, "times.csv.*Permission denied")

    def test_an_output_that_cannot_be_made(self):
        (self.folder / "loop.pdf").symlink_to("loop.pdf")
        (self.folder / "folder.pdf").mkdir()
        self.write("r-figures", "mine")
        for name, cause in (("loop.pdf", "symbolic links"), ("folder.pdf", "Is a directory"),
                            ("gone/r.pdf", "No such file"), ("gone/r.md", "No such file"),
                            ("r.json/r.pdf", "Not a directory"), ("r.md", "Not a directory")):
            self.assert_refused(cause, "times.csv", "-o", name)

    def test_a_protected_output(self):
        (self.folder / "r.json").chmod(0o444)
        (self.folder / "closed").mkdir(0o555)
        for name in ("r.json", "closed/r.json"):
            self.assert_refused(f"{name}.*Permission denied", "times.csv", "-o", name,
                                wrapper=UNPRIVILEGED)

    def test_an_output_that_is_an_input_by_any_name(self):
        (self.folder / "soft.csv").symlink_to("times.csv")
        os.link(self.folder / "times.csv", self.folder / "hard.csv")
        for name in ("times.csv", "./times.csv", "soft.csv", "hard.csv"):
            self.assert_refused("is one of the inputs", "times.csv", "-o", name)
        with open(self.folder / "times.csv", encoding="utf-8") as times:
            self.assert_refused("is one of the inputs", "-", "-o", "times.csv", stdin=times)

    def test_one_failing_output_leaves_all_as_they_were(self):
        self.write("plain.xml", '<report version="1"><p>Words</p></report>')
        self.assert_refused("no table", "times.csv", "-t", "plain.xml",
                            "-o", "r.json", "-o", "r.csv")
        self.assert_refused("gone/r.pdf", "times.csv", "-o", "r.json", "-o", "r.md",
                            "-o", "gone/r.pdf")

    def test_a_link_is_followed_even_to_a_new_file(self):
        (self.folder / "links").mkdir()
        for name in ("r.json", "new.json"):
            link = self.folder / "links" / name
            link.symlink_to(f"../{name}")
            self.perfplate("report", "times.csv", "-o", link)
            self.assertTrue(link.is_symlink())
            self.assert_is_profile(self.read(name))

    def test_a_fifo_is_written_to_and_stays_one(self):
        fifo = self.folder / "fifo.json"
        os.mkfifo(fifo)
        with open(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), encoding="utf-8") as reader:
            self.perfplate("report", "times.csv", "-o", fifo)
            self.assert_is_profile(reader.read())
        self.assertTrue(fifo.is_fifo())

    def test_a_log_behind_standard_output_is_added_to(self):
        (self.folder / "out.json").symlink_to("/dev/stdout")
        with open(self.folder / "r.json", "a", encoding="utf-8") as log:
            self.run_under((), "report", "times.csv", "-o", "out.json", stdout=log)
        self.assertEqual(self.read("r.json")[:7], "earlier")
        self.assert_is_profile(self.read("r.json")[7:])

    def test_a_file_keeps_its_permissions_and_a_new_one_obeys_the_umask(self):
        for mode in (0o600, 0o664):
            (self.folder / "r.json").chmod(mode)
            self.perfplate("report", "times.csv", "-o", "r.json", "-o", "new.json", umask=0o027)
            self.assertEqual([stat.S_IMODE((self.folder / name).stat().st_mode)
                              for name in ("r.json", "new.json")], [mode, 0o640])

    @unittest.skipUnless(os.geteuid() == 0, "needs root, to give a file another group")
    def test_a_file_keeps_its_group_or_else_loses_that_groups_rights(self):
        self.require(UNPRIVILEGED)
        path = self.folder / "r.json"
        for wrapper, expected in (((), (4321, 0o660)), (UNPRIVILEGED, (os.getegid(), 0o600))):
            os.chown(path, -1, 4321)
            path.chmod(0o660)
            self.run_under(wrapper, "report", "times.csv", "-o", path)
            self.assertEqual((path.stat().st_gid, stat.S_IMODE(path.stat().st_mode)), expected)

    def test_the_longest_file_name(self):
        name = "r" * (os.pathconf(self.folder, "PC_NAME_MAX") - len(".json")) + ".json"
        self.perfplate("report", "times.csv", "-o", name)
        self.assert_is_profile(self.read(name))


if __name__ == "__main__":
    unittest.main()
