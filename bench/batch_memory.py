#!/usr/bin/env python3
"""Solves one batch in each input format, and reports the time and the peak memory of each."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

DISTINCT = 1000


@dataclass(frozen=True)
class Format:
    name: str
    game: str
    row: Callable[[str], str]
    header: str = ""
    encoding: str = "utf-8"


def uci_row(moves: str) -> str:
    columns = ["" for _ in range(7)]
    for ply, move in enumerate(moves):
        columns[int(move) - 1] += "xo"[ply % 2]
    return ",".join("".join(column.ljust(6, "b") for column in columns)) + ",draw"


def sgf_game(moves: str) -> str:
    nodes = "".join(f";{'BW'[ply % 2]}[{move}]" for ply, move in enumerate(moves.split()))
    return f"(;GM[11]SZ[4]PB[Black]PW[White]\n{nodes})"


FORMATS = [
    Format("Plain", "connect4", str),
    Format("Pons", "connect4", lambda moves: f"{moves} 0 75 22"),
    Format("CSV", "connect4", lambda moves: f'1,{moves},"a, ""b"""', "id,moves,note\n"),
    Format("TSV", "connect4", lambda moves: f"connect4\t{moves}", "game\tmoves\n"),
    Format("JSON Lines", "connect4", lambda moves: json.dumps({"moves": moves})),
    Format("UCI", "connect4", uci_row),
    Format("UTF-16", "connect4", str, encoding="utf-16"),
    Format("Links", "hex:4", lambda moves: "trmph.com/hex/board#4," + moves.replace(" ", "")),
    Format("SGF", "hex:4", sgf_game),
]


def write_batch(program: Path, form: Format, count: int, path: Path) -> None:
    """The positions are late ones, and repeat, so that reading is most of the work."""
    plies = "32..36" if form.game == "connect4" else "10..12"
    sample = [str(program), "sample", form.game, "--count", str(DISTINCT), "--plies", plies]
    positions = subprocess.check_output(sample, text=True).splitlines()
    rows = [form.row(moves) + "\n" for moves in positions]
    with path.open("w", encoding=form.encoding) as file:
        file.write(form.header)
        file.writelines(islice(cycle(rows), count))


def solve(program: Path, game: str, path: Path, memory: str) -> tuple[int, float, float]:
    """Returns the number of answers, the seconds, and the peak of resident memory in MB."""
    command = [str(program), "solve", game, "--batch", str(path), "--memory", memory]
    start = time.monotonic()
    process = subprocess.Popen([*command, "--no-db", "--quiet", "--json"], stdout=subprocess.PIPE)
    answers = sum(1 for _ in process.stdout or [])
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{' '.join(command)} ended with {process.returncode}")
    return answers, time.monotonic() - start, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    parser.add_argument("--count", type=int, default=1_000_000, help="positions in each batch")
    parser.add_argument("--memory", default="32M", help="the value of solve's --memory")
    options = parser.parse_args()
    program = options.build / "firstmove"
    print("| Format | File, MB | Seconds | Peak memory, MB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "batch"
        for form in FORMATS:
            write_batch(program, form, options.count, path)
            answers, seconds, peak = solve(program, form.game, path, options.memory)
            if answers != options.count:
                sys.exit(f"{form.name}: {answers} answers for {options.count} positions")
            size = path.stat().st_size / 2**20
            print(f"| {form.name} | {size:.0f} | {seconds:.1f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
