"""Say why a covariance is singular, and what would cure it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..inputs import Array, Features, Indices, counted, listed
from .densities import root_of_columns
from .rank import find_relations
from .scatter import Scatter


def degenerate_columns(root: Array, noise: Array, columns: Indices) -> Indices:
    """The columns with no spread, or else the first set that is linearly dependent, or none."""
    constant = columns[~np.atleast_2d(root)[:, columns].any(axis=0)]
    if len(constant) or root.ndim == 1:
        return constant
    relations = find_relations(root_of_columns(root, columns), noise[columns])
    return columns[relations[0].columns] if relations else columns[:0]


def singular_cause(
    features: Features,
    classes: Sequence[Any],
    scatters: Sequence[Scatter],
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
        if scatters[culprit].count == 1:
            return f"{where} has only one row (1 sample), so it has no spread in {named}"
        if scatters[culprit].count <= rank_needed:
            return f"{where} has {scatters[culprit].count} rows, too few for {width}"

    varies = np.array([scatter.root[:, columns].any() for scatter in scatters])
    if not varies.any():
        return (
            f"{named} {verb} constant within each class ({listed(classes)}) yet different between "
            "them. That separates the classes perfectly: check that the label has not leaked "
            "into the features"
        )
    if culprit is not None and not varies[culprit]:
        return f"{named} {verb} constant within {where} but not in every class"
    return f"{named} {verb} linearly dependent within {where}, though not in the data as a whole"
