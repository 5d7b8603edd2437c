#!/usr/bin/env python3
"""Measures retrograde analysis beside a peer and over ranks, and predicts the cost of 7x6.

docs/retrograde.md gives the method.
"""

import argparse
import json
import math
import shutil
import statistics
import tempfile
from pathlib import Path

from timing import Run, header, medians, mpirun, row, run, run_parts

BOARDS = ["5x5", "6x4", "5x6", "7x4", "6x5"]

# The cost model. docs/retrograde.md says where each number comes from.
SECONDS_PER_POSITION = 1.2e-9
SECONDS_PER_SLOT = 0.5e-9
LOSS_OVER_RANKS = 1.15
TABLE_BYTES_PER_POSITION = 0.065
BORDER_BYTES_PER_POSITION = 0.075
SERIAL_SECONDS_PER_POSITION = 6.4e-11
CORES_PER_NODE = 64
NODE_BYTES_PER_SECOND = 1e9
STORE_BYTES_PER_SECOND = 20e9
POSITIONS_OF_7X6 = 4_531_985_219_092


def slots_of(board: str) -> int:
    width, height = map(int, board.split("x"))
    # The ways to fill the columns so far, by the number of stones.
    ways = [1]
    for _ in range(width):
        ways = [sum(ways[max(0, n - height) : n + 1]) for n in range(len(ways) + height)]
    return sum(count * math.comb(n, n // 2) for n, count in enumerate(ways))


def predicted_core_seconds(board: str, positions: int) -> float:
    return SECONDS_PER_POSITION * positions + SECONDS_PER_SLOT * slots_of(board)


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.program = options.build.absolute() / "firstmove"
        self.rival: Path | None = options.peer
        self.rounds: int = options.rounds
        self.scratch = tempfile.TemporaryDirectory()

    def retro(self, board: str, ranks: int = 0) -> Run:
        """On one thread in each rank, from an empty store. The peak is the largest rank's."""
        store = Path(self.scratch.name) / "store"
        shutil.rmtree(store, ignore_errors=True)
        launch = mpirun(ranks) if ranks else []
        settings = ["--threads", 1, "--db", store, "--json", "--quiet"]
        return run([*launch, self.program, "retro", f"connect4:{board}", *settings])

    def peer(self) -> None:
        if not self.rival:
            print("\nNo --peer was given, so there is no race.")
            return
        header("One thread", "Board", "Peer", "firstmove", "Ratio")
        for board in BOARDS[:2]:
            # It writes files where it runs.
            inside = ["env", "-C", self.scratch.name, self.rival.absolute()]
            theirs = run([*inside, 24, *board.split("x")]).cpu_seconds
            (ours,) = medians(self.rounds, lambda: self.retro(board).cpu_seconds)
            ratio = theirs / ours
            row(
                board,
                f"{theirs:.1f} s",
                f"{ours:.2f} s",
                f"{ratio:.0f}×",
            )

    def boards(self) -> None:
        names = ["Board", "Positions", "Time", "Each", "Model", "Memory", "Table", "Each"]
        header("One thread", *names)
        for board in BOARDS:
            result = self.retro(board)
            report = json.loads(result.output)
            positions, size = report["positions"], report["bytes"]
            row(
                board,
                f"{positions:,}",
                f"{result.cpu_seconds:.2f} s",
                f"{1e9 * result.cpu_seconds / positions:.1f} ns",
                f"{predicted_core_seconds(board, positions):.2f} s",
                f"{result.peak_megabytes:.0f} MB",
                f"{size / 1e6:.1f} MB",
                f"{8 * size / positions:.2f} bits",
            )

    def ranks(self) -> None:
        header("6×5 under mpirun", "One rank", "Two", "Gain")
        one, two = medians(
            self.rounds, lambda: self.retro("6x5", 1).seconds, lambda: self.retro("6x5", 2).seconds
        )
        row(f"{one:.2f} s", f"{two:.2f} s", f"{one / two:.2f}×")

    def balance(self) -> None:
        fields = ["bytes_sent", "bytes_received", "peak_bytes_held", "peak_memory"]
        header("6×5: the largest rank, and against the mean", "Ranks", *fields)
        for count in 4, 8, 32:
            ranks = json.loads(self.retro("6x5", count).output)["ranks"]
            columns = [[rank[field] for rank in ranks] for field in fields]
            cells = [f"{max(c) / 1e6:.1f} MB, {max(c) / statistics.mean(c):.2f}×" for c in columns]
            row(str(count), *cells)

    def model(self) -> None:
        header("7×6, predicted", "Nodes", "Sweeps", "Store", "Serial", "In all")
        work = LOSS_OVER_RANKS * predicted_core_seconds("7x6", POSITIONS_OF_7X6)
        # The results are written, read and written again.
        moved = POSITIONS_OF_7X6 * (BORDER_BYTES_PER_POSITION + 3 * TABLE_BYTES_PER_POSITION)
        for nodes in 16, 64, 256:
            parts = [
                work / (nodes * CORES_PER_NODE),
                moved / min(nodes * NODE_BYTES_PER_SECOND, STORE_BYTES_PER_SECOND),
                POSITIONS_OF_7X6 * SERIAL_SECONDS_PER_POSITION,
            ]
            row(str(nodes), *[f"{seconds:.0f} s" for seconds in [*parts, sum(parts)]])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="takes a table size, a width and a height")
    run_parts(parser, Bench, ["peer", "boards", "ranks", "balance", "model"])
