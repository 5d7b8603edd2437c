"""Runs the program in an empty folder, for the tests of whole jobs."""

import csv
import io
import json
import os
import signal
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

PROGRAM = os.environ["FIRSTMOVE"]
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "-n"]
# Open MPI leaks from modules that it has unloaded.
os.environ["ASAN_OPTIONS"] = "detect_leaks=0"


def rows_of(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text)))


class Job(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text)
        return name

    def call(self, *words: object, code: int = 0, ranks: int = 0, text: str = "") -> str:
        launch = [*MPIRUN, ranks] if ranks else []
        command = [str(word) for word in [*launch, PROGRAM, *words]]
        done = subprocess.run(command, cwd=self.folder, input=text, capture_output=True, text=True)
        self.assertEqual(done.returncode, code, done)
        self.said = done.stderr
        return done.stdout

    def objects(self, *words: object, code: int = 0, text: str = "") -> list[Any]:
        lines = self.call(*words, "--json", code=code, text=text).splitlines()
        return [json.loads(line) for line in lines]

    def stopped(self, when: Callable[[], bool], *words: object) -> str:
        """The output of a command that gets a stop signal once a condition holds."""
        with open(self.folder / "stopped", "w+") as out:
            command = [PROGRAM, *map(str, words)]
            process = subprocess.Popen(command, cwd=self.folder, stdout=out, stderr=subprocess.PIPE)
            self.addCleanup(process.kill)
            while process.poll() is None and not when():
                time.sleep(0.05)
            process.send_signal(signal.SIGUSR1)
            process.communicate()
            out.seek(0)
            return out.read()

    def succeeds(self, *words: object) -> bool:
        command = [PROGRAM, *map(str, words)]
        return subprocess.run(command, cwd=self.folder, capture_output=True).returncode == 0
