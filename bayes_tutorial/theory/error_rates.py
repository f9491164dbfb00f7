"""How often a rule errs, and what that costs, when the class densities are known Gaussians.

Every function takes the Gaussians as a list, or as a dict by class name. Priors are equal unless
given. For two classes the results are exact, in any number of dimensions. Where a result tells the
first class from the second, a dict must be in sorted order.
"""

import math
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from .._numerics.quadratic import normal_mass
from .._numerics.rivals import Lead, chance_of_losing
from .._support.arrays import Array, finite_array
from .._support.known_classes import (
    Gaussians,
    by_class,
    possible_classes,
    priors_and_costs,
    require_sorted,
)
from .._support.probabilities import class_priors
from .decision import minimum_risk
from .gaussian import Gaussian
from .likelihood_ratio import LogRatio, ratio_rule
from .simulation import SAMPLES, estimate_bayes_error

SIMULATION_TOLERANCE = 0.01
MOST_SAMPLES = 10_000_000


def bayes_error(gaussians: Gaussians, priors: Any = None) -> float:
    """The least error that any rule can have.

    It is exact for two classes, and for any number of classes with one or two features. Otherwise
    it is simulated until four standard errors are within 1% of the value, or else refused.

    >>> round(bayes_error([Gaussian(0, 1), Gaussian(2, 1)]), 4)
    0.1587
    >>> print(f"{bayes_error([Gaussian(mean, 1) for mean in (0, 14, 28)]):.3g}")
    1.71e-12
    """
    classes, weights = possible_classes(gaussians, priors)
    if len(classes) == 1:
        return 0.0
    if len(classes) == 2:
        return bayes_risk(classes, weights)
    if classes[0].dim <= 2:
        return _error_of_many(classes, weights)
    return _simulated_error(classes, weights)


def bayes_risk(
    gaussians: Gaussians, priors: Any = None, loss: Any = None, reject_cost: float | None = None
) -> float:
    """The least expected cost for two classes: R = Σᵢⱼ loss[i][j] P(decide i | ωⱼ) P(ωⱼ).

    With ``reject_cost``, rejecting is one more decision i, which has that cost.

    >>> round(bayes_risk([Gaussian(0, 1), Gaussian(2, 1)], [0.9, 0.1], [[0, 6], [1, 0]]), 4)
    0.2307
    """
    weights, costs = priors_and_costs(gaussians, priors, loss, reject_cost)
    return float((costs * _rates(LogRatio(gaussians), weights, costs) * weights).sum())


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
    require_sorted(gaussians)
    return _rates(LogRatio(gaussians), *priors_and_costs(gaussians, priors, loss, reject_cost))


def threshold_error(gaussians: Gaussians, threshold: Any, priors: Any = None) -> float:
    """The error of deciding the first of two classes below ``threshold`` and the second above.

    With several thresholds, the decision changes at each.

    >>> round(threshold_error([Gaussian(0, 1), Gaussian(2, 1)], 1.5), 4)
    0.1877
    """
    require_sorted(gaussians)
    classes = by_class(gaussians)
    if len(classes) != 2 or any(gaussian.dim != 1 for gaussian in classes.values()):
        raise ValueError("a threshold needs exactly two classes with one feature")
    edges = np.sort([-math.inf, *finite_array(threshold, "the threshold").ravel(), math.inf])
    errors = []
    for k, gaussian in enumerate(classes.values()):
        pieces = list(pairwise((edges - gaussian.mean) / gaussian.std))
        wrong = pieces[1::2] if k == 0 else pieces[0::2]  # where the other class is decided
        errors.append(sum(normal_mass(low, high) for low, high in wrong))
    return float(class_priors(priors, list(classes)) @ errors)


def _rates(ratio: LogRatio, priors: Array, costs: Array) -> Array:
    rates = np.zeros_like(costs)
    if ratio.is_constant:
        rates[minimum_risk(priors, costs)] = 1
        return rates
    # The rule makes each decision between two cuts in the log-likelihood ratio h.
    cuts, decisions = ratio_rule(priors, costs)
    tails = [ratio.tails(cut) for cut in [-math.inf, *cuts, math.inf]]
    for decision, (low, high) in zip(decisions, pairwise(tails), strict=True):
        (below_low, above_low), (below_high, above_high) = low, high
        # P(low ≤ h < high) is either difference. The smaller tails keep the digits of a tiny rate.
        by_below, by_above = below_high - below_low, above_low - above_high
        rates[decision] = np.where(below_high < above_low, by_below, by_above)
    return abs(rates.clip(0))


def _error_of_many(classes: list[Gaussian], priors: Array) -> float:
    """Σₖ P(ωₖ) P(another class has a larger discriminant | ωₖ).

    A class's *lead* over another is the difference of their discriminants, a quadratic in x.
    """
    leads: list[list[Lead]] = [[] for _ in classes]
    for i, j in combinations(range(len(classes)), 2):
        ratio = LogRatio([classes[i], classes[j]])
        log_odds = math.log(priors[i]) - math.log(priors[j])
        if ratio.is_constant and log_odds == 0:
            log_odds = 1  # a tie everywhere, which goes to the first
        leads[i].append(Lead(ratio.under_first().plus(log_odds), ratio.rotations[0]))
        leads[j].append(Lead(-ratio.under_second().plus(log_odds), ratio.rotations[1]))
    return float(priors @ [chance_of_losing(own) for own in leads])


def _simulated_error(classes: list[Gaussian], priors: Array) -> float:
    n = SAMPLES
    while n <= MOST_SAMPLES:
        value, standard_error = estimate_bayes_error(classes, priors, n)
        if 4 * standard_error <= SIMULATION_TOLERANCE * value:
            return value
        # The standard error falls as 1/√n. A quarter more leaves room for chance.
        n = math.ceil(1.25 * n * (4 * standard_error / value / SIMULATION_TOLERANCE) ** 2)
    raise ValueError(
        f"the Bayes error of {len(classes)} classes in {classes[0].dim} dimensions is about "
        f"{value:.1g}, but cannot be simulated to within {SIMULATION_TOLERANCE:.0%}. "
        "estimate_bayes_error gives an estimate with its standard error"
    )
