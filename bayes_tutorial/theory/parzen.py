"""Parzen windows: a density with no assumed shape, and the Bayes classifier built on it."""

import math
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .._numerics.blocks import all_differences, blocks, rows_by_class
from .._support.arrays import Array
from .._support.base_classifier import Classifier
from .._support.features import density_points, training_features
from .._support.labels import labelled_rows
from .._support.names import Names
from .._support.wording import counted
from .classifier import discriminants, log_posteriors, posteriors
from .covariance import DiagonalCovariance
from .decision import minimum_error
from .gaussian import Gaussian

BLOCK = 2**17
"""How many differences are held at once, unless a single point needs more."""


class Parzen:
    """p(x) = (1/n) Σᵢ N(x; xᵢ, h²I): the mean of n normal bumps, one on each row xᵢ of X.

    The bandwidth h is in the units of X and is the same for every feature, so scale them first.
    Points have their features on the last axis; in one dimension, plain numbers will do. If
    both X and the points have names for their features, they are matched by name.

    >>> density = Parzen([1, 2, 4], bandwidth=1)
    >>> print(density.pdf(2).round(4), density.pdf(100), density.logpdf(100).round())
    0.2316 0.0 -4610.0
    """

    def __init__(self, X: Any, bandwidth: float) -> None:
        if not isinstance(bandwidth, Real) or not 0 < bandwidth < math.inf:
            raise ValueError(f"the bandwidth must be a finite number above 0, not {bandwidth!r}")
        features = training_features(X)
        self.rows: Array = features.values.copy(order="F")
        self.names: Names | None = features.names
        self.bandwidth: float = float(bandwidth)

    @property
    def dim(self) -> int:
        """The number of features, d."""
        return self.rows.shape[1]

    def logpdf(self, x: Any) -> Any:
        """ln p(x), which stays finite far from the rows, where p(x) itself rounds to 0."""
        points = density_points(x, self.dim, self.names)
        return self._log_mean(points.reshape(-1, self.dim)).reshape(points.shape[:-1])[()]

    def pdf(self, x: Any) -> Any:
        """The density p(x)."""
        return np.exp(self.logpdf(x))

    def leave_one_out(self) -> Array:
        """ln p(xᵢ) at each row, from the bumps on the other rows. A good h makes their mean high.

        >>> Parzen([1, 2, 4], bandwidth=1).leave_one_out().round(2)
        array([-2.09, -1.91, -3.53])
        """
        if len(self.rows) < 2:
            raise ValueError("leaving one row out needs at least 2 rows, but there is only 1")
        return self._log_mean(self.rows, skip_own=True)

    def _log_mean(self, points: Array, skip_own: bool = False) -> Array:
        covariance = DiagonalCovariance(np.full(self.dim, self.bandwidth))
        bump = Gaussian.from_parts(np.zeros(self.dim), covariance)
        log_sums = np.empty(len(points))
        for block in blocks(len(points), max(BLOCK // self.rows.size, 1)):
            log_bumps = bump.logpdf(all_differences(points[block], self.rows))
            if skip_own:
                np.fill_diagonal(log_bumps[:, block], -np.inf)
            log_sums[block] = log_sum_exp(log_bumps)
        n = len(self.rows) - 1 if skip_own else len(self.rows)
        return log_sums - math.log(n)

    def __repr__(self) -> str:
        size = f"{counted(len(self.rows), 'row')} of {counted(self.dim, 'feature')}"
        return f"<Parzen: {size}, bandwidth {self.bandwidth:g}>"


class ParzenBayes(Classifier):
    """Classify by Bayes' rule, with a Parzen density for each class.

    :param bandwidth: h, for every class and feature. Nothing is scaled for you.
    :param priors: As for ``NormalBayes``: ``None`` takes the class frequencies. They are read at
        each prediction, so they can change without refitting.

    Far points get proper posteriors, up to about 10¹⁵ times the width of the data. Beyond that,
    rounding makes every row equally far, and the posteriors tell nothing.

    >>> model = ParzenBayes(bandwidth=1).fit([0, 1, 4, 5, 8, 9], list("aabbaa"))
    >>> print(model.predict([0.5, 4.5, 8.5, 1000]))
    ['a' 'b' 'a' 'a']
    """

    def __init__(self, bandwidth: float = 1.0, priors: Any = None) -> None:
        self.bandwidth = bandwidth
        self.priors = priors

    def fit(self, X: Any, y: Any) -> Self:
        """Keep each class's rows as its density, in ``densities_``."""
        features, classes, codes = labelled_rows(X, y)
        features.require_complete()
        self._check_settings(classes.tolist())
        class_rows = rows_by_class(features.values, codes, len(classes))
        densities = [Parzen(rows, self.bandwidth) for rows in class_rows]
        for density in densities:
            density.names = features.names
        self.densities_ = dict(zip(classes.tolist(), densities, strict=True))
        counts = [len(density.rows) for density in densities]
        self._remember(classes, counts, features.width, features.names)
        return self

    def predict_proba(self, X: Any) -> Array:
        """The posteriors P(ωₖ | x), with a row per point and a column per class."""
        return posteriors(self._discriminants(X)).T

    def predict_log_proba(self, X: Any) -> Array:
        """ln P(ωₖ | x), with a row per point and a column per class."""
        return log_posteriors(self._discriminants(X)).T

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class of each point. A tie goes to the first."""
        decisions = minimum_error(self.predict_proba(X))
        return self.classes_.take(decisions)

    def _discriminants(self, X: Any) -> Array:
        query = self._query(X)
        query.require_complete()
        densities: list[Any] = list(self.densities_.values())  # each has a Gaussian's logpdf
        g = discriminants(densities, self.priors_, query.values)
        if len(lost := np.flatnonzero(np.isinf(g.max(axis=0)))):
            raise ValueError(
                f"row {lost[0]} of X is so many bandwidths from every training row that even "
                "its log density overflows: check the units, or use a larger bandwidth"
            )
        return g


def log_sum_exp(exponents: Array) -> Array:
    """ln Σ eᵃ along each row. The largest term is taken out first, so the sum can't underflow.

    >>> log_sum_exp(np.array([[-1000.0, -1000.0], [-np.inf, -np.inf]])).round(2)
    array([-999.31,    -inf])
    """
    largest = exponents.max(axis=1)
    shift = np.where(np.isfinite(largest), largest, 0)
    # The largest term is now 1, so the floor acts only on a row that is all −∞.
    return largest + np.log(np.exp(exponents - shift[:, None]).sum(axis=1).clip(1))
