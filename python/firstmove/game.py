"""A game with its solver and books, and its positions."""

from __future__ import annotations

import operator
import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, SupportsIndex, Union

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from .answer import Answer, answer_of, checked_seconds

FilePath = Union[str, "os.PathLike[str]"]
PositionLike = Union[str, "Position", ArrayLike]

LEAST_MEMORY = 4 << 20
MOST_THREADS = 4096


class Game:
    """One game at one size.

    `name` is a name such as "connect4" or "hex:7", or a rule file. `book` is True for the book that
    comes with the package, False for none, or a file to use beside that book. `memory` is the most
    bytes that the transposition tables grow to. By default, searches use every core.
    """

    def __init__(
        self,
        name: FilePath = "connect4",
        *,
        book: bool | FilePath = True,
        threads: int | None = None,
        memory: int = 512 << 20,
    ) -> None:
        if threads is not None and not 1 <= threads <= MOST_THREADS:
            raise ValueError(f"threads takes 1 to {MOST_THREADS}, not {threads}")
        if memory < LEAST_MEMORY:
            raise ValueError(f"memory takes at least {LEAST_MEMORY} bytes, not {memory}")
        file: bool | str = book if isinstance(book, bool) else os.path.abspath(book)
        self.__setstate__((_core.definition_of(os.fspath(name)), file, threads, memory))

    # A copy, as in another process, gets empty tables and needs no rule file.
    def __getstate__(self) -> tuple[str, bool | str, int | None, int]:
        return self._settings

    def __setstate__(self, settings: tuple[str, bool | str, int | None, int]) -> None:
        self._settings = settings
        definition, book, threads, memory = settings
        self._analyst = _core.Analyst(
            definition,
            str(Path(__file__).with_name("books")) if book else "",
            [] if isinstance(book, bool) else [book],
            threads or len(os.sched_getaffinity(0)),
            memory,
            lambda sentence: warnings.warn(sentence, RuntimeWarning, stacklevel=4),
        )
        name, title, shape, actions = self._analyst.describe()
        self.name: str = name
        self.title: str = title
        self.shape: tuple[int, ...] = tuple(shape)
        """Of a board: (height, width), or (cells,) if its rows differ in length."""
        self.actions: int = actions
        """Every action is below this number."""

    def __repr__(self) -> str:
        return f"Game({self.name!r})"

    def position(self, given: PositionLike = "", *, to_move: int | None = None) -> Position:
        """From moves or from a board. With `to_move`, 1 or 2, a board may be any set-up."""
        if isinstance(given, (str, Position)) and to_move is not None:
            raise ValueError("to_move is only for a board")
        if isinstance(given, str):
            return Position(self, self._analyst.parse(given))
        if isinstance(given, Position):
            given.check_game(self.name)
            return Position(self, given._line)
        board = cells_of(given)
        if board.shape != self.shape:
            raise ValueError(f"a board of {self.title} has shape {self.shape}, not {board.shape}")
        side = 0 if to_move is None else int(sides_of(to_move, 1)[0])
        return Position(self, self._analyst.line_of_board(board, side))

    def solve(
        self,
        position: PositionLike = "",
        *,
        exact: bool = False,
        all_moves: bool = False,
        time_limit: float | None = None,
    ) -> Answer:
        """Who wins, and by which move. `exact` asks for scores, and `all_moves` for `results`."""
        lines = [self.position(position).moves]
        return self.solve_many(lines, exact=exact, all_moves=all_moves, time_limit=time_limit)[0]

    def solve_many(
        self,
        positions: Iterable[PositionLike],
        *,
        exact: bool = False,
        all_moves: bool = False,
        time_limit: float | None = None,
    ) -> list[Answer]:
        """An answer for each position, found on all threads. The time limit is for each."""
        if isinstance(positions, str):
            raise TypeError("solve_many takes a list of positions; `solve` takes one")
        lines = []
        for index, each in enumerate(positions):
            try:
                lines.append(each if isinstance(each, str) else self.position(each).moves)
            except ValueError as error:
                raise ValueError(f"position {index}: {error}") from None
        found = self._analyst.solve(lines, exact, all_moves, checked_seconds(time_limit))
        return [answer_of(analysis) for analysis in found]

    def move_scores(
        self,
        boards: ArrayLike,
        *,
        exact: bool = True,
        to_move: ArrayLike | None = None,
        time_limit: float | None = None,
    ) -> NDArray[np.float32]:
        """The score of each action on each board, for the side that moves.

        `boards` has shape (n, *self.shape), and the result (n, self.actions). One board gives one
        row. A score is NaN if the move is illegal or unknown. Without `exact` it is 1, 0 or -1,
        which is several times faster to find.
        """
        to_move = movers_of(self, boards, to_move)
        cells = cells_of(boards)
        single = cells.shape == self.shape
        if not single and cells.shape[1:] != self.shape and cells.shape != (0,):
            wanted = ", ".join(map(str, ("n", *self.shape)))
            raise ValueError(f"boards of {self.title} have shape ({wanted}), not {cells.shape}")
        count = 1 if single else len(cells)
        sides = np.empty(0, np.uint8) if to_move is None else sides_of(to_move, count)
        scores = np.empty((count, self.actions), np.float32)
        self._analyst.move_scores(cells, sides, scores, exact, checked_seconds(time_limit))
        return scores.reshape(self.actions) if single else scores


class Position:
    """A position, with the moves that led to it. It never changes. `Game.position` makes one."""

    def __init__(self, game: Game, line: _core.Line) -> None:
        self.game = game
        self._line = line
        to_move, winner = game._analyst.state(line)
        self.to_move: int = to_move
        """1 for the first player and 2 for the second, as on a board."""
        self.finished: bool = bool(winner)
        self.winner: str | None = winner or None
        """Of a finished game: "first", "second" or "draw"."""

    @property
    def moves(self) -> str:
        return self._line.moves

    @property
    def board(self) -> NDArray[np.int8]:
        """0 for an empty cell, and 1 or 2 for a stone. The rows go from the top."""
        cells = bytearray(self.game._analyst.board(self._line))
        return np.frombuffer(cells, np.int8).reshape(self.game.shape)

    @property
    def legal_moves(self) -> list[str]:
        return self.game._analyst.legal_moves(self._line)

    @property
    def legal_actions(self) -> list[int]:
        return sorted(self.game._analyst.legal_actions(self._line))

    def play(self, move: str | SupportsIndex) -> Position:
        """After a move in the game's notation, or after an action. So "4" is the same as 3."""
        analyst = self.game._analyst
        if isinstance(move, str):
            line = analyst.play_move(self._line, move.strip().lower())
        else:
            move = operator.index(move)
            line = analyst.play_action(self._line, move) if 0 <= move < self.game.actions else None
        if line is None:
            why = "the game is over" if self.finished else f"{move!r} is no legal move"
            raise ValueError(f"{why} after {self.moves!r}")
        return Position(self.game, line)

    def check_game(self, name: str) -> None:
        """Raises ValueError if it is of a game with another name."""
        if self.game.name != name:
            raise ValueError(f"the position is of {self.game.name}, not {name}")

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        return self.board.astype(dtype or np.int8)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.position, (self.game, self.moves)

    def __repr__(self) -> str:
        return f"{self.game!r}.position({self.moves!r})"

    def __str__(self) -> str:
        return self.game._analyst.draw(self._line)

    def _repr_svg_(self) -> str:
        """A notebook shows this picture."""
        return self.game._analyst.picture(self._line)


def cells_of(boards: ArrayLike) -> NDArray[np.uint8]:
    """As contiguous bytes. A value that is not 0, 1 or 2 stays one, for the solver to refuse."""
    if isinstance(boards, (list, tuple)):
        boards = [each.board if isinstance(each, Position) else each for each in boards]
    array = np.asarray(boards)
    if array.dtype.kind not in "iuf":
        raise TypeError(f"a board holds the numbers 0, 1 and 2, not values of type {array.dtype}")
    if array.itemsize > 1:
        array = np.where((array == 0) | (array == 1) | (array == 2), array, 3).astype(np.uint8)
    return np.ascontiguousarray(array).view(np.uint8)


def movers_of(game: Game, boards: ArrayLike, to_move: ArrayLike | None) -> ArrayLike | None:
    """A `Position` knows who moves, which its board may not show."""
    listed: Any = boards if isinstance(boards, (list, tuple)) else [boards]
    positions = [each for each in listed if isinstance(each, Position)]
    for position in positions:
        position.check_game(game.name)
    if to_move is not None or not positions:
        return to_move
    return [
        (each if isinstance(each, Position) else game.position(each)).to_move for each in listed
    ]


def sides_of(to_move: ArrayLike, count: int) -> NDArray[np.uint8]:
    sides = np.asarray(to_move)
    if sides.shape not in ((), (count,)) or not np.isin(sides, (1, 2)).all():
        raise ValueError("to_move takes 1 or 2, once or for each board")
    return np.ascontiguousarray(np.broadcast_to(sides, count), np.uint8)
