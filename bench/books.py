#!/usr/bin/env python3
"""Measures the Python package on 7x6 Connect Four: the wait with its book, and `move_scores`.

The package must be installed, or on PYTHONPATH. All times are CPU times on one thread.
"""

import argparse
import random
import statistics
import subprocess
import time
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

PLIES = [(0, 7), (8, 11), (12, 15), (16, 41), (0, 41)]


def new_game() -> Any:
    # The help does without the package.
    return import_module("firstmove").Game("connect4", threads=1)


def games_of(count: int) -> list[str]:
    """Every position of games in which both sides play at random, or err at a rate of 5%."""
    game = new_game()
    strong = import_module("firstmove").Opponent(game, 0.05, seed=1)
    chance = random.Random(1)
    lines = []
    for number in range(count):
        position = game.position()
        while not position.finished:
            lines.append(position.moves)
            position = position.play(
                strong(position) if number % 2 else chance.choice(position.legal_actions)
            )
    return lines


def own_wait(game: Any, moves: str) -> tuple[float, list[int]]:
    board = game.position(moves).board
    start = time.process_time()
    scores = game.move_scores(board)
    return time.process_time() - start, [int(each) for each in scores if not np.isnan(each)]


def show(name: str, waits: list[tuple[int, float]]) -> None:
    print(f"\n| {name}: plies | Positions | Median | Mean | Worst |\n|---|---|---|---|---|")
    for least, most in PLIES:
        times = sorted(1000 * seconds for ply, seconds in waits if least <= ply <= most)
        if times:
            cells = statistics.median(times), statistics.mean(times), times[-1]
            shown = " | ".join(f"{cell:,.3f} ms" for cell in cells)
            print(f"| {least} to {most} | {len(times)} | {shown} |")


def waits(options: argparse.Namespace) -> None:
    lines = games_of(options.games)
    own = {moves: own_wait(new_game(), moves) for moves in set(lines)}
    show("From empty tables", [(len(moves), own[moves][0]) for moves in lines])
    game = new_game()
    show("With the tables kept", [(len(moves), own_wait(game, moves)[0]) for moves in lines])
    if options.peer:
        text = "".join(moves + "\n" for moves in lines)
        rows = subprocess.check_output([options.peer.resolve()], input=text, text=True).splitlines()
        theirs = []
        for moves, row in zip(lines, rows):
            seconds, *scores = row.split()
            assert list(map(int, scores)) == own[moves][1], f"the scores after {moves} differ"
            theirs.append((len(moves), float(seconds)))
        show("peer", theirs)


def rate(options: argparse.Namespace) -> None:
    sample = "sample", "connect4", "--count", str(options.positions), "--plies", "28..36"
    text = subprocess.check_output([options.build / "firstmove", *sample], text=True)
    bare = [options.build / "firstmove_book", "scores", "connect4"]
    seconds, total = subprocess.check_output(bare, input=text, text=True).split()
    game = new_game()
    boards = np.array([game.position(moves).board for moves in text.splitlines()])
    start = time.process_time()
    scores = game.move_scores(boards)
    own = time.process_time() - start
    assert np.nansum(scores, dtype=np.float64) == int(total), "the scores differ"
    print(f"The bare solver: {len(boards) / float(seconds):,.0f} positions a second")
    print(f"move_scores: {len(boards) / own:,.0f}, or {float(seconds) / own:.0%} of that")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["waits", "rate"])
    parser.add_argument("--games", type=int, default=700, help="for waits; 29 positions each")
    parser.add_argument(
        "--peer",
        type=Path,
        help="for waits: a program that reads moves, a line each, and prints for each line its "
        "seconds and the scores of the legal moves",
    )
    parser.add_argument("--positions", type=int, default=1_000_000, help="for rate")
    parser.add_argument("--build", type=Path, default=Path("build"))
    options = parser.parse_args()
    (waits if options.part == "waits" else rate)(options)


if __name__ == "__main__":
    main()
