#!/usr/bin/env python3
"""Measures retrograde analysis beside a peer, and over ranks, in Markdown tables.

docs/retrograde.md gives the method.
"""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

from timing import Run, header, medians, middle, mpirun, row, run, run_parts

BOARDS = ["5x5", "6x4", "5x6", "7x4", "6x5"]


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.program = options.build.absolute() / "firstmove"
        self.rival: Path | None = options.peer
        self.rounds: int = options.rounds
        self.scratch = tempfile.TemporaryDirectory()

    def retro(self, board: str, ranks: int = 0, memory: str = "3G") -> Run:
        """On one thread in each rank, from an empty store. The peak is the largest rank's."""
        store = Path(self.scratch.name) / "store"
        shutil.rmtree(store, ignore_errors=True)
        launch = mpirun(ranks) if ranks else []
        settings = ["--threads", 1, "--memory", memory, "--db", store, "--json", "--quiet"]
        return run([*launch, self.program, "retro", f"connect4:{board}", *settings])

    def peer(self) -> None:
        if not self.rival:
            print("\nNo --peer was given, so there is no race.")
            return
        header("One thread", "Board", "Peer", "firstmove", "Ratio")
        for board in BOARDS[:2]:
            # It writes files where it runs.
            inside = ["env", "-C", self.scratch.name, self.rival.absolute()]
            theirs = run([*inside, 24, *board.split("x")]).seconds
            (ours,) = medians(self.rounds, lambda: self.retro(board).seconds)
            ratio = theirs / ours
            row(
                board,
                f"{theirs:.1f} s",
                f"{ours:.2f} s",
                f"{ratio:.0f}×",
            )

    def boards(self) -> None:
        header("One thread", "Board", "Positions", "Time", "Each", "Memory", "Table", "Each")
        for board in BOARDS:
            result = self.retro(board)
            report = json.loads(result.output)
            positions, size = report["positions"], report["bytes"]
            row(
                board,
                f"{positions:,}",
                f"{result.seconds:.2f} s",
                f"{1e9 * result.seconds / positions:.1f} ns",
                f"{result.peak_megabytes:.0f} MB",
                f"{size / 1e6:.1f} MB",
                f"{8 * size / positions:.2f} bits",
            )

    def ranks(self) -> None:
        header("6×5 under mpirun", "Set-up", "Time", "Speed", "Largest rank", "Of one's")
        setups = {"One rank": (1, "3G"), "Two": (2, "3G"), "One, with `--memory 4M`": (1, "4M")}
        rounds = [
            [self.retro(BOARDS[-1], *each) for each in setups.values()] for _ in range(self.rounds)
        ]
        runs = [middle(each) for each in zip(*rounds)]
        for name, result in zip(setups, runs):
            row(
                name,
                f"{result.seconds:.1f} s",
                f"{runs[0].seconds / result.seconds:.2f}×",
                f"{result.peak_megabytes:.0f} MB",
                f"{result.peak_megabytes / runs[0].peak_megabytes:.0%}",
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="takes a table size, a width and a height")
    run_parts(parser, Bench, ["peer", "boards", "ranks"])
