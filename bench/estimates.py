#!/usr/bin/env python3
"""Holds `--estimate`, with a twentieth of each question's time, against the true cost.

The true costs take about two hours, and are kept in the cache. docs/cluster.md has the figures.
"""

import argparse
import json
import statistics
from typing import Any

from long_questions import Guides, Question, add_cache_option
from timing import header, row, run, run_parts

SHARE_OF_THE_WORK = 0.05
# Each takes one to sixty minutes. The empty boards of Connect Four set kPowerOfBetterGuide. The
# others played no part in setting the constants of the estimates.
LONG = (
    *(
        Question(f"connect4:{board}", guide="auto")
        for board in ("8x7", "11x4", "10x5", "6x11", "9x6", "12x4", "6x13")
    ),
    Question("connect4:9x6", "54", "trained"),
    Question("connect4:9x6", "95", "trained"),
    Question("hex:9", "e5 a9 e4 g1 a4 e3 i8"),
    Question("hex:9", "h7 c8 a1 g9 h9 d1 e8 e7"),
    Question("hex:9", "g8 c1 i4 h9 c2 e9 b5"),
    Question("connect6:10x6", "b2"),
    Question("connect6:8x7", "a1"),
    Question("connect6:8x8"),
)
# Other commands than the value of one position.
OTHERS = (
    "solve connect4 3 --exact",
    "table connect4",
    "table connect4:8x4 --plies 2",
    "table hex:7",
    "table connect6:7x7 --plies 1",
)


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.program = options.build / "firstmove"
        self.guides = Guides(self.program, options.cache)
        options.cache.mkdir(parents=True, exist_ok=True)
        self.file = options.cache / "costs.json"
        self.costs = json.loads(self.file.read_text()) if self.file.exists() else {}

    def answer(self, *words: object) -> Any:
        settings = ["--threads", 1, "--memory", "6G", "--no-db", "--json", "--quiet"]
        return json.loads(run([self.program, *words, *settings]).output)

    def compare(self, title: str, commands: dict[str, list[str]]) -> None:
        header(title, "Question", "Time", "Least", "Most", "Nodes", "Span", "Within")
        spans, held = [], 0
        for name, words in commands.items():
            if name not in self.costs:
                whole = self.answer(*words)
                self.costs[name] = [whole["nodes"], whole["seconds"]]
                self.file.write_text(json.dumps(self.costs))
            nodes, seconds = self.costs[name]
            effort = f"{SHARE_OF_THE_WORK * seconds:.3f}"
            guesses = self.answer(*words, "--estimate", "--effort", effort)
            if not guesses:
                row(f"`{name}`", f"{seconds:.0f} s", "", "", f"{nodes:.2g}", "", "no estimate")
                continue
            least, most = guesses[0]["least_nodes"], guesses[0]["most_nodes"]
            spans.append(most / least)
            held += least <= nodes <= most
            figures = (f"{figure:.2g}" for figure in (least, most, nodes))
            within = "yes" if least <= nodes <= most else "**no**"
            row(f"`{name}`", f"{seconds:.0f} s", *figures, f"{most / least:.0f}×", within)
        span = statistics.median(spans)
        print(f"\n{held} of {len(commands)} held, with a median span of {span:.0f}×.")

    def long(self) -> None:
        commands = {
            str(question): ["solve", *question[:2], "--guide", self.guides.of(question)]
            for question in LONG
        }
        self.compare("Long questions", commands)

    def others(self) -> None:
        self.compare("Other commands", {words: words.split() for words in OTHERS})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_cache_option(parser)
    run_parts(parser, Bench, ["long", "others"])


if __name__ == "__main__":
    main()
