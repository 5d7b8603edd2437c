"""The folder of proven facts that the program uses too."""

from __future__ import annotations

import os
import threading

from . import _core
from .answer import Answer, answer_of, checked_seconds
from .game import FilePath, Position

HAS_STORE = hasattr(_core, "Store")


class Store:
    """One game's facts in a store. It uses no book.

    Zero threads or bytes of memory stand for the program's defaults. From its first `solve` until
    it is closed, it is the folder's one writer.
    """

    def __init__(
        self,
        game: FilePath,
        folder: FilePath = "firstmove.db",
        *,
        threads: int = 0,
        memory: int = 0,
    ) -> None:
        if not HAS_STORE:
            raise NotImplementedError(
                "this package was built without RocksDB, so it has no Store; docs/python.md lists "
                "what to install before building it again"
            )
        if threads < 0 or memory < 0:
            raise ValueError("threads and memory cannot be negative")
        self._lock = threading.Lock()
        self._store: _core.Store | None = _core.Store(
            os.fspath(game), os.fspath(folder), threads, memory
        )

    def query(self, position: str | Position = "") -> Answer:
        """What is proven of a position and its moves. It never searches or writes."""
        with self._lock:
            return answer_of(self._opened().query(self._moves_of(position)))

    def solve(
        self,
        position: str | Position = "",
        *,
        exact: bool = False,
        all_moves: bool = False,
        time_limit: float | None = None,
    ) -> Answer:
        """As `Game.solve`, but it keeps what it proves, even if it is interrupted."""
        seconds = checked_seconds(time_limit)
        with self._lock:
            moves = self._moves_of(position)
            return answer_of(self._opened().solve(moves, exact, all_moves, seconds))

    def close(self) -> None:
        with self._lock:
            self._store = None

    def __enter__(self) -> Store:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _opened(self) -> _core.Store:
        if self._store is None:
            raise ValueError("the store is closed")
        return self._store

    def _moves_of(self, position: str | Position) -> str:
        if isinstance(position, str):
            return position
        position.check_game(self._opened().game)
        return position.moves
