#!/usr/bin/env python3
"""Measures Hex beside a peer and without each technique, in Markdown tables.

docs/performance.md gives the method.
"""

import argparse
import json
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from timing import Run, header, row, run, run_parts

MEGABYTES = 512
COLOURS = ["black", "white"]
WINNERS = {"first": "black", "second": "white"}


def openings(size: int) -> list[str]:
    """One of each two that a half turn exchanges."""
    cells = [f"{chr(ord('a') + at % size)}{at // size + 1}" for at in range(size * size)]
    return cells[: (len(cells) + 1) // 2]


def ask_peer(command: Sequence[str], size: int, positions: list[str]) -> tuple[list[str], float]:
    """The winners, and the time of the solving commands alone. The peer keeps its table."""
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        cwd=folder,
    ) as peer:

        def ask(request: str) -> str:
            assert peer.stdin and peer.stdout
            print(request, file=peer.stdin, flush=True)
            reply = "".join(iter(lambda: peer.stdout.readline().strip() if peer.stdout else "", ""))
            if not reply.startswith("="):
                sys.exit(f"the peer answered '{request}' with '{reply}'")
            return reply[1:].strip()

        ask(f"boardsize {size} {size}")
        winners, seconds = [], 0.0
        for position in positions:
            moves = position.split()
            ask("clear_board")
            for number, move in enumerate(moves):
                ask(f"play {COLOURS[number % 2]} {move}")
            start = time.perf_counter()
            winners.append(ask(f"dfpn-solve-state {COLOURS[len(moves) % 2]}"))
            seconds += time.perf_counter() - start
        ask("quit")
    return winners, seconds


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.build: Path = options.build
        self.peer_command: list[str] = shlex.split(options.peer)
        self.sets: list[Path] = options.set
        self.rounds: int = options.rounds

    def solve(self, size: int, positions: Sequence[str]) -> Run:
        command = [self.build / "firstmove", "solve", f"hex:{size}", "--batch", "-", "--no-db"]
        settings = ["--threads", 1, "--memory", MEGABYTES, "--json", "--quiet"]
        return run([*command, *settings], positions)

    def race(self, name: str, size: int, positions: list[str]) -> None:
        runs = [self.solve(size, positions) for _ in range(self.rounds)]
        ours = statistics.median(each.seconds for each in runs)
        answers = [json.loads(line) for line in runs[0].output.splitlines()]
        winners, theirs = ask_peer(self.peer_command, size, positions)
        for answer, winner in zip(answers, winners, strict=True):
            if WINNERS.get(answer["winner"]) != winner:
                sys.exit(f"the peer disagrees on {name}: {answer['moves']}")
        nodes = sum(answer["nodes"] for answer in answers)
        ratio = theirs / ours
        row(name, f"{theirs:.1f} s", f"{ours:.2f} s", f"{nodes:,}", f"{ratio:.1f}×")

    def peer(self) -> None:
        if not self.peer_command:
            print("\nNo --peer was given, so there is no race.")
            return
        header("One thread", "Positions", "Peer", "firstmove", "Nodes", "Ratio")
        self.race("All 7×7 openings", 7, openings(7))
        for path in self.sets:
            size = re.search(r"(\d+)x\1", path.name)
            if not size:
                sys.exit(f"the name of {path} lacks a size, such as 8x8")
            lines = [line.split("\t")[0] for line in path.read_text().splitlines()]
            self.race(path.stem, int(size[1]), [line for line in lines if re.search(r"\d", line)])

    def techniques(self) -> None:
        print("\n## Each technique\n")
        print(run([self.build / "firstmove_hex_techniques"]).output, end="", flush=True)


def main() -> None:
    parts = ["peer", "techniques"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", default="", help="Benzene's mohex by its full path, with options")
    parser.add_argument("--set", type=Path, action="append", default=[], help="named for its size")
    run_parts(parser, Bench, parts)


if __name__ == "__main__":
    main()
