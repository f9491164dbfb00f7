"""Discrete probability on tables, and Bayes' rule.

A joint distribution is an array with one axis per variable. Tables of
``fractions.Fraction`` stay exact.
"""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support.names import require_same_order, row_names, split_names
from .._support.probabilities import distribution, priors_and_likelihoods


def joint(prior: Any, conditionals: Any) -> NDArray[Any]:
    """P(A = i, B = j) = P(A = i) P(B = j | A = i). Row i of ``conditionals`` is given A = i.

    >>> joint([0.5, 0.5], [[0.2, 0.8], [0.6, 0.4]])
    array([[0.1, 0.4],
           [0.3, 0.2]])
    """
    prior, names = split_names(prior)
    require_same_order(row_names(conditionals), names, "the rows of the conditionals")
    prior = distribution(prior, "the prior probabilities", axis=-1)
    conditionals = distribution(conditionals, "the conditional probabilities", axis=-1)
    if prior.ndim != 1 or conditionals.shape[:-1] != prior.shape:
        raise ValueError(
            f"the conditionals need one row for each of the {prior.size} prior probabilities, "
            f"but have shape {conditionals.shape}"
        )
    return prior[:, None] * conditionals


def marginal(table: Any, *axes: int) -> NDArray[Any]:
    """The distribution of the variables on ``axes``: sum over all the others.

    >>> marginal([[0.1, 0.4], [0.3, 0.2]], 1)
    array([0.4, 0.6])
    """
    table = distribution(table, "the joint probabilities")
    kept_first = np.moveaxis(table, axes, range(len(axes)))
    return kept_first.sum(axis=tuple(range(len(axes), table.ndim)))


def conditional(table: Any, axis: int, value: int) -> NDArray[Any]:
    """The distribution of the other variables, given that the one on ``axis`` is ``value``.

    >>> conditional([[0.1, 0.4], [0.3, 0.2]], axis=1, value=0)
    array([0.25, 0.75])
    """
    part = np.asarray(distribution(table, "the joint probabilities").take(value, axis=axis))
    if part.sum() == 0:
        raise ValueError(f"cannot condition on value {value} of axis {axis}: its probability is 0")
    return part / part.sum()


def independent(table: Any) -> bool:
    """Whether all the variables are mutually independent: the joint is the marginals' product.

    >>> independent([[0.1, 0.4], [0.1, 0.4]]), independent([[0.1, 0.4], [0.3, 0.2]])
    (True, False)
    """
    table = distribution(table, "the joint probabilities")
    product = reduce(np.multiply.outer, [marginal(table, axis) for axis in range(table.ndim)])
    tolerance = 0 if table.dtype == object else 1e-9
    return bool(np.all(abs(table / table.sum() - product / product.sum()) <= tolerance * product))


def evidence(priors: Any, likelihoods: Any) -> Any:
    """Total probability: p(x) = Σ P(ωᵢ) p(x | ωᵢ), with the classes on the last axis.

    >>> print(evidence([0.75, 0.25], [0.5, 1.0]))
    0.625
    """
    priors, likelihoods = priors_and_likelihoods(priors, likelihoods, align=True)
    return (priors * likelihoods).sum(axis=-1)


def bayes_rule(priors: Any, likelihoods: Any) -> NDArray[Any]:
    """The posteriors P(ωᵢ | x) = P(ωᵢ) p(x | ωᵢ) / p(x), with the classes on the last axis.

    If both have names, as a Series or a dict has, they must list the classes in one order.

    >>> bayes_rule([0.9, 0.1], [0.2, 0.4]).round(3)
    array([0.818, 0.182])
    """
    priors, likelihoods = priors_and_likelihoods(priors, likelihoods)
    likelihoods = np.where(priors > 0, likelihoods, 0)
    largest = likelihoods.max(axis=-1, keepdims=True)
    if np.any(largest == 0):
        raise ValueError("the evidence is 0: no class with a positive prior can give this outcome")
    weights = priors * (likelihoods / largest)  # so that tiny likelihoods do not underflow
    return weights / weights.sum(axis=-1, keepdims=True)  # the evidence, scaled alike
