"""Find the columns that are linear functions of other columns.

A column is dependent when what the earlier columns leave unexplained is no more than the rounding
in the data. That test, unlike ``det == 0``, gives the same verdict in any units.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .._support.arrays import EPSILON, Array, Indices
from ..theory.covariance import Covariance, FullCovariance

# As shares of a column's spread: the error of our own arithmetic, and the most that is ever
# put down to rounding, however coarsely the data were stored.
LEAST_NOISE, MOST_NOISE = 1e-13, 1e-3


class Relation(NamedTuple):
    """``weights @ (x - mean)[columns]`` is 0, but for rounding. The last column is dependent."""

    columns: Indices
    weights: Array


def rounding_noise(mean: Array, std: Array, precision: Array) -> Array:
    """How far rounding may have moved a typical value of each column.

    ``precision`` is the relative rounding error of the type that each column was stored in.
    """
    # Spreadsheets keep 15 digits, a little fewer than a float holds.
    noise = np.maximum(precision, 16 * EPSILON) * (abs(mean) + std)
    return np.minimum(np.maximum(noise, LEAST_NOISE * std), MOST_NOISE * std)


def degenerate_columns(covariance: Covariance, mean: Array, precision: Array) -> Indices:
    """The columns with no spread, or else the first set that is linearly dependent, if any."""
    std = covariance.std
    if std.all() and isinstance(covariance, FullCovariance):
        for relation in find_relations(covariance, rounding_noise(mean, std, precision)):
            return relation.columns
    return (std == 0).nonzero()[0]


def find_relations(covariance: FullCovariance, noise: Array) -> Iterator[Relation]:
    """One relation for each dependent column. No column may be constant."""
    if _clearly_full_rank(covariance, noise):
        return
    std = covariance.std
    unit, noise = covariance.root / std, noise / std

    # Gram–Schmidt, remembering how each basis vector is made from the independent columns.
    most = min(unit.shape)
    basis, recipes = np.zeros((most, len(unit))), np.zeros((most, most))
    independent: list[int] = []
    for index, column in enumerate(unit.T):
        rank, columns = len(independent), np.array([*independent, index])
        along = basis[:rank] @ column
        along += basis[:rank] @ (column - along @ basis[:rank])  # twice is enough
        rest = column - along @ basis[:rank]
        weights = np.append(-along @ recipes[:rank, :rank], 1)
        tolerance = min(abs(weights) @ noise[columns], MOST_NOISE)
        if (length := np.linalg.norm(rest)) > tolerance:
            basis[rank], recipes[rank, : rank + 1] = rest / length, weights / length
            independent.append(index)
        else:
            matters = abs(weights) > tolerance
            yield Relation(columns[matters], weights[matters] / std[columns[matters]])


@np.errstate(over="ignore", invalid="ignore")
def _clearly_full_rank(covariance: FullCovariance, noise: Array) -> bool:
    """Whether the noise, once whitened, is still below one standard deviation."""
    root = covariance.root
    if len(root) < len(noise) or not (root.diagonal() > noise).all():
        return False
    return bool((noise @ abs(covariance.whitener)).max() < 1)
