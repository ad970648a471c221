"""Installs the build under test and uses it from elsewhere, as a user and as a C programmer."""
import os
import re
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import PROFILES, PROGRAM, PROJECT, ProgramTest

BUILD = Path(PROGRAM).parent
CACHE = dict(re.findall(r"^(\w+):\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE))
COMPILER, LIBDIR = CACHE["CMAKE_C_COMPILER"], CACHE["CMAKE_INSTALL_LIBDIR"]
# A sanitizer's runtime must be linked into the program, not only into its libraries.
SANITIZE = [f"-fsanitize={CACHE['PERFPLATE_SANITIZE']}"] if CACHE["PERFPLATE_SANITIZE"] else []
EXAMPLE = PROJECT / "examples" / "library"
INSTALLED = ["bin/perfplate", "include/perfplate/perfplate.h", f"{LIBDIR}/libperfplate.so",
             f"{LIBDIR}/pkgconfig/perfplate.pc", f"{LIBDIR}/cmake/perfplate/perfplateConfig.cmake",
             "share/perfplate/template.rng", "share/man/man1/perfplate.1",
             "share/bash-completion/completions/perfplate", "share/zsh/site-functions/_perfplate",
             "share/doc/perfplate/LICENSE", "share/doc/perfplate/SourceSans3-LICENSE.md",
             "share/doc/perfplate/JetBrainsMono-LICENSE.md"]


class InstallTest(ProgramTest):
    def run_tool(self, *command, **variables):
        done = subprocess.run(command, cwd=self.folder, env=os.environ | variables, text=True,
                              capture_output=True, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def install(self):
        """Moves the tree afterwards, so that no path written into it can help."""
        self.run_tool("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "prefix")

    def compile(self, source, prefix, *packages):
        search = f"{prefix / LIBDIR}/pkgconfig:{os.environ.get('PKG_CONFIG_PATH', '')}"
        flags = self.run_tool("pkg-config", "--cflags", "--libs", "perfplate", *packages,
                              PKG_CONFIG_PATH=search)
        self.run_tool(COMPILER, "-std=c11", "-Wall", "-Wextra", "-Werror", *SANITIZE, source,
                      *shlex.split(flags), f"-Wl,-rpath,{prefix / LIBDIR}", "-o", "program")

    def assert_is_example(self, program):
        self.assertEqual(self.run_tool(program), "solve takes 73% of the time\n")
        self.assertIn("exchange_halos", self.pdf_text("timings.pdf"))

    def test_all_is_there_and_the_program_needs_none_of_it(self):
        prefix = self.install()
        self.assertEqual([name for name in INSTALLED if not (prefix / name).exists()], [])
        program = (prefix / "bin" / "perfplate").rename(self.folder / "perfplate")
        shutil.rmtree(prefix)
        self.run_tool(program, "report", PROFILES / "avbp-loops.txt", "-o", "r.pdf")
        self.assertIn("get_bcells", self.pdf_text("r.pdf"))

    def test_the_library_exports_its_header_and_neither_prints_nor_exits(self):
        header = (PROJECT / "include" / "perfplate" / "perfplate.h").read_text(encoding="utf-8")
        symbols = self.run_tool("nm", "--dynamic", BUILD / "libperfplate.so")
        exported = set(re.findall(r"^\w+ \w (\w+)", symbols, re.MULTILINE))
        self.assertEqual(exported - {"_init", "_fini", "_end", "_edata", "__bss_start"},
                         set(re.findall(r"^PP_PUBLIC .*?(\w+)\(", header, re.MULTILINE)))
        self.assertNotRegex(symbols, r" U (_?exit|printf|puts|perror|stdout|stderr|g_print(err)?"
                                     r"|setlocale)\b")

    def test_the_library_calls_nothing_that_follows_the_locale(self):
        # A sanitizer replaces some of these with its own, so running under one shows nothing.
        symbols = self.run_tool("nm", "--dynamic", "--undefined-only", BUILD / "libperfplate.so")
        self.assertEqual(re.findall(r" U (strn?casecmp|strcoll|strtod|atof|to(?:low|upp)er"
                                    r"|__ctype_\w+)\b", symbols), [])

    def test_the_example_builds_with_cmake(self):
        self.assertLess(len((EXAMPLE / "timings.c").read_text(encoding="utf-8").splitlines()), 40)
        self.run_tool("cmake", "-S", EXAMPLE, "-B", "b", f"-DCMAKE_PREFIX_PATH={self.install()}",
                      f"-DCMAKE_C_COMPILER={COMPILER}", f"-DCMAKE_C_FLAGS={' '.join(SANITIZE)}")
        self.run_tool("cmake", "--build", "b")
        self.assert_is_example("b/timings")

    def test_the_example_builds_with_pkg_config(self):
        self.compile(EXAMPLE / "timings.c", self.install())
        self.assert_is_example("./program")

    def test_the_program_of_the_manual_runs(self):
        manual = (PROJECT / "docs" / "library.md").read_text(encoding="utf-8")
        source = self.write("draw.c", re.search(r"```c\n(.*?)```", manual, re.DOTALL)[1])
        self.compile(source, self.install(), "cairo")
        self.run_tool("./program", PROFILES / "avbp-loops.txt")
        self.assertIn("get_bcells", self.pdf_text("poster.pdf"))

    def test_the_header_is_c_plus_plus_too(self):
        self.run_tool(COMPILER, "-xc++", "-fsyntax-only", "-Wall", "-Wpedantic", "-Werror",
                      PROJECT / "include" / "perfplate" / "perfplate.h")

    def test_as_part_of_another_project_it_leaves_that_ones_settings_alone(self):
        self.write("host/CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.21)
            project(host LANGUAGES C)
            include(FetchContent)
            FetchContent_Declare(perfplate SOURCE_DIR "{PROJECT}")
            FetchContent_MakeAvailable(perfplate)
            add_executable(timings timings.c)
            target_link_libraries(timings PRIVATE perfplate::perfplate)""")
        shutil.copy(EXAMPLE / "timings.c", self.folder / "host")
        self.run_tool("cmake", "-S", "host", "-B", "b", "-G", "Unix Makefiles")
        log = self.run_tool("make", "-C", "b", "timings.o", "VERBOSE=1")
        self.assertNotRegex(log, "-Wconversion|_GNU_SOURCE|-std=c11|-O3|-flto")
        self.assertFalse((self.folder / "b" / "CPackConfig.cmake").exists())

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps") and COMPILER.startswith("/usr/"),
                         "needs dpkg-shlibdeps and the system's libraries")
    def test_the_debian_package(self):
        self.run_tool("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", ".")
        (package,) = self.folder.glob("perfplate_*.deb")
        for needed in ("libcairo2", "libpangoft2"):
            self.assertIn(needed, self.run_tool("dpkg-deb", "--field", package, "Depends"))
        self.run_tool("dpkg-deb", "--extract", package, "root")
        names = [*INSTALLED, "share/zsh/vendor-completions/_perfplate", "share/doc/perfplate/copyright"]
        self.assertEqual([name for name in names if not (self.folder / "root/usr" / name).exists()], [])
        self.assertIn("perfplate", self.run_tool("root/usr/bin/perfplate", "--version"))


if __name__ == "__main__":
    unittest.main()
