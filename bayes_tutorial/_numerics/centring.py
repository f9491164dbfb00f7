"""Deviations from a mean that are right at any offset, and exactly 0 in a constant column."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .._support.arrays import EPSILON, Array, Indices
from .roots import column_norms

# A mean within this many deviations of 0 is rounded too little to matter.
HARMLESS_OFFSET = 100


class CentredRows(NamedTuple):
    """The rows of one class, as their mean and their deviations from it."""

    mean: Array
    remainder: Array
    """What rounding cut from the mean. It matters at an offset such as a Unix time."""
    deviations: Array

    def select(self, columns: Indices) -> Self:
        return type(self)(self.mean[columns], self.remainder[columns], self.deviations[:, columns])


def refine_mean(mean: Array, deviations: Array) -> CentredRows:
    """Move what rounding left of the mean out of the deviations, which change in place."""
    spread = abs(deviations[:8]).max(axis=0)
    if (abs(mean) < HARMLESS_OFFSET * spread).all():
        return CentredRows(mean, np.zeros(len(mean)), deviations)
    if not np.isfinite(shift := deviations.mean(axis=0)).all():
        raise ValueError("X has values too large to add up: divide them by a constant")
    deviations -= shift
    refined = mean + shift
    std = column_norms(deviations) / math.sqrt(len(deviations))
    deviations[:, _is_rounding(std, refined)] = 0
    return CentredRows(refined, mean - refined + shift, deviations)


def without_constant_columns(groups: list[CentredRows]) -> tuple[list[CentredRows], Indices]:
    """The groups in the columns that vary within or between them, and those columns."""
    varies = abs(groups[0].deviations[:8]).max(axis=0) > 0
    if varies.all():
        return groups, np.arange(len(varies))
    varies |= ~_is_rounding(overall_std(groups, 0), groups[0].mean)
    for group in groups:
        varies[~varies] = group.deviations[:, ~varies].any(axis=0)
    (columns,) = varies.nonzero()
    if not len(columns):
        raise ValueError("every column of X is constant, so nothing tells the classes apart")
    return groups if varies.all() else [group.select(columns) for group in groups], columns


def between_classes(groups: Sequence[CentredRows]) -> Array:
    """A root of Σ nₖ (μₖ − μ)(μₖ − μ)ᵀ, where μ is the mean of all the rows."""
    counts = np.array([len(group.deviations) for group in groups])
    steps = np.array([group.mean - groups[0].mean + group.remainder for group in groups])
    return np.sqrt(counts)[:, None] * (steps - counts / counts.sum() @ steps)


def overall_std(groups: Sequence[CentredRows], ddof: int) -> Array:
    """The standard deviation over all the rows, of a column that is constant within each group."""
    count = sum(len(group.deviations) for group in groups)
    return column_norms(between_classes(groups)) / math.sqrt(count - ddof)


def _is_rounding(std: Array, mean: Array) -> NDArray[np.bool_]:
    """0.1 + 0.2 beside 0.3 is a constant column too."""
    return std <= EPSILON * abs(mean)
