"""Give the classifier's discriminants for a whole table, faster than their definition does.

Rows are taken a block at a time and go through the expansion. Those that it finds doubtful go
through the definition itself, and those that are too far out even for that are compared in pairs.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._support.arrays import TIE_TOLERANCE, Array, Indices
from .._support.features import Features
from ..theory.gaussian import Gaussian
from .blocks import Rows, faster_layout, row_numbers
from .densities import ClassDensities, Marginals
from .expansion import LARGE
from .far_points import far_discriminants
from .missing import blocks_by_marginals

Definition: TypeAlias = Callable[[Sequence[Gaussian], Array, Array], Array]
Rule: TypeAlias = Callable[[Array], NDArray[Any]]

# Up to this many log densities, multiplying out would cost more than it saves.
FEW_DENSITIES = 6


def accelerate(
    rule: Rule, definition: Definition, densities: ClassDensities, priors: Array, query: Features
) -> NDArray[Any]:
    """``rule(definition(gaussians, priors, points))``, for a rule with points on its last axis.

    The rule gets each point's discriminants up to a constant, and those that tie exactly equal.
    """
    count, result = len(query.values), None
    for rows, g in _discriminants(definition, densities, priors, query):
        part = rule(g)
        if isinstance(rows, slice) and part.shape[-1] == count:
            return part
        if result is None:
            result = np.empty((*part.shape[:-1], count), part.dtype)
        result[..., rows] = part
    assert result is not None
    return result


def first_largest(g: Array) -> Indices:
    """``g.argmax(axis=0)``, which is slow along so short an axis."""
    if (last := len(g) - 1) == 1:
        return (g[1] > g[0]).astype(np.intp)
    if g.shape[1] < 256:
        return g.argmax(axis=0)
    ranks = np.arange(last, 0, -1, dtype=np.min_scalar_type(last))
    is_largest = (g[:-1] == g.max(axis=0)).view(np.uint8)
    return (last - (is_largest * ranks[:, None]).max(axis=0)).astype(np.intp)


def _discriminants(
    definition: Definition, densities: ClassDensities, priors: Array, query: Features
) -> Iterator[tuple[Rows, Array]]:
    with np.errstate(divide="ignore"):
        log_priors = np.log(priors)

    @np.errstate(invalid="ignore")
    def by_definition(marginals: Marginals, points: Array, numbers: Indices) -> Array:
        g = definition(marginals.gaussians, priors, faster_layout(points))
        best = g.max(axis=0)
        g -= best
        if (far := ~(abs(best) < LARGE)).any():
            g[:, far] = far_discriminants(marginals.gaussians, priors, points[far])
            _refuse_overflow(g, numbers)
        g[g >= -TIE_TOLERANCE] = 0
        return g

    for rows, marginals, points in blocks_by_marginals(densities, query):
        if len(points) * len(priors) <= FEW_DENSITIES:
            yield rows, by_definition(marginals, points, row_numbers(rows))
            continue
        g, doubtful = marginals.expansion.discriminants(points, log_priors)
        if len(doubtful):
            g[:, doubtful] = by_definition(marginals, points[doubtful], row_numbers(rows)[doubtful])
        yield rows, g


def _refuse_overflow(g: Array, numbers: Indices) -> None:
    if (lost := ~(g.max(axis=0) < np.inf)).any():
        raise ValueError(
            f"query row {numbers[lost][0]} is too far from every class to compare them: "
            "its distance overflows. Check its units"
        )
