"""Upper bounds on the Bayes error of two normal classes.

Since min(a, b) ≤ aˢ b¹⁻ˢ for 0 ≤ s ≤ 1, the error is at most P₀ˢ P₁¹⁻ˢ e^(−k(s)), where
e^(−k(s)) = ∫ p₀(x)ˢ p₁(x)¹⁻ˢ dx.
"""

from typing import Any

import numpy as np

from .inputs import Array
from .known_classes import Gaussians, priors_and_costs
from .likelihood_ratio import LogRatio


def bhattacharyya_bound(gaussians: Gaussians, priors: Any = None) -> float:
    """The bound at s = ½.

    >>> round(bhattacharyya_bound([Gaussian(0, 1), Gaussian(2, 9)]), 4)
    0.3504
    """
    weights, _ = priors_and_costs(gaussians, priors)
    return float(_bound(LogRatio(gaussians), weights, np.array([0.5]))[0])


def chernoff_bound(gaussians: Gaussians, priors: Any = None) -> float:
    """The bound at the best s, which is never above Bhattacharyya's.

    >>> round(chernoff_bound([Gaussian(0, 1), Gaussian(2, 9)]), 4)
    0.3332
    """
    ratio, (weights, _) = LogRatio(gaussians), priors_and_costs(gaussians, priors)
    low, high = 0.0, 1.0
    for _ in range(10):  # the bound is convex in s, so a grid can close in on its minimum
        s = np.linspace(low, high, 33)
        bounds = _bound(ratio, weights, s)
        best = int(bounds.argmin())
        low, high = s[max(best - 1, 0)], s[min(best + 1, len(s) - 1)]
    return float(bounds[best])


def _bound(ratio: LogRatio, priors: Array, s: Array) -> Array:
    shift, spread = ratio.shift[:, None], ratio.spread[:, None]
    blend = s * spread**2 + (1 - s)
    k = (s * (1 - s) * shift**2 / blend + np.log(blend) - 2 * s * np.log(spread)).sum(axis=0) / 2
    return priors[0] ** s * priors[1] ** (1 - s) * np.exp(-k)
