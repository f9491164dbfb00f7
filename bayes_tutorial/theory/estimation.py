"""Estimate each class's mean and covariance, under one of four covariance models.

Covariances are handled as roots (Σ = RᵀR), so dividing Σ by n divides R by √n, and adding two
covariances stacks their roots.
"""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from .._numerics.densities import ClassDensities
from .._numerics.hull import Hull
from .._numerics.rank import rounding_noise
from .._numerics.roots import column_norms, triangular_root
from .._numerics.scatter import Scatter, class_scatter, total_scatter
from .._numerics.singular import first_degenerate, singular_cause
from .._support.arrays import Array, Indices
from .._support.features import Features
from .._support.wording import listed

COVARIANCE_MODELS = ("full", "shared", "diagonal", "spherical")


def check_ddof(ddof: int) -> None:
    """Only n and n − 1 are offered as divisors."""
    if ddof not in (0, 1):
        raise ValueError(f"ddof must be 0 (divide by n) or 1 (by n − 1), but got {ddof!r}")


def estimate_densities(
    features: Features,
    classes: Sequence[Any],
    codes: Indices,
    covariance: str,
    shrinkage: float,
    ddof: int,
) -> tuple[Array, ClassDensities]:
    """The classes' frequencies and densities, or the reason that a covariance is singular."""
    _check_settings(covariance, shrinkage, ddof)
    correlated = covariance in ("full", "shared")
    pooled = covariance in ("shared", "spherical")

    scatter = class_scatter(features.values, codes, correlated, pooled)
    if ddof:
        _check_divisors(classes, scatter.counts, pooled)

    overall = total_scatter(scatter, correlated=False).roots[0, 0] / math.sqrt(len(codes) - ddof)
    (varying,) = overall.nonzero()
    if not len(varying):
        raise ValueError("every column of X is constant, so nothing tells the classes apart")

    roots = _covariance_roots(scatter, covariance, ddof, varying)
    if shrinkage:
        target = _pooled_deviations(scatter, ddof)
        roots = _shrink(roots, np.where(target > 0, target, overall), shrinkage)

    precision = None if shrinkage else features.precision
    hull, columns = None, varying
    fault = first_degenerate(scatter.means, roots, precision, columns)
    if fault and correlated and not shrinkage:
        # Harmless if the same relation holds across all classes: then one column is redundant.
        hull = _hull(scatter, features)
        columns, _ = hull.split(varying)
        fault = first_degenerate(scatter.means, roots, precision, columns)
    if fault:
        culprit = None if pooled else fault[0]
        rank_needed = len(columns) if correlated else 1
        cause = singular_cause(features, classes, scatter, culprit, fault[1], rank_needed)
        raise ValueError(
            f"the {covariance} covariance is singular: {cause}. "
            "Fit with shrinkage=0.1, or with data that vary in every direction within each class"
        )
    densities = ClassDensities(scatter.means, scatter.remainders, roots, varying, hull)
    return scatter.counts / len(codes), densities


def _covariance_roots(scatter: Scatter, covariance: str, ddof: int, varying: Indices) -> Array:
    """A root per class or one for all. For independent features, just standard deviations."""
    if covariance == "shared":
        return _pooled_root(scatter, ddof)[None]
    if covariance == "spherical":
        deviations = _pooled_deviations(scatter, ddof)
        sigma = column_norms(deviations[varying, None]) / math.sqrt(len(varying))
        return np.full((1, len(deviations)), sigma[0])
    roots = scatter.roots / np.sqrt(scatter.counts - ddof)[:, None, None]
    return roots if covariance == "full" else roots[:, 0]


def _pooled_root(scatter: Scatter, ddof: int) -> Array:
    """Σ = the classes' scatter matrices added up, over N (or over N − K)."""
    return np.concatenate(scatter.roots) / math.sqrt((scatter.counts - ddof).sum())


def _pooled_deviations(scatter: Scatter, ddof: int) -> Array:
    return column_norms(_pooled_root(scatter, ddof))


def _shrink(roots: Array, target: Array, shrinkage: float) -> Array:
    """(1 − γ) Σ + γ D, where D is diagonal with the standard deviations ``target``."""
    own, borrowed = math.sqrt(1 - shrinkage) * roots, math.sqrt(shrinkage) * target
    if roots.ndim == 2:
        return np.hypot(own, borrowed)
    return np.array([triangular_root(np.vstack([root, np.diag(borrowed)])) for root in own])


def _hull(scatter: Scatter, features: Features) -> Hull:
    total = total_scatter(scatter, correlated=True)
    mean, root = total.means[0], total.roots[0] / math.sqrt(total.counts[0])
    return Hull(mean, root, rounding_noise(mean, root, features.precision))


def _check_settings(covariance: str, shrinkage: float, ddof: int) -> None:
    if covariance not in COVARIANCE_MODELS:
        raise ValueError(
            f"covariance must be one of {listed(COVARIANCE_MODELS)}, but got {covariance!r}"
        )
    if not isinstance(shrinkage, Real) or not 0 <= shrinkage <= 1:
        raise ValueError(f"shrinkage must be a number from 0 to 1, but got {shrinkage!r}")
    check_ddof(ddof)


def _check_divisors(classes: Sequence[Any], counts: Indices, pooled: bool) -> None:
    lone = [name for name, count in zip(classes, counts, strict=True) if count == 1]
    if len(lone) == len(classes) or (lone and not pooled):
        raise ValueError(
            f"class {listed(lone)} has only one row, so ddof=1 would divide by zero. "
            "Fit with ddof=0 and shrinkage=0.1, or add rows"
        )
