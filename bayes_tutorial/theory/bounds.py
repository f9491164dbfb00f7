"""Upper bounds on the Bayes error of two normal classes.

Since min(a, b) ≤ aˢ b¹⁻ˢ for 0 ≤ s ≤ 1, the error is at most P₀ˢ P₁¹⁻ˢ e^(−k(s)), where
e^(−k(s)) = ∫ p₀(x)ˢ p₁(x)¹⁻ˢ dx.
"""

from typing import Any

import numpy as np

from .._support.arrays import Array
from .._support.known_classes import Gaussians, priors_and_costs
from .likelihood_ratio import LogRatio, StandardPair


def bhattacharyya_bound(gaussians: Gaussians, priors: Any = None) -> float:
    """The bound at s = ½.

    >>> round(bhattacharyya_bound([Gaussian(0, 1), Gaussian(2, 9)]), 4)
    0.3504
    """
    weights, _ = priors_and_costs(gaussians, priors)
    return bound_at(np.array([0.5]), LogRatio(gaussians), weights).item()


def chernoff_bound(gaussians: Gaussians, priors: Any = None) -> float:
    """The bound at the best s, which is never above Bhattacharyya's.

    >>> round(chernoff_bound([Gaussian(0, 1), Gaussian(2, 9)]), 4)
    0.3332
    """
    weights, _ = priors_and_costs(gaussians, priors)
    return float(least_bound(LogRatio(gaussians), weights)[1])


def bound_at(s: Array, pair: StandardPair, priors: Array) -> Array:
    """The bound at each s on the last axis. Any axes before the pair's features hold more pairs."""
    shift, spread, each = pair.shift[..., None], pair.spread[..., None], s[..., None, :]
    blend = each * spread**2 + (1 - each)
    terms = each * (1 - each) * shift**2 / blend + np.log(blend) - 2 * each * np.log(spread)
    return priors[0] ** s * priors[1] ** (1 - s) * np.exp(-terms.sum(axis=-2) / 2)


def least_bound(pair: StandardPair, priors: Array, rounds: int = 10) -> tuple[Array, Array]:
    """The best s and its bound. The bound is convex in s, so finer and finer grids close in."""
    best = np.full((*pair.shift.shape[:-1], 1), 0.5)
    for step in range(rounds):
        s = (best + np.arange(-16, 17) / 32 / 16**step).clip(0, 1)
        bounds = bound_at(s, pair, priors)
        best = np.take_along_axis(s, bounds.argmin(axis=-1, keepdims=True), axis=-1)
    return best[..., 0], bounds.min(axis=-1)
