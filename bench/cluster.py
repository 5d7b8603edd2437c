#!/usr/bin/env python3
"""Measures what a cluster needs: gains from more ranks, the coordinator, estimates and a big store.

docs/cluster.md has the figures.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from plots import draw_gains
from timing import header, medians, mpirun, ranks_of, row, run, run_parts

HARD = (("connect4:7x7", "-"), ("hex:8", "a1"), ("connect6:10x6", "-"))
# None of these was used to set the estimator's constants.
TO_ESTIMATE = (
    "solve connect4 1",
    "solve connect4 3 --exact",
    "solve connect4:6x8",
    "solve connect4:5x9",
    "table connect4",
    "table connect4:8x4 --plies 2",
    "solve hex:8 b2",
    "solve hex:8 f3",
    "solve hex:9 e5 e6 d6",
    "table hex:7",
    "solve connect6:9x6",
    "solve connect:7x4:k=4:p=1:q=1",
    "table connect6:7x7",
)


def processor_seconds(thread: int) -> float:
    return int(Path(f"/proc/{thread}/task/{thread}/schedstat").read_text().split()[0]) / 1e9


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.program = options.build / "firstmove"
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name) / "store"

    def empty_store(self) -> Path:
        shutil.rmtree(self.folder, ignore_errors=True)
        return self.folder

    def simulate(self, *words: object) -> list[Any]:
        output = run([self.options.build / "firstmove_simulate", *words]).output
        return [json.loads(line) for line in output.splitlines()]

    def ranks(self) -> None:
        header("Two ranks", "Position", "One", "Two", "Gain", "Simulated")
        for game, moves in HARD:
            nodes = {}

            def solve(ranks: int) -> float:
                settings = ["--threads", 1, "--memory", 2048 // ranks, "--db", self.empty_store()]
                command = [self.program, "solve", game, moves, "--json", "--quiet", *settings]
                answer = json.loads(run([*mpirun(ranks), *command]).output)
                nodes[ranks] = answer["nodes"]
                return float(answer["seconds"])

            one, two = medians(self.options.rounds, lambda: solve(1), lambda: solve(2))
            model = self.simulate(game, moves, 2048, self.empty_store(), f"{nodes[1]}/{one}", 2)
            row(
                f"`{game} {moves}`",
                f"{one:.1f} s",
                f"{two:.1f} s",
                f"{one / two:.2f}×",
                f"{model[0]['gain']:.2f}×",
            )

    def scaling(self) -> None:
        game, moves = self.options.position
        plain, *clusters = self.simulate(
            game, moves, self.options.memory, self.empty_store(), 1, *self.options.workers
        )
        title = f"{game} {moves}".removesuffix(" -") + f", {plain['seconds']:.0f} s on one thread"
        header(title, "Workers", "Gain", "Nodes", "Busy", "Learning", "Coordinator")
        for cluster in clusters:
            if cluster["winner"] != plain["winner"]:
                raise SystemExit(f"{cluster} disagrees with {plain}")
            row(
                f"{cluster['workers']:,}",
                f"{cluster['gain']:.1f}×",
                f"{cluster['nodes'] / plain['nodes']:.2f}×",
                f"{cluster['busy']:.0%}",
                f"{cluster['learning']:.0%}",
                f"{cluster['coordinator_seconds'] / cluster['seconds']:.0%}",
            )
        if self.options.plot:
            gains = {cluster["workers"]: cluster["gain"] for cluster in clusters}
            draw_gains(self.options.plot, title, gains)

    def share_of_a_core(self, *words: object) -> float:
        """That of rank 0's main thread, which coordinates and passes all messages."""
        command = [*mpirun(2), self.program, *words, "--threads", 1, "--db", self.empty_store()]
        with subprocess.Popen(
            [str(word) for word in [*command, "--quiet", "--time-limit", 9]],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as job:
            time.sleep(3)
            thread = ranks_of(job.pid)[0]
            before = processor_seconds(thread)
            time.sleep(5)
            return (processor_seconds(thread) - before) / 5

    def coordinator(self) -> None:
        header("The coordinator", "Measure", "Result")
        rush = self.simulate("rush", self.empty_store())[0]
        rate = rush["results"] / rush["coordinator_seconds"]
        row("Results a second", f"{rate:,.0f}")
        waiting = self.share_of_a_core("solve", "connect4", "--batch", "-")
        row("Of a core, with no work", f"{waiting:.1%}")
        working = self.share_of_a_core("solve", "connect4:8x7")
        row("Of a core, while two ranks search", f"{working:.1%}")

    def estimates(self) -> None:
        header("Estimates", "Command", "Least", "Most", "Nodes", "Within")
        for words in TO_ESTIMATE:
            command = [self.program, *words.split(), "--threads", 1, "--no-db", "--json", "--quiet"]
            guess = json.loads(run([*command, "--estimate"]).output)[0]
            least, most = guess["least_nodes"], guess["most_nodes"]
            nodes = json.loads(run(command).output)["nodes"]
            within = "yes" if least <= nodes <= most else "**no**"
            row(f"`{words}`", f"{least:.2g}", f"{most:.2g}", f"{nodes:.2g}", within)

    def store(self) -> None:
        header("The store", "Facts", "Each", "Opening", "Look-ups", "Misses", "Writer", "Reader")
        tool = self.options.build / "firstmove_store"
        folder = self.empty_store()
        for first, end in ((0, 5_000_000), (5_000_000, 50_000_000)):
            writer = run([tool, "fill", folder, first, end])
            reader = run([tool, "read", folder, end])
            found = json.loads(reader.output)
            row(
                f"{end:,}",
                f"{found['bytes'] / end:.1f} bytes",
                f"{1000 * found['opening']:.0f} ms",
                f"{found['hits']:,}/s",
                f"{found['children']:,}/s",
                f"{writer.peak_megabytes:.0f} MB",
                f"{reader.peak_megabytes:.0f} MB",
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--position", nargs=2, default=HARD[0], metavar=("GAME", "MOVES"))
    parser.add_argument("--workers", nargs="+", type=int, default=[2, 4, 16, 64])
    parser.add_argument("--memory", type=int, default=4096, help="megabytes, for all tables")
    parser.add_argument("--plot", type=Path, help="a picture of the gains; it needs matplotlib")
    run_parts(parser, Bench, ["ranks", "scaling", "coordinator", "estimates", "store"])


if __name__ == "__main__":
    main()
