#!/usr/bin/env python3
"""Kills runs at random moments, and checks what the store has afterwards.

Each table is computed by a row of runs, with one to four ranks each, of which a worker, the
coordinator or all are killed. A table that is finished is compared with an unbroken run's, and then
begun again. It ends with an error at the first thing that is lost or wrong.
"""

import argparse
import collections
import contextlib
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from timing import header, mpirun, ranks_of, row

TABLES = (("connect4",), ("hex:7",), ("connect6:7x7",))
LONGEST_RUN = 2.5


def winners_in(table: str) -> list[str]:
    return [result["winner"] for result in json.loads(table)["rows"][0]["results"]]


class Trial:
    """One table, over and over."""

    def __init__(self, program: Path, table: tuple[str, ...], store: Path) -> None:
        self.program = program
        self.store = store
        self.command = ["table", *table, "--threads", "1", "--memory", "64M", "--quiet", "--json"]
        self.unbroken = winners_in(self.ask(*self.command).stdout)
        shutil.rmtree(store)
        self.kills: collections.Counter[str] = collections.Counter()
        self.finished = 0
        self.longest_loss = 0.0

    def ask(self, *words: str) -> subprocess.CompletedProcess[str]:
        command = [str(self.program), *words, "--db", str(self.store)]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def facts(self) -> dict[str, Any]:
        lines = self.ask("db", "export", "--json").stdout.splitlines()
        return {fact["moves"]: fact for fact in map(json.loads, lines)}

    def reported_at(self) -> float:
        """When the last run last told the store how it stood. Its facts up to then are there."""
        answer = self.ask("status", "--json")
        if answer.returncode != 0:
            return 0
        return time.time() - float(json.loads(answer.stdout)["silent_seconds"])

    def run(self, chance: random.Random, may_kill: bool) -> None:
        count = chance.randint(1, 4)
        command = [*mpirun(count), str(self.program), *self.command, "--db", str(self.store)]
        started = time.time()
        job = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        time.sleep(chance.uniform(0.3, LONGEST_RUN))
        reported = self.facts()
        ranks = ranks_of(job.pid)
        victim = chance.choice(["coordinator", "all"] + ["worker"] * (count > 1))
        if may_kill and len(ranks) == count:
            targets = {"coordinator": [ranks[0]], "worker": [ranks[count - 1]]}
            for process in targets.get(victim, [job.pid, *ranks.values()]):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(process, signal.SIGKILL)
        killed = time.time()
        output, errors = job.communicate(timeout=600)
        if job.returncode in (1, 2, 3, 4) and not output and "firstmove: " in errors:
            sys.exit(f"{command} failed: {errors}")
        self.check(reported)
        if output:
            if winners_in(output) != self.unbroken:
                sys.exit(f"{command} gave another table")
            self.finished += 1
            shutil.rmtree(self.store)
        else:
            self.kills[victim] += 1
            self.longest_loss = max(self.longest_loss, killed - max(started, self.reported_at()))

    def check(self, reported: dict[str, Any]) -> None:
        if not (self.store / "firstmove.format").exists():
            return
        checked = self.ask("db", "check")
        if checked.returncode != 0:
            sys.exit(checked.stdout + checked.stderr)
        kept = self.facts()
        for moves, fact in reported.items():
            if (
                moves not in kept
                or kept[moves]["lo"] < fact["lo"]
                or kept[moves]["hi"] > fact["hi"]
            ):
                sys.exit(f"the fact about '{moves}' is lost")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path(__file__).parent.parent / "build")
    parser.add_argument("--kills", type=int, default=34, help="for each game")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    victims = ("worker", "coordinator", "all")
    header("Kills", "Table", *(name.title() for name in victims), "Finished", "Lost")
    for table in TABLES:
        with tempfile.TemporaryDirectory() as folder:
            trial = Trial(options.build / "firstmove", table, Path(folder) / "store")
            while trial.kills.total() < options.kills or trial.store.exists():
                trial.run(chance, trial.kills.total() < options.kills)
        row(
            f"`{' '.join(table)}`",
            *(str(trial.kills[name]) for name in victims),
            str(trial.finished),
            f"{trial.longest_loss:.1f} s",
        )


if __name__ == "__main__":
    main()
