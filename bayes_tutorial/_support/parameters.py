"""Check the parameters of a Gaussian, and the settings that it is estimated with."""

from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any

import numpy as np

from .arrays import Array, Indices, finite_array
from .names import Names, are_no_names, order_by_name, row_names, split_names
from .wording import counted, listed


def mean_and_matrix(mean: Any, cov: Any) -> tuple[Array, Array, Names | None]:
    """A vector, a square matrix in the same order, and the features' names if either has any."""
    rows, columns = row_names(cov), tuple(cov.columns) if hasattr(cov, "columns") else None
    mean, names = split_names(mean)
    mean = np.atleast_1d(finite_array(mean, "the mean"))
    cov = np.atleast_2d(finite_array(cov, "the covariance"))
    if mean.ndim != 1 or not mean.size:
        raise ValueError(f"the mean must be a number or a vector, but has shape {mean.shape}")
    if cov.shape != (mean.size, mean.size):
        raise ValueError(
            f"a mean of {counted(mean.size, 'feature')} needs a covariance of shape "
            f"{(mean.size, mean.size)}, but got shape {cov.shape}"
        )
    if are_no_names(names, columns):
        names = columns
    # Rows without names of their own are in the order of the columns.
    if are_no_names(rows, columns):
        rows = columns
    for axis, given in enumerate([rows, columns]):
        if (order := order_by_name(given, names, "the covariance")) is not None:
            cov = cov.take(order, axis=axis)
    return mean, cov, names


def feature_positions(features: int | Sequence[int], dim: int) -> Indices:
    positions = np.atleast_1d(features)
    valid = positions.dtype.kind in "iu" and set(positions.tolist()) & set(range(dim))
    if not valid or len(valid) != len(positions):
        raise ValueError(
            f"features must be different positions from 0 to {dim - 1}, not {features}"
        )
    return positions


def check_shrinkage(shrinkage: Any) -> None:
    if not isinstance(shrinkage, Real) or not 0 <= float(shrinkage) <= 1:
        raise ValueError(f"shrinkage must be a number from 0 to 1, but got {shrinkage!r}")


def check_ddof(ddof: Any) -> None:
    """Only n and n − 1 are offered as divisors."""
    if ddof not in (0, 1):
        raise ValueError(f"ddof must be 0 (divide by n) or 1 (by n − 1), but got {ddof!r}")


def check_divisors(ddof: Any, classes: Iterable[Any], counts: Sequence[int], model: str) -> None:
    """Dividing by n − 1 needs two rows in each class or, to pool them, in some class."""
    check_ddof(ddof)
    lone = [name for name, count in zip(classes, counts, strict=True) if count == ddof]
    if len(lone) == len(counts) or (lone and model in ("full", "diagonal")):
        raise ValueError(
            f"class {listed(lone)} has only one row, so ddof=1 would divide by zero. "
            "Fit with ddof=0 and shrinkage=0.1, or add rows"
        )
