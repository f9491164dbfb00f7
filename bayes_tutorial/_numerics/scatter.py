"""Where each class centres and how it spreads, with sums of squares kept as roots."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._support.arrays import EPSILON, Array, Indices
from .blocks import gather
from .moments import class_moments
from .roots import cholesky_root, column_norms, diagonal_root, triangular_root


class Scatter(NamedTuple):
    """A summary of rows, with the classes along the first axis of each array."""

    counts: Indices
    means: Array
    remainders: Array
    """What rounding cut from the means. It matters at an offset such as a Unix time."""
    roots: Array
    """Roots of Σ (x − mean)(x − mean)ᵀ, with zeros in each constant column.

    If pooled, there is one for all classes. For independent features, each is a single row.
    """


def class_scatter(
    values: Array, codes: Indices, correlated: bool = True, pooled: bool = False
) -> Scatter:
    """Summarise the rows of each class. ``codes`` has each row's class, by position."""
    members = _members(codes)
    counts = np.array([len(rows) for rows in members])
    return _from_moments(values, members, counts, correlated, pooled) or _from_rows(
        values, members, counts, correlated, pooled
    )


def total_scatter(scatter: Scatter, correlated: bool) -> Scatter:
    """The scatter of all the rows as one class: within the classes, plus between them."""
    counts, means, remainders, roots = scatter
    count = counts.sum(keepdims=True)
    offsets = means - means[0] + remainders
    shift = counts / count @ offsets
    between = np.sqrt(counts)[:, None] * (offsets - shift)
    root = _root(np.concatenate([*roots, between]), correlated)
    total = _about(count, means[:1], shift, root[None])
    _clear_constant_columns(root, count[0], total.means[0])
    return total


def _members(codes: Indices) -> list[Indices]:
    """The rows of each class. With few classes, a search for each is faster than one sort."""
    classes = int(codes.max()) + 1
    codes = codes.astype(np.min_scalar_type(classes))
    if classes <= 16:
        return [(codes == k).nonzero()[0] for k in range(classes)]
    return np.split(codes.argsort(kind="stable"), np.bincount(codes).cumsum()[:-1])


def _from_moments(
    values: Array, members: Sequence[Indices], counts: Indices, correlated: bool, pooled: bool
) -> Scatter | None:
    """The quick route, for data that can be squared without harm."""
    width = values.shape[1]
    if correlated and (len(values) - len(counts) if pooled else counts.min() - 1) < width:
        return None
    if (moments := class_moments(values, members, correlated)) is None:
        return None
    products = moments.products.sum(axis=0, keepdims=True) if pooled else moments.products
    roots = cholesky_root(products) if correlated else np.sqrt(products)[:, None]
    return None if roots is None else _about(counts, moments.origins, moments.shifts, roots)


def _from_rows(
    values: Array, members: Sequence[Indices], counts: Indices, correlated: bool, pooled: bool
) -> Scatter:
    """The careful route, which centres the rows exactly and never has to square them."""
    origins = values[[rows[0] for rows in members]]
    shifts, parts = np.empty_like(origins), []
    for rows, origin, shift in zip(members, origins, shifts, strict=True):
        with np.errstate(over="ignore", invalid="ignore"):
            # Measured from a row of the data, a constant column is exactly zero.
            shifted = np.subtract(gather(values, rows), origin, order="F")
            shift[:] = shifted.mean(axis=0)
        if not np.isfinite(shift).all():
            raise ValueError("X has values too large to add up: divide them by a constant")
        shifted -= shift
        parts.append(_root(shifted, correlated))
        _clear_constant_columns(parts[-1], len(rows), origin + shift)
    if pooled:
        parts = [_root(np.concatenate(parts), correlated)]
    roots = np.zeros((len(parts), max(map(len, parts)), values.shape[1]))
    for root, part in zip(roots, parts, strict=True):
        root[: len(part)] = part  # a class with few rows has a short root
    return _about(counts, origins, shifts, roots)


def _root(rows: Array, correlated: bool) -> Array:
    return triangular_root(rows) if correlated else diagonal_root(rows)


def _about(counts: Indices, origins: Array, shifts: Array, roots: Array) -> Scatter:
    means = origins + shifts
    return Scatter(counts, means, origins - means + shifts, roots)


def _clear_constant_columns(root: Array, count: int, mean: Array) -> None:
    """0.1 + 0.2 beside 0.3 is a constant column too."""
    root[:, column_norms(root) <= EPSILON * count**0.5 * abs(mean)] = 0
