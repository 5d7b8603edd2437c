"""Runs the program on a copy of the files that release 0.1.0 wrote. write.py made those files, and
printed.json holds what that release printed about them."""

import csv
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
PRINTED = json.loads((HERE / "printed.json").read_text())
# The release wrongly showed the workers of a stopped run as working.
for worker in PRINTED["status --db store"]["lines"][0]["workers"]:
    worker["state"] = "stopped"
# These fields may differ between runs and between releases.
VARYING = {"nodes", "seconds", "silent_seconds", "best", "main_line"}
STOPPED_RUN = "solve connect4:7x6 3 --threads 1"
UNFINISHED_TABLES = {"connect4:4x4:k=3": "29", "hex:4x3": "30", "loa:4:both=mover": "31"}


class ReleasedFiles(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())) / "files"
        shutil.copytree(HERE / "files", self.folder)

    def run_program(self, command, code=0):
        words = [os.environ["FIRSTMOVE"], *shlex.split(command)]
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, code, f"{command}\n{done.stderr}")
        return done

    def json_lines(self, command, code=0):
        lines = self.run_program(command + " --json", code).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def assert_contains(self, now, released, free=frozenset(), where=""):
        """A later release may add fields to an object. All else must be equal."""
        if isinstance(released, dict):
            for key in released.keys() - free:
                self.assertIn(key, now, where)
                self.assert_contains(now[key], released[key], free, f"{where}.{key}")
        elif isinstance(released, list):
            self.assertEqual(len(now), len(released), where)
            for index, pair in enumerate(zip(now, released)):
                self.assert_contains(*pair, free, f"{where}[{index}]")
        else:
            self.assertEqual(now, released, where)

    def assert_prints_as_released(self, command):
        released = PRINTED[command]
        now = self.json_lines(command, released["code"])
        self.assert_contains(now, released["lines"], VARYING, command)

    def exported(self):
        return [json.loads(line) for line in (self.folder / "facts.jsonl").read_text().splitlines()]

    def test_each_command_prints_what_the_release_printed(self):
        # The commands that only read come first.
        for command in PRINTED:
            with self.subTest(command):
                self.assert_prints_as_released(command)

    def test_the_store_exports_every_fact_as_the_release_did(self):
        self.assert_contains(self.json_lines("db export --db store"), self.exported())
        now = self.run_program("db export --db store --format csv").stdout
        released = (self.folder / "facts.csv").read_text()
        self.assert_contains(*(list(csv.DictReader(text.splitlines())) for text in (now, released)))

    def test_a_backup_and_a_merge_keep_every_fact(self):
        self.run_program("db backup copy --db store")
        self.run_program("db merge store --db merged")
        for store in ("copy", "merged"):
            self.assert_contains(self.json_lines(f"db export --db {store}"), self.exported())

    def test_both_exports_import_whole(self):
        facts = self.exported()
        # A new store does not have the rules of a rule file, and so refuses those rows as bad.
        built_in = [fact for fact in facts if not fact["game"].startswith("rules:")]
        for name in ("facts.csv", "facts.jsonl"):
            (report,) = self.json_lines(f"db import {name} --db store")
            self.assert_contains(report, {"known": len(facts), "refused": 0, "bad": 0})
            self.run_program(f"db import {name} --db {name}.db", code=2)
            now = self.json_lines(f"db export --db {name}.db")
            self.assertCountEqual(map(self.claim_of, now), map(self.claim_of, built_in))

    @staticmethod
    def claim_of(fact):
        return tuple(fact.get(key) for key in ("game", "moves", "lo", "hi", "witness"))

    def test_a_connect6_witness_answers_for_a_later_position(self):
        later = "query connect6 'j10 s1 s19 k11 l10 a1 b1'"
        (answer,) = self.json_lines(f"{later} --db store")
        self.assert_contains(answer, {"winner": "first", "known_by": "search", "best": "i10 k10"})

    def test_finished_tasks_are_done_before(self):
        self.assertEqual(self.run_program("run job.toml").stderr.count("done before"), 7)

    def test_the_job_file_gives_the_same_results_in_a_new_store(self):
        def results():
            with open(self.folder / "results/5x4.csv") as table:
                return list(csv.DictReader(table))

        released = results()
        shutil.rmtree(self.folder / "results")
        self.run_program("run job.toml --db new")
        self.assert_contains(results(), released)

    def test_a_stopped_run_goes_on(self):
        (resumed,) = self.json_lines(f"{STOPPED_RUN} --db store")
        (fresh,) = self.json_lines(f"{STOPPED_RUN} --no-db")
        self.assertEqual(resumed["winner"], "draw")
        self.assertLess(resumed["nodes"], fresh["nodes"] / 2)

    def test_unfinished_tables_go_on_from_their_last_layer(self):
        for game, run in UNFINISHED_TABLES.items():
            with self.subTest(game):
                table = self.folder / "store/tables" / run
                layers = {file: file.stat().st_mtime_ns for file in table.glob("*.results")}
                self.assertTrue(any(table.iterdir()))
                said = self.run_program(f"retro {game} --db store").stderr
                self.assertNotIn("damaged", said)
                self.assertEqual({file: file.stat().st_mtime_ns for file in layers}, layers)
                self.assertGreater(len(list(table.glob("*.results"))), len(layers))
                self.assert_prints_as_released(f"retro {game} --db store")
        self.run_program("db check --db store")

    def test_a_partial_certificate_goes_on(self):
        done = self.run_program("prove connect4:5x4 --part-size 200 --out stopped.proof --no-db")
        self.assertIn("an earlier run wrote 12 parts", done.stderr)
        (verdict,) = self.json_lines("verify stopped.proof")
        self.assertEqual(verdict["statements"], [{"moves": "", "winner": "draw"}])

    def test_a_file_of_games_is_read_and_added_to(self):
        released = (self.folder / "games.tsv").read_text()
        games = list(csv.DictReader(released.splitlines()[1:], delimiter="\t"))
        self.assert_contains(
            self.json_lines("solve connect6 --batch games.tsv --no-db"),
            [{"moves": game["moves"], "winner": game["winner"]} for game in games],
        )
        self.run_program(
            "match connect6 --first road --second road --games 1 --move-time 0.001 --save games.tsv"
        )
        now = (self.folder / "games.tsv").read_text()
        self.assertTrue(now.startswith(released))
        self.assertEqual(len(now.splitlines()), len(released.splitlines()) + 1)


if __name__ == "__main__":
    unittest.main()
