"""The chance that a point of one class is given to another, with one or two features.

In coordinates z where the class is standard normal, it loses to each rival where a quadratic is
negative. Along a line through the mean those places are intervals, whose mass has a closed form.
One feature has one such line. With two, the mass is integrated over the line's angle.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._support.arrays import Array
from .angles import integrate, linear_zeros, quadratic_zeros, quartic_zeros
from .blocks import block_rows, blocks
from .quadratic import Quadratic, normal_mass

# A float cannot hold the mass beyond this many standard deviations.
EDGE = 40.0


class Lead(NamedTuple):
    """A class's discriminant less a rival's, which is ``form(z @ rotation)``."""

    form: Quadratic
    rotation: Array


def chance_of_losing(leads: Sequence[Lead]) -> float:
    """P(some lead is negative), for a standard normal z."""
    rivals = _Rivals(leads)
    if rivals.dim == 1:
        (edges,), (loses,), _ = rivals.intervals(np.zeros(1))
        return sum(map(normal_mass, edges[:-1][loses], edges[1:][loses]))
    return integrate(rivals.in_blocks(rivals.lost_mass), rivals.corners()) / (2 * np.pi)


class _Rivals:
    """Arrays here have a row per line and a column per rival."""

    def __init__(self, leads: Sequence[Lead]) -> None:
        terms = np.array([[*form.a, *form.b, form.c] for form, _ in leads])
        # Only signs matter, and a lead of about 1 can be squared safely.
        terms /= abs(terms).max(axis=1, keepdims=True)
        self.rotations = np.array([rotation for _, rotation in leads])
        self.dim = self.rotations.shape[1]
        self.a, self.b, self.c = terms[:, : self.dim], terms[:, self.dim : -1], terms[:, -1]

    def along(self, angles: Array) -> tuple[Array, Array]:
        """The a and b of each lead, a r² + b r + c, at the distance r along each line."""
        directions = np.column_stack([np.cos(angles), np.sin(angles)])[:, : self.dim]
        u = directions @ self.rotations.T  # by axis of the lead, line and rival
        a, b = (u**2 * self.a.T[:, None]).sum(axis=0), (u * self.b.T[:, None]).sum(axis=0)
        # Adding 0 turns −0 into 0, whose sign decides at which end an infinite root is.
        return a + 0.0, b

    @np.errstate(all="ignore")
    def intervals(self, angles: Array) -> tuple[Array, NDArray[np.bool_], NDArray[np.bool_]]:
        """Each line's edges, whether it loses between each two, and the roots that change that."""
        (a, b), c = self.along(angles), self.c
        discriminant = b * b - 4 * a * c
        pivot = -(b + np.copysign(np.sqrt(discriminant), b)) / 2
        pairs = np.where(discriminant > 0, [pivot / a, c / pivot], EDGE).clip(-EDGE, EDGE)
        roots = np.hstack([pairs.min(axis=0), pairs.max(axis=0)])

        # Walk along the line, counting the rivals that are ahead.
        starts_ahead = (a < 0) | ((a == 0) & (discriminant <= 0) & (c < 0))
        at_first_root = np.where(starts_ahead, -1, 1)
        order = roots.argsort(axis=1)
        changes = np.take_along_axis(np.hstack([at_first_root, -at_first_root]), order, axis=1)
        loses = np.column_stack([starts_ahead.sum(axis=1), changes]).cumsum(axis=1) > 0

        matters = np.empty(roots.shape, dtype=bool)
        np.put_along_axis(matters, order, np.diff(loses), axis=1)
        ends = np.full(len(roots), EDGE)
        edges = np.column_stack([-ends, np.take_along_axis(roots, order, axis=1), ends])
        return edges, loses, matters & (abs(roots) < EDGE)

    def lost_mass(self, angles: Array) -> Array:
        """∫ |r| exp(−r²/2) dr over the places on each line where the class loses."""
        edges, loses, _ = self.intervals(angles)
        low, high = edges[:, :-1], edges[:, 1:]
        return (_ring(low, high) + _ring(-high, -low)).sum(axis=1, where=loses)

    def corners(self) -> Array:
        """The angles between which ``lost_mass`` is smooth."""
        c = self.c
        i, j = np.triu_indices(len(c), 1)

        def tangency(angles: Array) -> Array:
            a, b = self.along(angles)
            return np.hstack([a, b * b - 4 * a * c])

        def cross(p: Array, q: Array) -> Array:
            return p[..., i] * q[..., j] - p[..., j] * q[..., i]

        def resultant(angles: Array) -> Array:
            a, b = self.along(angles)
            return cross(a, c) ** 2 - cross(a, b) * cross(b, c)

        # Where a line touches one boundary, or runs beside it.
        own = np.append(quadratic_zeros(tangency), linear_zeros(lambda t: self.along(t)[1]))
        # Where it passes through a point of two boundaries. Most such points are hidden behind a
        # third rival, and then the same roots matter on either side.
        straight = linear_zeros(lambda t: cross(self.along(t)[1], c))
        angles = np.unique([0, np.pi, *own, *straight, *quartic_zeros(resultant)])
        between = (angles[:-1] + angles[1:]) / 2
        matters = self.in_blocks(lambda t: self.intervals(t)[2])(between)
        return np.append(own, angles[1:-1][np.diff(matters, axis=0).any(axis=1)])

    def in_blocks(self, work: Callable[[Array], NDArray[Any]]) -> Callable[[Array], NDArray[Any]]:
        size = block_rows(2 * len(self.c))
        return lambda angles: np.concatenate([work(angles[s]) for s in blocks(len(angles), size)])


def _ring(low: Array, high: Array) -> Array:
    """∫ r exp(−r²/2) dr over the positive part of each interval, without cancellation."""
    low, high = np.maximum(low, 0), np.maximum(high, 0)
    return -np.exp(-(low**2) / 2) * np.expm1((low - high) * (low + high) / 2)
