"""Connect Four boards as PettingZoo, Kaggle's ConnectX and OpenSpiel lay them out.

Our boards have shape (..., rows, columns), with the rows from the top, and hold 0, 1 and 2. All
three number their actions as we do: by column, from 0.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Boards = NDArray[np.int8]


def from_pettingzoo(observation: Mapping[str, ArrayLike] | ArrayLike) -> Boards:
    """From connect_four_v3's observations, or their planes alone, of shape (..., rows, columns, 2).

    Plane 0 has the observing agent's stones. Planes alone must be those of the agent that is to
    move. With an `action_mask` they may be of either agent, as the other's mask is empty.
    """
    whole = observation if isinstance(observation, Mapping) else {"observation": observation}
    planes = planes_of(whole["observation"], -1, 2)
    own, other = planes[..., 0], planes[..., 1]
    lead = own.sum(axis=(-2, -1)) - other.sum(axis=(-2, -1))
    to_move = np.any(whole.get("action_mask", [True]), axis=-1)
    first = np.asarray((lead > 0) | ((lead == 0) & to_move))[..., None, None]
    return np.where(first, own + 2 * other, 2 * own + other).astype(np.int8)


def to_pettingzoo(boards: ArrayLike) -> dict[str, NDArray[np.int8]]:
    """The observation of the agent that is to move."""
    cells = np.asarray(boards)
    own = mover_of(cells)[..., None, None]
    planes = np.stack([cells == own, cells == 3 - own], axis=-1)
    return {
        "observation": planes.astype(np.int8),
        "action_mask": (cells[..., 0, :] == 0).astype(np.int8),
    }


def connectx_name(configuration: Mapping[str, Any]) -> str:
    """The name for `Game`, from a ConnectX configuration."""
    return "connect4:{columns}x{rows}:k={inarow}".format_map(configuration)


def from_connectx(
    observation: Mapping[str, Any], configuration: Mapping[str, Any] | None = None
) -> Boards:
    """From an agent's two arguments. `observation["board"]` lists the cells from the top left."""
    size = configuration or {"rows": 6, "columns": 7}
    cells = np.asarray(observation["board"], np.int8)
    return cells.reshape(*cells.shape[:-1], size["rows"], size["columns"])


def to_connectx(board: ArrayLike) -> dict[str, Any]:
    """The observation of the agent that is to move, on one board."""
    cells = np.asarray(board)
    return {"board": cells.ravel().tolist(), "mark": int(mover_of(cells))}


def from_openspiel(
    tensor: ArrayLike, rows: int = 6, columns: int = 7, *, egocentric_for: int | None = None
) -> Boards:
    """From connect_four's observation tensors, flat or of shape (..., 3, rows, columns).

    Their rows go from the bottom. The planes are for player 0, player 1 and the empty cells.
    With OpenSpiel's `egocentric_obs_tensor`, the observer's own stones are in plane 1: give that
    player's number, 0 or 1, as `egocentric_for`. Releases without that option are always so.
    """
    values = np.asarray(tensor)
    if values.shape[-1:] == (3 * rows * columns,):
        values = values.reshape(*values.shape[:-1], 3, rows, columns)
    planes = planes_of(values, -3, 3)[..., ::-1, :]
    first, second = stone_planes(egocentric_for)
    return np.asarray(planes[..., first, :, :] + 2 * planes[..., second, :, :], np.int8)


def to_openspiel(boards: ArrayLike, *, egocentric_for: int | None = None) -> NDArray[np.float32]:
    """Of shape (..., 3, rows, columns). OpenSpiel's own tensor is the same, flattened."""
    cells = np.asarray(boards)[..., ::-1, :]
    values = [1 + plane for plane in stone_planes(egocentric_for)] + [0]
    return np.asarray(np.stack([cells == value for value in values], axis=-3), np.float32)


def stone_planes(egocentric_for: int | None) -> tuple[int, int]:
    """OpenSpiel's planes of the first and of the second player."""
    if egocentric_for not in (None, 0, 1):
        raise ValueError(f"egocentric_for takes player 0 or 1, not {egocentric_for!r}")
    return (1, 0) if egocentric_for == 0 else (0, 1)


def planes_of(values: ArrayLike, axis: int, count: int) -> NDArray[np.int8]:
    planes = np.asarray(values)
    if planes.ndim < 3 or planes.shape[axis] != count or not np.isin(planes, (0, 1)).all():
        raise ValueError(
            f"expected {count} planes of 0 and 1 on axis {axis}; the shape is {planes.shape}"
        )
    return planes.astype(np.int8)


def mover_of(cells: NDArray[Any]) -> NDArray[np.int8]:
    return np.asarray(1 + np.count_nonzero(cells, axis=(-2, -1)) % 2, np.int8)
