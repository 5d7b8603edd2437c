"""Tables, joseki and certificates that can be published, and annotated games."""

import hashlib
import json
import unittest
from typing import Any

from daily import Job, rows_of

GAME = "connect4:5x4"


def nodes_of(node: Any) -> list[Any]:
    return [node] + [each for child in node.get("children", []) for each in nodes_of(child)]


class Editions(Job):
    def test_the_same_facts_give_the_same_files(self) -> None:
        tasks = [
            ("table", GAME, "plies = 2\nmain_line = true", ["md", "html", "svg"]),
            ("table", GAME, 'moves = "1212121"', ["md", "svg"]),
            ("table", "hex:4", "main_line = true", ["md", "html", "svg"]),
            ("joseki", GAME, "plies = 6", ["md", "html", "sgf", "dot"]),
        ]

        def edition(name: str, ranks: int) -> dict[str, bytes]:
            job = f'version = 1\ndb = "{name}.db"\nthreads = 1\n'
            for number, (command, game, more, formats) in enumerate(tasks):
                files = json.dumps([f"{name}/{number}.{format}" for format in formats])
                job += f'[[task]]\ncommand = "{command}"\ngame = "{game}"\n{more}\nout = {files}\n'
            self.call("run", self.write(name + ".toml", job), ranks=ranks)
            return {file.name: file.read_bytes() for file in (self.folder / name).iterdir()}

        self.call("table", GAME, "--exact", "--plies", 3, "--engine", "pn", "--db", "used.db")
        self.call("retro", "hex:4", "--db", "used.db")
        fresh = edition("fresh", 0)
        self.assertEqual(len(fresh), 12)
        self.assertEqual(fresh, edition("used", 3))


class Diff(Job):
    def test_it_counts_and_lists_how_two_stores_differ(self) -> None:
        def solve(store: str, text: str, *more: str) -> None:
            self.call("solve", GAME, "--batch", "-", "--db", store, *more, text=text)

        solve("a", "33\n3344\n")
        solve("a", "1\n", "--exact")
        solve("b", "33\n1\n")
        self.call("solve", "hex:3", "a1", "--db", "b")
        four, hex3 = self.objects("db", "diff", "b", "--db", "a", "--rows")[0]
        rows = {row["difference"]: row for row in four.pop("rows")}
        counts = {"same": 1, "only_here": 1, "only_there": 0, "narrower_here": 1}
        self.assertEqual(four, {"game": GAME, "narrower_there": 0, "conflicts": 0} | counts)
        self.assertEqual((hex3["only_there"], hex3["only_here"]), (len(hex3["rows"]), 0))
        self.assertEqual(rows["narrower_here"]["lo_here"], rows["narrower_here"]["hi_here"])
        self.assertNotIn("lo_there", rows["only_here"])
        back = rows_of(self.call("db", "diff", "a", "--db", "b", "--rows", "--format", "csv"))
        self.assertIn("narrower_there", [row["difference"] for row in back])
        self.call("db", "diff", "none", "--db", "a", code=2)


class Names(Job):
    ROOT = "joseki", "connect4", "444445"

    def names(self, text: str, *more: object) -> dict[str, tuple[str, int | None]]:
        tree = self.objects(*self.ROOT, "--defences", self.write("lines", text), *more)[0]
        named = [node for node in nodes_of(tree["root"]) if "name" in node]
        return {node["moves"][6:]: (node["name"], node.get("line")) for node in named}

    def test_lines_keep_their_numbers_and_new_lines_get_new_ones(self) -> None:
        wanted = {"2": ("7", 7), "555": ("6", 6)}
        for text in [
            "[6] D1 d2 D3 d4 D5 e1 E2 e3 E4\n",
            "1. D1 d2 2. D3 d4 3. D5 e1 4. E2 e3 5. E4 [6]\n",
            "Name;moves\n6;444445555\n",
            "[6]\t444443333\n",
            "name,moves\n[6],444445555\n",
            "name,moves\n6.0,444445555\n",
        ]:
            self.assertEqual(self.names(text), wanted, text)
        chart = self.call(*self.ROOT, "--defences", "lines")
        self.assertIn("[7]  4. B1\n[6]  4. E2 e3 5. E4!\n", chart)
        edition = self.call(*self.ROOT, "--defences", "lines", "--format", "csv")
        self.assertEqual(self.names(edition), wanted)

    def test_no_number_of_a_line_with_several_names_is_given_again(self) -> None:
        self.assertEqual(self.names('name,moves\n"6, 20, 7",444445555\n')["2"], ("21", 21))

    def test_a_name_stays_where_its_line_ends_or_is_cut(self) -> None:
        text = "name,moves\n<b>,44444555\n3a,4444452\n9,4444451\n"
        wanted = {"2": ("3a", 11), "55": ("<b>", None), "555": ("10", 10)}
        self.assertEqual(self.names(text), wanted)
        page = self.call(*self.ROOT, "--defences", "lines", "--format", "html")
        self.assertIn("[&#60;b&#62;]", page)
        self.assertEqual(self.names(text, "--plies", 1)["5"][0], "<b>")


class Certificates(Job):
    def test_one_certificate_backs_a_table(self) -> None:
        self.call("prove", "connect4:4x4", "--plies", 2, "--out", "table.proof")
        proven = rows_of(self.call("verify", "table.proof", "--format", "csv"))
        table = rows_of(self.call("table", "connect4:4x4", "--plies", 2, "--format", "csv"))
        cells = {row["moves"] + row["move"]: row["winner"] for row in table}
        self.assertEqual({row["moves"]: row["winner"] for row in proven}, cells | {"": "draw"})

    def test_a_certificate_of_scores_backs_an_exact_table(self) -> None:
        words = "connect4:6x4", "334", "--exact", "--plies", 1
        self.call("prove", *words, "--out", "exact.proof", "--part-size", 2000, ranks=2)
        (checked,) = self.objects("verify", "exact.proof", "--db", "marked")
        root, *moves = checked["statements"]
        rows = rows_of(self.call("table", *words, "--format", "csv"))
        self.assertEqual([-each["score"] for each in moves], [int(row["score"]) for row in rows])
        (known,) = self.objects("query", *words[:3], "--db", "marked")
        self.assertEqual((known["score"], known["known_by"]), (root["score"], "certificate"))

    def test_a_finished_game_has_its_score_too(self) -> None:
        words = "connect4", "1212121", "--exact"
        self.call("prove", *words, "--out", "over.proof")
        (checked,) = self.objects("verify", "over.proof")
        self.assertEqual(
            checked["statements"][0]["score"], self.objects("solve", *words)[0]["score"]
        )

    def test_a_batch_is_proven_whole_or_not_at_all(self) -> None:
        words = "prove", "hex:3", "--batch", "-", "--out", "batch.proof"
        self.call(*words, code=2, text="b2\nz9\n")
        self.assertIn("line 2", self.said)
        self.call(*words, text="b2\na1\nb2\n")
        wanted = [{"moves": "b2", "winner": "first"}, {"moves": "a1", "winner": "second"}]
        self.assertEqual(self.objects("verify", "batch.proof")[0]["statements"], wanted)


class Reports(Job):
    GAME = "connect4:6x4"

    def test_a_report_has_the_claim_its_checks_and_the_cost_of_all_runs(self) -> None:
        self.call("solve", self.GAME, "--db", "db")
        self.call("solve", "hex:4", "--db", "db")
        self.call("prove", self.GAME, "--exact", "--no-db", "--out", "<b>.proof")
        words = "report", self.GAME, "--exact", "--db", "db", "--certificate", "<b>.proof"
        (report,) = self.objects(*words)
        (solved,) = self.objects("solve", self.GAME, "--exact", "--all-moves", "--no-db")
        for field in "winner", "score":
            self.assertEqual(report[field], solved[field])
            self.assertEqual(
                *([each[field] for each in one["results"]] for one in (report, solved))
            )
        self.assertEqual(len(report["main_line"]), 24)
        self.assertEqual([run["command"].split()[1] for run in report["runs"]], ["solve", "report"])
        self.assertAlmostEqual(
            report["core_hours"], sum(r["core_hours"] for r in report["runs"]), 5
        )
        (cited,) = report["certificates"]
        digest = hashlib.sha256((self.folder / "<b>.proof").read_bytes()).hexdigest()
        scope = cited["proves_winner"], cited["proves_score"], cited["proves_moves"]
        self.assertEqual((cited["sha256"], scope), (digest, (True, True, 0)))
        for format in "text", "md", "html":
            page = self.call(*words, "--format", format)
            self.assertIn(digest, page)
            self.assertIn("6 columns and 4 rows", page)
        self.assertNotIn("<b>.proof", page)

    def test_a_certificate_that_is_false_or_of_another_game_gives_no_report(self) -> None:
        self.call("prove", "hex:3", "--all-moves", "--no-db", "--out", "proof")
        words = "--no-db", "--certificate", "proof"
        (cited,) = self.objects("report", "hex:3", *words)[0]["certificates"]
        self.assertEqual((cited["proves_winner"], cited["proves_moves"]), (True, 9))
        self.call("report", "hex:4", *words, code=2)
        self.assertIn("is of hex:3", self.said)
        (self.folder / "proof").write_bytes((self.folder / "proof").read_bytes()[:-1])
        self.call("report", "hex:3", *words, "--out", "page.html", code=1)
        self.assertFalse((self.folder / "page.html").exists())

    def test_a_certificate_gets_no_credit_for_what_the_rules_give(self) -> None:
        self.call("prove", self.GAME, "334", "--no-db", "--out", "proof")
        (report,) = self.objects("report", self.GAME, "121212", "--no-db", "--certificate", "proof")
        (cited,) = report["certificates"]
        self.assertEqual((cited["proves_winner"], cited["proves_moves"]), (False, 0))

    def test_with_no_time_it_tells_only_what_the_store_has(self) -> None:
        words = "report", self.GAME, "--time-limit", 0
        self.assertEqual(self.objects(*words, code=3)[0]["winner"], "unknown")
        self.call("solve", self.GAME, "--db", "firstmove.db")
        self.assertEqual(self.objects(*words)[0]["winner"], "second")


class Annotations(Job):
    def test_sgf_has_the_lines_as_variations_beside_the_game(self) -> None:
        for moves in "a1 a3 c1", "a1":
            sgf = self.call("annotate", "hex:3", moves, "--format", "sgf")
            self.assertEqual(sgf.count("C[The better line.]"), sgf.count("BM[1]"))
            self.assertEqual(sgf.count("C[The refutation.]"), sgf.count("BM[1]"))
            self.assertEqual(self.objects("solve", self.write("notes.sgf", sgf))[0]["moves"], moves)

    def test_text_and_json_say_why_and_when(self) -> None:
        game = self.objects("annotate", "hex:3", "a1 b2")[0]
        first = game["moves"][0]
        self.assertEqual((game["lost_by"], first["better_line"][0] in first["better"]), (1, True))
        text = self.call("annotate", "hex:3", "a1 b2")
        self.assertIn(f"Refutation: 1... {first['refutation'][0]} 2. ", text)
        self.assertIn("Black lost the game with move 1 (1. a1?).", text)


if __name__ == "__main__":
    unittest.main()
