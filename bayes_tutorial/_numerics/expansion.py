"""The discriminants multiplied out, so that a few matrix products score all the classes at once.

That means measuring from one origin instead of from each class's mean, so terms arise that must
cancel. Their size is set by the *reach* ρ: the largest ‖ |Wₖ| |μₖ − origin| ‖, where Wₖ whitens
class k. A model is expanded only if its reach is small, and a point that rounding could still
give to another class is left to ``Discriminants``. docs/numerics.md has the bound.
"""

import math

import numpy as np

from .._support.arrays import EPSILON, Array, Indices
from ..theory.decision import TIE_TOLERANCE
from .blocks import block_rows, centred
from .kernels import LARGE_SCORE, Discriminants, first_best
from .roots import column_norms

# Terms of the size ρ² must keep as many digits as any other score.
MOST_REACH = math.sqrt(LARGE_SCORE)
# Centring the rows costs a pass, so it is done only where it halves a reach that is above this.
SHORT_REACH = 64.0
# No point with a score above −LARGE_SCORE is more standard deviations away than this.
FARTHEST = math.sqrt(2 * LARGE_SCORE)


class Expansion:
    """Scores rows quickly, and says which of them need more care."""

    offsets: Array
    """The part of each class's score that depends on neither the point nor the prior."""

    def __init__(self, exact: Discriminants, origin: Array | None, margin: float) -> None:
        self.origin, self.margin = origin, margin
        self.block_rows = block_rows(max(exact.means.shape))
        self._multiply_out(exact, _centres(exact, origin))

    def scores(self, rows: Array, log_priors: Array) -> tuple[Array, Indices | None]:
        """gₖ(x) − max gⱼ(x) with a row per class, and any points for which it can't be trusted."""
        with np.errstate(over="ignore", invalid="ignore"):
            scores = self._evaluate(rows, (log_priors + self.offsets)[:, None])
            best = scores.max(axis=0)
            scores -= best
        contenders, size = scores > -self.margin, np.abs(best, out=best)
        if size.max() < LARGE_SCORE and np.count_nonzero(contenders) == len(rows):
            return scores, None
        return scores, np.flatnonzero(~(size < LARGE_SCORE) | (contenders.sum(axis=0) > 1))

    def best(self, rows: Array, log_priors: Array) -> tuple[Indices, Indices | None]:
        """Like ``scores``, but only the class that has the highest."""
        scores, doubtful = self.scores(rows, log_priors)
        return first_best(scores), doubtful

    def _from_origin(self, rows: Array) -> Array:
        return rows if self.origin is None else centred(rows, self.origin)

    def _multiply_out(self, exact: Discriminants, centres: Array) -> None:
        raise NotImplementedError

    def _evaluate(self, rows: Array, constants: Array) -> Array:
        raise NotImplementedError


class Linear(Expansion):
    """With one covariance, a class's lead over the first class has no quadratic term."""

    def _multiply_out(self, exact: Discriminants, centres: Array) -> None:
        steps = _whiten_each(exact.whiteners, _centres(exact, exact.means[0]))
        steps -= steps[0]
        transposed = exact.whiteners.mT if exact.whiteners.ndim == 3 else exact.whiteners
        self.weights = _whiten_each(transposed, steps[1:]).T.copy()
        self.offsets = -np.vecdot(steps, steps / 2 + _whiten_each(exact.whiteners, centres[:1]))
        # No temporary is as wide as the rows, unless they are centred.
        if self.origin is None:
            self.block_rows = block_rows(max(len(centres), centres.shape[1] // 4))

    def _evaluate(self, rows: Array, constants: Array) -> Array:
        scores = np.empty((len(constants), len(rows)))
        scores[0] = constants[0]
        np.add(_product(self._from_origin(rows), self.weights).T, constants[1:], out=scores[1:])
        return scores


class TwoClassLinear(Linear):
    """With two classes, the sign of a single lead says which is best."""

    def scores(self, rows: Array, log_priors: Array) -> tuple[Array, Indices | None]:
        scores, lead = np.empty((2, len(rows))), self._lead(rows, log_priors)
        with np.errstate(invalid="ignore"):
            np.subtract(lead.clip(-np.inf, 0, out=scores[1]), lead, out=scores[0])
        return scores, self._doubtful(lead)

    def best(self, rows: Array, log_priors: Array) -> tuple[Indices, Indices | None]:
        lead = self._lead(rows, log_priors)
        return (lead > 0).astype(np.intp), self._doubtful(lead)

    def _lead(self, rows: Array, log_priors: Array) -> Array:
        with np.errstate(over="ignore", invalid="ignore"):
            lead = _product(self._from_origin(rows), self.weights)[:, 0]
            lead += log_priors[1] - log_priors[0] + self.offsets[1]
        return lead

    def _doubtful(self, lead: Array) -> Indices | None:
        """This overwrites ``lead``."""
        size = np.abs(lead, out=lead)
        if self.margin < size.min() and size.max() < LARGE_SCORE:
            return None
        return np.flatnonzero(~((self.margin < size) & (size < LARGE_SCORE)))


class Diagonal(Expansion):
    """With independent features, a score is linear in the features and their squares."""

    def _multiply_out(self, exact: Discriminants, centres: Array) -> None:
        whitened = exact.whiteners * centres
        self.weights = (exact.whiteners * whitened).T.copy()
        self.square_weights = (-0.5 * exact.whiteners**2).T.copy()
        self.offsets = -0.5 * np.vecdot(whitened, whitened) - exact.size_penalties

    def _evaluate(self, rows: Array, constants: Array) -> Array:
        rows = self._from_origin(rows)
        scores = _product(np.square(rows), self.square_weights)
        scores += _product(rows, self.weights)
        return np.add(scores.T, constants, order="C")


class Full(Expansion):
    """One product whitens a panel of features for all classes, and skips the triangle's zeros."""

    def _multiply_out(self, exact: Discriminants, centres: Array) -> None:
        classes, width = centres.shape
        # A first feature that is always 1 subtracts the mean within the same product.
        shifts = -_whiten_each(exact.whiteners, centres)[..., None]
        affine = np.concatenate([shifts, exact.whiteners], axis=2)
        height = min(max(16, width // 8), width)
        panels = (
            affine[:, top : top + height, : top + height + 1] for top in range(0, width, height)
        )
        self.panels = [panel.reshape(-1, panel.shape[2]) for panel in panels]
        self.halves = np.full(height, -0.5)
        self.offsets = -exact.size_penalties
        self.block_rows = block_rows(classes * height)

    def _evaluate(self, rows: Array, constants: Array) -> Array:
        # One allocation, not several: the allocator then keeps the memory for the next block.
        space = np.empty((rows.shape[1] + 1 + len(self.panels[0]), len(rows)))
        points, whitened = space[: rows.shape[1] + 1], space[rows.shape[1] + 1 :]
        points[0], points[1:] = 1, self._from_origin(rows).T
        scores = constants
        for panel in self.panels:
            z = np.matmul(panel, points[: panel.shape[1]], out=whitened[: len(panel)])
            squares = np.square(z, out=z).reshape(len(constants), -1, len(rows))
            scores = scores + self.halves[: squares.shape[1]] @ squares
        return scores


def expand(exact: Discriminants) -> Expansion | None:
    """The expanded form of ``exact``, or ``None`` if that would lose digits that matter."""
    roots, width = exact.roots, exact.means.shape[1]
    deviations = roots if roots.ndim == 2 else column_norms(roots)
    # Features and weights are squared apart, so neither may come near the limits of a float.
    if not width or not 1e-100 < deviations.min() <= deviations.max() < 1e100:
        return None
    magnitudes = abs(exact.whiteners)

    def longest(vectors: Array) -> float:
        whitened = _whiten_each(magnitudes, abs(vectors))
        return math.sqrt(np.vecdot(whitened, whitened).max())

    with np.errstate(over="ignore", invalid="ignore"):
        origin, reach = None, longest(exact.means)
        if not reach < SHORT_REACH:
            middle = exact.means.mean(axis=0)
            shorter = longest(_centres(exact, middle))
            if not reach < min(2 * shorter, MOST_REACH):
                origin, reach = middle, shorter
        if not reach < MOST_REACH:
            return None
        error = (width + 4) * EPSILON * (FARTHEST + 2 * reach)
        error *= longest(deviations) * FARTHEST + 2 * reach
        kind: type[Expansion] = Diagonal if roots.ndim == 2 else Full
        if len(roots) == 1:
            kind = TwoClassLinear if len(exact.means) == 2 else Linear
        # Two classes are compared, and each could be off in both routes.
        return kind(exact, origin, margin=TIE_TOLERANCE + 4 * error)


def _centres(exact: Discriminants, origin: Array | None) -> Array:
    return exact.means if origin is None else exact.means - origin + exact.remainders


def _product(rows: Array, weights: Array) -> Array:
    """``rows @ weights``, which NumPy does without BLAS when there is one feature."""
    return rows @ weights if len(weights) > 1 else (weights.T * rows.T).T


def _whiten_each(whiteners: Array, vectors: Array) -> Array:
    """Wₖ vₖ, with a row per class."""
    return whiteners * vectors if whiteners.ndim == 2 else (whiteners @ vectors[..., None])[..., 0]
