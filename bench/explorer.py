#!/usr/bin/env python3
"""Measures how long the explorer takes to show the scores of all moves, after each move of some
games of Connect Four. Each game has a new server with no store. It needs Chromium and Selenium."""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from timing import header, row

# Plays a column by its key, and returns the milliseconds until a frame shows every score.
PLAY = """
const [key, moves, signs, done] = arguments, start = performance.now();
document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
const look = () => {
  const shown = [...document.querySelectorAll("#board .sign")].map((sign) => sign.textContent);
  const ready = document.querySelector("#moves").defaultValue === moves &&
    shown.filter((text) => /^(=|.[0-9]+)$/.test(text)).length === signs;
  requestAnimationFrame(ready ? () => done(performance.now() - start) : look);
};
look();
"""


def start_browser() -> Any:
    webdriver = import_module("selenium.webdriver")
    options = webdriver.ChromeOptions()
    for word in "--headless=new", "--no-sandbox", "--disable-gpu", "--no-proxy-server":
        options.add_argument(word)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    service = import_module("selenium.webdriver.chrome.service").Service
    return webdriver.Chrome(service=service(shutil.which("chromedriver")), options=options)


def get(url: str) -> Any:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as reply:
        return json.load(reply)


@contextmanager
def new_server(program: Path) -> Iterator[str]:
    """Gives its address."""
    command: list[str | Path] = [program, "serve", "--port", "0"]
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout is not None
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


def game_of(program: Path, mistakes: int, seed: int) -> list[tuple[str, int]]:
    """The moves to each unfinished position, and its number of legal moves."""
    chance = random.Random(seed)
    moves, positions = "", list[tuple[str, int]]()
    with new_server(program) as url:
        while True:
            asked = f"moves={moves}&mistakes={mistakes}&seed={chance.randrange(10**6)}"
            moves += get(f"{url}api/move?game=connect4&{asked}")["move"]
            diagram = get(f"{url}api/diagram?game=connect4&moves={moves}")
            if diagram["finished"]:
                return positions
            positions.append((moves, len(diagram["legal"])))


def waits_in(game: list[tuple[str, int]], program: Path, browser: Any) -> list[float]:
    with new_server(program) as url:
        browser.get(f"{url}?game=connect4")
        browser.find_element("css selector", "#board .sign")
        return [
            browser.execute_async_script(PLAY, moves[-1], moves, signs) for moves, signs in game
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="for each rate of mistakes")
    parser.add_argument("--build", type=Path, default=Path("build"))
    options = parser.parse_args()
    program = options.build.resolve() / "firstmove"
    with start_browser() as browser:
        browser.implicitly_wait(10)
        header("From a key to all scores", "Mistakes", "Moves", "Median", "Worst")
        for mistakes in 0, 10, 50:
            waits = [
                wait
                for seed in range(options.games)
                for wait in waits_in(game_of(program, mistakes, seed), program, browser)
            ]
            times = statistics.median(waits), max(waits)
            row(f"{mistakes}%", str(len(waits)), *(f"{each:.0f} ms" for each in times))


if __name__ == "__main__":
    main()
