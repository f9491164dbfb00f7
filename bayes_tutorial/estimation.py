"""Estimate each class's mean and covariance, under one of four covariance models.

Covariances are handled as roots (Σ = RᵀR), so dividing Σ by n divides R by √n, and adding two
covariances stacks their roots.
"""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from .inputs import Array, Features, Indices, listed
from .numerics.densities import ClassDensities
from .numerics.hull import Hull
from .numerics.rank import rounding_noise
from .numerics.scatter import Scatter, column_norms, diagonal_root, triangular_root
from .numerics.singular import degenerate_columns, singular_cause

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
) -> ClassDensities:
    """Fit the classes, or refuse with the reason that their covariance is singular."""
    _check_settings(covariance, shrinkage, ddof)
    correlated = covariance in ("full", "shared")
    pooled = covariance in ("shared", "spherical")
    take_root = triangular_root if correlated else diagonal_root

    by_class = np.argsort(codes.astype(np.min_scalar_type(len(classes))), kind="stable")
    members = np.split(by_class, np.bincount(codes).cumsum()[:-1])
    scatters = [Scatter.of(features.values.take(rows, axis=0), take_root) for rows in members]
    if ddof:
        _check_divisors(classes, scatters, pooled)

    total = Scatter.total(scatters, diagonal_root)
    varying = np.flatnonzero(total.root[0])
    if not len(varying):
        raise ValueError("every column of X is constant, so nothing tells the classes apart")

    roots = _covariance_roots(scatters, covariance, ddof, varying)
    if shrinkage:
        target = _pooled_deviations(scatters, ddof)
        target = np.where(target > 0, target, total.root[0] / np.sqrt(total.count - ddof))
        roots = [_shrink(root, target, shrinkage) for root in roots]

    means = np.array([scatter.mean for scatter in scatters])
    magnitudes = abs(means).max(axis=0, keepdims=True) if pooled else means
    noises = [
        rounding_noise(magnitude, np.atleast_2d(root), features.precision) * (shrinkage == 0)
        for magnitude, root in zip(magnitudes, roots, strict=True)
    ]

    def first_fault(columns: Indices) -> tuple[int, Indices] | None:
        faults = (degenerate_columns(*pair, columns) for pair in zip(roots, noises, strict=True))
        return next(((k, fault) for k, fault in enumerate(faults) if len(fault)), None)

    hull, columns, fault = None, varying, first_fault(varying)
    if fault and correlated and not shrinkage:
        # Harmless if the same relation holds across all classes: then one column is redundant.
        hull = _hull(scatters, features)
        columns, _ = hull.split(varying)
        fault = first_fault(columns)
    if fault:
        culprit = None if pooled else fault[0]
        rank_needed = len(columns) if correlated else 1
        cause = singular_cause(features, classes, scatters, culprit, fault[1], rank_needed)
        raise ValueError(
            f"the {covariance} covariance is singular: {cause}. "
            "Fit with shrinkage=0.1, or with data that vary in every direction within each class"
        )
    remainders = np.array([scatter.remainder for scatter in scatters])
    return ClassDensities(means, remainders, roots, varying, hull)


def _covariance_roots(
    scatters: Sequence[Scatter], covariance: str, ddof: int, varying: Indices
) -> list[Array]:
    if covariance == "shared":
        return [triangular_root(_pooled_root(scatters, ddof))]
    if covariance == "spherical":
        deviations = _pooled_deviations(scatters, ddof)
        sigma = column_norms(deviations[varying, None]) / np.sqrt(len(varying))
        return [np.full_like(deviations, sigma[0])]
    roots = [scatter.root / np.sqrt(scatter.count - ddof) for scatter in scatters]
    return roots if covariance == "full" else [root[0] for root in roots]


def _pooled_root(scatters: Sequence[Scatter], ddof: int) -> Array:
    """Σ = the classes' scatter matrices added up, over N (or over N − K)."""
    divisor = sum(scatter.count - ddof for scatter in scatters)
    return np.vstack([scatter.root for scatter in scatters]) / np.sqrt(divisor)


def _pooled_deviations(scatters: Sequence[Scatter], ddof: int) -> Array:
    return column_norms(_pooled_root(scatters, ddof))


def _shrink(root: Array, target: Array, shrinkage: float) -> Array:
    """(1 − γ) Σ + γ D, where D is diagonal with the standard deviations ``target``."""
    own, borrowed = np.sqrt(1 - shrinkage) * root, np.sqrt(shrinkage) * target
    if root.ndim == 1:
        return np.hypot(own, borrowed)
    return triangular_root(np.vstack([own, np.diag(borrowed)]))


def _hull(scatters: Sequence[Scatter], features: Features) -> Hull:
    total = Scatter.total(scatters, triangular_root)
    root = total.root / np.sqrt(total.count)
    return Hull(total.mean, root, rounding_noise(total.mean, root, features.precision))


def _check_settings(covariance: str, shrinkage: float, ddof: int) -> None:
    if covariance not in COVARIANCE_MODELS:
        raise ValueError(
            f"covariance must be one of {listed(COVARIANCE_MODELS)}, but got {covariance!r}"
        )
    if not isinstance(shrinkage, Real) or not 0 <= shrinkage <= 1:
        raise ValueError(f"shrinkage must be a number from 0 to 1, but got {shrinkage!r}")
    check_ddof(ddof)


def _check_divisors(classes: Sequence[Any], scatters: Sequence[Scatter], pooled: bool) -> None:
    lone = [name for name, scatter in zip(classes, scatters, strict=True) if scatter.count == 1]
    if len(lone) == len(classes) or (lone and not pooled):
        raise ValueError(
            f"class {listed(lone)} has only one row, so ddof=1 would divide by zero. "
            "Fit with ddof=0 and shrinkage=0.1, or add rows"
        )
