"""An agent's rate of mistakes, by ply.

A mistake turns a win into a draw or a loss, or a draw into a loss. A rate counts only the positions
in which a mistake was possible, so an `Opponent` is graded at its own `error_rate`.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .game import Game, Position, cells_of, movers_of
from .opponent import Opponent

Agent = Callable[[Position], SupportsIndex]

Z_95 = 1.96
# Ends a game in which pieces move to and fro.
MOST_PLIES = 1000


@dataclass(frozen=True)
class Rate:
    mistakes: int
    chances: int
    """The positions in which a mistake was possible."""
    low: float
    high: float
    """Wilson's 95% interval for the rate."""

    @property
    def rate(self) -> float:
        return self.mistakes / self.chances if self.chances else math.nan


@dataclass(frozen=True)
class Grade:
    by_ply: dict[int, Rate]
    """By the number of moves made before. A ply without chances is left out."""
    overall: Rate
    unknown: int
    """The moves that were left out, as their positions were not solved in time."""

    def __str__(self) -> str:
        lines = ["ply  chances  mistakes    rate  95% interval"]
        for ply, each in [*self.by_ply.items(), ("all", self.overall)]:
            lines.append(
                f"{ply:>3}  {each.chances:7}  {each.mistakes:8}  {each.rate:6.1%}"
                f"  {each.low:.1%} to {each.high:.1%}"
            )
        if self.unknown:
            lines.append(f"Moves that could not be judged in time: {self.unknown}")
        return "\n".join(lines)


def grade(
    game: Game,
    agent: Agent,
    *,
    games: int = 100,
    opponent: Agent | None = None,
    seed: int = 0,
    time_limit: float | None = None,
) -> Grade:
    """Has the agent play, first and second in turn, and judges each of its moves.

    The agent takes a `Position`, and returns an action. The opponent is by default one that errs at
    a rate of 0.3, from `seed`, so that the agent meets wins and draws at every ply.
    """
    if opponent is None:
        opponent = Opponent(game, 0.3, seed=seed, time_limit=time_limit)
    boards, turns = [], []
    for number in range(games):
        position = game.position()
        for ply in range(MOST_PLIES):
            if position.finished:
                break
            own = position.to_move == 1 + number % 2
            action = (agent if own else opponent)(position)
            before, position = position, position.play(action)
            if own:
                boards.append(before.board)
                turns.append((before.to_move, action.__index__(), ply, number))
    sides, actions, plies, numbers = np.array(turns, np.int64).reshape(-1, 4).T
    scores = game.move_scores(boards, exact=False, to_move=sides, time_limit=time_limit)
    return judge(scores, legal_on(game, boards, sides), actions, plies, numbers)


def grade_moves(
    game: Game,
    boards: ArrayLike,
    actions: ArrayLike,
    *,
    to_move: ArrayLike | None = None,
    time_limit: float | None = None,
) -> Grade:
    """Judges an agent's action on each board. A board's ply is its number of stones."""
    to_move = movers_of(game, boards, to_move)
    cells = cells_of(boards)
    chosen = np.asarray(actions)
    if cells.shape[1:] != game.shape or chosen.shape != cells.shape[:1]:
        raise ValueError(f"give n boards of shape {game.shape}, and n actions")
    scores = game.move_scores(cells, exact=False, to_move=to_move, time_limit=time_limit)
    legal = ~np.isnan(scores) if time_limit is None else legal_on(game, cells, to_move)
    inside = np.isin(chosen, np.arange(game.actions))
    numbers = np.arange(len(chosen))
    illegal = ~inside | ~legal[numbers, np.where(inside, chosen, 0).astype(np.int64)]
    if illegal.any():
        index = illegal.argmax()
        raise ValueError(f"board {index}: {chosen[index]} is no legal action")
    plies = np.count_nonzero(cells, axis=tuple(range(1, cells.ndim)))
    return judge(scores, legal, chosen.astype(np.int64), plies, numbers)


def legal_on(game: Game, boards: ArrayLike, to_move: ArrayLike | None) -> NDArray[np.bool_]:
    cells = np.asarray(boards)
    sides: Any = [None] * len(cells) if to_move is None else np.broadcast_to(to_move, len(cells))
    legal = np.zeros((len(cells), game.actions), bool)
    for row, board, side in zip(legal, cells, sides):
        row[game.position(board, to_move=side).legal_actions] = True
    return legal


def judge(
    scores: NDArray[np.float32],
    legal: NDArray[np.bool_],
    actions: NDArray[np.int64],
    plies: NDArray[np.int64],
    games: NDArray[np.int64],
) -> Grade:
    own = scores[np.arange(len(scores)), actions]
    known = ~(legal & np.isnan(scores)).any(axis=1) & ~np.isnan(own)
    best = np.where(legal, scores, -1).max(axis=1, initial=-1)
    worst = np.where(legal, scores, 1).min(axis=1, initial=1)
    chance = known & (worst < best)
    mistake, plies, games = (own < best)[chance], plies[chance], games[chance]
    by_ply = {int(ply): rate_of(mistake[plies == ply]) for ply in np.unique(plies)}
    return Grade(by_ply, rate_of(mistake, design_effect(mistake, games)), int((~known).sum()))


def design_effect(mistake: NDArray[np.bool_], games: NDArray[np.int64]) -> float:
    """How many moves are worth one independent move, as those of one game hang together."""
    if mistake.all() or not mistake.any():
        return 1.0
    deviations = mistake - mistake.mean()
    by_game = np.bincount(games, deviations)
    return max(1.0, float((by_game**2).sum() / (deviations**2).sum()))


def rate_of(mistake: NDArray[np.bool_], effect: float = 1.0) -> Rate:
    mistakes, chances = int(mistake.sum()), len(mistake)
    if chances == 0:
        return Rate(0, 0, 0.0, 1.0)
    rate = mistakes / chances
    spread = Z_95**2 * effect / chances
    centre = (rate + spread / 2) / (1 + spread)
    half = math.sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
    return Rate(mistakes, chances, max(0.0, min(rate, centre - half)), min(1.0, centre + half))
