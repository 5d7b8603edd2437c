#!/usr/bin/env python3
"""Measures Connect Four beside its own bare solver, in Markdown tables.

docs/performance.md gives the method.
"""

import argparse
import json
import shutil
import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path

from timing import Run, header, medians, middle, mpirun, row, run, run_parts

FIRST_MOVES = ["1", "2", "3", "4"]
MEGABYTES = 256
RULES = """version = 1
board = {shape = "square", size = 5, gravity = true}
goal = {line = 4}
"""


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.build: Path = options.build
        self.program = self.build / "firstmove"
        self.rounds: int = options.rounds
        self.scratch = tempfile.TemporaryDirectory()
        self.store = Path(self.scratch.name) / "store"

    def solve(self, positions: Sequence[str], threads: int, *options: object) -> Run:
        settings = ["--threads", threads, "--memory", MEGABYTES, "--json", "--quiet", *options]
        return run([self.program, "solve", "connect4", "--batch", "-", *settings], positions)

    def bare(self, positions: Sequence[str], threads: int) -> float:
        command = [self.build / "firstmove_bare", "connect4", "value", threads, MEGABYTES]
        return float(run(command, positions).output.split()[0])

    def empty_store(self) -> Path:
        shutil.rmtree(self.store, ignore_errors=True)
        return self.store

    def table_under_mpirun(self, ranks: int, threads: int) -> float:
        launch = mpirun(ranks)
        settings = ["--threads", threads, "--memory", MEGABYTES, "--db", self.empty_store()]
        return run([*launch, self.program, "table", "connect4", "--quiet", *settings]).seconds

    def pipeline(self) -> None:
        header("The first-move table", "Set-up", "Time", "Against bare")
        bare, one, two = medians(
            self.rounds,
            lambda: self.bare(FIRST_MOVES, 2),
            lambda: self.table_under_mpirun(1, 2),
            lambda: self.table_under_mpirun(2, 1),
        )
        row("Bare solver, two threads on one table", f"{bare:.2f} s", "")
        row("mpirun and store, one rank, two threads", f"{one:.2f} s", f"{one / bare:.2f}×")
        row("mpirun and store, two ranks, a table each", f"{two:.2f} s", f"{two / bare:.2f}×")

    def openings(self) -> None:
        header("From an empty store", "7×6", "Time", "Against the table")

        def seconds(command: str, *options: object) -> float:
            settings = ["--quiet", "--db", self.empty_store(), *options]
            return run([self.program, command, "connect4", *settings]).seconds

        table, joseki, strategy = medians(
            self.rounds,
            lambda: seconds("table", "--plies", 2),
            lambda: seconds("joseki", "--plies", 12),
            lambda: seconds("strategy"),
        )
        row("`table --plies 2`", f"{table:.2f} s", "")
        row("`joseki --plies 12`", f"{joseki:.2f} s", f"{joseki / table:.2f}×")
        row("`strategy`", f"{strategy:.2f} s", "")
        print("\n" + run([self.build / "firstmove_strategy", "connect4", self.store, 1000]).output)

    def batch(self) -> None:
        header("A million endgames, one thread", "Set-up", "Time", "Of the bare rate")
        sample = [self.program, "sample", "connect4", "--count", 1_000_000, "--plies", "29..41"]
        positions = run(sample).output.split()
        bare, batch, stored = medians(
            self.rounds,
            lambda: self.bare(positions, 1),
            lambda: self.solve(positions, 1, "--no-db").seconds,
            lambda: self.solve(positions, 1, "--db", self.empty_store()).seconds,
        )
        row("Bare solver, no input or output", f"{bare:.2f} s", "")
        row("`solve --batch`, file to JSON file", f"{batch:.2f} s", f"{bare / batch:.0%}")
        row("The same, storing each with `--db`", f"{stored:.2f} s", f"{bare / stored:.0%}")

    def rules(self) -> None:
        header("5×5 Connect Four as a rule file", "Work", "Nodes", "A second")
        file = Path(self.scratch.name) / "5x5.toml"
        file.write_text(RULES)
        command = [self.program, "table", file, "--exact", "--plies", 6, "--no-db", "--json"]
        runs = [run([*command, "--threads", 1, "--quiet"]) for _ in range(self.rounds)]
        nodes = json.loads(middle(runs).output)["nodes"]
        rate = nodes / middle(runs).seconds
        row("`table --exact --plies 6`", f"{nodes:,}", f"{rate / 1e6:.1f} million")

    def limits(self) -> None:
        header("Delays and memory", "Measure", "Result")
        run([self.program, "table", "connect4", "--quiet", "--db", self.empty_store()])
        store = str(self.store)
        for name, words in [
            ("`solve` of an easy position", ["solve", "connect4", "32164625", "--no-db"]),
            ("The same with a store", ["solve", "connect4", "32164625", "--db", store]),
            ("`query`", ["query", "connect4", "4", "--db", store]),
        ]:
            delay = 1000 * statistics.median(run([self.program, *words]).seconds for _ in range(21))
            row(f"{name}, start to exit", f"{delay:.0f} ms")
        for line in run([self.build / "firstmove_latency"]).output.splitlines():
            engine, median, worst = line.split()
            result = f"{median} ms, at worst {worst} ms"
            row(f"Cancelling `{engine}`", result)
        for engine in ["ab", "pn"]:
            settings = ["--memory", 128, "--time-limit", 20, "--db", self.empty_store(), "--quiet"]
            command = [self.program, "table", "connect4:8x8", "--engine", engine, *settings]
            peak = run(command).peak_megabytes
            name = f"Peak memory of `{engine}` with `--memory 128M`"
            row(name, f"{peak:.0f} MB")


def main() -> None:
    # A child's peak memory starts at this script's, so `limits` comes before the large `batch`.
    parts = ["pipeline", "openings", "rules", "limits", "batch"]
    run_parts(argparse.ArgumentParser(description=__doc__), Bench, parts)


if __name__ == "__main__":
    main()
