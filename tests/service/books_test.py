"""The server with the books that come with the program."""

import shutil
import subprocess
import unittest

from serving import PROGRAM, TREE, ServerTest


class Books(ServerTest):
    def test_the_opening_is_answered_with_no_search(self):
        self.serve("--read-only", "--book", "auto")
        self.assertEqual(self.get("/solve", pos="44")["score"], [-3, -3, -2, 1, -2, -3, -3])
        answer = self.get("/api/position", game="hex:8", moves="a1")
        self.assertEqual((answer["winner"], answer["known_by"]), ("second", "book"))

    def test_an_installed_program_names_a_damaged_book_and_uses_the_others(self):
        books = shutil.copytree(TREE / "books", self.folder / "share/firstmove/books")
        (books / "hex-7.book").write_bytes((books / "hex-7.book").read_bytes()[:-9])
        (self.folder / "bin").mkdir()
        command = shutil.copy(PROGRAM, self.folder / "bin"), "serve", "--port", "0", "--read-only"
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        server = self.enterContext(subprocess.Popen(command, cwd=self.folder, text=True, **pipes))
        self.addCleanup(server.terminate)
        self.port = int(server.stdout.readline().split(":")[-1].strip("/\n"))
        self.assertIn("hex-7.book' is damaged", server.stderr.readline())
        self.assertEqual(self.get("/api/position", game="hex:7", moves="c3")["winner"], "unknown")
        self.assertEqual(self.get("/api/position", game="connect4")["known_by"], "book")


if __name__ == "__main__":
    unittest.main()
