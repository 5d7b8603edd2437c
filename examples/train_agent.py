#!/usr/bin/env python3
"""Trains a small Connect Four agent against an erring opponent, and plots its rate of mistakes.

The agent rates the board after each of its moves with an n-tuple network: a table of weights for
each of some groups of cells. It learns by temporal differences from the games' results alone. The
solver only plays the opponent, and grades the agent.
"""

import argparse
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

import firstmove

GROUPS, CELLS_IN_GROUP = 60, 7
LEARNING_RATE, EXPLORATION = 0.004, 0.1


class Agent:
    def __init__(self, game: firstmove.Game, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        # A group is the cells nearest to a random point.
        cells = np.argwhere(np.ones(game.shape))
        centres = self.random.uniform(-0.5, np.array(game.shape) - 0.5, (GROUPS, 1, 2))
        distances = np.abs(cells - centres).sum(axis=2) + self.random.random((GROUPS, len(cells)))
        self.groups = distances.argsort(axis=1)[:, :CELLS_IN_GROUP]
        self.weights = np.zeros(2 * GROUPS * 3**CELLS_IN_GROUP)

    def features(self, after: firstmove.Position) -> NDArray[np.int64]:
        """The indexes of the weights that count for the side that has just moved."""
        patterns = after.board.ravel()[self.groups] @ 3 ** np.arange(CELLS_IN_GROUP)
        tables = 2 * np.arange(GROUPS) + after.to_move - 1
        return np.asarray(tables * 3**CELLS_IN_GROUP + patterns)

    def value(self, after: firstmove.Position) -> float:
        if after.finished:
            return 0.0 if after.winner == "draw" else 1.0
        return float(np.tanh(self.weights[self.features(after)].sum()))

    def __call__(self, position: firstmove.Position) -> int:
        return max(position.legal_actions, key=lambda action: self.value(position.play(action)))

    def practise(self, opponent: firstmove.Opponent, side: int) -> None:
        """Plays one game, and moves each value that it met towards the next."""
        position = opponent.game.position()
        if side == 2:
            position = position.play(opponent(position))
        action = self(position)
        while True:
            if self.random.random() < EXPLORATION:
                action = self.random.choice(position.legal_actions)
            after = position.play(action)
            if after.finished:
                return
            position = after.play(opponent(after))
            if position.finished:
                target = -self.value(position)
            else:
                action = self(position)
                target = self.value(position.play(action))
            self.weights[self.features(after)] += LEARNING_RATE * (target - self.value(after))
            if position.finished:
                return


def plot(file: str, title: str, played: list[int], rates: list[firstmove.Rate]) -> None:
    pyplot: Any = import_module("matplotlib.pyplot")
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "firstmove"})
    figure, axes = pyplot.subplots(figsize=(6.4, 4), layout="constrained")
    lows, highs = [100 * each.low for each in rates], [100 * each.high for each in rates]
    axes.fill_between(played, lows, highs, alpha=0.25, label="95% interval")
    axes.plot(played, [100 * each.rate for each in rates], "o-", label="Rate of mistakes")
    axes.set(title=title, xlabel="Games of training", ylabel="Mistakes in 100 chances", ylim=0)
    axes.legend()
    figure.savefig(file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", help="the plot to write, as .svg or .png")
    parser.add_argument("--game", default="connect4:5x4")
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--games", type=int, default=1000, help="of training, in each round")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    game = firstmove.Game(options.game)
    agent = Agent(game, options.seed)
    opponent = firstmove.Opponent(game, error_rate=0.2, seed=options.seed)
    played, rates = [], []
    for number in range(options.rounds + 1):
        for count in range(options.games if number else 0):
            agent.practise(opponent, side=1 + count % 2)
        grade = firstmove.grade(game, agent, games=max(20, options.games // 5), seed=number)
        played.append(number * options.games)
        rates.append(grade.overall)
        print(f"after {played[-1]} games: {grade.overall.rate:.1%} mistakes", flush=True)
    print(grade)
    plot(options.picture, f"An n-tuple agent learns {game.title}", played, rates)


if __name__ == "__main__":
    main()
