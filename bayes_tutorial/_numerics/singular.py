"""Say why a covariance is singular, and what would cure it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._support.arrays import Array, Indices
from .._support.features import Features
from .._support.wording import counted, listed
from .rank import clearly_full_rank, find_relations, rounding_noise
from .roots import marginal_roots
from .scatter import Scatter


def first_degenerate(
    means: Array, roots: Array, precision: Array | None, columns: Indices
) -> tuple[int, Indices] | None:
    """The first of a stack of roots that is singular in ``columns``, and the columns to blame.

    Those are the columns with no spread, or else the first set that is linearly dependent, within
    the rounding of data that were stored with ``precision``.
    """
    if roots.ndim == 2:
        if (deviations := marginal_roots(roots, columns)).all():
            return None
        k = int(deviations.all(axis=1).argmin())
        return k, columns[deviations[k] == 0]

    magnitudes = means if len(roots) == len(means) else abs(means).max(axis=0, keepdims=True)
    noises = 0 * magnitudes if precision is None else rounding_noise(magnitudes, roots, precision)
    marginals, noises = marginal_roots(roots, columns), noises.take(columns, axis=1)
    if clearly_full_rank(marginals, noises):
        return None
    for k, (root, marginal, noise) in enumerate(zip(roots, marginals, noises, strict=True)):
        if len(constant := columns[~root[:, columns].any(axis=0)]):
            return k, constant
        if relations := find_relations(marginal, noise):
            return k, columns[relations[0].columns]
    return None


def singular_cause(
    features: Features,
    classes: Sequence[Any],
    scatter: Scatter,
    culprit: int | None,
    columns: Indices,
    rank_needed: int,
) -> str:
    """Why ``columns`` are degenerate in class ``culprit``, or in the pooled covariance."""
    named = features.columns(columns)
    width = counted(features.values.shape[1], "feature")
    verb = "is" if len(columns) == 1 else "are"

    if culprit is None:
        where = f"each class ({listed(classes)})"
        if len(features.values) - len(classes) < rank_needed:
            return f"{len(features.values)} rows in {len(classes)} classes are too few for {width}"
    else:
        where = f"class {listed([classes[culprit]])}"
        if scatter.counts[culprit] == 1:
            return f"{where} has only one row (1 sample), so it has no spread in {named}"
        if scatter.counts[culprit] <= rank_needed:
            return f"{where} has {scatter.counts[culprit]} rows, too few for {width}"

    varies = np.array([root[:, columns].any() for root in scatter.roots])
    if not varies.any():
        return (
            f"{named} {verb} constant within each class ({listed(classes)}) yet different between "
            "them. That separates the classes perfectly: check that the label has not leaked "
            "into the features"
        )
    if culprit is not None and not varies[culprit]:
        return f"{named} {verb} constant within {where} but not in every class"
    return f"{named} {verb} linearly dependent within {where}, though not in the data as a whole"
