"""The discriminants gₖ(x) = ln P(ωₖ) − ½ ln|Σₖ| − ½ (x − μₖ)ᵀ Σₖ⁻¹ (x − μₖ), tuned for speed.

Arrays here are laid out feature by feature, with one column per point, so that NumPy's inner
loops run along the long axis.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from ..decision import TIE_TOLERANCE
from ..inputs import Array, Indices

# A score this large has too few digits left for the differences between classes.
LARGE_SCORE = 1e5


class Discriminants:
    """Scores points against several normal classes.

    Each root is a triangular root of a covariance, or a vector of standard deviations. A single
    root is shared by all the classes.
    """

    def __init__(self, means: Array, remainders: Array, roots: Sequence[Array]) -> None:
        copies = len(means) // len(roots)
        diagonals = np.array([root if root.ndim == 1 else root.diagonal() for root in roots])
        with np.errstate(over="ignore", invalid="ignore"):
            whiteners = [1 / root if root.ndim == 1 else np.linalg.inv(root).T for root in roots]
            self.means, self.whiteners = means, whiteners * copies
            self.half_log_dets = np.tile(np.log(diagonals).sum(axis=1), copies)
            self.corrections = [
                _whiten(whitener, remainder[:, None])
                for whitener, remainder in zip(self.whiteners, remainders, strict=True)
            ]
            self.linear = self._linear_form(remainders) if len(roots) == 1 else None
        self.needs_correction = abs(np.array(self.corrections)).max(initial=0) > 1e-13

    def log_densities(self, points: Array) -> Array:
        """ln p(x | ωₖ), with a row per class."""
        with np.errstate(over="ignore", invalid="ignore"):
            distances = self._squared_distances(points)
        distances[np.isnan(distances)] = np.inf
        constants = self.half_log_dets + len(points) / 2 * np.log(2 * np.pi)
        return -distances / 2 - constants[:, None]

    def scores(self, points: Array, log_priors: Array) -> Array:
        """gₖ(x) − max gⱼ(x), with a row per class: 0 for the best class and any that tie."""
        constants = log_priors - (self.half_log_dets - self.half_log_dets[0])
        with np.errstate(over="ignore", invalid="ignore"):
            if self.linear is None:
                scores = self._squared_distances(np.ascontiguousarray(points))
                scores *= -0.5
                scores += constants[:, None]
            else:
                weights, offsets = self.linear
                scores = weights @ np.subtract(points, self.means[0, :, None], order=_order(points))
                scores += (constants + offsets)[:, None]
            best = scores.max(axis=0)
            scores -= best
            if not abs(best).max() < LARGE_SCORE:
                far = ~(abs(best) < LARGE_SCORE)
                scores[:, far] = self._far_scores(points[:, far], constants)
        scores *= scores < -TIE_TOLERANCE
        return scores

    def _linear_form(self, remainders: Array) -> tuple[Array, Array] | None:
        """With one covariance the quadratic term is common to all classes, and drops out."""
        whitener = self.whiteners[0]
        centres = _whiten(whitener, (self.means - self.means[0] + remainders).T)
        offsets = -0.5 * (centres**2).sum(axis=0)
        return (_whiten(whitener.T, centres).T, offsets) if offsets.min() > -1e3 else None

    def _whitened(self, points: Array, k: int) -> Array:
        z = _whiten(self.whiteners[k], points - self.means[k, :, None])
        return z - self.corrections[k] if self.needs_correction else z

    def _squared_distances(self, points: Array) -> Array:
        distances = np.empty((len(self.means), points.shape[1]))
        for k, row in enumerate(distances):
            z = self._whitened(points, k)
            np.einsum("ij,ij->j", z, z, out=row)
        return distances

    def _far_scores(self, points: Array, constants: Array) -> Array:
        """Compare classes in pairs, so that what they have in common cancels before rounding."""
        possible = np.flatnonzero(constants > -np.inf).tolist()

        def lead_over(best: Indices, k: int) -> Array:
            lead = constants[k] - constants[best]
            for rival in np.unique(best):
                lead[best == rival] -= self._distance_gap(points[:, best == rival], k, rival) / 2
            return lead

        best = np.full(points.shape[1], possible[0])
        for k in possible[1:]:
            best[lead_over(best, k) > 0] = k
        scores = np.full((len(constants), len(best)), -np.inf)
        scores[possible] = [lead_over(best, k) for k in possible]
        return scores

    def _distance_gap(self, points: Array, k: int, rival: int) -> Array:
        """|zₖ|² − |zᵣ|² as (zₖ − zᵣ)·(zₖ + zᵣ). If it overflows, the sign is still right."""
        step = (self.means[k] - self.means[rival])[:, None]
        difference = (
            _whiten(self.whiteners[k] - self.whiteners[rival], points - self.means[rival, :, None])
            - _whiten(self.whiteners[k], step)
            - (self.corrections[k] - self.corrections[rival])
        )
        total = self._whitened(points, k) + self._whitened(points, rival)
        size = abs(total).max(axis=0, initial=1.0)
        return size * (difference * (total / size)).sum(axis=0)


def first_best(scores: Array) -> Indices:
    """The first class with a score of 0. ``argmax`` is slow along so short an axis."""
    behind = scores[0] < 0
    position = behind.astype(np.intp)
    for row in scores[1:-1]:
        behind &= row < 0
        position += behind
    return position


def _whiten(whitener: Array, centred: Array) -> Array:
    return whitener[:, None] * centred if whitener.ndim == 1 else whitener @ centred


def _order(points: Array) -> Literal["C", "K"]:
    """Transposing in memory pays only while the rows of X are too short to loop over."""
    return "C" if len(points) < 16 else "K"
