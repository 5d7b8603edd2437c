"""A player that is perfect, or errs at a set rate."""

from __future__ import annotations

import random
from dataclasses import dataclass

from .answer import checked_seconds
from .game import Game, PositionLike

KINDS = ("best", "mistake", "guess")


@dataclass(frozen=True)
class Choice:
    action: int
    move: str
    kind: str
    """Either "best" or "mistake", which are proven, or "guess" if the time ran out."""


class Opponent:
    """Call it with a position or a board, and it returns an action.

    Where a move can turn a win into a draw or a loss, or a draw into a loss, it makes such a
    mistake with the chance `error_rate`. Otherwise it wins as soon, or loses as late, as it can.
    `seed` decides its mistakes, and its choice among equally good moves.
    """

    def __init__(
        self,
        game: Game,
        error_rate: float = 0.0,
        *,
        seed: int = 0,
        time_limit: float | None = None,
    ) -> None:
        if not 0 <= error_rate <= 1:
            raise ValueError(f"error_rate takes 0 to 1, not {error_rate!r}")
        self.game = game
        self.error_rate = error_rate
        self.time_limit = checked_seconds(time_limit)
        self._random = random.Random(int(seed))

    def choose(self, position: PositionLike) -> Choice:
        line = self.game.position(position)._line
        seed = self._random.getrandbits(64)
        action, move, kind = self.game._analyst.choose(line, self.error_rate, seed, self.time_limit)
        return Choice(action, move, KINDS[kind])

    def __call__(self, position: PositionLike) -> int:
        return self.choose(position).action
