"""Decisions from posteriors, wherever those came from.

``loss[i][j]`` is the cost of deciding i when the truth is j: rows are decisions. Posteriors have
the classes on their last axis. A decision is a position, and a tie goes to the first.

A loss with names, such as a DataFrame, is matched by name to posteriors with names. Posteriors
without names are taken to be in sorted order, and a loss in another order is refused.
"""

from typing import Any

import numpy as np

from .._support.arrays import TIE_TOLERANCE, Array, finite_array
from .._support.losses import checked_posteriors, posteriors_and_loss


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
    return _first_least(-checked_posteriors(posteriors))


def conditional_risk(posteriors: Any, loss: Any) -> Array:
    """The expected cost of each decision: R(αᵢ | x) = Σⱼ loss[i][j] P(ωⱼ | x).

    >>> conditional_risk([0.75, 0.25], [[0, 6], [1, 0]])
    array([1.5 , 0.75])
    """
    posteriors, loss = posteriors_and_loss(posteriors, loss)
    return posteriors @ loss.T


def minimum_risk(posteriors: Any, loss: Any = None, reject_cost: float | None = None) -> Any:
    """The decision of least conditional risk. Without a loss, every mistake costs 1.

    With ``reject_cost``, declining to decide is one more row of the loss matrix, so a rejection
    is the position just past the last decision: 2 for two classes.

    >>> print(minimum_risk([0.75, 0.25], [[0, 6], [1, 0]]))
    1
    >>> minimum_risk([[0.95, 0.05], [0.6, 0.4]], reject_cost=0.1)
    array([0, 2])
    """
    posteriors, loss = posteriors_and_loss(posteriors, loss)
    if reject_cost is not None:
        loss = with_reject(loss, reject_cost)
    # A cost that every decision pays changes no choice, and would hide small differences. Without
    # it, this is conditional_risk.
    extra_cost = loss - loss.min(axis=0)
    return _first_least(posteriors @ extra_cost.T)


def with_reject(loss: Array, cost: float) -> Array:
    """The loss matrix with a last row for rejecting, which costs the same whatever the truth."""
    checked = finite_array(cost, "the reject cost")
    if checked.ndim or checked < 0:
        raise ValueError(f"the reject cost must be one number, 0 or more, but got {cost!r}")
    return np.vstack([loss, np.full(loss.shape[1], checked)])


def _first_least(costs: Array) -> Any:
    least = costs.min(axis=-1, keepdims=True)
    is_least = costs <= least + TIE_TOLERANCE * abs(least)
    return is_least.argmax(axis=-1)  # the first True
