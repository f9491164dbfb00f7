"""Square roots of covariance matrices, right in any units.

A *root* of a matrix S is any R with RᵀR = S. Roots pool by stacking, keep twice the digits that
S does on nearly collinear columns, and overflow no sooner than the data.
"""

import math
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from .._support.arrays import EPSILON, Array, Indices

# Beyond this, a sum of squares has overflowed or lost digits to underflow.
SAFE_SQUARE = 1e280
# Cholesky loses as many digits as the correlation matrix's condition number has.
WELL_CONDITIONED = 1e5


def sums_of_squares(rows: Array) -> Array:
    """``(rows**2).sum(axis=0)``, without the copy."""
    if rows.flags.f_contiguous:
        return np.vecdot(rows.T, rows.T)
    return np.einsum("ij,ij->j", rows, rows)


def squared_lengths(vectors: Array) -> Array:
    """``(vectors**2).sum(axis=-1)``, which is infinite for a vector that overflowed to NaN."""
    return np.fmin(np.einsum("...i,...i->...", vectors, vectors), np.inf)


@np.errstate(over="ignore")
def column_norms(rows: Array) -> Array:
    """The length of each column."""
    return square_roots(sums_of_squares(rows), [rows], 1)


def square_roots(variances: Array, deviations: Sequence[Array], n: int) -> Array:
    """The standard deviations. Any whose square is out of range are taken from the rows again."""
    std = np.sqrt(variances)
    if len(unsafe := _out_of_range(variances)):
        lengths = [np.hypot.reduce(rows[:, unsafe], initial=0.0) for rows in deviations]
        std[unsafe] = np.hypot.reduce(lengths) / math.sqrt(n)
    return std


def cholesky_factor(covariance: Array, deviations: Sequence[Array], n: int) -> Array:
    """The upper triangular root of a covariance; from its rows, if forming it has lost digits."""
    variances = covariance.diagonal()
    unsafe = _out_of_range(variances)
    # A variance of 0 is right if the column is constant, and not merely too small to square.
    if not (len(unsafe) and any(rows[:, unsafe].any() for rows in deviations)):
        std = np.sqrt(variances)
        divisor = std + (std == 0)
        correlation = covariance / divisor / divisor[:, None]
        with suppress(np.linalg.LinAlgError):
            # This succeeds only if every eigenvalue is above 1 / WELL_CONDITIONED.
            np.fill_diagonal(correlation, 1 - 1 / WELL_CONDITIONED)
            np.linalg.cholesky(correlation.T)
            np.fill_diagonal(correlation, 1)
            return np.linalg.cholesky(correlation.T).T * std
    return factor_from_rows(deviations, n)


def factor_from_rows(deviations: Sequence[Array], n: int) -> Array:
    """The same root by QR, which is slower but squares nothing. Too few rows give a short root."""
    root = np.asarray(np.linalg.qr(np.vstack(deviations), mode="r")) / math.sqrt(n)
    return root * np.where(root.diagonal() < 0, -1.0, 1.0)[:, None]


@np.errstate(over="ignore", invalid="ignore")
def triangular_root(rows: Array) -> Array:
    """The upper triangular R with RᵀR = rowsᵀrows, and no negative number on its diagonal."""
    count, width = rows.shape
    # On a small matrix, QR costs less than judging whether Cholesky would do.
    if count > width > 16:
        return cholesky_factor(rows.T @ rows, [rows], 1)
    return factor_from_rows([rows], 1)


@np.errstate(over="ignore", invalid="ignore")
def inverse_root(root: Array) -> Array:
    """R⁻¹ for a triangular R. By halves, it takes a quarter of the work of a general inverse."""
    if len(root) <= 32:
        return np.linalg.inv(root)
    half, inverse = len(root) // 2, np.zeros(root.shape)
    first = inverse[:half, :half] = inverse_root(root[:half, :half])
    second = inverse[half:, half:] = inverse_root(root[half:, half:])
    inverse[:half, half:] = -(first @ root[:half, half:]) @ second
    return inverse


def checked_factor(cov: Array) -> Array:
    """The Cholesky factor of a matrix that a user gives, or the reason that it is no covariance."""
    if (smallest := cov.diagonal().min()) <= 0:
        raise ValueError(
            f"the covariance is not positive definite: feature {cov.diagonal().argmin()} has "
            f"variance {smallest:g}"
        )
    # Judged as correlations, so that the verdict does not depend on units.
    std = np.sqrt(cov.diagonal())
    correlation = cov / std / std[:, None]
    if (asymmetry := abs(correlation - correlation.T)).max() > 1e-8:
        i, j = np.unravel_index(asymmetry.argmax(), cov.shape)
        raise ValueError(
            f"the covariance is not symmetric: entry [{i}, {j}] is {cov[i, j]}, "
            f"but entry [{j}, {i}] is {cov[j, i]}"
        )
    least, rounding = np.linalg.eigvalsh(correlation)[0], 4 * len(cov) * EPSILON
    if least <= rounding:
        fault = (
            "indefinite, which gives some combination of the features a negative variance"
            if least < -rounding
            else "singular, so one feature is a linear function of the others"
        )
        raise ValueError(f"the covariance is not positive definite: it is {fault}")
    return np.linalg.cholesky(cov).T


def _out_of_range(squares: Array) -> Indices:
    return (~((squares > 1 / SAFE_SQUARE) & (squares < SAFE_SQUARE))).nonzero()[0]
