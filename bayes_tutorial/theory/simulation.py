"""Simulate the Bayes error of any number of normal classes, however small it is.

Points drawn from the classes themselves would hardly ever land where a rare error happens. So they
are drawn where two classes overlap, and weighted to make up for that: *importance sampling*.

Write wₖ(x) for P(ωₖ) p(x | ωₖ).

1. The error is the integral of e(x) = Σ wₖ − max wₖ.
2. e(x) is at most q(x) = Σ wᵢˢ wⱼ¹⁻ˢ, summed over all pairs of classes. Each pair has its own s
   between 0 and 1: the one that gives Chernoff's bound (see bounds.py).
3. Each term of q is a normal density times that pair's bound, so we can draw points from q.
4. The error is then the sum of the bounds, times the mean of e / q, which lies between 0 and 1.
"""

import math
from itertools import combinations
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from .._numerics.blocks import block_rows, blocks
from .._support.arrays import Array
from .._support.known_classes import Gaussians, by_class, possible_classes
from .bounds import least_bound
from .classifier import NormalBayes
from .likelihood_ratio import LogRatio

SAMPLES = 200_000


class Estimate(NamedTuple):
    """A simulated value, and the standard deviation that it would have over many seeds."""

    value: float
    standard_error: float


def estimate_bayes_error(
    gaussians: Gaussians, priors: Any = None, n: int = SAMPLES, seed: int = 0
) -> Estimate:
    """Simulate the Bayes error from n points, which are drawn where the classes overlap.

    >>> value, standard_error = estimate_bayes_error([Gaussian(mean, 1) for mean in (0, 2, 4)])
    >>> print(f"{value:.2f} ± {standard_error:.4f}")
    0.21 ± 0.0002
    """
    if not isinstance(n, Integral) or n < 2 * len(by_class(gaussians)):
        raise ValueError(f"n must be a whole number, at least 2 for each class, but got {n!r}")
    classes, weights = possible_classes(gaussians, priors)
    pairs = list(combinations(range(len(classes)), 2))
    ratios = [LogRatio([classes[i], classes[j]]) for i, j in pairs]
    best = [least_bound(ratio, weights[[*pair]]) for ratio, pair in zip(ratios, pairs, strict=True)]
    s, bounds = np.reshape(best, (-1, 2)).T
    if not bounds.any():
        return Estimate(0.0, 0.0)

    model, random = NormalBayes.from_gaussians(classes, weights), np.random.default_rng(seed)
    first, second = np.transpose(pairs)

    def error_over_bound(points: Array) -> Array:
        # The posteriors are the wₖ over their sum, which cancels in the ratio.
        logs = model.predict_log_proba(points).clip(-1e300)  # since 0 × −∞ would be NaN
        losers = np.sort(logs)[:, :-1]  # all but the largest
        terms = s * logs[:, first] + (1 - s) * logs[:, second]
        largest = terms.max(axis=1, keepdims=True)
        return np.exp(losers - largest).sum(axis=1) / np.exp(terms - largest).sum(axis=1)

    counts = random.multinomial(n, bounds / bounds.sum())  # how many points each pair gets
    size = block_rows(max(len(pairs), classes[0].dim))
    shares = np.concatenate(
        [
            error_over_bound(ratio.blend(power).sample(block.stop - block.start, random))
            for ratio, power, count in zip(ratios, s, counts, strict=True)
            for block in blocks(count, size)
        ]
    )
    total = float(bounds.sum())
    return Estimate(total * float(shares.mean()), total * float(shares.std(ddof=1)) / math.sqrt(n))
