"""What is proven of a position. The fields are those of the program's JSON."""

from __future__ import annotations

from dataclasses import dataclass

from . import _core


@dataclass(frozen=True)
class Result:
    """What follows one move. The score is for the side that makes the move."""

    move: str
    winner: str
    score: int | None
    known_by: str | None


@dataclass(frozen=True)
class Answer:
    moves: str
    winner: str
    """With perfect play: "first", "second", "draw" or "unknown"."""
    score: int | None
    """For the side to move, if it is exact and the game has scores."""
    best: str | None
    results: tuple[Result, ...]
    """One for each legal move, if they were asked for."""
    known_by: str | None
    """It is "book" if the answer came from a book. `Store.query` tells the other ways too."""


def answer_of(analysis: _core._Analysis) -> Answer:
    moves, winner, score, best, results, known_by = analysis
    each = tuple(Result(*result[:3], result[3] or None) for result in results)
    return Answer(moves, winner, score, best or None, each, known_by or None)


def checked_seconds(time_limit: float | None) -> float | None:
    if time_limit is not None and not time_limit >= 0:
        raise ValueError(f"time_limit takes seconds, not {time_limit!r}")
    return time_limit
