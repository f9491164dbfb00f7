"""The classes' Gaussians, over the columns that a query has and the model can use."""

from functools import cached_property

import numpy as np

from .._support.arrays import Array, Indices
from .._support.names import names_at
from ..theory.covariance import DiagonalCovariance
from ..theory.gaussian import Gaussian
from .expansion import Expansion, expand
from .hull import Hull, Projection


class Marginals:
    """The Gaussians for rows that have some columns, and the way from such rows to their points."""

    def __init__(
        self, gaussians: list[Gaussian], observed: Indices, projection: Projection | None
    ) -> None:
        self.gaussians, self.observed, self._projection = gaussians, observed, projection
        self.columns = observed if projection is None else observed[projection.independent]

    @cached_property
    def expansion(self) -> Expansion:
        return expand(self.gaussians)

    def points(self, rows: Array) -> Array:
        """Whole rows of X as points of the Gaussians."""
        if len(self.observed) < rows.shape[1]:
            rows = rows.take(self.observed, axis=1)
        rows = rows.astype(float, copy=False)
        return rows if self._projection is None else self._projection(rows)


class ClassDensities:
    """A Gaussian for each class, over the columns of X that vary. They are singular off a hull."""

    def __init__(self, gaussians: list[Gaussian], varying: Indices, hull: Hull | None = None):
        self._gaussians, self.varying, self._hull = gaussians, varying, hull
        self.complete = self.marginals(np.arange(len(varying)))

    def marginals(self, present: Indices) -> Marginals:
        """For rows that have only some of the varying columns, by position among those."""
        projection = self._hull.projection(present) if self._hull and len(present) else None
        kept = present if projection is None else present[projection.independent]
        return Marginals(_over(kept, self._gaussians), self.varying[present], projection)

    def log_likelihoods(self, row: Array) -> Array:
        """ln p(x | ωₖ) of each class at one row, from the values that it has."""
        marginals = self.marginals(np.flatnonzero(~np.isnan(row[self.varying])))
        point = marginals.points(row[None])
        return np.concatenate([gaussian.logpdf(point) for gaussian in marginals.gaussians])


def _over(kept: Indices, gaussians: list[Gaussian]) -> list[Gaussian]:
    """Each Gaussian's marginal. A covariance that they share stays shared."""
    if len(kept) == gaussians[0].dim:
        return gaussians
    marginal = {
        each: each.marginal(kept) if len(kept) else DiagonalCovariance(np.empty(0))
        for each in {gaussian.covariance for gaussian in gaussians}
    }
    return [
        Gaussian.from_parts(
            each.mean[kept],
            marginal[each.covariance],
            names_at(each.names, kept),
            each.remainder[kept],
        )
        for each in gaussians
    ]
