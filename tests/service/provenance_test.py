"""Every answer of the API says how it is known."""

import unittest

from serving import ServerTest, wait_until

GAME = "connect4:5x4"


class Provenance(ServerTest):
    def import_rows(self, rows):
        (self.folder / "rows.csv").write_text(rows)
        self.run_program("db", "import", "rows.csv", "--game", GAME)

    def test_an_imported_answer_is_marked_and_never_called_proven(self):
        self.import_rows("moves,winner,score,best\n-,draw,0,3\n")
        self.serve("--trust-imports")
        move = self.get("/api/move", game=GAME)
        self.assertEqual((move["move"], move["proven"], move["known_by"]), ("3", False, "import"))
        for route in "move", "position", "explain", "table", "joseki", "annotate":
            self.assertIs(self.get(f"/api/{route}", game=GAME)["imported"], True, route)

    def test_an_import_whose_move_is_proven_to_lose_answers_nothing(self):
        self.import_rows("moves,winner,best\n-,first,1\n")
        self.serve("--trust-imports", "--read-only")
        self.assertEqual(self.get("/api/position", game=GAME)["winner"], "first")
        self.run_program("solve", GAME, "1", "--db", "firstmove.db")
        wait_until(lambda: self.get("/api/position", game=GAME)["winner"] == "unknown")

    def test_a_contradiction_that_a_request_finds_is_recorded(self):
        self.import_rows("moves,winner\n3,first\n")
        self.serve("--trust-imports", "--time-limit", "100")
        self.assertEqual(self.ask("/api/table", game=GAME, moves="3")[0], 500)
        self.assertEqual(self.get("/api/position", game=GAME, moves="3")["winner"], "draw")


if __name__ == "__main__":
    unittest.main()
