"""How often a rule errs, and what that costs, when the class densities are known Gaussians.

Every function takes the Gaussians as a list, or as a dict by class name. Priors are equal unless
given. For two classes the results are exact, in any number of dimensions.
"""

import math
from itertools import pairwise
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from .._numerics.quadratic import normal_mass
from .._support.arrays import Array, finite_array
from .classifier import NormalBayes
from .decision import minimum_risk
from .known_classes import Gaussians, by_class, priors_and_costs
from .likelihood_ratio import LogRatio, ratio_rule
from .probability import class_priors

SAMPLES = 200_000
BLOCK_ROWS = 20_000


class Estimate(NamedTuple):
    """A simulated value, and the standard deviation that it would have over many seeds."""

    value: float
    standard_error: float


def bayes_error(gaussians: Gaussians, priors: Any = None) -> float:
    """The least error that any rule can have.

    For three or more classes no exact method is known, and this is the value of
    ``estimate_bayes_error``, which also gives its standard error.

    >>> round(bayes_error([Gaussian(0, 1), Gaussian(2, 1)]), 4)
    0.1587
    """
    if len(by_class(gaussians)) > 2:
        return estimate_bayes_error(gaussians, priors).value
    return bayes_risk(gaussians, priors)


def bayes_risk(
    gaussians: Gaussians, priors: Any = None, loss: Any = None, reject_cost: float | None = None
) -> float:
    """The least expected cost for two classes: R = Σᵢⱼ loss[i][j] P(decide i | ωⱼ) P(ωⱼ).

    >>> round(bayes_risk([Gaussian(0, 1), Gaussian(2, 1)], [0.9, 0.1], [[0, 6], [1, 0]]), 4)
    0.2307
    """
    rates = decision_rates(gaussians, priors, loss, reject_cost)
    weights, costs = priors_and_costs(gaussians, priors, loss, reject_cost)
    return float((costs * rates * weights).sum())


def class_errors(gaussians: Gaussians, priors: Any = None, loss: Any = None) -> Array:
    """For each of two classes, the share of its members that the Bayes rule gets wrong.

    >>> class_errors([Gaussian(0, 1), Gaussian(2, 1)], [0.9, 0.1]).round(3)
    array([0.018, 0.539])
    """
    rates = decision_rates(gaussians, priors, loss)
    return np.array([rates[1, 0], rates[0, 1]])


def decision_rates(
    gaussians: Gaussians, priors: Any = None, loss: Any = None, reject_cost: float | None = None
) -> Array:
    """P(decide i | truly j) under the Bayes rule for two classes. Rejections are a third row."""
    ratio = LogRatio(gaussians)
    weights, costs = priors_and_costs(gaussians, priors, loss, reject_cost)
    rates = np.zeros_like(costs)
    if ratio.is_constant:
        rates[minimum_risk(weights, costs)] = 1
        return rates
    cuts, decisions = ratio_rule(weights, costs)
    below, above = np.stack([ratio.tails(cut) for cut in [-math.inf, *cuts, math.inf]], axis=1)
    # Subtracting the smaller tails keeps the digits of a tiny rate.
    rates[decisions] = np.where(below[1:] < above[:-1], np.diff(below.T).T, -np.diff(above.T).T)
    return rates.clip(0) + 0.0


def threshold_error(gaussians: Gaussians, threshold: Any, priors: Any = None) -> float:
    """The error of deciding the first of two classes below ``threshold`` and the second above.

    With several thresholds, the decision changes at each.

    >>> round(threshold_error([Gaussian(0, 1), Gaussian(2, 1)], 1.5), 4)
    0.1877
    """
    classes = by_class(gaussians, priors)
    if len(classes) != 2 or any(gaussian.dim != 1 for gaussian in classes.values()):
        raise ValueError("a threshold needs exactly two classes with one feature")
    edges = np.sort([-math.inf, *finite_array(threshold, "the threshold").ravel(), math.inf])
    errors = []
    for k, gaussian in enumerate(classes.values()):
        pieces = list(pairwise((edges - gaussian.mean) / gaussian.std))
        errors.append(sum(normal_mass(*ends) for ends in pieces[1 - k :: 2]))
    return float(class_priors(priors, list(classes)) @ errors)


def estimate_bayes_error(
    gaussians: Gaussians, priors: Any = None, n: int = SAMPLES, seed: int = 0
) -> Estimate:
    """Simulate the Bayes error of any number of classes, from n points shared among them.

    It averages P(error | x) = 1 − max P(ω | x), which varies less than a count of mistakes does.
    An error far below 1/n is beyond its reach: the points never land where the classes overlap.

    >>> value, standard_error = estimate_bayes_error([Gaussian(mean, 1) for mean in (0, 2, 4)])
    >>> print(f"{value:.2f} ± {standard_error:.4f}")
    0.21 ± 0.0003
    """
    model = NormalBayes.from_gaussians(gaussians, priors)
    classes = by_class(gaussians)
    if not isinstance(n, Integral) or n < 2 * len(classes):
        raise ValueError(f"n must be a whole number, at least 2 for each class, but got {n!r}")
    random, each = np.random.default_rng(seed), n // len(classes)

    def chance_of_error(points: Array) -> Array:
        return np.sort(model.predict_proba(points))[:, :-1].sum(axis=1)

    means, variances = [], []
    for gaussian in classes.values():
        sizes = np.diff([*range(0, each, BLOCK_ROWS), each])
        chances = np.concatenate([chance_of_error(gaussian.sample(size, random)) for size in sizes])
        means.append(chances.mean())
        variances.append(chances.var(ddof=1) / each)
    return Estimate(float(model.priors_ @ means), math.sqrt(model.priors_**2 @ variances))
