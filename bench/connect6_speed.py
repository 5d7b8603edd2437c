#!/usr/bin/env python3
"""Measures Connect6 beside a peer's threat search, and on small boards, in Markdown tables.

docs/performance.md gives the method.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
from pathlib import Path

from timing import header, medians, row, run, run_parts

BOARDS = [
    "connect6:6x6",
    "connect6:7x6",
    "connect6:7x7",
    "connect6:8x7",
    "connect:6x5:k=4:p=1",
    "connect:7x4:k=4:p=1",
    "connect:7x7:k=5:p=1",
]


def ask_peer(peer: Path, position: str) -> tuple[bool, float]:
    """Whether its threat search claims a win, and the time that it prints for that search alone."""
    stones = [cell[0].upper() + chr(ord("A") + int(cell[1:]) - 1) for cell in position.split()]
    commands = ["depth 1", "new xxx", f"black {stones[0]}"]
    for turn, (one, two) in enumerate(zip(stones[1::2], stones[2::2])):
        commands.append(f"{'black' if turn % 2 else 'white'} {one}{two}")
    output = subprocess.run(
        [peer.resolve()],
        input="\n".join([*commands, "next", "quit", ""]),
        cwd=peer.parent,
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    time = re.search(r"VCF time : *([0-9.]+)", output)
    if not time:
        sys.exit(f"the peer gave no time for {position}")
    return "Win by VCF" in output, float(time[1])


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.solve = [options.build / "firstmove", "solve", "--no-db", "--quiet", "--json"]
        self.solve += ["--threads", "1", "--memory", "512M"]

    def peer(self) -> None:
        if not self.options.peer or not self.options.set:
            return
        lines = self.options.set.read_text().splitlines()[1:]
        positions = [line.split("\t")[0] for line in lines]
        theirs = [ask_peer(self.options.peer, position) for position in positions]
        runs = [
            run([*self.solve, "connect6", "--batch", "-"], positions)
            for _ in range(self.options.rounds)
        ]
        answers = [json.loads(line) for line in runs[0].output.splitlines()]
        proved = sum(answer["winner"] == answer["to_move"] for answer in answers)
        ours = statistics.median(each.seconds for each in runs)
        total = sum(seconds for _, seconds in theirs)
        header("Forced wins, on one thread", "", "Wins found", "Time", "Ratio")
        row("Peer", f"{sum(won for won, _ in theirs)} of {len(positions)}", f"{total:.1f} s", "")
        found = f"{proved} of {len(positions)}"
        row("firstmove", found, f"{ours:.3f} s", f"{total / ours:.0f}×")

    def boards(self) -> None:
        header("Small boards, on one thread", "Game", "Result", "Nodes", "Time")
        for game in BOARDS:
            answer = json.loads(run([*self.solve, game]).output)
            (seconds,) = medians(self.options.rounds, lambda: run([*self.solve, game]).seconds)
            row(f"`{game}`", answer["winner"], f"{answer['nodes']:,}", f"{seconds:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="a program that speaks the ConnectMore protocol")
    parser.add_argument("--set", type=Path, help="forced wins: a header, then a position a line")
    run_parts(parser, Bench, ["peer", "boards"])


if __name__ == "__main__":
    main()
