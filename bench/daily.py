#!/usr/bin/env python3
"""Measures the everyday commands, the API and the library. docs/performance.md has the figures."""

import argparse
import contextlib
import resource
import shutil
import subprocess
import tempfile
import time
import urllib.parse
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from timing import header, medians, row, run, run_parts

GAME = "connect4:6x5"
ONE_THREAD = ["--threads", 1, "--memory", 64]
# The longest batch that the API takes.
BATCH = 10_000


def processor_time(work: Callable[[], object]) -> float:
    """That of the processes which `work` starts and ends."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    work()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.build: Path = options.build
        self.program = self.build / "firstmove"
        self.rounds: int = options.rounds
        self.facts: int = options.facts
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)

    def empty_store(self) -> Path:
        shutil.rmtree(self.folder / "empty", ignore_errors=True)
        return self.folder / "empty"

    def command(self, words: Sequence[object], store: Path | None, rows: Sequence[str]) -> None:
        searches = words[0] not in ("query", "db")
        settings = [*ONE_THREAD, "--quiet"] if searches else []
        run([self.program, *words, "--json", *settings, "--db", store or self.empty_store()], rows)

    @contextlib.contextmanager
    def server(self, store: Path | None) -> Iterator[str]:
        settings = ["--port", 0, "--time-limit", 1000, "--db", store or self.empty_store()]
        words = [str(word) for word in [self.program, "serve", GAME, *ONE_THREAD, *settings]]
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout is not None
                yield server.stdout.readline().decode().split()[-1]
            finally:
                server.terminate()

    def request(self, route: str, store: Path | None, rows: Sequence[str]) -> None:
        with self.server(store) as url:
            address = urllib.parse.urljoin(url, f"/api/{route}&game={GAME}")
            with urllib.request.urlopen(address, "\n".join(rows).encode() or None) as answer:
                answer.read()

    def library(self, call: str, store: Path | None, rows: Sequence[str]) -> None:
        run([self.build / "firstmove_calls", call, GAME, store or self.empty_store()], rows)

    def interfaces(self) -> None:
        header("Processor time, from start to exit", "Work", "Command", "API", "Library")
        sample = [self.program, "sample", GAME, "--count", BATCH, "--plies", "12..20", "--seed", 5]
        many = run(sample).output.split()
        one = many[:1]
        full, small = self.folder / "full", self.folder / "small"
        self.command(["solve", GAME, "--batch", "-", "--all-moves", "--exact"], full, many)
        self.command(["solve", GAME, one[0]], small, [])
        game = min(many, key=lambda moves: -len(moves))
        batch = ["--batch", "-"]

        def measure(
            name: str,
            words: Sequence[object],
            route: str = "",
            call: str = "",
            store: Path | None = None,
            rows: Sequence[str] = (),
        ) -> None:
            def cell(work: Callable[[], None]) -> str:
                return f"{1000 * medians(self.rounds, partial(processor_time, work))[0]:,.0f} ms"

            row(
                name,
                cell(partial(self.command, words, store, rows)),
                cell(partial(self.request, route, store, rows)) if route else "",
                cell(partial(self.library, call, store, rows)) if call else "",
            )

        for rows in one, many:
            size = f"{len(rows):,} position{'s' * (len(rows) > 1)}"
            measure(f"`solve`, {size}", ["solve", GAME, *batch], "batch?", "solve", None, rows)
            route = "batch?results=true&exact=true"
            measure(f"`query`, {size}", ["query", GAME, *batch], route, "query", full, rows)
        for command, depths in ("table", (1, 4)), ("joseki", (2, 12)):
            for plies in depths:
                words = [command, GAME, "--plies", plies]
                measure(f"`{command} --plies {plies}`", words, f"{command}?plies={plies}")
        for moves in game[:4], game:
            name = f"`annotate`, {len(moves)} moves"
            measure(name, ["annotate", GAME, moves], f"annotate?moves={moves}")
        for store in small, full:
            facts = run([self.program, "db", "export", "--json", "--db", store]).output.count("\n")
            name = f"`db export`, {facts:,} fact{'s' * (facts > 1)}"
            measure(name, ["db", "export"], store=store)

    def queries(self) -> None:
        count = 1_000_000
        filler = self.build / "firstmove_store"
        store = self.empty_store()
        run([filler, "draws", store, self.facts])
        rows = self.folder / "rows"
        rows.write_text(run([filler, "rows", count, self.facts]).output)
        header(f"{count:,} queries on {self.facts:,} facts", "Rows", "A second", "Processor time")
        kinds: dict[str, list[str]] = {
            "With `--no-results`": ["--no-results"],
            "With their moves": [],
        }
        for name, options in kinds.items():
            words: list[object] = [self.program, "query", "connect4", "--batch", rows]
            words += ["--db", store, *options, "--json", "--out", "/dev/null"]
            start = time.perf_counter()
            used = processor_time(partial(run, words))
            rate = count / (time.perf_counter() - start)
            row(name, f"{rate:,.0f}", f"{1e6 * used / count:.1f} µs each")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--facts", type=int, default=50_000_000, help="for the queries")
    run_parts(parser, Bench, ["interfaces", "queries"])
