"""Trace an exact two-class boundary, and the regions on its two sides, across a window.

The window is scaled to a square and turned so that g has no cross term: g = α v² + β v + γ(u).
Each u then has at most two roots v, in closed form, and the roots on either side of a gap are
never joined.
"""

import math
from dataclasses import dataclass

import numpy as np

from .._numerics.quadratic import sign_changes
from .._support.arrays import Array
from ..theory.boundary import Boundary
from .scene import Axis

REACH = 1.5  # a little over √2, so that the turned square still covers the window
# Crowded at both ends of a stretch, where the curve turns sharply.
SPACING = (1 - np.cos(np.linspace(0, np.pi, 41))) / 2
PEN_UP = np.full((1, 2), np.nan)
SQUARE = REACH * np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])


@dataclass(frozen=True)
class Trace:
    """Rows of (x, y), with a row of NaN between separate pieces."""

    curve: Array
    regions: tuple[Array, Array]
    """The outline of where each class is decided."""


def trace(boundary: Boundary, x: Axis, y: Axis) -> Trace:
    """The curve and the two regions, reaching a little beyond the window."""
    centre = np.array([x.low + x.high, y.low + y.high]) / 2
    half = np.array([x.high - x.low, y.high - y.low]) / 2
    level = float(boundary(centre))
    curvature, slope = boundary.quadratic * half * half[:, None], boundary.gradient(centre) * half

    if boundary.conic == "none":
        turn, curve, band = np.eye(2), PEN_UP, PEN_UP
        # At one point g may touch 0 without crossing it, so its curvature has the last word.
        outside_is_first = (level if math.isinf(level) else curvature.trace() or level) >= 0
    else:
        directions = curvature if curvature.any() else np.outer(slope, slope)
        strengths, turn = np.linalg.eigh(directions)
        turn = turn[:, np.argsort(abs(strengths))]
        a, b = (turn.T @ curvature @ turn).diagonal(), slope @ turn
        outside_is_first = a[1] >= 0
        sign = 1 if outside_is_first else -1
        curve, band = _negative_band(abs(a[1]), sign * b[1], sign * np.array([a[0], b[0], level]))

    def to_window(points: Array) -> Array:
        return centre + points @ turn.T * half

    inside, outside = to_window(band), to_window(np.vstack([SQUARE, PEN_UP, band[::-1]]))
    return Trace(to_window(curve), (outside, inside) if outside_is_first else (inside, outside))


def _negative_band(alpha: float, beta: float, gamma: Array) -> tuple[Array, Array]:
    """For α ≥ 0, the curve where α v² + β v + γ(u) is 0, and the outline of where it is below."""
    discriminant = -4 * alpha * gamma + [0, 0, beta**2]
    breaks = sign_changes(*discriminant)
    if gamma[0]:
        breaks.append(-gamma[1] / (2 * gamma[0]))  # the waist, where two lines would cross
    for edge in (-REACH, REACH):
        breaks += sign_changes(gamma[0], gamma[1], gamma[2] + (alpha * edge + beta) * edge)
    stops = np.array(sorted({-REACH, REACH, *(u for u in breaks if abs(u) < REACH)}))

    # One row per stretch. Within a stretch, each root is wholly in view or wholly out of it.
    u, middle = stops[:-1, None] + np.diff(stops)[:, None] * SPACING, len(SPACING) // 2
    height = (gamma[0] * u + gamma[1]) * u + gamma[2]
    gap = beta**2 - 4 * alpha * height
    real = gap[:, middle] > 0
    u, height, gap = u[real], height[real], gap[real]
    pivot = -(beta + np.copysign(np.sqrt(gap.clip(0)), beta)) / 2
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        far = pivot / alpha
        roots = np.sort([far, np.where(gap > 0, height / pivot, far)], axis=0)
    in_view = abs(roots[:, :, middle]) < REACH
    lower, upper = (np.stack([u, v], axis=-1) for v in roots.clip(-REACH, REACH))

    curves = [*lower[in_view[0]], *upper[in_view[1]]]
    outlines = [np.vstack([*pair]) for pair in zip(lower, upper[:, ::-1], strict=True)]
    return joined(curves), joined(outlines)


def joined(pieces: list[Array]) -> Array:
    """Pieces of a curve as one array, with the pen lifted between them."""
    return np.vstack([PEN_UP, *(part for piece in pieces for part in (piece, PEN_UP))])
