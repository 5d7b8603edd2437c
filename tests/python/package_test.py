"""The Python package of the build folder, against the program and against plain minimax."""

import functools
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
import xml.etree.ElementTree
from pathlib import Path

import numpy as np
from numpy.testing import assert_array_equal

PROGRAM = Path(os.environ["FIRSTMOVE"])
TREE = Path(__file__).resolve().parents[2]
os.environ["PYTHONPATH"] = str(PROGRAM.parent / "python")
sys.path.insert(0, os.environ["PYTHONPATH"])

import firstmove  # noqa: E402
from firstmove import Game, Opponent, layouts  # noqa: E402

NAN = float("nan")


def run(*words, text=""):
    return subprocess.check_output(words, input=text, text=True)


def random_position(game, plies, random):
    position = game.position()
    for _ in range(plies):
        if not position.finished:
            position = position.play(random.choice(position.legal_actions))
    return position


@functools.cache
def minimax(game, cells):
    """The value of each action: 1, 0 or -1."""
    position = game.position(np.frombuffer(cells, np.int8).reshape(game.shape))
    values = np.full(game.actions, NAN)
    for action in position.legal_actions:
        after = position.play(action)
        if after.finished:
            values[action] = after.winner != "draw"
        else:
            values[action] = -np.nanmax(minimax(game, after.board.tobytes()))
    return values


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)


class Solving(InFolder):
    def test_answers_are_those_of_the_program(self):
        for name, plies in [("connect4", 22), ("hex:4", 4), ("connect:4x4:k=3:p=1:q=1", 5)]:
            lines = run(PROGRAM, "sample", name, "--count", "9", "--plies", str(plies))
            words = "--batch", "-", "--exact", "--all-moves", "--json", "--no-db"
            rows = map(json.loads, run(PROGRAM, "solve", name, *words, text=lines).splitlines())
            game = Game(name, threads=3)
            answers = game.solve_many(lines.splitlines(), exact=True, all_moves=True)
            for row, answer in zip(rows, answers, strict=True):
                self.assertEqual((answer.winner, answer.score), (row["winner"], row.get("score")))
                self.assertEqual(
                    [(each.move, each.winner, each.score) for each in answer.results],
                    [(each["move"], each["winner"], each.get("score")) for each in row["results"]],
                )

    def test_a_book_answers_and_says_so(self):
        answer = Game().solve("44", exact=True, all_moves=True, time_limit=0)
        self.assertEqual((answer.score, answer.best, answer.known_by), (1, "4", "book"))
        self.assertEqual([each.score for each in answer.results], [-3, -3, -2, 1, -2, -3, -3])
        self.assertEqual(Game(book=False).solve("44", time_limit=0).winner, "unknown")
        self.assertEqual(Game("hex:8").solve("a1", time_limit=0).winner, "second")
        Path("bad.book").write_bytes((TREE / "books/hex-7.book").read_bytes()[:-1])
        with self.assertRaisesRegex(ValueError, "bad.book' is damaged"):
            Game("hex:7", book="bad.book")

    def test_bad_input_raises_ordinary_exceptions(self):
        game = Game("connect4:4x4")
        for cause, call in {
            "unknown game": lambda: Game("chess"),
            "position 1: move 5": lambda: game.solve_many(["1", "11111", "9"]),
            "4 is no legal move": lambda: game.position().play(4),
            "the game is over": lambda: Opponent(game)("1212121"),
            "not connect4:4x4": lambda: game.solve(Game("hex:3").position()),
            r"shape \(n, 4, 4\)": lambda: game.move_scores(np.zeros((2, 6, 7))),
            "time_limit": lambda: game.solve(time_limit=NAN),
        }.items():
            with self.subTest(cause), self.assertRaisesRegex(ValueError, cause):
                call()

    def test_ctrl_c_stops_a_search_while_other_threads_run(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        game = Game("hex:11", threads=2, memory=16 << 20)
        searches = [game.solve, lambda: game.solve_many(["a1", "a2", "a3"])]
        searches.append(firstmove.Store("hex:11", threads=1, memory=16 << 20).solve)
        for search in searches:
            with self.assertRaises(KeyboardInterrupt):
                # The timer's thread runs only if the search lets go of the interpreter's lock.
                threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
                search()

    def test_a_store_is_shared_with_the_program(self):
        with firstmove.Store("connect4:5x4", "db") as store:
            self.assertEqual(store.query("1").winner, "unknown")
            self.assertEqual(store.solve("1").winner, "second")
            self.assertEqual(store.query("5").known_by, "search")
            with self.assertRaisesRegex(ValueError, "is of connect4:7x6"):
                store.query(Game().position("1"))
        self.assertIn("second", run(PROGRAM, "solve", "connect4:5x4", "1", "--db", "db", "--json"))

    def test_a_store_answers_easy_and_hard_positions_as_the_solver_does(self):
        game, random = Game("connect4:6x5", threads=1), np.random.default_rng(7)
        positions = [random_position(game, plies, random) for plies in list(range(2, 26)) * 2]
        with firstmove.Store("connect4:6x5", "db", threads=1, memory=16 << 20) as store:
            answers = [store.solve(each, exact=at % 2 == 0) for at, each in enumerate(positions)]
        with firstmove.Store("connect4:6x5", "db") as store:
            for at, (position, answer) in enumerate(zip(positions, answers)):
                truth = game.solve(position, exact=True, all_moves=True)
                self.assertEqual([answer.winner, store.query(position).winner], [truth.winner] * 2)
                if position.finished:
                    continue
                (best,) = (each for each in truth.results if each.move == answer.best)
                self.assertEqual(best.winner, truth.winner)
                if at % 2 == 0:
                    self.assertEqual([answer.score, best.score], [truth.score] * 2)

    def test_a_position_keeps_its_side_and_its_part_of_a_turn_in_an_array(self):
        Path("two.toml").write_text(
            'version = 1\nboard = {shape = "square", size = 4}\ngoal = {line = 4}\n'
            "play = {stones = 2, first_stones = 1}\n"
        )
        game = Game("two.toml")
        begun = game.position("a1 b2")
        scores = game.move_scores(begun.board, to_move=begun.to_move)
        assert_array_equal(scores, game.move_scores(begun.board))
        game = Game("hex:3")
        second = game.position(game.position("a1 c3").board, to_move=2)
        assert_array_equal(game.move_scores([second])[0], game.move_scores(second.board, to_move=2))
        with self.assertRaisesRegex(ValueError, "is of connect4:5x4"):
            Game("connect4:5x4:k=3").move_scores(Game("connect4:5x4").position("12"))

    def test_a_position_draws_itself_and_pickles_with_its_rules(self):
        Path("y.toml").write_text((TREE / "examples/games/y.toml").read_text())
        game = Game(Path("y.toml"))
        Path("y.toml").unlink()
        position = pickle.loads(pickle.dumps(game.position().play(3)))
        assert_array_equal(np.flatnonzero(position), [3])
        self.assertEqual(position.board.ndim, 1)
        self.assertIn("svg", xml.etree.ElementTree.fromstring(position._repr_svg_()).tag)


class Arrays(unittest.TestCase):
    def test_scores_are_those_of_minimax(self):
        random = np.random.default_rng(1)
        for name, plies in [
            ("connect4:5x4", 13),
            ("hex:3x4", 6),
            ("connect:4x3:k=4:p=2:q=1", 3),
            (TREE / "examples/games/tic-tac-toe.toml", 3),
        ]:
            game = Game(name, threads=2)
            boards = [random_position(game, plies, random).board for _ in range(8)]
            scores = game.move_scores(boards, exact=False)
            assert_array_equal(scores, [minimax(game, board.tobytes()) for board in boards])
            assert_array_equal(np.sign(game.move_scores(np.array(boards, float))), scores)

    def test_rows_go_from_the_top(self):
        game = Game("connect4:4x4")
        board = [[0, 0, 0, 2], [0, 0, 0, 1], [2, 0, 0, 2], [1, 0, 0, 1]]
        assert_array_equal(game.position("444411").board, board)
        self.assertTrue(np.isnan(game.move_scores(board)[3]))
        assert_array_equal(Game("hex:2").position("b1 a2").board, [[0, 1], [2, 0]])
        assert_array_equal(Game("connect6:6x6").position("b1").board[-1], [0, 1, 0, 0, 0, 0])

    def test_pieces_move_from_a_cell_to_a_cell(self):
        game = Game("loa:4")
        start = game.position()
        self.assertEqual(start.play(13 * 16 + 5).moves, "b1-b3")
        self.assertEqual(len(start.legal_actions), len(start.legal_moves))
        with self.assertRaisesRegex(ValueError, "give to_move"):
            game.move_scores([start.play("b1-b3").board])
        self.assertEqual(game.move_scores(start, time_limit=0).shape, (256,))

    def test_a_board_that_cannot_arise_is_named(self):
        game = Game("connect4:4x4", threads=2)
        for cause, rows in {
            "nothing under it": ["0000", "0000", "1000", "0200"],
            "fit no turn": ["0000", "0000", "0000", "1100"],
            "no order of moves": ["0000", "0000", "1000", "2000"],
            # The line was there before the last stone.
            "no order of moves leads": ["0000", "2210", "2122", "1111"],
            "has a line already": ["0000", "2000", "2220", "1111"],
            "not 0, 1 or 2": ["0000", "0000", "0000", "3000"],
        }.items():
            boards = np.zeros((5000, 4, 4), np.int8)
            boards[[2501, 4000]] = [list(map(int, row)) for row in rows]
            with self.subTest(cause), self.assertRaisesRegex(ValueError, f"board 2501: .*{cause}"):
                game.move_scores(boards)
        for value in 256, -1, 0.5, NAN:
            with self.assertRaisesRegex(ValueError, "board 0: .*not 0, 1 or 2"):
                game.move_scores(np.full((1, 4, 4), value))

    def test_the_layouts_of_other_libraries(self):
        # The first player is in columns 0 and 3, and the second on top of column 0.
        board = Game().position("114").board
        planes = np.zeros((6, 7, 2), np.int8)
        planes[4, 0, 0] = planes[5, 0, 1] = planes[5, 3, 1] = 1
        assert_array_equal(layouts.to_pettingzoo(board)["observation"], planes)
        assert_array_equal(layouts.from_pettingzoo([planes, planes[..., ::-1]]), [board, board])
        even = Game().position("11").board
        waiting = layouts.to_pettingzoo(even)["observation"][..., ::-1]
        seen = {"observation": waiting, "action_mask": np.zeros(7)}
        assert_array_equal(layouts.from_pettingzoo(seen), even)

        cells = [0] * 42
        cells[35], cells[28], cells[38] = 1, 2, 1
        self.assertEqual(layouts.to_connectx(board), {"board": cells, "mark": 2})
        assert_array_equal(layouts.from_connectx({"board": cells}), board)
        name = layouts.connectx_name({"rows": 6, "columns": 7, "inarow": 4})
        self.assertEqual(Game(name).name, "connect4:7x6")

        tensor = np.zeros((3, 6, 7))
        tensor[0, 0, 0] = tensor[0, 0, 3] = tensor[1, 1, 0] = 1
        tensor[2] = 1 - tensor.sum(axis=0)
        for player, order in (None, [0, 1, 2]), (0, [1, 0, 2]), (1, [0, 1, 2]):
            assert_array_equal(layouts.to_openspiel(board, egocentric_for=player), tensor[order])
            flat = tensor[order].ravel().tolist()
            assert_array_equal(layouts.from_openspiel(flat, egocentric_for=player), board)


class Agents(InFolder):
    def test_the_grader_finds_an_opponents_own_rate(self):
        game = Game("connect4:5x4", threads=1)
        perfect = firstmove.grade(game, Opponent(game), games=20)
        self.assertEqual(perfect.overall.mistakes, 0)
        self.assertAlmostEqual(perfect.by_ply[0].high, 0.2775, 4)
        grade = firstmove.grade(game, Opponent(game, 0.25, seed=1), games=150)
        self.assertTrue(0.18 < grade.overall.low < 0.25 < grade.overall.high < 0.32, grade)
        self.assertEqual(sum(each.chances for each in grade.by_ply.values()), grade.overall.chances)
        fresh = Game("connect4:5x4", threads=2)
        self.assertEqual(firstmove.grade(fresh, Opponent(fresh, 0.25, seed=1), games=150), grade)

    def test_moves_are_graded_on_given_boards(self):
        game = Game("connect4:5x4")
        boards = [game.position()] * 3 + [game.position("1111")]
        grade = firstmove.grade_moves(game, boards[:3], [0, 2, 4])
        self.assertEqual((grade.by_ply[0].mistakes, grade.by_ply[0].chances), (2, 3))
        self.assertEqual(firstmove.grade_moves(game, boards[:1], [0], time_limit=0).unknown, 1)
        with self.assertRaisesRegex(ValueError, "board 3: 0 is no legal action"):
            firstmove.grade_moves(game, boards, [0, 0, 0, 0])

    def test_the_example_learns_and_plots(self):
        words = "plot.svg", "--game", "connect4:4x4", "--rounds", "1", "--games", "400"
        printed = run(sys.executable, "-B", TREE / "examples/train_agent.py", *words)
        before, after = map(float, re.findall(r"([0-9.]+)% mistakes", printed))
        self.assertLess(after, before)
        self.assertIn("Games of training", Path("plot.svg").read_text())

    def test_the_manuals_examples_print_what_they_say(self):
        for page in "README.md", "docs/python.md":
            code = "".join(
                re.findall(r"^```python\n(.*?)^```", (TREE / page).read_text(), re.S | re.M)
            )
            shown = re.findall(r"^print\(.*\) +# (.*)", code, re.M)
            printed = run(sys.executable, "-B", "-c", code).splitlines()
            self.assertTrue(shown)
            self.assertEqual([line for line in printed if line in shown], shown)


if __name__ == "__main__":
    unittest.main()
