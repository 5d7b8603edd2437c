#!/usr/bin/env python3
"""Measures the API on loopback with wrk, which must be installed. docs/serve.md has the figures."""

import argparse
import contextlib
import socket
import subprocess
import tempfile
from pathlib import Path

from timing import header, row, run, run_parts

POSITIONS = 20_000
SCRIPT = """
local requests = {{}}
function init()
  local batch = {{}}
  for moves in io.lines("{positions}") do
    table.insert(batch, moves)
    if {size} == 1 then
      table.insert(requests, wrk.format(nil, "/api/position?moves=" .. moves))
    elseif #batch == {size} then
      table.insert(requests, wrk.format("POST", "/api/batch", nil, table.concat(batch, "\\n")))
      batch = {{}}
    end
  end
end
function request() return requests[math.random(#requests)] end
function done(all, latency)
  local errors = all.errors.status + all.errors.timeout + all.errors.read
  print({size} * all.requests / all.duration * 1e6, latency:percentile(99) / 1e3, errors)
end
"""


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.program: Path = options.build / "firstmove"
        self.rounds: int = options.rounds
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        self.positions = self.folder / "positions"

    def measure(self, name: str, url: str, size: int = 1) -> None:
        script = self.folder / "load.lua"
        script.write_text(SCRIPT.format(positions=self.positions, size=size))
        command = ["wrk", "-t1", "-c8", "-d5s", "-s", script, url]
        lines = [run(command).output.splitlines()[-1] for _ in range(self.rounds)]
        runs = sorted([float(word) for word in line.split()] for line in lines)
        rate, delay, _ = runs[len(runs) // 2]
        if any(each[2] for each in runs):
            raise SystemExit(f"{name}: some requests failed")
        row(name, f"{rate:,.0f}", f"{delay:.1f} ms")

    def positions_a_second(self) -> None:
        sample = [self.program, "sample", "connect4", "--count", POSITIONS, "--plies", "14..24"]
        self.positions.write_text(run(sample).output)
        store = ["--db", self.folder / "store", "--quiet"]
        run([self.program, "solve", "connect4", "--batch", self.positions, "--all-moves", *store])
        words = [self.program, "serve", "--port", 0, "--time-limit", 1000, "--threads", 1, *store]
        with contextlib.ExitStack() as stack:
            command = [str(word) for word in words]
            server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            stack.callback(server.terminate)
            assert server.stdout is not None
            url = server.stdout.readline().decode().split()[-1]
            address = ("127.0.0.1", int(url.split(":")[-1].strip("/")))

            header("Stored positions", "Set-up", "A second", "99th percentile")
            self.measure("One a request", url)
            self.measure("Four a request, by `/api/batch`", url, 4)
            endless = b"GET /api/position?game=hex:13 HTTP/1.1\r\nHost: localhost\r\n\r\n"
            for start in [endless] + [b"GET /api/posi"] * 200:
                stack.enter_context(socket.create_connection(address)).sendall(start)
            self.measure("One, beside a search and 200 stalled clients", url)


if __name__ == "__main__":
    run_parts(argparse.ArgumentParser(description=__doc__), Bench, ["positions_a_second"])
