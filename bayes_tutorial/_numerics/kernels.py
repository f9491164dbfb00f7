"""The discriminants gₖ(x) = ln P(ωₖ) − ½ ln|Σₖ| − ½ (x − μₖ)ᵀ Σₖ⁻¹ (x − μₖ), right at any point.

Arrays here are laid out feature by feature, with one column per point, so that NumPy's inner
loops run along the long axis.
"""

import numpy as np

from .._support.arrays import Array, Indices
from ..theory.decision import TIE_TOLERANCE
from .roots import diagonals, inverse_root

# A score this large has too few digits left for the differences between classes.
LARGE_SCORE = 1e5


class Discriminants:
    """Scores points against several normal classes, measuring from each class's own mean.

    Each root is a triangular root of a covariance, or a vector of standard deviations. A single
    root is shared by all the classes.
    """

    def __init__(self, means: Array, remainders: Array, roots: Array) -> None:
        self.means, self.remainders, self.roots = means, remainders, roots
        self.half_log_dets = np.log(roots if roots.ndim == 2 else diagonals(roots)).sum(axis=1)
        with np.errstate(over="ignore", invalid="ignore"):
            self.whiteners = 1 / roots if roots.ndim == 2 else inverse_root(roots).mT
        # The scores of classes that are equal in size then have no constant to round.
        self.size_penalties = self.half_log_dets - self.half_log_dets.min()

    def log_densities(self, points: Array) -> Array:
        """ln p(x | ωₖ), with a row per class."""
        with np.errstate(over="ignore", invalid="ignore"):
            distances = self._squared_distances(points)
        distances[np.isnan(distances)] = np.inf
        constants = self.half_log_dets + len(points) / 2 * np.log(2 * np.pi)
        return -distances / 2 - constants[:, None]

    def scores(self, points: Array, log_priors: Array) -> Array:
        """gₖ(x) − max gⱼ(x), with a row per class: 0 for the best class and any that tie."""
        constants = log_priors - self.size_penalties
        with np.errstate(over="ignore", invalid="ignore"):
            scores = self._squared_distances(np.ascontiguousarray(points))
            scores *= -0.5
            scores += constants[:, None]
            best = scores.max(axis=0)
            scores -= best
            if not abs(best).max() < LARGE_SCORE:
                far = ~(abs(best) < LARGE_SCORE)
                scores[:, far] = self._far_scores(points[:, far], constants)
        scores *= scores < -TIE_TOLERANCE
        return scores

    def _whitener(self, k: int) -> Array:
        return self.whiteners[k % len(self.whiteners)]

    def _correction(self, k: int) -> Array:
        return _whiten(self._whitener(k), self.remainders[k, :, None])

    def _whitened(self, points: Array, k: int) -> Array:
        z = _whiten(self._whitener(k), points - self.means[k, :, None])
        z -= self._correction(k)
        return z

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
            _whiten(self._whitener(k) - self._whitener(rival), points - self.means[rival, :, None])
            - _whiten(self._whitener(k), step)
            - (self._correction(k) - self._correction(rival))
        )
        total = self._whitened(points, k) + self._whitened(points, rival)
        size = abs(total).max(axis=0, initial=1.0)
        return size * (difference * (total / size)).sum(axis=0)


def first_best(scores: Array) -> Indices:
    """The first class with a score of 0. ``argmax`` is slow along so short an axis."""
    if scores.shape[1] < 256:
        return scores.argmax(axis=0)
    if (last := len(scores) - 1) == 1:
        return (scores[0] < 0).astype(np.intp)
    ranks = np.arange(last, 0, -1, dtype=np.min_scalar_type(last))
    is_best = (scores[:-1] == 0).view(np.uint8)
    return (last - (is_best * ranks[:, None]).max(axis=0)).astype(np.intp)


def _whiten(whitener: Array, centred: Array) -> Array:
    return whitener[:, None] * centred if whitener.ndim == 1 else whitener @ centred
