"""Marks for classes with two features."""

from collections.abc import Sequence
from typing import Any

from .._support.arrays import Array
from ..theory.boundary import Boundary
from ..theory.gaussian import Gaussian
from .conic import trace
from .palette import HIGHLIGHT, INK, class_colour, class_marker
from .scene import Axis, Curve, Mark, Points, Region


def class_points(X: Array, y: Any, classes: Sequence[Any]) -> list[Mark]:
    """The rows of each class in its colour and marker, smaller and paler in a crowd."""
    size, opacity = (7, 0.9) if len(X) <= 120 else (5, 0.6) if len(X) <= 800 else (3.5, 0.4)
    return [
        Points(
            X[y == name, 0],
            X[y == name, 1],
            class_colour(k),
            str(name),
            marker=class_marker(k),
            size=size,
            opacity=opacity,
        )
        for k, name in enumerate(classes)
    ]


def ellipses(
    gaussian: Gaussian, colour: str, label: str = "", radii: Sequence[float] = (1, 2)
) -> list[Mark]:
    """The contours at some Mahalanobis distances."""
    outlines = [gaussian.ellipse(radius) for radius in radii]
    return [Curve(xy[:, 0], xy[:, 1], colour, label, width=1.5) for xy in outlines]


def decision_regions(
    boundary: Boundary, classes: Sequence[Any], x: Axis, y: Axis
) -> tuple[list[Mark], Curve]:
    """Each class's region, to go under the data, and the boundary, to go over it."""
    traced = trace(boundary, x, y)
    regions: list[Mark] = [
        Region(outline[:, 0], outline[:, 1], class_colour(k), f"decide {name}")
        for k, (name, outline) in enumerate(zip(classes, traced.regions, strict=True))
    ]
    return regions, Curve(traced.curve[:, 0], traced.curve[:, 1], INK, "boundary")


def chosen_point(x: float, y: float, label: str) -> Points:
    """The one point that the reader is moving."""
    return Points([x], [y], HIGHLIGHT, label, marker="star", size=17, outlined=True)
