"""A batch's rows keep their identity, their order and their costs."""

import json
import unittest

from daily import Job, rows_of

# On 9×7 the start is never solved, and these take an instant.
WIDE = "connect4:9x7"
EASY = ["121212", "232323", "343434"]


class Identity(Job):
    def test_other_columns_come_out_as_text_with_good_and_bad_rows(self) -> None:
        text = ',ID,moves,note,note,\n0,007,121212,"a, b",-1.5,\n1,008,48,=1,,\n'
        words = "solve", "connect4", "--batch", self.write("in.csv", text)
        good, bad = self.objects(*words, code=2)
        others = {"column1": "0", "ID": "007", "note": "a, b", "note_5": "-1.5"}
        self.assertEqual((good["input"], good["status"]), (others, "solved"))
        self.assertEqual((bad["input"]["ID"], bad["status"]), ("008", "bad"))
        rows = rows_of(self.call(*words, "--format", "csv", code=2))
        self.assertEqual([row["input.ID"] for row in rows], ["007", "008"])
        self.assertEqual((rows[0]["input.note_5"], rows[1]["input.note"]), ("-1.5", "'=1"))

    def test_our_output_keeps_them_when_it_is_a_batch_again(self) -> None:
        words = "solve", "connect4", "--batch", "-"
        for format in "csv", "json", "text":
            output = self.call(*words, "--format", format, text="id,moves\n@7,121212\n")
            self.assertEqual(self.objects(*words, text=output)[0]["input"], {"id": "@7"}, format)

    def test_annotated_games_keep_them(self) -> None:
        words = "annotate", "connect4:4x4", self.write("in.csv", "id,moves\n007,23\n008,1\n")
        games = self.objects(*words)
        self.assertEqual([game["input"] for game in games], [{"id": "007"}, {"id": "008"}])
        rows = rows_of(self.call(*words, "--format", "csv"))
        self.assertEqual([row["input.id"] for row in rows], ["007", "007", "008"])

    def test_json_members_are_matched_by_name(self) -> None:
        text = '{"a":1,"moves":"121212","b":"x"}\n{"b":"y","moves":"121212","c":true}\n'
        rows = rows_of(self.call("query", "connect4", "--batch", "-", "--format=csv", text=text))
        self.assertEqual(
            [(row["input.a"], row["input.b"]) for row in rows], [("1", "x"), ("", "y")]
        )
        self.assertIn("no column 'c'", self.said)

    def test_numbers_in_json_keep_their_spelling(self) -> None:
        text = '{"id":18446744073709551617,"tags":[{"a":1}],"at":1.10,"moves":"121212"}\n'
        words = "query", "connect4", "--batch", "-"
        (row,) = self.objects(*words, text=text)
        self.assertEqual(row["input"], {"id": "18446744073709551617", "at": "1.10"})
        self.call(*words, text=f"[{text.strip()}]", code=2)
        self.assertIn("JSON Lines", self.said)

    def test_columns_that_only_look_like_ours_are_kept(self) -> None:
        text = "moves,to_move,line,status\n121212,first,Main line,reviewed\n"
        for command in "solve", "decide":
            rows = rows_of(self.call(command, "connect4", "--batch=-", "--format=csv", text=text))
            self.assertEqual((rows[0]["line"], rows[0]["input.line"]), ("2", "Main line"))

    def test_an_empty_shard_has_the_header_of_the_others(self) -> None:
        words = "solve", "connect4", "--batch", "-", "--format", "csv", "--shard"
        full, empty = (self.call(*words, at, text="id,moves\n1,121212\n") for at in ("0/2", "1/2"))
        self.assertEqual(empty.splitlines(), full.splitlines()[:1])

    def test_a_row_that_has_lost_digits_says_so(self) -> None:
        lost = ["4.444455552222275e+22", "4.444455552222275e22", "44444555522222700000000"]
        lost.append(f"{44444555522222746736666:.0f}")
        text = "moves\n" + "\n".join(lost)
        rows = self.objects("query", "connect4", "--batch", "-", code=2, text=text)
        self.assertEqual(["floating-point" in row["error"] for row in rows], [True] * 4)

    def test_shards_share_out_the_rows_with_their_lines(self) -> None:
        batch = self.write("in", "moves\n# none\n" + "\n".join([*EASY, "8", "454545"]))
        words = "solve", "connect4", "--batch", batch, "--shard"
        self.assertEqual([row["line"] for row in self.objects(*words, "0/2")], [3, 5, 7])
        self.assertEqual([row["line"] for row in self.objects(*words, "1/2", code=2)], [4, 6])
        self.call(*words, "2/2", code=2)
        self.assertIn("from 0", self.said)


class Status(Job):
    def test_a_hard_row_holds_up_no_other_and_keeps_its_place(self) -> None:
        batch = self.write("in", "\n".join(["-", "5", *EASY]))
        store = "--db", "db", "--json"

        def stored() -> bool:
            return self.succeeds("query", WIDE, EASY[-1], *store) and "Proven" in self.call(
                "query", WIDE, EASY[-1], "--db", "db"
            )

        output = self.stopped(stored, "solve", WIDE, "--batch", batch, "--threads", 1, *store)
        rows = [json.loads(line) for line in output.splitlines()]
        self.assertEqual([row["line"] for row in rows], [1, 2, 3, 4, 5])
        self.assertEqual([row["status"] for row in rows], ["timed_out"] * 2 + ["solved"] * 3)

    def test_after_a_stop_a_file_has_all_its_rows(self) -> None:
        count = 1500
        batch = self.write("in", "id,moves\n" + "".join(f"{at},5\n" for at in range(count)) + "x,0")
        words = "solve", WIDE, "--batch", batch, "--threads", 1, "--db", "db", "--format", "csv"
        rows = rows_of(self.stopped((self.folder / "db/firstmove.format").exists, *words))
        self.assertEqual([row["input.id"] for row in rows], [*map(str, range(count)), "x"])
        self.assertEqual([row["status"] for row in rows[-2:]], ["not_tried", "bad"])

    def test_a_row_from_the_store_has_the_work_of_its_proof(self) -> None:
        words = "connect4:6x5", "--batch", self.write("in", "3\n33441\n"), "--exact", "--db", "db"
        first = self.objects("solve", *words, "--threads", 1)
        self.assertEqual([row["work"] for row in first], [row["nodes"] for row in first])
        self.assertGreater(first[0]["work"], 40_000)
        for command in "solve", "query":
            again = self.objects(command, *words)
            self.assertEqual([row["work"] for row in again], [row["work"] for row in first])
            self.assertEqual([row["nodes"] for row in again], [0, 0])

    def test_symmetric_moves_count_once_in_the_work_of_a_row(self) -> None:
        words = "solve", "connect4:5x4", "--batch", "-", "--all-moves", "--threads", 1, "--db", "db"
        first, again = (self.objects(*words, text="33\n")[0] for _ in range(2))
        self.assertEqual((again["work"], again["nodes"]), (first["work"], 0))

    def test_a_query_tells_what_is_partly_known_from_what_is_not(self) -> None:
        self.call("solve", "connect4:5x4", "1", "--db", "db")
        words = "query", "connect4:5x4", "--batch", self.write("in", "1\n3344\n"), "--db", "db"
        rows = self.objects(*words, "--all-moves", code=3)
        self.assertEqual([row["status"] for row in rows], ["partial", "not_tried"])
        own = self.objects(*words, "--no-results", "--threads", 2, code=3)
        self.assertEqual([row["winner"] for row in own], [row["winner"] for row in rows])
        self.assertEqual((own[0]["status"], "results" in own[0]), ("solved", False))


class Sizes(Job):
    RECORDS = "".join(f"(;GM[11]SZ[{size}];B[b2];W[a1])\n" for size in (3, 4, 3, 5))
    GAMES = ["hex:3", "hex:4", "hex:3", "hex:5"]

    def test_a_file_of_records_may_mix_sizes(self) -> None:
        file = self.write("games.sgf", self.RECORDS)
        for command in "solve", "query":
            rows = self.objects(command, "hex:4", "--batch", file, "--db", "db")
            self.assertEqual([row["game"] for row in rows], self.GAMES)
            self.assertEqual({row["winner"] for row in rows}, {"first"})
        self.assertEqual([game["game"] for game in self.objects("annotate", file)], self.GAMES)
        rows = self.objects("solve", "connect6", "--batch", file, code=2)
        self.assertEqual({row["status"] for row in rows}, {"bad"})

    def test_an_answer_is_never_read_back_as_one_for_another_size(self) -> None:
        words = "solve", "hex:4", "--batch", "-"
        for format in "csv", "json", "text":
            output = self.call(*words, "--format", format, text=self.RECORDS)
            rows = self.objects(*words, text=output, code=2)
            self.assertEqual([row["status"] for row in rows], ["bad", "solved", "bad", "bad"])

    def test_a_hard_size_gives_way_to_the_others(self) -> None:
        file = self.write("games.sgf", "(;GM[11]SZ[11];B[a1])\n" + self.RECORDS)
        last = "query", "hex:5", "b2 a1", "--db", "db"
        words = "solve", "hex:11", "--batch", file, "--db", "db", "--threads", 1, "--format", "csv"
        rows = rows_of(self.stopped(lambda: self.succeeds(*last), *words))
        self.assertEqual([row["status"] for row in rows], ["timed_out"] + ["solved"] * 4)


if __name__ == "__main__":
    unittest.main()
