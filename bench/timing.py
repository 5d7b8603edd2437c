"""Runs the parts of a benchmark, times programs, and prints the results as Markdown tables."""

import argparse
import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Run:
    seconds: float
    peak_megabytes: float
    output: str
    cpu_seconds: float


def run(command: Sequence[object], positions: Sequence[str] = ()) -> Run:
    """Times a whole process, from start to exit, with files for its input and output."""
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as sink:
        source.writelines(moves + "\n" for moves in positions)
        source.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdin=source, stdout=sink)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 3):
            sys.exit(f"{command} failed with exit code {process.returncode}")
        sink.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, sink.read(), usage.ru_utime + usage.ru_stime)


def mpirun(ranks: int) -> list[str]:
    """What to put before a command."""
    as_root = ["--allow-run-as-root"] * (os.geteuid() == 0)
    return ["mpirun", "-n", str(ranks), "--bind-to", "none", "--oversubscribe", *as_root]


def ranks_of(launcher: int) -> dict[int, int]:
    """The processes that a launcher has started, by rank."""
    ranks = {}
    for listing in Path(f"/proc/{launcher}/task").glob("*/children"):
        for child in listing.read_text().split():
            with contextlib.suppress(OSError):
                for setting in Path(f"/proc/{child}/environ").read_bytes().split(b"\0"):
                    if setting.startswith(b"OMPI_COMM_WORLD_RANK="):
                        ranks[int(setting.split(b"=")[1])] = int(child)
    return ranks


def header(title: str, *names: str) -> None:
    print(f"\n## {title}\n")
    row(*names)
    row(*["---"] * len(names))


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def medians(rounds: int, *measures: Callable[[], float]) -> list[float]:
    """Takes the measures in turn, round after round, so that noise hits them alike."""
    results = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median(times) for times in zip(*results)]


def middle(runs: Sequence[Run]) -> Run:
    """The one with the median time."""
    return sorted(runs, key=lambda result: result.seconds)[len(runs) // 2]


def run_parts(
    parser: argparse.ArgumentParser,
    make_bench: Callable[[argparse.Namespace], object],
    parts: Sequence[str],
) -> None:
    """Adds the options that every benchmark has, and calls the chosen methods in order."""
    parser.add_argument("--build", type=Path, default=Path(__file__).parent.parent / "build")
    parser.add_argument("--rounds", type=int, default=3, help="the median counts")
    parser.add_argument("--only", choices=parts, action="append")
    options = parser.parse_args()
    bench = make_bench(options)
    for part in parts:
        if not options.only or part in options.only:
            getattr(bench, part)()
