"""A template or theme from someone else reads only its own folder, and reaches no server."""
import socket
import struct
import unittest
import zlib

from harness import PROFILES, ProgramTest

AVBP = PROFILES / "avbp-loops.txt"
# The option that takes the file, its text around a name, and a file that would be accepted there.
READERS = (
    ("-t", "<report><include file='{}'/></report>", "part.xml"),
    ("-t", "<report><image file='{}'/></report>", "dot.png"),
    ("--theme", "<theme version='1'><logo file='{}'/></theme>", "dot.png"),
    ("--theme", "<theme version='1'><font for='text' file='{}'/></theme>", "face.ttf"),
)
FONT = PROFILES.parents[1] / "fonts" / "SourceSans3-Regular.ttf"


def one_pixel_png():
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0)) +
            chunk(b"IDAT" + zlib.compress(b"\0\0")) + chunk(b"IEND"))


class GuardTest(ProgramTest):
    def use(self, option, xml, status=2):
        self.write("own/mine.xml", xml)
        return self.perfplate("report", AVBP, option, "own/mine.xml", status=status).stderr

    def test_only_files_below_the_folder_are_read(self):
        for folder in ("own/below", "own-other"):
            self.write(f"{folder}/part.xml", "<part><p>words</p></part>")
            (self.folder / folder / "dot.png").write_bytes(one_pixel_png())
            (self.folder / folder / "face.ttf").write_bytes(FONT.read_bytes())
        (self.folder / "own" / "door").symlink_to("../own-other")
        for name in {name for _, _, name in READERS}:
            (self.folder / "own" / name).symlink_to(self.folder / "own-other" / name)
        for option, xml, name in READERS:
            self.use(option, xml.format(f"below/{name}"), status=0)
            for path in (f"../own-other/{name}", self.folder / "own-other" / name, name,
                         f"door/{name}", "../absent"):
                self.assertRegex(self.use(option, xml.format(path)),
                                 r"own/mine.xml:1: .* is outside the folder")

    def test_no_entity_dtd_or_url_is_loaded(self):
        private = self.write("private.txt", "private words")
        with socket.create_server(("127.0.0.1", 0)) as server:
            url = f"http://127.0.0.1:{server.getsockname()[1]}/x"
            for option, root in (("-t", "report"), ("--theme", "theme")):
                for doctype in (f"SYSTEM '{url}'", f"[<!ENTITY e SYSTEM '{url}'>]",
                                f"[<!ENTITY e SYSTEM '{private}'>]",
                                f"[<!ENTITY % p SYSTEM '{url}'> %p;]"):
                    message = self.use(option, f"<!DOCTYPE {root} {doctype}><{root}>&e;</{root}>")
                    self.assertIn("a DOCTYPE is not allowed", message)
                self.use(option, f"<{root}><x:include xmlns:x='http://www.w3.org/2001/XInclude' "
                                 f"href='{url}'/></{root}>")
            for option, xml, _ in READERS:
                self.assertIn("is outside the folder", self.use(option, xml.format(url)))
            server.setblocking(False)
            self.assertRaises(BlockingIOError, server.accept)


if __name__ == "__main__":
    unittest.main()
