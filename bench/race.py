#!/usr/bin/env python3
"""Races Connect Four against a peer on one thread, and prints a Markdown table.

docs/performance.md gives the method, and says how a peer's program is called.
"""

import argparse
import json
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from timing import header, row, run, run_parts

USUAL = "7x6"
OTHER_BOARDS = ["6x7", "8x5", "9x4", "7x7", "8x6"]
TWO_PLIES = [a + b for a in "1234" for b in "1234567" if a + b <= "44"]
# One run of ours that takes this many seconds is enough.
LONG = 15
# A peer may take this many times our time, or --patience seconds if that is longer.
LEAD = 5.5


@dataclass
class Course:
    name: str
    board: str
    positions: list[str]
    exact: bool = False
    isa: str = "auto"
    # What a set says that the scores are.
    known: list[int] | None = None


def sign(score: int) -> int:
    return (score > 0) - (score < 0)


def score_of(answer: dict[str, object], exact: bool) -> object:
    if exact:
        return answer["score"]
    return 0 if answer["winner"] == "draw" else 1 if answer["winner"] == answer["to_move"] else -1


class Race:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        header("One thread", "Work", "Peer", "firstmove", "Nodes", "Ratio")

    def time_peer(self, peer: str, course: Course, scores: list[object], limit: float) -> float:
        """The seconds that it says it took, or infinity if it was stopped at the limit."""
        command = [peer, "exact" if course.exact else "value"]
        lines = "".join(moves + "\n" for moves in course.positions).encode()
        try:
            output = subprocess.run(
                command, input=lines, stdout=subprocess.PIPE, timeout=limit, check=True
            ).stdout
        except subprocess.TimeoutExpired:
            return float("inf")
        answers = [line.split() for line in output.splitlines()]
        theirs = [int(score) if course.exact else sign(int(score)) for score, _ in answers]
        if theirs != scores:
            sys.exit(f"{peer} disagrees on {course.name}")
        return sum(float(seconds) for _, seconds in answers)

    def race(self, course: Course) -> None:
        options = self.options
        peers = [str(peer).replace("{board}", course.board) for peer in options.peer]
        peers = [peer for peer in peers if Path(peer).exists()]
        if not peers:
            print(f"{course.name} is left out: there is no peer for it", file=sys.stderr)
            return
        command = [options.build / "firstmove", "solve", f"connect4:{course.board}", "--batch", "-"]
        memory = "256M" if course.board == USUAL else "1G"
        command += ["--threads", 1, "--memory", memory, "--isa", course.isa]
        command += ["--json", "--quiet", "--no-db", *["--exact"] * course.exact]
        runs = [run(command, course.positions)]
        while len(runs) < options.rounds and runs[0].seconds < LONG:
            runs.append(run(command, course.positions))
        ours = statistics.median(each.seconds for each in runs)
        answers = [json.loads(line) for line in runs[0].output.splitlines()]
        scores = [score_of(answer, course.exact) for answer in answers]
        if course.known and scores != [
            each if course.exact else sign(each) for each in course.known
        ]:
            sys.exit(f"the scores in {course.name} are not ours")

        # A peer gets a second more than the limit, in which to start.
        limit = max(options.patience, LEAD * ours)
        best = float("inf")
        for peer in peers:
            best = min(best, self.time_peer(peer, course, scores, min(best, limit) + 1))
        over = "over " if best == float("inf") else ""
        theirs = limit if over else best
        row(
            f"{course.name}, {'exact' if course.exact else 'value'}",
            f"{over}{theirs:.1f} s",
            f"{ours:.2f} s",
            f"{sum(answer['nodes'] for answer in answers) / 1e6:.1f} M",
            f"{over}{theirs / ours:.1f}×",
        )

    def usual(self) -> None:
        self.race(Course("Empty 7×6", USUAL, ["-"]))
        self.race(Course("Empty 7×6 with AVX2", USUAL, ["-"], isa="avx2"))
        self.race(Course("The 25 two-ply positions", USUAL, TWO_PLIES))

    def boards(self) -> None:
        for board in self.options.board or OTHER_BOARDS:
            self.race(Course(f"Empty {board.replace('x', '×')}", board, ["-"]))

    def sets(self) -> None:
        for word in self.options.set:
            file, _, every = word.partition("@")
            path = Path(file)
            lines = [line for line in path.read_text().splitlines() if line[:1].isdigit()]
            rows = [line.split("\t") for line in lines[:: int(every or 1)]]
            positions = [fields[0] for fields in rows]
            known = [int(fields[1]) for fields in rows if len(fields) > 1]
            name = path.stem + (f", 1 in {every}" if every else "")
            board = path.stem.split("-")[0]
            self.race(Course(name, board, positions, known=known))
            if board == USUAL:
                self.race(Course(name, board, positions, exact=True, known=known))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--peer", action="append", required=True, help="a path with {board}; the best counts"
    )
    parser.add_argument(
        "--set", action="append", default=[], help="such as 9x5-x.tsv, or 9x5-x.tsv@10 for a tenth"
    )
    parser.add_argument("--board", action="append", help="an empty board, in place of the five")
    parser.add_argument("--patience", type=float, default=300, help="a peer's least seconds")
    run_parts(parser, Race, ["usual", "boards", "sets"])


if __name__ == "__main__":
    main()
