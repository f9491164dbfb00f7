"""Choose a threshold for two normal classes when the costs or the priors are unknown.

The second class is the *positive* one, the one to be detected. A rule decides it where the
likelihood ratio p(x | first) / p(x | second) is below a threshold. Give the Gaussians as a list,
``[negative, positive]``. A dict is refused unless its classes are in sorted order.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from .._support.arrays import Array
from .._support.known_classes import Gaussians, by_class, require_sorted
from .._support.losses import class_loss
from .likelihood_ratio import LogRatio


@dataclass(frozen=True)
class OperatingPoint:
    """A threshold on the log of the likelihood ratio, and the two errors that it gives."""

    log_threshold: float
    false_alarm: float
    """P(decide second | truly first)."""
    miss: float
    """P(decide first | truly second)."""

    @property
    def threshold(self) -> float:
        """The threshold on the likelihood ratio itself."""
        with np.errstate(over="ignore"):
            return float(np.exp(self.log_threshold))

    @property
    def priors(self) -> Array:
        """The priors under which this is the minimum-error rule. ``Boundary`` turns them into x."""
        return np.exp(-np.logaddexp(0, [self.log_threshold, -self.log_threshold]))


def operating_point(gaussians: Gaussians, threshold: float) -> OperatingPoint:
    """The errors of one threshold on the likelihood ratio.

    >>> round(operating_point([Gaussian(0, 1), Gaussian(2, 1)], 1).miss, 4)
    0.1587
    """
    if not isinstance(threshold, Real) or not threshold >= 0:
        raise ValueError(f"a likelihood ratio is a number, 0 or more, but got {threshold!r}")
    return _at(_ratio(gaussians), math.log(threshold) if threshold else -math.inf)


def roc_curve(gaussians: Gaussians, n: int = 101) -> tuple[Array, Array]:
    """n false-alarm rates and their detection rates, from (0, 0) to (1, 1).

    >>> false_alarm, detection = roc_curve([Gaussian(0, 1), Gaussian(2, 1)], n=3)
    >>> print(false_alarm.round(2), detection.round(2))
    [0.   0.16 1.  ] [0.   0.84 1.  ]
    """
    if not isinstance(n, Integral) or n < 2:
        raise ValueError(f"a curve needs a whole number of points, at least 2, but got {n!r}")
    ratio = _ratio(gaussians)
    if ratio.is_constant:  # only a coin can trade one error for the other
        return np.linspace(0, 1, n), np.linspace(0, 1, n)

    def travelled(point: OperatingPoint) -> float:
        return (point.false_alarm + 1 - point.miss) / 2

    # Even steps along the curve, where even steps in the threshold would bunch at its corners.
    inner = [_solve(ratio, travelled, share, 1e-3 / n) for share in np.linspace(0, 1, n)[1:-1]]
    points = [_at(ratio, -math.inf), *inner, _at(ratio, math.inf)]
    return np.array([p.false_alarm for p in points]), np.array([1 - p.miss for p in points])


def neyman_pearson(gaussians: Gaussians, false_alarm: float) -> OperatingPoint:
    """The rule with the fewest misses among those with the given false-alarm rate.

    >>> round(neyman_pearson([Gaussian(0, 1), Gaussian(2, 1)], 0.05).miss, 4)
    0.3612
    """
    if not isinstance(false_alarm, Real) or not 0 < false_alarm < 1:
        raise ValueError(f"the false-alarm rate must lie between 0 and 1, not {false_alarm!r}")
    found = _solve(_informative(gaussians), lambda point: point.false_alarm, float(false_alarm))
    if not math.isclose(found.false_alarm, false_alarm, rel_tol=1e-3):
        raise ValueError(
            f"no threshold gives a false-alarm rate of {false_alarm:g}: the likelihood ratio is "
            "too flat there for a float to hold one. Ask for a larger rate"
        )
    return found


def minimax(gaussians: Gaussians, loss: Any = None) -> OperatingPoint:
    """The rule whose worst risk over all priors is least: it makes both classes' risks equal.

    >>> round(minimax([Gaussian(0, 1), Gaussian(3, 4)]).miss, 3)
    0.158
    """
    ratio = _informative(gaussians)
    (right_0, miss), (false_alarm, right_1) = class_loss(loss, list(by_class(gaussians)))
    if false_alarm <= right_0 or miss <= right_1:
        raise ValueError("minimax needs a loss in which each mistake costs more than being right")

    def gap(point: OperatingPoint) -> float:
        return float((false_alarm - right_0) * point.false_alarm - (miss - right_1) * point.miss)

    # If one class costs more whatever the rule, the worst case is that class: always decide it.
    never, always = _at(ratio, -math.inf), _at(ratio, math.inf)
    if gap(never) >= right_1 - right_0:
        return never
    if gap(always) <= right_1 - right_0:
        return always
    return _solve(ratio, gap, right_1 - right_0)


def _ratio(gaussians: Gaussians) -> LogRatio:
    require_sorted(gaussians)
    return LogRatio(gaussians)


def _informative(gaussians: Gaussians) -> LogRatio:
    if (ratio := _ratio(gaussians)).is_constant:
        raise ValueError("the two classes have the same density, so no threshold tells them apart")
    return ratio


def _at(ratio: LogRatio, cut: float) -> OperatingPoint:
    tails = ratio.tails(cut)
    return OperatingPoint(cut, float(tails[0, 0]), float(tails[1, 1]))


def _solve(
    ratio: LogRatio, rising: Callable[[OperatingPoint], float], target: float, slack: float = 0.0
) -> OperatingPoint:
    """The point where a quantity that rises with the threshold meets its target.

    False position finds it in about ten steps. Every fourth step bisects, in case that stalls.
    """

    def excess(cut: float) -> float:
        return rising(_at(ratio, cut)) - target

    low, high = -1.0, 1.0
    while (below := excess(low)) > 0:
        low *= 4
    while (above := excess(high)) < 0:
        high *= 4
    cut, previous = low, 0.0
    for step in range(1, 800):
        share = below / (below - above) if step % 4 and below < above else 0.5
        cut = low + (high - low) * share
        if abs(found := excess(cut)) <= slack or (low + high) / 2 in (low, high):
            break
        # An end that stays put twice counts for half, which makes the next step overshoot.
        damping, previous = 0.5 if found * previous > 0 else 1, found
        if found > 0:
            high, above, below = cut, found, below * damping
        else:
            low, below, above = cut, found, above * damping
    return _at(ratio, cut)
