"""The flat subspace that holds every training row, when some columns determine others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._support.arrays import Array, Indices
from ..theory.covariance import FullCovariance
from ..theory.estimation import sample_variances
from ..theory.gaussian import Gaussian
from .centring import CentredRows, between_classes
from .rank import find_relations, rounding_noise
from .roots import factor_from_rows


class Projection(NamedTuple):
    """Moves points to the nearest place on the hull, in pooled standard deviations.

    That is what a model does as its shrinkage goes to 0: the distance from the hull is then the
    same for every class, so it cancels in Bayes' rule.
    """

    independent: Indices
    """The columns that fix a place on the hull."""
    origin: Array
    remainder: Array
    normals: Array
    """A column for each relation. A point's deviation times this is how far it is off the hull."""
    corrections: Array

    @np.errstate(over="ignore", invalid="ignore")
    def __call__(self, points: Array) -> Array:
        """The projected points, in the independent columns."""
        off_hull = (points - self.origin - self.remainder) @ self.normals
        return points[:, self.independent] - off_hull @ self.corrections


class Hull:
    """The linear relations that hold in all the training rows, of whatever class."""

    def __init__(
        self, groups: Sequence[CentredRows], gaussians: Sequence[Gaussian], precision: Array
    ) -> None:
        counts = [len(group.deviations) for group in groups]
        within = [np.sqrt(n) * gaussian.root for n, gaussian in zip(counts, gaussians, strict=True)]
        self._total = FullCovariance(
            factor_from_rows([*within, between_classes(groups)], sum(counts))
        )
        self._origin, self._remainder = groups[0].mean, groups[0].remainder
        self._noise = rounding_noise(self._origin, self._total.std, precision)
        # A column with no spread within the classes is refused before anything is projected.
        pooled_std = sample_variances(groups, 0).std
        self._units = np.where(pooled_std > 0, pooled_std, self._total.std)

    def projection(self, columns: Indices) -> Projection | None:
        """For points that have only ``columns``. ``None`` if those are independent."""
        relations = list(find_relations(self._total.marginal(columns), self._noise[columns]))
        if not relations:
            return None
        units, weights = self._units[columns], np.zeros((len(columns), len(relations)))
        for own, relation in zip(weights.T, relations, strict=True):
            own[relation.columns] = relation.weights
        dependent = [relation.columns[-1] for relation in relations]
        independent = np.delete(np.arange(len(columns)), dependent)
        # The least step, in units, that makes every relation hold.
        corrections = np.linalg.pinv(weights * units[:, None]) * units
        origin, remainder = self._origin[columns], self._remainder[columns]
        return Projection(independent, origin, remainder, weights, corrections[:, independent])
