"""Draws the gain of simulated clusters against their size."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path


def draw_gains(file: Path, title: str, gains: Mapping[int, float]) -> None:
    # The other benchmarks do without matplotlib.
    pyplot = import_module("matplotlib.pyplot")
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "firstmove"})
    figure, axes = pyplot.subplots(figsize=(6.4, 4), layout="constrained")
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
    axes.set(title=f"Simulated: {title}", xlabel="Workers", ylabel="Gain over the plain solver")
    axes.legend()
    figure.savefig(file, metadata={"Date": None, "Creator": None})
