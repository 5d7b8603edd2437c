#!/usr/bin/env python3
"""Prints what examples/boards.toml has found, as a Markdown table."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

SIGNS = {"first": "X", "draw": "=", "second": "O", "unknown": "?"}


def read(folder: Path, board: str, kind: str) -> dict[str, Any]:
    path = folder / f"{board}-{kind}.json"
    return dict(json.loads(path.read_text())) if path.exists() else {}


def last_move(cells: int, score: int) -> int:
    """The ply on which the game ends. The first player has the odd ones."""
    if score == 0:
        return cells
    latest = cells - 2 * (abs(score) - 1)
    return latest if latest % 2 == (score > 0) else latest - 1


def line_of(folder: Path, width: int, height: int) -> list[str]:
    board = f"{width}x{height}"
    value, moves, exact = (read(folder, board, kind) for kind in ("value", "moves", "exact"))
    start = moves["rows"][0] if moves else {}
    winners = {each.get("winner", "unknown") for each in (value, start, exact)} - {"unknown"}
    if len(winners) > 1:
        sys.exit(f"the results for {board} disagree")
    winner = winners.pop() if winners else "unknown"
    score = 0 if winner == "draw" else exact.get("score")
    solved = value.get("winner") == winner != "unknown" and value["nodes"] >= 5000
    return [
        f"{width}×{height}",
        winner,
        "" if score is None else str(last_move(width * height, score)),
        "`" + " ".join(SIGNS[move["winner"]] for move in start["results"]) + "`" if start else "",
        f"{value['nodes'] / 1e6:,.2f} M" if solved else "",
        f"{value['seconds']:,.1f} s" if solved else "",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("results/boards"))
    folder = parser.parse_args().folder
    names = {path.name.split("-")[0] for path in folder.glob("*x*-*.json")}
    if not names:
        sys.exit(f"{folder} has no results: run examples/boards.toml first")
    sizes = sorted((int(width), int(height)) for width, height in (n.split("x") for n in names))
    lines = [["Board", "Winner", "Last move", "First moves", "Nodes", "Time"], ["---"] * 6]
    for line in lines + [line_of(folder, *size) for size in sizes]:
        print("| " + " | ".join(line) + " |")


if __name__ == "__main__":
    main()
