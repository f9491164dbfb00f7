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
    dependent: Indices
    origin: Array
    remainder: Array
    slopes: Array
    """From deviations in the independent columns to those in the dependent ones, on the hull."""
    corrections: Array
    """From what the dependent columns differ by to the step in the independent ones."""

    @np.errstate(over="ignore", invalid="ignore")
    def __call__(self, points: Array) -> Array:
        """The projected points, in the independent columns."""
        deviations = points - self.origin - self.remainder
        off_hull = deviations[:, self.dependent] - deviations[:, self.independent] @ self.slopes
        return points[:, self.independent] + off_hull @ self.corrections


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
        dependent = np.array([relation.columns[-1] for relation in relations])
        independent = np.delete(np.arange(len(columns)), dependent)
        slopes = np.zeros((len(independent), len(dependent)))
        for own, (involved, weights) in zip(slopes.T, relations, strict=True):
            own[independent.searchsorted(involved[:-1])] = -weights[:-1] / weights[-1]
        # Least squares, with every column in its own pooled standard deviations.
        own_units, other_units = self._units[columns[independent]], self._units[columns[dependent]]
        unit_slopes = slopes * own_units[:, None] / other_units
        fit = np.linalg.pinv(np.hstack([np.eye(len(independent)), unit_slopes]))[len(independent) :]
        corrections = fit * own_units / other_units[:, None]
        origin, remainder = self._origin[columns], self._remainder[columns]
        return Projection(independent, dependent, origin, remainder, slopes, corrections)
