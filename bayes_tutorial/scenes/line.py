"""Marks for classes with one feature."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from .._support.arrays import Array
from ..theory.classifier import NormalBayes
from .palette import INK, class_colour
from .scene import Axis, Curve, Mark, Region

Height = Callable[[Array], Array]


def along(axis: Axis, n: int = 121) -> Array:
    """Evenly spaced values across an axis."""
    return np.linspace(axis.low, axis.high, n)


def weighted_densities(model: NormalBayes) -> list[Height]:
    """P(ω) p(x | ω) of each class, as a function of x."""

    def weighted(prior: float, pdf: Height) -> Height:
        return lambda x: prior * pdf(x)

    pairs = zip(model.priors_, model.gaussians_.values(), strict=True)
    return [weighted(prior, gaussian.pdf) for prior, gaussian in pairs]


def class_curves(x: Array, heights: Any, classes: Sequence[Any]) -> list[Mark]:
    """One curve per class. Every second one is dashed, so colour is not the only cue."""
    return [
        Curve(x, height, class_colour(k), str(name), dashed=k % 2 == 1)
        for k, (name, height) in enumerate(zip(classes, heights, strict=True))
    ]


def area(x: Array, top: Any, bottom: Any, colour: str, label: str, opacity: float = 0.4) -> Region:
    """The region between two curves, or between a curve and a level such as 0."""
    top, bottom = np.broadcast_to(top, x.shape), np.broadcast_to(bottom, x.shape)
    return Region(
        np.append(x, x[::-1]), np.append(top, bottom[::-1]), colour, label, opacity=opacity
    )


def upright(x: float, y: Axis, label: str = "", colour: str = INK, dashed: bool = False) -> Curve:
    """A vertical line across the panel."""
    return Curve([x, x], [y.low, y.high], colour, label, width=1.5, dashed=dashed)


def intervals(thresholds: Any, decisions: Any, x: Axis) -> list[tuple[float, float, int]]:
    """The (start, stop, decision) of each interval of a rule, as far as the axis shows it."""
    ends = pairwise(np.clip([x.low, *thresholds, x.high], x.low, x.high).tolist())
    return [(a, b, int(k)) for (a, b), k in zip(ends, decisions, strict=True) if a < b]


def error_areas(model: NormalBayes, thresholds: Any, decisions: Any, x: Axis) -> list[Mark]:
    """Under each weighted density, wherever the rule decides another class."""
    marks: list[Mark] = []
    for k, (name, height) in enumerate(zip(model.classes_, weighted_densities(model), strict=True)):
        for start, stop, decision in intervals(thresholds, decisions, x):
            if decision != k:
                part = np.linspace(start, stop, 201)
                marks.append(area(part, height(part), 0, class_colour(k), f"errors on {name}"))
    return marks
