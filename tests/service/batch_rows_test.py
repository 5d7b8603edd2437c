"""POST /api/batch reads text by the rules of docs/batches.md."""

import unittest

from serving import ServerTest


class BatchRows(ServerTest):
    def read(self, text, encoding="utf-8"):
        answers = self.get("/api/batch", text.encode(encoding), game="connect4:4x4")["answers"]
        return [(each["line"], "error" if "error" in each else each["moves"]) for each in answers]

    def test_each_layout_gives_its_own_positions(self):
        self.serve()
        self.assertEqual(self.read("id,moves\n1,33\n"), [(2, "33")])
        self.assertEqual(self.read("id;Moves\r\n1;33\r\n", "utf-16"), [(2, "33")])
        self.assertEqual(self.read("33 1 24 13\n#N/A\n"), [(1, "33"), (2, "error")])
        self.assertEqual(self.read('{"moves":"12"}\n{"moves":"3"}'), [(1, "12"), (2, "3")])
        self.assertEqual(self.read('["12", "9"]'), [(1, "12"), (2, "error")])
        self.assertEqual(self.read("game,moves\nconnect4:5x4,33\n"), [(2, "error")])

    def test_a_row_that_spans_lines_gets_a_warning(self):
        self.serve()
        answer = self.get("/api/batch", b'moves,note\n12,"a\n34,b"\n', game="connect4:4x4")
        self.assertEqual([each["moves"] for each in answer["answers"]], ["12"])
        self.assertIn("lines 2 to 3", answer["warning"])


if __name__ == "__main__":
    unittest.main()
