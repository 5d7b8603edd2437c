#!/usr/bin/env python3
"""Measures what a cluster needs: gains from more ranks, the coordinator, parts and a big store.

docs/cluster.md has the figures.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from long_questions import DRAWN, Guides, Question, add_cache_option
from plots import draw_gains
from timing import header, medians, mpirun, ranks_of, row, run, run_parts

# For the simulated clusters.
LONGEST = (
    Question("connect4:12x4", guide="trained"),
    Question("hex:8", "h6 d3"),
    Question("connect6:8x8"),
)
# For the simulator against real cores.
SHORT = (Question("connect4:7x7"), Question("hex:8", "a1"), Question("connect6:10x6"))
TO_SPLIT = ("connect4:8x6", "hex:8 a1", "connect6:10x6")
PARTS = 8


def processor_seconds(thread: int) -> float:
    return int(Path(f"/proc/{thread}/task/{thread}/schedstat").read_text().split()[0]) / 1e9


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.program = options.build / "firstmove"
        self.guides = Guides(self.program, options.cache)
        self.asked = [Question(*words) for words in options.position or ()]
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name) / "store"

    def empty_store(self) -> Path:
        shutil.rmtree(self.folder, ignore_errors=True)
        return self.folder

    def simulate(self, question: Question, megabytes: int, *shapes: str) -> list[Any]:
        problem = [*question[:2], self.guides.of(question), megabytes, self.empty_store()]
        output = run([self.options.build / "firstmove_simulate", *problem, *shapes]).output
        return [json.loads(line) for line in output.splitlines()]

    def seconds(self, question: Question, ranks: int, threads: int) -> float:
        guide = self.guides.of(question)
        settings = ["--threads", threads, "--memory", 2048 // ranks, "--guide", guide]
        command = [self.program, "solve", *question[:2], "--json", "--quiet", *settings]
        answer = run([*mpirun(ranks), *command, "--db", self.empty_store()])
        return float(json.loads(answer.output)["seconds"])

    def ranks(self) -> None:
        header("Two ranks", "Position", "One thread", "Gain")
        for game, questions in ({"All": self.asked} if self.asked else DRAWN).items():
            gains = []
            for question in questions:
                one, two = medians(
                    self.options.rounds,
                    lambda: self.seconds(question, 1, 1),
                    lambda: self.seconds(question, 2, 1),
                )
                gains.append(one / two)
                row(f"`{question}`", f"{one:.0f} s", f"{one / two:.2f}×")
            row(f"**{game}**", "", f"**{statistics.median(gains):.2f}×**")

    def model(self) -> None:
        columns = ("Two ranks", "Simulated", "Two threads", "Simulated")
        header("The simulator against two cores", "Position", "One thread", *columns)
        for question in self.asked or SHORT:
            one, *real = medians(
                self.options.rounds,
                lambda: self.seconds(question, 1, 1),
                lambda: self.seconds(question, 2, 1),
                lambda: self.seconds(question, 1, 2),
            )
            plain, *models = self.simulate(question, 2048, "1x1", "2x1", "1x2")
            gains = []
            for seconds, model in zip(real, models, strict=True):
                gains += [one / seconds, plain["seconds"] / model["seconds"]]
            row(f"`{question}`", f"{one:.1f} s", *(f"{gain:.2f}×" for gain in gains))

    def scaling(self) -> None:
        shapes = [shape if "x" in shape else f"{shape}x1" for shape in self.options.workers]
        columns = ("Hosts × threads", "Gain", "Nodes", "Busy", "Coordinator busy")
        header("Simulated clusters", "Position", *columns)
        gains: dict[str, dict[int, float]] = {}
        for question in self.asked or LONGEST:
            plain, *clusters = self.simulate(question, self.options.memory, "1x1", *shapes)
            title = f"{question}, {plain['seconds']:.0f} s"
            for cluster in clusters:
                if cluster["winner"] != plain["winner"]:
                    raise SystemExit(f"{cluster} disagrees with {plain}")
                gain = plain["seconds"] / cluster["seconds"]
                gains.setdefault(title, {})[cluster["hosts"] * cluster["threads"]] = gain
                row(
                    title,
                    f"{cluster['hosts']} × {cluster['threads']}",
                    f"{gain:.1f}×",
                    f"{cluster['nodes'] / plain['nodes']:.2f}×",
                    f"{cluster['busy']:.0%}",
                    f"{cluster['coordinator_seconds'] / cluster['seconds']:.0%}",
                )
        if self.options.plot:
            draw_gains(self.options.plot, gains)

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
        command = [*mpirun(5), self.options.build / "firstmove_rush", self.empty_store()]
        rush = json.loads(run(command).output)
        row("Results a second", f"{rush['results'] / rush['seconds']:,.0f}")
        row("Of those, from other ranks", f"{rush['remote'] / rush['results']:.0%}")
        rate = rush["results"] / rush["coordinator_seconds"]
        row("Results for each second of its processor time", f"{rate:,.0f}")
        waiting = self.share_of_a_core("solve", "connect4", "--batch", "-")
        row("Of a core, with no work", f"{waiting:.1%}")
        working = self.share_of_a_core("solve", "connect4:8x7")
        row("Of a core, while two ranks search", f"{working:.1%}")

    def parts(self) -> None:
        header(f"{PARTS} parts", "Position", "Unbroken", "Split", "Parts", "Finish", "In all")
        for words in TO_SPLIT:
            position = [*words.split(), "--threads", 1, "--quiet"]
            whole = run([self.program, "solve", *position, "--no-db"]).seconds
            folder = self.empty_store()
            folder.mkdir()
            store = ["--db", folder / "whole.db"]
            out = ["--parts", PARTS, "--out", folder / "parts"]
            split = run([self.program, "split", *position, *store, *out]).seconds
            parts = 0.0
            for job in sorted(folder.glob("parts/*.toml")):
                command = [self.program.resolve(), "run", job, "--threads", 1, "--quiet"]
                parts += run(["env", "-C", job.parent, *command]).seconds
            finish = run([self.program, "db", "merge", *folder.glob("parts/*.db"), *store]).seconds
            finish += run([self.program, "solve", *position, *store]).seconds
            times = (f"{seconds:.1f} s" for seconds in (whole, split, parts, finish))
            row(f"`{words}`", *times, f"{(split + parts + finish) / whole:.2f}×")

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
    parser.add_argument(
        "--position",
        nargs=3,
        action="append",
        metavar=("GAME", "MOVES", "GUIDE"),
        help="for ranks, model and scaling; the guide is a file from `train`, trained, or off",
    )
    parser.add_argument("--workers", nargs="+", default=["16", "4x16"], metavar="HOSTSxTHREADS")
    parser.add_argument("--memory", type=int, default=4096, help="megabytes, for all tables")
    parser.add_argument("--plot", type=Path, help="a picture of the gains; it needs matplotlib")
    add_cache_option(parser)
    run_parts(parser, Bench, ["ranks", "model", "scaling", "coordinator", "parts", "store"])


if __name__ == "__main__":
    main()
