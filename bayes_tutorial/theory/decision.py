"""Decisions from posteriors, wherever those came from.

``loss[i][j]`` is the cost of deciding i when the truth is j: rows are decisions. Posteriors have
the classes on their last axis. A decision is a position, and a tie goes to the first.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .._support.arrays import Array, finite_array
from .._support.labels import in_class_order
from .._support.wording import counted
from .probability import distribution

# Risks this close, in proportion, differ only by rounding.
TIE_TOLERANCE = 1e-11


def zero_one_loss(n_classes: int) -> Array:
    """Every mistake costs 1, and a right decision nothing.

    >>> zero_one_loss(2)
    array([[0., 1.],
           [1., 0.]])
    """
    return 1 - np.eye(n_classes)


def minimum_error(posteriors: Any) -> Any:
    """The class with the largest posterior.

    >>> minimum_error([[0.2, 0.8], [0.5, 0.5]])
    array([1, 0])
    """
    return _first_least(-_checked_posteriors(posteriors))


def conditional_risk(posteriors: Any, loss: Any) -> Array:
    """The expected cost of each decision: R(αᵢ | x) = Σⱼ loss[i][j] P(ωⱼ | x).

    >>> conditional_risk([0.75, 0.25], [[0, 6], [1, 0]])
    array([1.5 , 0.75])
    """
    posteriors = _checked_posteriors(posteriors)
    return posteriors @ _checked_loss(loss, posteriors.shape[-1]).T


def minimum_risk(posteriors: Any, loss: Any = None, reject_cost: float | None = None) -> Any:
    """The decision of least conditional risk. Without a loss, every mistake costs 1.

    With ``reject_cost``, declining to decide is one more row of the loss matrix, so a rejection
    is the position just past the last decision: 2 for two classes.

    >>> print(minimum_risk([0.75, 0.25], [[0, 6], [1, 0]]))
    1
    >>> minimum_risk([[0.95, 0.05], [0.6, 0.4]], reject_cost=0.1)
    array([0, 2])
    """
    posteriors = _checked_posteriors(posteriors)
    n_classes = posteriors.shape[-1]
    loss = zero_one_loss(n_classes) if loss is None else _checked_loss(loss, n_classes)
    if reject_cost is not None:
        loss = with_reject(loss, reject_cost)
    # A cost that every decision pays changes no choice, and would swamp small differences.
    regret = loss - loss.min(axis=0)
    return _first_least(posteriors @ regret.T)


def with_reject(loss: Array, cost: float) -> Array:
    """The loss matrix with a last row for rejecting, which costs the same whatever the truth."""
    checked = finite_array(cost, "the reject cost")
    if checked.ndim or checked < 0:
        raise ValueError(f"the reject cost must be one number, 0 or more, but got {cost!r}")
    return np.vstack([loss, np.full(loss.shape[1], checked)])


def class_loss(loss: Any, classes: Sequence[Any]) -> Array:
    """A checked square loss matrix; the 0–1 loss for ``None``.

    By name it is ``{decided: {truth: cost}}``, ``{(decided, truth): cost}``, or a DataFrame with
    the decisions as its index. A right decision that is left out costs 0.

    >>> class_loss({"ill": {"well": 1}, "well": {"ill": 6}}, ["ill", "well"])
    array([[0., 1.],
           [6., 0.]])
    """
    if loss is None:
        return zero_one_loss(len(classes))
    if hasattr(loss, "columns"):
        loss = loss.to_dict("index")
    if isinstance(loss, Mapping):
        rows = in_class_order(_rows_by_decision(loss), classes, "loss")
        loss = [
            in_class_order({decided: 0, **row}, classes, f"loss of deciding {decided!r}")
            for decided, row in zip(classes, rows, strict=True)
        ]
    matrix = finite_array(loss, "the loss")
    if matrix.shape != (len(classes), len(classes)):
        raise ValueError(
            f"the loss has shape {matrix.shape}, but {len(classes)} classes need shape "
            f"{(len(classes), len(classes))}: a row per decision and a column per true class"
        )
    return matrix


def _rows_by_decision(loss: Mapping[Any, Any]) -> dict[Any, dict[Any, Any]]:
    rows: dict[Any, dict[Any, Any]] = {}
    for key, entry in loss.items():
        if isinstance(entry, Mapping):
            rows.setdefault(key, {}).update(entry)
        elif isinstance(key, tuple) and len(key) == 2:
            rows.setdefault(key[0], {})[key[1]] = entry
        else:
            raise ValueError(
                "a loss by name is {decided: {truth: cost}} or {(decided, truth): cost}, "
                f"but got {key!r}: {entry!r}"
            )
    return rows


def _checked_posteriors(posteriors: Any) -> Array:
    return distribution(posteriors, "the posteriors", axis=-1).astype(float, copy=False)


def _checked_loss(loss: Any, n_classes: int) -> Array:
    matrix = finite_array(loss, "the loss")
    if matrix.ndim != 2 or matrix.shape[1] != n_classes or not len(matrix):
        raise ValueError(
            f"the loss has shape {matrix.shape}, but needs a row per decision and "
            f"{counted(n_classes, 'column')}, one per true class"
        )
    return matrix


def _first_least(costs: Array) -> Any:
    least = costs.min(axis=-1, keepdims=True)
    return (costs <= least + TIE_TOLERANCE * abs(least)).argmax(axis=-1)
