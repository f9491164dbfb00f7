"""Square roots of covariance and scatter matrices.

A *root* of a matrix S is any R with RᵀR = S. Roots pool by stacking, keep twice the digits that
S does on nearly collinear columns, and overflow no sooner than the data. Each function here takes
one matrix, or a stack with one per class.
"""

import numpy as np
from numpy.typing import NDArray

from .._support.arrays import Array, Indices

# Beyond this, a sum of squares has overflowed or lost digits to underflow.
SAFE_SQUARE = 1e280
# Cholesky loses as many digits as the correlation matrix's condition number has.
WELL_CONDITIONED = 1e5


def are_safe(squares: Array) -> NDArray[np.bool_]:
    """Which sums of squares have all their digits."""
    return (squares > 1 / SAFE_SQUARE) & (squares < SAFE_SQUARE)


def diagonals(matrices: Array) -> Array:
    """The diagonal of each matrix."""
    return matrices.diagonal(0, -2, -1)


def column_norms(rows: Array) -> Array:
    """The length of each column, in any units."""
    with np.errstate(over="ignore"):
        squares = np.einsum("...ij,...ij->...j", rows, rows)
    norms = np.sqrt(squares)
    if not (safe := are_safe(squares)).all():
        norms[~safe] = np.hypot.reduce(rows.mT[~safe], axis=-1, initial=0.0)
    return norms


def diagonal_root(rows: Array) -> Array:
    """One row with the same column norms as ``rows``: all that independent features need."""
    return column_norms(rows)[..., None, :]


def triangular_root(rows: Array) -> Array:
    """The upper triangular R with RᵀR = rowsᵀrows, and no negative number on its diagonal."""
    if rows.shape[-2] > rows.shape[-1]:
        with np.errstate(over="ignore", invalid="ignore"):
            products = rows.mT @ rows
        if are_safe(diagonals(products)).all() and (quick := cholesky_root(products)) is not None:
            return quick
    root = np.asarray(np.linalg.qr(rows, mode="r"))
    return root * np.where(diagonals(root) < 0, -1.0, 1.0)[..., None]


def cholesky_root(products: Array) -> Array | None:
    """A triangular root, several times faster than by QR; ``None`` where it would be less exact."""
    scale = np.sqrt(diagonals(products))
    divisor = scale + (scale == 0)
    correlation = products / divisor[..., None]
    correlation /= divisor[..., None, :]
    diagonal = np.einsum("...ii->...i", correlation)
    try:
        # This succeeds only if every eigenvalue is above the shift.
        diagonal[...] = 1 - 1 / WELL_CONDITIONED
        np.linalg.cholesky(correlation.mT)
    except np.linalg.LinAlgError:
        return None
    diagonal[...] = 1
    return np.linalg.cholesky(correlation.mT).mT * scale[..., None, :]


def inverse_root(root: Array) -> Array:
    """R⁻¹ for a triangular R. By halves, it takes a quarter of the work of a general inverse."""
    if root.shape[-1] <= 16:
        return np.linalg.inv(root)
    half, inverse = root.shape[-1] // 2, np.zeros(root.shape)
    first = inverse[..., :half, :half] = inverse_root(root[..., :half, :half])
    second = inverse[..., half:, half:] = inverse_root(root[..., half:, half:])
    inverse[..., :half, half:] = -(first @ root[..., :half, half:]) @ second
    return inverse


def marginal_roots(roots: Array, columns: Indices) -> Array:
    """A stack of roots for ``columns`` alone, which are in increasing order.

    A stack of two dimensions holds the standard deviations of independent features.
    """
    if len(columns) == roots.shape[-1]:
        return roots
    if not len(columns):
        return np.empty((len(roots), 0))
    return roots[:, columns] if roots.ndim == 2 else triangular_root(roots[..., columns])
