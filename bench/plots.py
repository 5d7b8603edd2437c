"""Draws the benchmarks' pictures for the manual."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any


def new_figure() -> Any:
    # The other benchmarks do without matplotlib.
    pyplot = import_module("matplotlib.pyplot")
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "firstmove"})
    return pyplot.subplots(figsize=(6.4, 4), layout="constrained")


def draw_calibration(file: Path, curves: Mapping[str, Sequence[tuple[float, float]]]) -> None:
    """A curve has the mean forecast of each tenth, and the share of it that came true."""
    figure, axes = new_figure()
    axes.plot([0, 100], [0, 100], ":", color="grey", label="Ideal")
    for game, points in curves.items():
        axes.plot(*zip(*points), "o-", markersize=4, label=game)
    axes.set(xlabel="Forecast chance (%)", ylabel="Share that came true (%)")
    axes.legend()
    figure.savefig(file, metadata={"Date": None, "Creator": None})


def draw_gains(file: Path, curves: Mapping[str, Mapping[int, float]]) -> None:
    """For each position, the gain of simulated clusters against their size."""
    figure, axes = new_figure()
    sizes = sorted({1}.union(*curves.values()))
    axes.loglog(sizes, sizes, ":", color="grey", label="Ideal")
    for position, gains in curves.items():
        axes.plot([1, *gains], [1, *gains.values()], "o-", markersize=4, label=position)
    labels = [f"{size:,}" for size in sizes]
    axes.set_xticks(sizes, labels)
    axes.set_yticks(sizes, labels)
    axes.minorticks_off()
    axes.margins(0.08)
    axes.set(title="Simulated clusters", xlabel="Threads in all", ylabel="Gain over one thread")
    axes.legend()
    figure.savefig(file, metadata={"Date": None, "Creator": None})
