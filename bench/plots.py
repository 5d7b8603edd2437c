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


def draw_gains(file: Path, title: str, gains: Mapping[int, float]) -> None:
    """The gain of simulated clusters against their size."""
    figure, axes = new_figure()
    sizes = [1, *gains]
    axes.loglog(sizes, sizes, ":", color="grey", label="Ideal")
    axes.plot(sizes, [1, *gains.values()], "o-", label="Simulated")
    for workers, gain in gains.items():
        axes.annotate(f"{gain:.1f}×", (workers, gain), xytext=(4, -13), textcoords="offset points")
    labels = [f"{size:,}" for size in sizes]
    axes.set_xticks(sizes, labels)
    axes.set_yticks(sizes, labels)
    axes.minorticks_off()
    axes.margins(0.15)
    axes.set(title=f"Simulated: {title}", xlabel="Threads in all", ylabel="Gain over one thread")
    axes.legend()
    figure.savefig(file, metadata={"Date": None, "Creator": None})
