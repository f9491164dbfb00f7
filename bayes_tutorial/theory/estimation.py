"""Estimate the classes' means and covariances from their rows.

A *group* is the rows of one class, as their mean μ and their deviations x − μ.
"""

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
    """μ = (the sum of the rows) / n, and each row's deviation x − μ. This changes ``rows``."""
    mean = column_sums(rows) / len(rows)
    rows -= mean
    return refine_mean(mean, deviations=rows)  # corrects only for rounding


def estimate_covariances(
    groups: Sequence[CentredRows], model: str, ddof: int
) -> Sequence[Covariance]:
    """A covariance for each class: from its own group of rows, or from all the groups pooled."""
    match model:
        case "full":
            return [sample_covariance([group], ddof) for group in groups]
        case "shared":
            pooled = sample_covariance(groups, ddof)
            return [pooled for _ in groups]
        case "diagonal":
            return [sample_variances([group], ddof) for group in groups]
        case "spherical":
            sphere = sample_variances(groups, ddof).spherical()
            return [sphere for _ in groups]
    raise ValueError(f"covariance must be one of {listed(COVARIANCE_MODELS)}, but got {model!r}")


@np.errstate(over="ignore", invalid="ignore")
def sample_covariance(groups: Sequence[CentredRows], ddof: int) -> FullCovariance:
    """Σ = the sum of (x − μ)(x − μ)ᵀ over all the rows, divided by their number n.

    Each group has its own μ. With ``ddof=1``, the divisor is less by 1 for each group.
    """
    tables = [group.deviations for group in groups]
    divisor = sum(len(D) - ddof for D in tables)
    if divisor < len(groups[0].mean):  # more features than rows: save the memory that Σ would take
        return FullCovariance(factor_from_rows(tables, divisor))

    # If the rows of D are one group's deviations, DᵀD is the sum of (x − μ)(x − μ)ᵀ over them.
    covariance: Any = sum(D.T @ D for D in tables) / divisor

    # The rows are needed again only if rounding has spoilt the matrix.
    return FullCovariance(cholesky_factor(covariance, tables, divisor))


@np.errstate(over="ignore")
def sample_variances(groups: Sequence[CentredRows], ddof: int) -> DiagonalCovariance:
    """The diagonal of ``sample_covariance``: for each feature, the sum of (x − μ)² over n."""
    tables = [group.deviations for group in groups]
    divisor = sum(len(D) - ddof for D in tables)
    variances: Any = sum(sums_of_squares(D) for D in tables) / divisor
    return DiagonalCovariance(square_roots(variances, tables, divisor))


def shrink(
    covariances: Sequence[Covariance], groups: Sequence[CentredRows], gamma: float, ddof: int
) -> Sequence[Covariance]:
    """(1 − γ) Σ + γ D for each class, where D is the diagonal of the pooled covariance."""
    pooled_std = sample_variances(groups, ddof).std
    # A feature that varies within no class takes its spread from between the classes.
    target_std = np.where(pooled_std > 0, pooled_std, overall_std(groups, ddof))
    # A covariance that the classes share is shrunk once, and stays shared.
    shrunk = {each: each.shrunk(target_std, gamma) for each in set(covariances)}
    return [shrunk[each] for each in covariances]
