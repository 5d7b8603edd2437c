"""Runs the commands of one page of the manual, in order, in an empty folder.

A command that is still searching after some seconds gets the signal that stops it cleanly. It and
those after it may then end with "unknown". Any other must end with 0, or with the code that its
comment gives.

A `text` block right after an `sh` block shows output. The commands of that `sh` block run to their
end, and their standard output must contain the lines that are shown, one after the other. `...`
stands for any text within a line, or on a line of its own for any lines. Runs of spaces are equal.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = Path(os.environ["FIRSTMOVE"])
TREE = Path(__file__).resolve().parents[2]

# Those that build or install are run by .ci/run. The others need Slurm, conda or another engine,
# or write into the source after many minutes.
NOT_RUN = re.compile(
    r"scripts/|cmake |cpack |sudo apt |sbatch |micromamba |mv fitted"
    r"|build/firstmove_\w*(label|train)|.*engine:/path"
)

# Every other page must run at least one command.
WITHOUT_COMMANDS = {
    "architecture": "It describes the source.",
    "certificate-format": "It specifies a file, and tests/checker/ tests the checker against it.",
    "formats": "It lists the fields of the output, which tests/cli/ tests.",
    "glossary": "It defines words.",
    "python": "tests/python/ runs its examples, which are in Python.",
    "install": "scripts/check-install runs its commands.",
}

# The files that the pages take for the reader's own.
FILES = {
    "games.txt": "d4 c5 d5 c4\n",
    "scores.tsv": "moves\tscore\n4453\t-2\n",
    "game.sgf": "(;GM[11]SZ[5];B[a1];W[c3];B[b4])",
    "board.txt": "X . . .\n. . O .\n. X . .\n. . . .\n",
}

# Later commands need a whole proof, so `prove` is never stopped. `verify` and `bench` have no
# result to stop at.
STAND_IN = """#!/bin/sh
case "$1" in prove | verify | bench) exec {program} "$@" ;; esac
[ "$1" = serve ] && set -- "$@" --port 0
exec timeout --foreground --preserve-status -s USR1 "$SECONDS_TO_STOP" {program} "$@"
"""


def blocks_of(page):
    """Yields the commands of each `sh` block, and the output that is shown for them."""
    blocks = re.findall(r"^```sh\n(.*?)^```(?:\s*^```text\n(.*?)^```)?", page, re.S | re.M)
    for commands, shown in blocks:
        yield re.sub(r"(\\|(?<=\|))\n", " ", commands).splitlines(), shown


def shows(shown, printed):
    def lines(text):
        return [" ".join(line.split()) for line in text.splitlines()]

    pattern = "".join(
        r"(.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r"\n"
        for line in lines(shown)
    )
    return re.search("^" + pattern, "\n".join(lines(printed)) + "\n", re.M) is not None


def check_benchmark(command):
    """One takes minutes and a peer, so this only holds its options against its help."""
    words = [word for word in shlex.split(command, comments=True) if "python" not in word]
    shown = subprocess.check_output([sys.executable, "-B", TREE / words[0], "--help"], text=True)
    for word in words:
        assert not word.startswith("--") or word in shown.split(), f"{command}: {word}"


def set_up(folder):
    for name in "examples", "checker":
        (folder / name).symlink_to(TREE / name)
    for name, text in FILES.items():
        (folder / name).write_text(text)
    (folder / "build").mkdir()
    for tool in PROGRAM.parent.glob("firstmove_*"):
        (folder / "build" / tool.name).symlink_to(tool)
    stand_in = folder / "build/firstmove"
    stand_in.write_text(STAND_IN.format(program=shlex.quote(str(PROGRAM))))
    stand_in.chmod(0o755)


def run_command(command, folder, seconds):
    """With 0 seconds, the command is never stopped."""
    settings = {
        "OMPI_ALLOW_RUN_AS_ROOT": "1",
        "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
        "OMPI_MCA_rmaps_base_oversubscribe": "1",
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "SECONDS_TO_STOP": str(seconds),
    }
    return subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=folder,
        env=os.environ | settings,
        input="",
        capture_output=True,
        text=True,
    )


def run_page(page, folder):
    """Returns how many commands it ran."""
    stopped = False
    count = 0
    for commands, shown in blocks_of(page):
        printed = ""
        for command in commands:
            # Debian has no DuckDB.
            if NOT_RUN.match(command) or (
                command.startswith("duckdb") and not shutil.which("duckdb")
            ):
                continue
            print(command, flush=True)
            if "bench/" in command:
                check_benchmark(command)
                continue
            done = run_command(command, folder, seconds=0 if shown else 3)
            stated = re.search(r"exit code (\d)", command)
            stopped = stopped or re.search("stopped|tasks are done", done.stderr)
            stopped = stopped or "stopped by a signal" in done.stdout
            assert (stopped and done.returncode == 3) or done.returncode == int(
                stated[1] if stated else 0
            ), done
            printed += done.stdout
            count += 1
        assert shows(shown, printed), f"The page shows:\n{shown}\nIt printed:\n{printed}"
    return count


if __name__ == "__main__":
    path = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as name:
        set_up(Path(name))
        ran = run_page(path.read_text(), Path(name))
    assert (
        ran or path.stem in WITHOUT_COMMANDS
    ), "Give the page a command, or list it with a reason."
