#!/usr/bin/env python3
"""The long questions of bench/cluster.py and bench/estimates.py.

Run as a program, it draws them again. That takes about an hour, and which positions it keeps
depends on the machine's speed.
"""

import argparse
import json
from pathlib import Path
from typing import NamedTuple

from timing import header, row, run

SEED = 21
LEAST_SECONDS = 30
MOST_SECONDS = 150


class Question(NamedTuple):
    game: str
    moves: str = "-"
    # `off`, `auto`, or `trained`: the guide that a solve of the empty board leaves in its store.
    guide: str = "off"

    def __str__(self) -> str:
        return f"{self.game} {self.moves}".removesuffix(" -")


class Family(NamedTuple):
    game: str
    plies: str
    guide: str
    wanted: int


FAMILIES = (
    Family("connect4:9x6", "1..2", "trained", 5),
    Family("hex:9", "7..8", "off", 5),
    Family("connect6:10x6", "1..2", "off", 1),
    Family("connect6:8x7", "1..2", "off", 2),
)

# Of each family, the first positions that `sample` gives and that take between those seconds.
DRAWN = {
    "Connect Four": [
        Question("connect4:9x6", moves, "trained") for moves in ("89", "54", "95", "33", "74")
    ],
    "Hex": [
        Question("hex:9", "e5 a9 e4 g1 a4 e3 i8"),
        Question("hex:9", "h7 c8 a1 g9 h9 d1 e8 e7"),
        Question("hex:9", "a5 g8 f5 d9 i6 h4 d3"),
        Question("hex:9", "e7 b8 i5 a4 a1 g3 c4"),
        Question("hex:9", "g8 c1 i4 h9 c2 e9 b5"),
    ],
    "Connect6": [
        Question("connect6:10x6", "c3"),
        Question("connect6:8x7", "a1"),
        Question("connect6:8x7", "a2"),
        # Random positions on 19×19 take a moment or for ever. These are drawn from the first
        # replies that `table` leaves open, with a stone four or more points from the centre.
        Question("connect6", "j10 f9 h11"),
        Question("connect6", "j10 e10 h10"),
    ],
}


class Guides:
    """Gives the value of `--guide` for a question, and solves a board for its guide if need be."""

    def __init__(self, program: Path, folder: Path) -> None:
        self.program = program
        self.folder = folder

    def of(self, question: Question) -> str:
        if question.guide != "trained":
            return question.guide
        name = question.game.replace(":", "-")
        store = self.folder / f"{name}.db"
        file = store / "guides" / f"{name}.guide"
        if not file.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            run([self.program, "solve", question.game, "--threads", 1, "--db", store, "--quiet"])
        return str(file)


def add_cache_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--cache",
        type=Path,
        default=Path(__file__).parent.parent / "build" / "long-questions",
        help="a folder for the trained guides and the true costs, which take long to make",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path(__file__).parent.parent / "build")
    add_cache_option(parser)
    options = parser.parse_args()
    program = options.build / "firstmove"
    guides = Guides(program, options.cache)
    header("Long questions", "Position", "Time")
    for game, plies, guide, wanted in FAMILIES:
        sample = [program, "sample", game, "--count", 40, "--plies", plies, "--seed", SEED]
        for moves in run(sample).output.splitlines():
            if wanted == 0:
                break
            question = Question(game, moves, guide)
            limits = ["--threads", 1, "--memory", "2G", "--time-limit", MOST_SECONDS]
            solve = [program, "solve", game, moves, "--guide", guides.of(question), *limits]
            answer = json.loads(run([*solve, "--no-db", "--json", "--quiet"]).output)
            if answer["winner"] != "unknown" and answer["seconds"] >= LEAST_SECONDS:
                row(f"`{question}`", f"{answer['seconds']:.0f} s")
                wanted -= 1


if __name__ == "__main__":
    main()
