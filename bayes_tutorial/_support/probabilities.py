"""Check the probabilities that users give."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Array, finite_array
from .names import in_class_order, order_by_name, require_same_order, split_names
from .wording import counted, listed

# Loose enough for float32 and for 0.7 + 0.2 + 0.1, too tight for a slip of the pen.
SUM_TOLERANCE = 1e-6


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
        priors = in_class_order(priors, classes, "priors")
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


def priors_and_likelihoods(
    priors: Any, likelihoods: Any, align: bool = False
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Both, checked. Names in different orders are refused, unless ``align`` is set."""
    (priors, classes), (likelihoods, names) = split_names(priors), split_names(likelihoods)
    priors = distribution(priors, "the priors", axis=-1)
    likelihoods = _non_negative(likelihoods, "the likelihoods")
    if not align:
        require_same_order(names, classes, "the likelihoods")
    elif (order := order_by_name(names, classes, "the likelihoods")) is not None:
        likelihoods = likelihoods[..., order]
    if priors.shape[-1] != likelihoods.shape[-1]:
        raise ValueError(
            f"got {counted(priors.shape[-1], 'prior')} but "
            f"{counted(likelihoods.shape[-1], 'likelihood')}: give one of each per class"
        )
    return priors, likelihoods
