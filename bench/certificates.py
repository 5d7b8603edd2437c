#!/usr/bin/env python3
"""Sizes of certificates, and the times to make and check them, on one thread and with no store."""

import argparse
import json
import tempfile
from pathlib import Path

from timing import Run, header, middle, row, run, run_parts

COLUMNS = ("Position", "Bytes", "Parts", "Solve", "Prove", "Ratio", "Check", "Its memory")


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.build: Path = options.build
        self.rounds: int = options.rounds

    def search(self, *words: object) -> Run:
        alone = ["--threads", 1, "--memory", "1G", "--no-db", "--quiet", "--json"]
        return run([self.build / "firstmove", *words, *alone])

    def measure(self, name: str, *position: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "proof"
            rounds = [
                (
                    self.search("solve", *position),
                    self.search("prove", *position, "--out", file),
                    run([self.build / "firstmove", "verify", file, "--threads", 1]),
                )
                for _ in range(self.rounds)
            ]
        solve, prove, check = (middle(runs) for runs in zip(*rounds))
        made = json.loads(prove.output)
        ratio = prove.seconds / solve.seconds
        row(
            name,
            f"{made['bytes']:,}",
            str(made["parts"]),
            f"{solve.seconds:.2f} s",
            f"{prove.seconds:.2f} s",
            f"{ratio:.1f}×",
            f"{check.seconds:.2f} s",
            f"{check.peak_megabytes:.0f} MB",
        )

    def connect4(self) -> None:
        header("7×6 Connect Four", *COLUMNS)
        self.measure("The first player's win", "connect4")
        self.measure("Its exact score", "connect4", "--exact")
        self.measure("All seven first moves", "connect4", "--all-moves")
        self.measure("The draw after 3", "connect4", "3")

    def hex(self) -> None:
        header("Hex", *COLUMNS)
        self.measure("All 6×6 openings", "hex:6", "--all-moves")
        self.measure("The 7×7 centre", "hex:7", "d4")
        self.measure("All 7×7 openings", "hex:7", "--all-moves")

    def connect6(self) -> None:
        header("Connect6", *COLUMNS)
        self.measure("`j10 a1 s1`", "connect6", "j10 a1 s1")


if __name__ == "__main__":
    run_parts(argparse.ArgumentParser(description=__doc__), Bench, ["connect4", "hex", "connect6"])
