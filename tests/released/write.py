#!/usr/bin/env python3
"""Writes files/ and printed.json with a released program: write.py PROGRAM

The committed files come from release 0.1.0 (commit ff4fe92). Never write them again with a later
build: a new version of a format gets new files beside them. The job, rule and pairing files,
book.csv and positions.txt were written by hand.

It needs strace, which stops a command at a chosen file. Run it under `unshare --uts` with a neutral
host name, because the store records that name.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
FILES = HERE / "files"
PROGRAM = str(Path(sys.argv[1]).resolve())

WRITES = """
solve connect4:4x4 --exact --db other
db merge other --db store
solve connect4:4x5 --db store
db withdraw 2 --yes --db store
run job.toml
solve connect4:9x7 5566 --db store
solve hex:6 c3 --db store
solve hex:4 'b1 swap' --db store
solve connect6 'j10 a1 s1' --db store
solve connect6:6x6 --db store
solve connect:4x4:k=3:p=1:q=1 --db store
solve loa:5 'b1-b3 a2-c2 c1-a3' --db store
solve y.toml c4 --db store
solve bridg-it.toml 'b2 d2 d4 f2' --db store
db import book.csv --db store
solve connect4:7x6 4444443333332222 --exact --trust-imports --db store
retro connect4:4x4 --db store
retro connect4:4x4 2233 --exact --db store
retro hex:3 --db store
retro connect:3x3:k=3:p=1:q=1 --db store
retro tic-tac-toe.toml --exact --db store
retro loa:4 --db store
prove connect4:5x4 --all-moves --out connect4.proof --no-db
prove connect6 'j10 a1 s1' --out connect6.proof --no-db
verify connect4.proof --db store
verify hex.proof --db store
match connect6 --first road --second pattern --games 2 --move-time 0.01 --save games.tsv
"""

# Each command is stopped at the nth system call of that name.
STOPS = [
    ("rename", 12, "retro connect4:4x4:k=3 --db store"),
    ("rename", 29, "retro hex:4x3 --db store"),
    ("rename", 8, "retro loa:4:both=mover --db store"),
]
STOPPED_PROOF = "prove connect4:5x4 --part-size 200 --out stopped.proof --no-db"
STOPPED_RUN = "solve connect4:7x6 3 --threads 1 --time-limit 1 --db store"
MPIRUN = "mpirun --allow-run-as-root --oversubscribe --bind-to none -n 3".split()

READS = """
db stats --db store
db check --db store
status --db store
run job.toml --dry-run
query connect4:5x4 --exact --db store
query connect4:6x4 --db store
query connect4:7x6 4444443333332222 --db store
query connect4:4x4 1234 --db store
query connect4:4x4 22331 --exact --db store
query hex:3 a1 --db store
query hex:4 --db store
query hex:4 'b1 swap' --db store
query hex:5 'a1 c3' --db store
query connect:3x3:k=3:p=1:q=1 b2 --db store
query loa:4 b1-b3 --db store
query tic-tac-toe.toml a1 --db store
query ring.toml --db store
query y.toml c4 --db store
query bridg-it.toml 'b2 d2 d4 f2' --db store
explain hex:4x5 --pairing hex-4x5.pairing
explain hex:5 --pairing hex-4x5.pairing
verify connect4.proof
verify hex.proof
verify connect6.proof
"""

# These write to the store, and so run on a copy of it.
ON_A_COPY = """
retro connect4:4x4 --db store
retro connect4:4x4 2233 --exact --db store
retro hex:3 --db store
retro connect:3x3:k=3:p=1:q=1 --db store
retro tic-tac-toe.toml --exact --db store
retro loa:4 --db store
explain hex:6 c3 --db store
solve connect4:7x6 3 --threads 1 --db store
"""


def run(command, folder=FILES, codes=(0,), wrapper=()):
    done = subprocess.run(
        [*wrapper, PROGRAM, *shlex.split(command)], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode in codes, f"{command}: exit code {done.returncode}\n{done.stderr}"
    return done


def stop_at(call, count, command, *only):
    inject = f"inject={call}:signal=SIGUSR1:when={count}"
    run(command, codes=(3,), wrapper=["strace", "-o", os.devnull, *only, "-e", inject])


def printed_by(command, folder=FILES):
    done = run(command + " --json", folder, codes=(0, 1, 3))
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    return {"code": done.returncode, "lines": lines}


def main():
    for command in WRITES.strip().splitlines():
        run(command)
    for call, count, command in STOPS:
        stop_at(call, count, command)
    stop_at("write", 12, STOPPED_PROOF, "-P", str(FILES / "stopped.proof.partial"))
    run(STOPPED_RUN, codes=(3,), wrapper=MPIRUN)
    run("db export --db store --out facts.csv")
    run("db export --db store --out facts.jsonl")
    shutil.rmtree(FILES / "other")
    # The last claim on the lock names the boot of the machine that wrote it.
    boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    for holder in FILES.glob("store/writers/*/holder"):
        holder.write_text(holder.read_text().replace(boot, "0"))

    printed = {command: printed_by(command) for command in READS.strip().splitlines()}
    for command in [*ON_A_COPY.strip().splitlines(), *(stop[2] for stop in STOPS)]:
        with tempfile.TemporaryDirectory() as copy:
            shutil.copytree(FILES, copy, dirs_exist_ok=True)
            printed[command] = printed_by(command, copy)
    entries = (f"{json.dumps(command)}: {json.dumps(out)}" for command, out in printed.items())
    (HERE / "printed.json").write_text("{" + ",\n".join(entries) + "}\n")


main()
