"""Figures of a classifier's results."""

import numpy as np
from matplotlib.axes import Axes

from ..theory.evaluation import Confusion
from .drawing import axes, plain


def plot_confusion(results: Confusion, *, ax: Axes | None = None) -> Axes:
    """The counts, with decisions in rows. A cell's shade is its share of its true class."""
    ax = axes(ax)
    shares = results.counts / results.counts.sum(axis=0).clip(1)
    ax.imshow(shares, cmap="Greys", vmin=0, vmax=1.15)
    for (row, column), count in np.ndenumerate(results.counts):
        colour = "white" if shares[row, column] > 0.6 else "black"
        ax.text(column, row, str(count), ha="center", va="center", color=colour, size="large")
    names = [plain(name) for name in results.classes]
    ax.set_xticks(range(len(names)), names)
    ax.set_yticks(range(len(names)), names)
    ax.set(xlabel="true class", ylabel="decision")
    ax.grid(False)
    ax.spines[:].set_visible(False)
    return ax
