#!/usr/bin/env python3
"""Measures what guides save, and how well their forecasts are calibrated.

docs/guided-search.md gives the method.
"""

import argparse
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

from plots import draw_calibration
from timing import Run, header, row, run, run_parts

RESULTS = ("first", "draw", "second")
TENTHS = 10
# Forecasts, each with the result that was then proven.
Pairs = list[tuple[dict[str, float], str]]


@dataclass
class Trial:
    """Early positions of a game that are quickly solved."""

    name: str
    game: str
    plies: str
    count: int


TRIALS = [
    Trial("Connect Four", "connect4", "6..10", 9000),
    Trial("Hex", "hex:7", "2..6", 9000),
    Trial("Four in a row", "connect:5x5:k=4:p=1:q=1", "3..7", 9000),
    Trial("Y", str(Path(__file__).parent.parent / "examples/games/y.toml"), "2..6", 9000),
]


def answers(result: Run) -> list[dict[str, Any]]:
    return [json.loads(line) for line in result.output.splitlines()]


def by_tenth(pairs: Pairs) -> list[list[tuple[float, bool]]]:
    """Each chance that was given to a result that occurs, and whether that result came true."""
    tenths: list[list[tuple[float, bool]]] = [[] for _ in range(TENTHS)]
    for result in {truth for _, truth in pairs}:
        for forecast, truth in pairs:
            chance = forecast[result]
            tenths[min(int(chance * TENTHS), TENTHS - 1)].append((chance, truth == result))
    return tenths


def brier_score(pairs: Pairs) -> float:
    return mean(
        sum((forecast[result] - (truth == result)) ** 2 for result in RESULTS)
        for forecast, truth in pairs
    )


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.program = options.build / "firstmove"
        self.settings = ["--threads", 1, "--memory", options.memory, "--quiet", "--json"]

    def solve(self, game: str, guide: object, *more: object) -> Run:
        return run(
            [self.program, "solve", game, "--guide", guide, "--no-db", *self.settings, *more]
        )

    def train(self, game: str, file: Path) -> None:
        limit = ["--time-limit", self.options.training]
        run([self.program, "train", game, "--out", file, *limit, *self.settings])

    def boards(self) -> None:
        header("Empty boards", "Board", "Off", "Auto", "Less time", "Trained before", "Less time")
        for board in self.options.board or ["9x4", "9x5", "7x7", "10x4", "8x6"]:
            game = f"connect4:{board}"
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder) / "guide"
                self.train(game, file)
                off, auto, trained = (self.solve(game, guide) for guide in ("off", "auto", file))
            if len({answers(each)[0]["winner"] for each in (off, auto, trained)}) != 1:
                raise SystemExit(f"the winners of {board} differ")
            cells = [
                f"{answers(each)[0]['nodes'] / 1e6:.1f} M, {each.seconds:.1f} s"
                for each in (off, auto, trained)
            ]
            gains = [f"{off.seconds / each.seconds:.1f}×" for each in (auto, trained)]
            row(board.replace("x", "×"), cells[0], cells[1], gains[0], cells[2], gains[1])

    def forecasts(self) -> None:
        tenths = [f"{10 * tenth}–{10 * tenth + 10}" for tenth in range(TENTHS)]
        header("Forecasts", "Game", *tenths, "Fewest", "Brier score", "Of the base rate's")
        curves = {}
        for trial in TRIALS:
            if self.options.game and trial.name not in self.options.game:
                continue
            pairs = self.forecasts_of(trial)
            groups = by_tenth(pairs)
            curve = [
                (100 * mean(chance for chance, _ in group), 100 * mean(came for _, came in group))
                for group in groups
            ]
            curves[trial.name] = curve
            rates = {result: mean(truth == result for _, truth in pairs) for result in RESULTS}
            brier, base = brier_score(pairs), brier_score([(rates, truth) for _, truth in pairs])
            cells = [f"{share:.0f}" for _, share in curve]
            row(
                trial.name,
                *cells,
                str(min(map(len, groups))),
                f"{brier:.3f}",
                f"{brier / base:.2f}",
            )
        if self.options.plot:
            draw_calibration(self.options.plot, curves)

    def forecasts_of(self, trial: Trial) -> Pairs:
        with tempfile.TemporaryDirectory() as name:
            guide, batch, store = (Path(name) / file for file in ("guide", "batch.txt", "db"))
            self.train(trial.game, guide)
            sample = ["--plies", trial.plies, "--count", trial.count, "--seed", self.options.seed]
            run([self.program, "sample", trial.game, *sample, "--out", batch])
            truths = answers(self.solve(trial.game, "off", "--batch", batch))
            # A store that knows nothing of the game, so that only the rules answer a query.
            run([self.program, "solve", "hex:2", "--db", store, *self.settings])
            query = ["--batch", batch, "--db", store, "--forecast", "--guide", guide, "--json"]
            guesses = answers(run([self.program, "query", trial.game, *query]))
        return [
            (guess["forecast"], truth["winner"])
            for guess, truth in zip(guesses, truths, strict=True)
            if "forecast" in guess
        ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", action="append", help="of Connect Four, such as 10x5")
    parser.add_argument("--game", action="append", choices=[trial.name for trial in TRIALS])
    parser.add_argument("--training", type=float, default=20, help="seconds for each guide")
    parser.add_argument("--memory", default="1G")
    parser.add_argument("--seed", type=int, default=1, help="of the forecasts' positions")
    parser.add_argument("--plot", type=Path, help="draws the forecasts' curves; needs matplotlib")
    run_parts(parser, Bench, ["boards", "forecasts"])
