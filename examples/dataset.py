#!/usr/bin/env python3
"""Turns solved Connect Four or Hex positions into NumPy arrays.

    firstmove sample connect4 --count 1000 --plies 12..20 |
        firstmove solve connect4 --batch - --all-moves --json | examples/dataset.py data.npz

boards  (n, height, width): 1 for the mover's stones, -1 for the other's; row 1 comes first
values  (n,): 1 if the mover wins, 0 for a draw, -1 if it loses
best    (n, moves): which moves keep that value; a move is a column, or row * width + column
"""

import json
import sys

import numpy as np


def place(game: str, move: str, width: int) -> int:
    if game == "connect4":
        return int(move) - 1
    return (int(move[1:]) - 1) * width + ord(move[0]) - ord("a")


def main(path: str) -> None:
    boards, values, best = [], [], []
    for line in sys.stdin:
        answer = json.loads(line)
        if "error" in answer or "results" not in answer:
            sys.exit(f"line {answer.get('line')}: {answer.get('error', 'it needs --all-moves')}")
        game, size = answer["game"].split(":")[:2]
        moves, results = answer["moves"], answer["results"]
        if game not in ("connect4", "hex") or "swap" in moves or ":" in moves:
            sys.exit("this reads only plain moves of Connect Four and Hex")
        if any(result["winner"] == "unknown" for result in results):
            continue
        width, height = int(size.split("x")[0]), int(size.split("x")[-1])
        board = np.zeros(height * width, np.int8)
        played = list(moves) if game == "connect4" and width <= 9 else moves.split()
        for number, move in enumerate(played):
            cell = place(game, move, width)
            while board[cell]:  # A disc lands on those below it.
                cell += width
            board[cell] = -1 if (len(played) - number) % 2 else 1
        keeps = np.zeros(width if game == "connect4" else height * width, bool)
        for result in results:
            keeps[place(game, result["move"], width)] = result["winner"] == answer["winner"]
        boards.append(board.reshape(height, width))
        values.append({answer["to_move"]: 1, "draw": 0}.get(answer["winner"], -1))
        best.append(keeps)
    np.savez_compressed(path, boards=boards, values=np.array(values, np.int8), best=best)
    print(f"{len(values)} positions are in {path}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
