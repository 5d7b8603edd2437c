#!/usr/bin/env python3
"""Compares the two engines, and two threads with one, in every game, in Markdown tables.

docs/performance.md gives the method.
"""

import argparse
import json
import statistics
from concurrent.futures import ThreadPoolExecutor

from timing import Run, header, medians, row, run, run_parts

HARD = [("connect4:7x7", "-"), ("hex:8", "b1"), ("connect6:10x6", "-")]
QUICK = [
    ("connect4", "-"),
    ("connect4", "2"),
    ("connect4:8x5", "-"),
    ("hex:7", "a3"),
    ("hex:7", "b1"),
    ("connect6:8x7", "-"),
    ("connect:7x7:k=5:p=1:q=1", "-"),
]
PATIENCE = 15


def name_of(game: str, moves: str) -> str:
    return f"`{game}`" if moves == "-" else f"`{game} {moves}`"


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.program = options.build / "firstmove"
        self.rounds: int = options.rounds

    def solve(self, game: str, moves: str, threads: int, *options: object) -> Run:
        settings = ["--threads", threads, "--memory", "1G", "--no-db", "--json", "--quiet"]
        return run([self.program, "solve", game, "--batch", "-", *settings, *options], [moves])

    def time_engine(self, game: str, moves: str, engine: str) -> float:
        result = self.solve(game, moves, 1, "--engine", engine, "--time-limit", PATIENCE)
        return float("inf") if json.loads(result.output)["winner"] == "unknown" else result.seconds

    def engines(self) -> None:
        header("Engines", "Position", "`ab`", "`pn`", "`auto`")
        for game, moves in QUICK:
            times = medians(
                self.rounds,
                lambda: self.time_engine(game, moves, "ab"),
                lambda: self.time_engine(game, moves, "pn"),
                lambda: self.time_engine(game, moves, "auto"),
            )
            cells = [f"{time:.2f} s" if time < PATIENCE else f"over {PATIENCE} s" for time in times]
            row(name_of(game, moves), *cells)

    def twice_at_once(self, game: str, moves: str) -> float:
        """Two processes that share nothing show what the machine's second core is worth."""
        with ThreadPoolExecutor(2) as pool:
            runs = [pool.submit(self.solve, game, moves, 1) for _ in range(2)]
            return statistics.mean(each.result().seconds for each in runs)

    def threads(self) -> None:
        header("Two threads", "Position", "One thread", "Two", "Gain", "Machine")
        for game, moves in HARD:
            one, two, both = medians(
                self.rounds,
                lambda: self.solve(game, moves, 1).seconds,
                lambda: self.solve(game, moves, 2).seconds,
                lambda: self.twice_at_once(game, moves),
            )
            times = f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}×"
            row(name_of(game, moves), *times, f"{2 * one / both:.2f}×")


def main() -> None:
    run_parts(argparse.ArgumentParser(description=__doc__), Bench, ["engines", "threads"])


if __name__ == "__main__":
    main()
