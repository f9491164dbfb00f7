"""Find the columns that are linear functions of other columns.

A column is dependent when what the earlier columns leave unexplained is no more than the rounding
in the data. That test, unlike ``det == 0``, gives the same verdict in any units.
"""

from dataclasses import dataclass

import numpy as np

from .._support.arrays import EPSILON, Array, Indices
from .roots import column_norms, diagonals, inverse_root

# As shares of a column's spread: the error of our own arithmetic, and the most that is ever
# put down to rounding, however coarsely the data were stored.
LEAST_NOISE, MOST_NOISE = 1e-13, 1e-3


@dataclass(frozen=True)
class Relation:
    """``weights @ (x - mean)[columns]`` is 0 within ``tolerance``. The last column is dependent."""

    columns: Indices
    weights: Array
    tolerance: float


def rounding_noise(mean: Array, root: Array, precision: Array) -> Array:
    """How far rounding may have moved a typical value of each column."""
    # Spreadsheets keep 15 digits, a little fewer than a float holds.
    return np.maximum(precision, 16 * EPSILON) * (abs(mean) + column_norms(root))


def find_relations(root: Array, noise: Array) -> list[Relation]:
    """One relation for each dependent column, given a root of the covariance."""
    if not np.tril(root, -1).any() and clearly_full_rank(root, noise):
        return []
    unit, noise, scale = _in_own_units(root, noise)

    # Gram–Schmidt, remembering how each basis vector is made from the independent columns.
    most = min(unit.shape)
    basis, recipes = np.zeros((most, len(unit))), np.zeros((most, most))
    independent: list[int] = []
    relations = []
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
            tolerance += abs(weights[~matters]).sum()
            columns = columns[matters]
            relations.append(Relation(columns, weights[matters] / scale[columns], tolerance))
    return relations


def clearly_full_rank(roots: Array, noises: Array) -> bool:
    """Whether no column is close to being dependent, in one triangular root or a whole stack."""
    if roots.shape[-2] != roots.shape[-1]:
        return False
    units, noises, _ = _in_own_units(roots, noises)
    if abs(diagonals(units)).min() < LEAST_NOISE:
        return False
    with np.errstate(over="ignore", invalid="ignore"):
        return bool((noises[..., None, :] @ abs(inverse_root(units))).max() < 1)


def _in_own_units(root: Array, noise: Array) -> tuple[Array, Array, Array]:
    scale = column_norms(root)
    scale[scale == 0] = 1
    noise = np.minimum(np.maximum(noise / scale, LEAST_NOISE), MOST_NOISE)
    return root / scale[..., None, :], noise, scale
