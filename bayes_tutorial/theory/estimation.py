"""Estimate the classes' means and covariances from their rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._numerics.blocks import rows_by_class
from .._numerics.centring import (
    CentredRows,
    Training,
    column_sums,
    overall_std,
    refine_mean,
    require_finite,
    without_constant_columns,
)
from .._numerics.roots import cholesky_factor, factor_from_rows, square_roots, sums_of_squares
from .._support.arrays import Array
from .._support.labels import labelled_rows
from .._support.wording import listed
from .covariance import Covariance, DiagonalCovariance, FullCovariance

COVARIANCE_MODELS = ("full", "shared", "diagonal", "spherical")


def centre_each_class(X: Any, y: Any) -> Training:
    """The rows of each class, as their mean and their deviations from it."""
    features, classes, codes = labelled_rows(X, y)
    groups = [centre(rows) for rows in rows_by_class(features.values, codes, len(classes))]
    require_finite(groups, features)
    return Training(features, classes, *without_constant_columns(groups))


@np.errstate(over="ignore", invalid="ignore")
def centre(rows: Array) -> CentredRows:
    """μ = (1/n) Σ x, and each row's deviation x − μ. The deviations overwrite ``rows``."""
    mean = column_sums(rows) / len(rows)
    rows -= mean
    return refine_mean(mean, deviations=rows)


def estimate_covariances(
    groups: Sequence[CentredRows], model: str, ddof: int
) -> Sequence[Covariance]:
    """A covariance for each class: from its own group of rows, or from all the groups pooled."""
    match model:
        case "full":
            return [sample_covariance([group], ddof) for group in groups]
        case "shared":
            return [sample_covariance(groups, ddof)] * len(groups)
        case "diagonal":
            return [sample_variances([group], ddof) for group in groups]
        case "spherical":
            return [sample_variances(groups, ddof).spherical()] * len(groups)
    raise ValueError(f"covariance must be one of {listed(COVARIANCE_MODELS)}, but got {model!r}")


@np.errstate(over="ignore", invalid="ignore")
def sample_covariance(groups: Sequence[CentredRows], ddof: int) -> FullCovariance:
    """The sum of (x − μ)(x − μ)ᵀ over the rows, divided by n. Each group has its own μ."""
    deviations = [group.deviations for group in groups]
    n = sum(len(rows) - ddof for rows in deviations)
    if n < len(groups[0].mean):  # fewer rows than features: the matrix could be vast
        return FullCovariance(factor_from_rows(deviations, n))
    covariance: Any = sum(rows.T @ rows for rows in deviations) / n
    return FullCovariance(cholesky_factor(covariance, deviations, n))


@np.errstate(over="ignore")
def sample_variances(groups: Sequence[CentredRows], ddof: int) -> DiagonalCovariance:
    """For each feature, the sum of (x − μ)² over the rows, divided by n."""
    deviations = [group.deviations for group in groups]
    n = sum(len(rows) - ddof for rows in deviations)
    variances: Any = sum(sums_of_squares(rows) for rows in deviations) / n
    return DiagonalCovariance(square_roots(variances, deviations, n))


def shrink(
    covariances: Sequence[Covariance], groups: Sequence[CentredRows], gamma: float, ddof: int
) -> Sequence[Covariance]:
    """(1 − γ) Σ + γ D for each class, where D is the diagonal of the pooled covariance."""
    if gamma == 0:
        return covariances
    pooled_std = sample_variances(groups, ddof).std
    # A feature that varies within no class takes its spread from between the classes.
    target_std = np.where(pooled_std > 0, pooled_std, overall_std(groups, ddof))
    # A covariance that the classes share is shrunk once, and stays shared.
    shrunk = {each: each.shrunk(target_std, gamma) for each in set(covariances)}
    return [shrunk[each] for each in covariances]
