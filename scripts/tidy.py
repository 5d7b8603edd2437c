#!/usr/bin/env python3
"""Runs clang-tidy on the C++ files that are named, with the compile commands of a build folder.

Half of the time for one file goes to the standard headers. So files with the same compile command
are joined and checked together. If a joined file fails, each of its parts is checked alone, and
only those results count.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

TREE = Path(__file__).resolve().parents[1]
MOST_JOINED = 8
FLAGS = "-Wreserved-identifier -Wno-unknown-warning-option -Wno-deprecated-declarations -O2".split()
# The name that a line defines at namespace scope. Two files that share a name are not joined.
DEFINED = re.compile(
    r"^(?!namespace|TEST|TYPED_|INSTANTIATE_)[\w[][^(={\n]*? (\w+) ?[({=:][^:]", re.M
)
INCLUDED = re.compile(r'#include "(.*)"')


@dataclass
class Batch:
    flags: list[str]
    files: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def precompile(header: str, output: Path) -> None:
    """clang-tidy cannot read GCC's precompiled headers, so it gets its own."""
    flags = "-std=gnu++20 -O2 -DNDEBUG -DGTEST_HAS_PTHREAD=1 -I. -fpch-instantiate-templates"
    command = ["clang++-22", *flags.split(), "-x", "c++-header", header, "-o", str(output)]
    subprocess.run(command, cwd=TREE, check=True)


def flags_by_file(build: Path) -> dict[Path, list[str]]:
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        command = re.sub(r" -Winvalid-pch -include \S+| -fPIC| -o .*", "", entry["command"])
        words = shlex.split(command)[1:]
        file = Path(entry["file"])
        # A unity build's file only includes the sources.
        names = INCLUDED.findall(file.read_text()) if file.parent.name == "Unity" else [file]
        for source in map(Path, names):
            # A precompiled header does not suit a file that is built for a certain processor.
            plain = not any(word.startswith(("-DFIRSTMOVE_ISA", "-march")) for word in words)
            name = "tests" if source.is_relative_to(TREE / "tests") else "sources"
            header = ["-include-pch", str(build / "tidy" / f"{name}.pch")] if plain else []
            flags[source] = words + header
    return flags


def batches_of(files: list[Path], flags: dict[Path, list[str]]) -> list[Batch]:
    batches: list[Batch] = []
    for file in files:
        # Only the example of the installed library is not part of the build.
        own = flags.get(file, ["-std=gnu++20", f"-I{TREE}", f"-I{TREE}/library"])
        names = set(DEFINED.findall(file.read_text()))
        for batch in batches:
            if batch.flags == own and len(batch.files) < MOST_JOINED and not batch.names & names:
                break
        else:
            batches.append(batch := Batch(own))
        batch.files.append(file)
        batch.names |= names
    return sorted(batches, key=lambda batch: -len(batch.files))


def join(files: list[Path]) -> str:
    lines: list[str] = []
    for file in files:
        included = {line for line in lines if line.startswith("#include")}
        lines += [line for line in file.read_text().splitlines() if line not in included]
    return "\n".join(lines) + "\n"


def findings_in(file: Path, flags: list[str]) -> str:
    command = ["clang-tidy-22", "--quiet", f"--config-file={TREE}/.clang-tidy", str(file), "--"]
    done = subprocess.run(command + flags + FLAGS, capture_output=True, text=True)
    return f"{file}:\n{done.stdout}{done.stderr}" if done.returncode else ""


def check(batch: Batch, joined: Path) -> str:
    if len(batch.files) > 1:
        joined.write_text(join(batch.files))
        if not findings_in(joined, batch.flags):
            return ""
    return "".join(findings_in(file, batch.flags) for file in batch.files)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()
    build = options.build.resolve()
    folder = build / "tidy"
    folder.mkdir(exist_ok=True)
    precompile("cmake/precompiled.h", folder / "sources.pch")
    precompile("tests/support/precompiled.h", folder / "tests.pch")

    batches = batches_of([file.resolve() for file in options.files], flags_by_file(build))
    joined = (folder / f"{number}.cpp" for number in range(len(batches)))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        findings = "".join(pool.map(check, batches, joined))
    print(findings, end="")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
