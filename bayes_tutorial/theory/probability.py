"""Discrete probability on tables, and Bayes' rule.

A joint distribution is an array with one axis per variable. Tables of
``fractions.Fraction`` stay exact.
"""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support.arrays import Array, finite_array
from .._support.labels import in_class_order
from .._support.wording import counted, listed

# Loose enough for float32 and for 0.7 + 0.2 + 0.1, too tight for a slip of the pen.
SUM_TOLERANCE = 1e-6


def joint(prior: Any, conditionals: Any) -> NDArray[Any]:
    """P(A = i, B = j) = P(A = i) P(B = j | A = i). Row i of ``conditionals`` is given A = i.

    >>> joint([0.5, 0.5], [[0.2, 0.8], [0.6, 0.4]])
    array([[0.1, 0.4],
           [0.3, 0.2]])
    """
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
    priors, likelihoods = _priors_and_likelihoods(priors, likelihoods)
    return (priors * likelihoods).sum(axis=-1)


def bayes_rule(priors: Any, likelihoods: Any) -> NDArray[Any]:
    """The posteriors P(ωᵢ | x) = P(ωᵢ) p(x | ωᵢ) / p(x), with the classes on the last axis.

    >>> bayes_rule([0.9, 0.1], [0.2, 0.4]).round(3)
    array([0.818, 0.182])
    """
    priors, likelihoods = _priors_and_likelihoods(priors, likelihoods)
    likelihoods = np.where(priors > 0, likelihoods, 0)
    largest = likelihoods.max(axis=-1, keepdims=True)
    if np.any(largest == 0):
        raise ValueError("the evidence is 0: no class with a positive prior can give this outcome")
    weights = priors * (likelihoods / largest)  # so that tiny likelihoods do not underflow
    return weights / weights.sum(axis=-1, keepdims=True)


def distribution(values: Any, what: str, axis: int | None = None) -> NDArray[Any]:
    """Check that ``values`` are probabilities that sum to 1, over ``axis`` or over all."""
    values = _non_negative(values, what)
    totals = np.ravel(values.sum(axis=axis)).astype(float)
    if (wrong := abs(totals - 1) > SUM_TOLERANCE).any():
        raise ValueError(f"{what} sum to {totals[wrong][0]:.7g}, not 1")
    return values


def class_priors(priors: Any, classes: Sequence[Any]) -> Array:
    """One checked prior per class, from a sequence or a mapping by name. By default, equal.

    >>> class_priors({"m": 0.25, "f": 0.75}, ["f", "m"])
    array([0.75, 0.25])
    """
    if priors is None or (isinstance(priors, str) and priors == "equal"):
        return np.full(len(classes), 1 / len(classes))
    if hasattr(priors, "keys"):
        priors = in_class_order(dict(priors), classes, "priors")
    values = finite_array(priors, "the priors")
    if values.ndim > 1:
        raise ValueError(f"the priors must be a flat sequence, but have shape {values.shape}")
    if values.size != len(classes):
        raise ValueError(
            f"got {counted(values.size, 'prior')} for {counted(len(classes), 'class')} "
            f"({listed(classes)}): give one per class"
        )
    if values.min() < 0:
        culprit = listed([classes[int(values.argmin())]])
        raise ValueError(f"negative prior {values.min():g} for class {culprit}")
    return distribution(values, "the priors") / values.sum()


def _non_negative(values: Any, what: str) -> NDArray[Any]:
    numbers = finite_array(values, what)
    if (numbers < 0).any():
        raise ValueError(f"{what} cannot be negative, but got {numbers.min():g}")
    exact = np.asarray(values)
    return np.atleast_1d(exact if exact.dtype == object else numbers)


def _priors_and_likelihoods(priors: Any, likelihoods: Any) -> tuple[NDArray[Any], NDArray[Any]]:
    priors = distribution(priors, "the priors", axis=-1)
    likelihoods = _non_negative(likelihoods, "the likelihoods")
    if priors.shape[-1] != likelihoods.shape[-1]:
        raise ValueError(
            f"got {counted(priors.shape[-1], 'prior')} but "
            f"{counted(likelihoods.shape[-1], 'likelihood')}: give one of each per class"
        )
    return priors, likelihoods
