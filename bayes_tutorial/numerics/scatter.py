"""Sums of squares about the mean, kept as square roots.

A *root* of a matrix S is any R with RᵀR = S. Roots pool by stacking, keep twice the digits that
S does on nearly collinear columns, and overflow no sooner than the data.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..inputs import EPSILON, Array

# Beyond this, a sum of squares has overflowed or lost digits to underflow.
SAFE_SQUARE = 1e280
# Cholesky loses as many digits as the correlation matrix's condition number has.
WELL_CONDITIONED = 1e5


def column_norms(rows: Array) -> Array:
    """The length of each column, in any units."""
    with np.errstate(over="ignore"):
        squares = np.einsum("ij,ij->j", rows, rows)
    norms = np.sqrt(squares)
    if (unsafe := ~_are_safe(squares)).any():
        norms[unsafe] = np.hypot.reduce(rows[:, unsafe], axis=0, initial=0.0)
    return norms


def diagonal_root(rows: Array) -> Array:
    """One row with the same column norms as ``rows``: all that independent features need."""
    return column_norms(rows)[None]


def triangular_root(rows: Array) -> Array:
    """The upper triangular R with RᵀR = rowsᵀrows, and no negative number on its diagonal."""
    if len(rows) > rows.shape[1] and (quick := _cholesky_root(rows)) is not None:
        return quick
    root = np.asarray(np.linalg.qr(rows, mode="r"))
    return root * np.where(root.diagonal() < 0, -1.0, 1.0)[:, None]


def _cholesky_root(rows: Array) -> Array | None:
    """Several times faster than QR; ``None`` where it would be less exact."""
    with np.errstate(over="ignore", invalid="ignore"):
        products = rows.T @ rows
    if not _are_safe(products.diagonal()).all():
        return None
    scale = np.sqrt(products.diagonal())
    correlation = products / scale / scale[:, None]
    try:
        # This succeeds only if every eigenvalue is above the shift.
        np.linalg.cholesky(correlation - np.eye(len(scale)) / WELL_CONDITIONED)
    except np.linalg.LinAlgError:
        return None
    return np.linalg.cholesky(correlation).T * scale


def _are_safe(squares: Array) -> NDArray[np.bool_]:
    return (squares > 1 / SAFE_SQUARE) & (squares < SAFE_SQUARE)


@dataclass(frozen=True)
class Scatter:
    """How many rows there are, where they centre, and how they spread."""

    count: int
    mean: Array
    remainder: Array
    """What rounding cut from the mean. It matters at an offset such as a Unix time."""
    root: Array
    """A root of Σ (x − mean)(x − mean)ᵀ, with zeros in each constant column."""

    @classmethod
    def of(cls, rows: Array, take_root: Callable[[Array], Array]) -> Self:
        """Summarise rows, with ``triangular_root`` or ``diagonal_root``."""
        with np.errstate(over="ignore", invalid="ignore"):
            # Measured from a row of the data, a constant column is exactly zero.
            shifted = np.subtract(rows, rows[0], order="F")
            shift = shifted.mean(axis=0)
        if not np.isfinite(shift).all():
            raise ValueError("X has values too large to add up: divide them by a constant")
        shifted -= shift
        return cls._about(rows[0], shift, len(rows), take_root(shifted))

    @classmethod
    def total(cls, parts: Sequence[Self], take_root: Callable[[Array], Array]) -> Self:
        """The scatter of all the parts' rows together: within the parts, plus between them."""
        counts = np.array([part.count for part in parts])
        offsets = np.array([part.mean - parts[0].mean + part.remainder for part in parts])
        shift = counts / counts.sum() @ offsets
        between = np.sqrt(counts)[:, None] * (offsets - shift)
        root = take_root(np.vstack([*(part.root for part in parts), between]))
        return cls._about(parts[0].mean, shift, int(counts.sum()), root)

    @classmethod
    def _about(cls, origin: Array, shift: Array, count: int, root: Array) -> Self:
        mean = origin + shift
        # 0.1 + 0.2 beside 0.3 is a constant column too.
        root[:, column_norms(root) <= EPSILON * np.sqrt(count) * abs(mean)] = 0
        return cls(count, mean, origin - mean + shift, root)
