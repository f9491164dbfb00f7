"""The discriminants multiplied out, so that a few matrix products give them for all the classes.

That means measuring from one origin, and not from each class's own mean, so terms arise that must
cancel. An expansion therefore also says which points are doubtful: those for which rounding could
change the decision or spoil the posteriors. docs/numerics.md has the bounds.
"""

import math
from collections.abc import Sequence

import numpy as np

from .._support.arrays import EPSILON, TIE_TOLERANCE, Array, Indices
from ..theory.covariance import Covariance, DiagonalCovariance
from ..theory.gaussian import Gaussian
from .blocks import block_rows, blocks, measured_from

# A number this large has too few digits left for the differences between classes.
LARGE = 1e5
# No point with a discriminant above −LARGE is more standard deviations away than this.
FARTHEST = math.sqrt(2 * LARGE)
NO_POINTS = np.empty(0, dtype=np.intp)


class Expansion:
    """What the three forms share: the choice of origin, and the search for doubtful points."""

    offsets: Array
    """The part of each discriminant that depends on neither the point nor the prior."""
    block_rows: int
    largest_best = LARGE
    """A point whose best discriminant is larger than this in size is far from every class."""

    def __init__(self, gaussians: Sequence[Gaussian]) -> None:
        self.covariances = [gaussian.covariance for gaussian in gaussians]
        means = np.array([gaussian.mean for gaussian in gaussians])
        remainders = np.array([gaussian.remainder for gaussian in gaussians])
        self.steps = means - means[0] + (remainders - remainders[0])
        middle = means.mean(axis=0)
        centres, from_middle = means + remainders, means - middle + remainders

        # Measuring the rows from the middle costs a pass over them, so it must earn its keep.
        self.origin: Array | None = None
        offset = self._longest_whitened(centres)
        if not (terms := self._cancelling_terms(offset)) < LARGE / 4:
            shorter = self._longest_whitened(from_middle)
            if not terms < 8 * (smaller := self._cancelling_terms(shorter)):
                self.origin, centres, offset, terms = middle, from_middle, shorter, smaller
        self._multiply_out(centres)

        spread = self._longest_whitened(np.array([each.std for each in self.covariances]))
        error = (len(middle) + 4) * EPSILON * (FARTHEST + 2 * offset)
        error *= spread * FARTHEST + 2 * offset
        # Two classes are compared, and each could be off here and in the definition.
        self.margin = TIE_TOLERANCE + 4 * error + (0 if terms < LARGE else terms / LARGE)
        """The least lead over the next class that can be trusted."""

    @np.errstate(all="ignore")
    def evaluate(self, points: Array, priors: Array) -> tuple[Array, Indices]:
        """gₖ(x) plus a constant for each point, with a row per class; and the doubtful points."""
        rows = points if self.origin is None else measured_from(self.origin, points)
        g = self._evaluate(rows, (np.log(priors) + self.offsets)[:, None])
        return g, self._doubtful(g, priors)

    def _doubtful(self, g: Array, priors: Array) -> Indices:
        threshold = g.max(axis=0)
        threshold -= self.margin
        is_contender = g > threshold
        is_near = np.abs(threshold, out=threshold) < self.largest_best + self.margin
        if np.count_nonzero(is_near) == np.count_nonzero(is_contender) == len(is_near):
            return NO_POINTS
        return np.flatnonzero(~is_near | (is_contender.sum(axis=0) != 1))

    def _longest_whitened(self, vectors: Array) -> float:
        """Of a vector for each class, whitened as if no two terms cancelled."""
        whitened = np.array(list(map(_whiten_in_size, self.covariances, vectors)))
        return math.sqrt(np.vecdot(whitened, whitened).max())

    def _size_penalties(self) -> Array:
        """½ ln |Σₖ| less the least, so that classes of equal size have no constant to round."""
        log_dets = np.array([covariance.log_det for covariance in self.covariances])
        return (log_dets - log_dets.min()) / 2

    def _cancelling_terms(self, offset: float) -> float:
        """Their size at a typical point, when the means are ``offset`` from the origin."""
        raise NotImplementedError

    def _multiply_out(self, centres: Array) -> None:
        raise NotImplementedError

    def _evaluate(self, rows: Array, constants: Array) -> Array:
        raise NotImplementedError


class Linear(Expansion):
    """With one covariance, a class's lead over the first class has no quadratic term."""

    def _cancelling_terms(self, offset: float) -> float:
        return offset * max(self._longest_whitened(self.steps), 1)

    def _multiply_out(self, centres: Array) -> None:
        covariance, (classes, width) = self.covariances[0], centres.shape
        steps = covariance.whiten(self.steps)
        self.weights = covariance.solve(self.steps[1:])
        self.offsets = -np.vecdot(steps, steps / 2 + covariance.whiten(centres[0]))
        longest = self._longest_whitened(self.steps)
        self.largest_best = max(LARGE, longest * (longest + FARTHEST))
        # No temporary is as wide as the rows, unless they are measured from the middle.
        self.block_rows = block_rows(classes if self.origin is None else max(classes, width))

    def _evaluate(self, rows: Array, constants: Array) -> Array:
        g = np.empty((len(constants), len(rows)))
        if constants[0, 0] > -np.inf:
            constants = constants - constants[0, 0]
        g[0] = constants[0]
        _product(self.weights, rows.T, out=g[1:])
        g[1:] += constants[1:]
        return g

    def _doubtful(self, g: Array, priors: Array) -> Indices:
        if len(g) == 2:  # one lead tells it all, in half the time
            lead = abs(g[1])
            if self.margin < lead.min() and lead.max() < self.largest_best:
                return NO_POINTS
        # Where the first class is best, a far point shows only in the others' leads.
        doubtful, possible = super()._doubtful(g, priors), g if priors.all() else g[priors > 0]
        if possible.min() > -self.largest_best:
            return doubtful
        return np.union1d(doubtful, (possible.min(axis=0) <= -self.largest_best).nonzero())


class Diagonal(Expansion):
    """With independent features, a discriminant is linear in the features and their squares."""

    def _cancelling_terms(self, offset: float) -> float:
        return offset * offset

    def _multiply_out(self, centres: Array) -> None:
        std = np.array([covariance.std for covariance in self.covariances])
        whitened = centres / std
        self.weights, self.square_weights = whitened / std, -0.5 / std / std
        self.offsets = -0.5 * np.vecdot(whitened, whitened) - self._size_penalties()
        self.block_rows = block_rows(max(centres.shape))

    def _evaluate(self, rows: Array, constants: Array) -> Array:
        g = _product(self.square_weights, np.square(rows).T)
        g += _product(self.weights, rows.T)
        g += constants
        return g


class Full(Expansion):
    """One product whitens a panel of features for all classes, and skips the triangle's zeros."""

    def _cancelling_terms(self, offset: float) -> float:
        # The mean is subtracted before squaring, so its error meets only the point's distance.
        return offset * (math.sqrt(self.steps.shape[1]) + 3)

    def _multiply_out(self, centres: Array) -> None:
        classes, width = centres.shape
        # A first feature that is always 1 subtracts the mean within the same product.
        affine = np.empty((classes, width, 1 + width))
        for own, covariance, centre in zip(affine, self.covariances, centres, strict=True):
            own[:, 0], own[:, 1:] = -covariance.whiten(centre), _whitener(covariance).T
        height = min(max(16, width // 8), width)
        panels = (
            affine[:, top : top + height, : top + height + 1] for top in range(0, width, height)
        )
        self.panels = [panel.reshape(-1, panel.shape[2]) for panel in panels]
        self.halves = np.full(height, -0.5)
        self.offsets = -self._size_penalties()
        self.part_rows = block_rows(classes * height)
        self.block_rows = max(block_rows(max(classes, width // 4)), self.part_rows)

    def _evaluate(self, rows: Array, constants: Array) -> Array:
        classes, (count, width) = len(constants), rows.shape
        g = constants.repeat(count, axis=1)
        space = np.empty((1 + width + len(self.panels[0]), min(count, self.part_rows)))
        space[0] = 1
        for part in blocks(count, self.part_rows):
            size, total = part.stop - part.start, g[:, part]
            points, whitened = space[: 1 + width, :size], space[1 + width :, :size]
            points[1:] = rows[part].T
            for panel in self.panels:
                z = np.matmul(panel, points[: panel.shape[1]], out=whitened[: len(panel)])
                squares = np.square(z, out=z).reshape(classes, -1, size)
                total += self.halves[: squares.shape[1]] @ squares
        return g


@np.errstate(all="ignore")
def expand(gaussians: Sequence[Gaussian]) -> Expansion:
    """The form that suits the covariances. If it overflows, it finds every point doubtful."""
    covariances = {gaussian.covariance for gaussian in gaussians}
    if len(covariances) == 1:
        return Linear(gaussians)
    if all(isinstance(covariance, DiagonalCovariance) for covariance in covariances):
        return Diagonal(gaussians)
    return Full(gaussians)


def _whitener(covariance: Covariance) -> Array:
    if isinstance(covariance, DiagonalCovariance):
        return np.diag(1 / covariance.std)
    return covariance.whitener


def _whiten_in_size(covariance: Covariance, vector: Array) -> Array:
    if isinstance(covariance, DiagonalCovariance):
        return covariance.whiten(vector)
    return abs(vector) @ abs(covariance.whitener)


def _product(weights: Array, columns: Array, out: Array | None = None) -> Array:
    """``weights @ columns``, which NumPy does without BLAS when there is one feature."""
    return (np.multiply if len(columns) == 1 else np.matmul)(weights, columns, out=out)
