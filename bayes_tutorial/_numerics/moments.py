"""Each class's mean and sums of products, in one pass over its rows.

The textbook shortcut Σxxᵀ − n m mᵀ cancels badly when the mean m is large. Measured from an
origin within a standard deviation of the mean, it loses one bit at most.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._support.arrays import EPSILON, Array, Indices
from .blocks import block_rows, centred, gather
from .roots import are_safe, diagonals

SAMPLE_ROWS = 32


class Moments(NamedTuple):
    """By class. The mean is ``origins + shifts``, and ``products`` is Σ (x − mean)(x − mean)ᵀ.

    For independent features, ``products`` holds only the diagonal.
    """

    origins: Array
    shifts: Array
    products: Array


def class_moments(values: Array, members: Sequence[Indices], correlated: bool) -> Moments | None:
    """The moments of each class's rows, which ``members`` lists; ``None`` if digits are lost."""
    counts = np.array([[len(rows)] for rows in members], dtype=float)
    with np.errstate(over="ignore", invalid="ignore"):
        origins = np.array([_rough_mean(values, rows) for rows in members])
        for _ in range(2):  # an outlier can spoil the first origin
            parts = [
                _sums(values, *each, correlated) for each in zip(members, origins, strict=True)
            ]
            sums, products, constant = map(np.array, zip(*parts, strict=True))
            squares, shifts = diagonals(products) if correlated else products, sums / counts
            # A column that varies only in its last bits is judged by the careful route.
            varies = squares > counts * (4 * EPSILON * origins) ** 2
            if not (are_safe(squares) & varies | constant).all():
                return None
            if (2 * sums * shifts <= squares).all():
                products -= sums[:, :, None] * shifts[:, None] if correlated else sums * shifts
                return Moments(origins, shifts, products)
            origins = origins + shifts
    return None


def _rough_mean(values: Array, rows: Indices) -> Array:
    sample = gather(values, rows[:: 1 + len(rows) // SAMPLE_ROWS])
    # Measured from a row of the data, a constant column is exactly zero.
    return sample[0] + (sample - sample[0]).sum(axis=0) / len(sample)


def _sums(values: Array, rows: Indices, origin: Array, correlated: bool) -> tuple[Array, ...]:
    """Σu and Σuuᵀ for u = x − origin, and the columns in which every u is 0."""
    # Adding up the blocks' matrices must cost far less than forming them.
    size = max(block_rows(len(origin)), 4 * len(origin) if correlated else 0)
    ones = np.ones(min(size, len(rows)))
    constant = np.ones(len(origin), dtype=bool)
    sums = np.zeros(len(origin))
    products = np.zeros(origin.shape * 2 if correlated else origin.shape)
    for start in range(0, len(rows), size):
        u = centred(gather(values, rows[start : start + size]), origin)
        sums += ones[: len(u)] @ u
        products += u.T @ u if correlated else np.einsum("ij,ij->j", u, u)
        constant &= (products.diagonal() if correlated else products) == 0
        if constant.any():  # or perhaps only too small to square
            constant[constant] = ~u[:, constant].any(axis=0)
    return sums, products, constant
