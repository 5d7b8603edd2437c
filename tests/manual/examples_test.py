import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
import run_page

PROGRAM = os.environ["FIRSTMOVE"]
TREE = Path(__file__).resolve().parents[2]


def run(*words, text=""):
    return subprocess.check_output(words, input=text, text=True)


class Examples(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def data_set(self, game, positions):
        words = "--batch", "-", "--all-moves", "--json", "--no-db"
        answers = run(PROGRAM, "solve", game, *words, text=positions)
        run(sys.executable, TREE / "examples/dataset.py", self.folder / "data.npz", text=answers)
        return dict(np.load(self.folder / "data.npz"))

    def test_a_data_set_is_from_the_movers_side(self):
        data = self.data_set("connect4:4x4", "121212\n12121\n")
        self.assertEqual(data["boards"][0].tolist(), [[1, -1, 0, 0]] * 3 + [[0] * 4])
        self.assertEqual(data["boards"][1][0].tolist(), [-1, 1, 0, 0])
        self.assertEqual(data["values"][0], 1)
        self.assertEqual(data["best"][1].tolist(), [True, False, False, False])
        data = self.data_set("hex:3", "a1\nb2\n")
        self.assertEqual(data["values"].tolist(), [1, -1])
        self.assertEqual(np.flatnonzero(data["best"][0]).tolist(), [4])

    def test_sampled_positions_give_distinct_boards(self):
        positions = run(PROGRAM, "sample", "connect4:5x4", "--count", "300", "--plies", "4..8")
        boards = self.data_set("connect4:5x4", positions)["boards"]
        self.assertEqual(np.unique(boards, axis=0).shape, (300, 4, 5))

    def test_each_game_has_its_known_winner(self):
        winners = {
            "tic-tac-toe": "draw",
            "y": "first",
            "bridg-it": "first",
            "gomoku": "draw",
            "cylinder": "first",
        }
        for file in (TREE / "examples/games").iterdir():
            answer = json.loads(run(PROGRAM, "solve", file, "--json", "--no-db"))
            self.assertEqual(answer["winner"], winners.pop(file.stem), file)
        self.assertEqual(winners, {})

    def test_bash_completes_commands_options_and_games(self):
        def offered(*words):
            script = f"""source <("$0" help bash)
                COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                COMP_LINE="$*"; COMP_POINT=${{#COMP_LINE}}
                $(complete -p firstmove | grep -o '_[a-z_]*') firstmove '{words[-1]}' '{words[-2]}'
                echo "${{COMPREPLY[@]}}" """
            return run("bash", "-c", script, PROGRAM, *words).split()

        self.assertEqual(offered("firstmove", "jos"), ["joseki"])
        self.assertEqual(offered("firstmove", "serve", "--read"), ["--read-only"])
        self.assertEqual(offered("firstmove", "db", "mer"), ["merge"])
        self.assertIn("connect4", offered("firstmove", "solve", "conn"))


class ShownOutput(unittest.TestCase):
    def check(self, shown):
        page = f"```sh\nprintf 'a  1\\nb 2\\nc 3\\n'\n```\n\n```text\n{shown}\n```\n"
        return run_page.run_page(page, TREE)

    def test_a_page_passes_if_its_commands_print_what_it_shows(self):
        for shown in ("a 1\nb 2", "b ...", "a 1\n...\nc 3"):
            self.assertEqual(self.check(shown), 1)

    def test_a_page_fails_if_it_shows_other_output(self):
        for shown in ("a 2", "a", "1", "a 1\nc 3", "c 3\n...\na 1"):
            self.assertRaises(AssertionError, self.check, shown)


if __name__ == "__main__":
    unittest.main()
