"""The ROC curve that a score gives on labelled rows."""

from dataclasses import dataclass

import numpy as np

from ..._support.arrays import Array

MOST_THRESHOLDS = 500


@dataclass(frozen=True)
class Roc:
    positive: str
    """The class to be detected."""
    false_alarm: Array
    detection: Array
    area: float
    """Exact, even where the curve has been thinned."""


def roc(name: str, positives: Array, negatives: Array) -> Roc:
    """From the scores of the rows that are of a class, and of those that are not.

    >>> curve = roc("ill", np.array([2.0, 4.0]), np.array([1.0, 3.0]))
    >>> print(curve.false_alarm, curve.detection, curve.area)
    [0.  0.  0.5 0.5 1. ] [0.  0.5 0.5 1.  1. ] 0.75
    """
    positives, negatives = np.sort(positives), np.sort(negatives)
    # The area is the share of pairs that are ranked rightly, where a tie counts as half.
    beaten = negatives.searchsorted(positives, "left") + negatives.searchsorted(positives, "right")
    area = float(beaten.mean() / 2 / len(negatives))
    thresholds = np.union1d(_evenly_chosen(positives), _evenly_chosen(negatives))[::-1]
    return Roc(name, _reaching(negatives, thresholds), _reaching(positives, thresholds), area)


def _evenly_chosen(scores: Array) -> Array:
    return scores[np.linspace(0, len(scores) - 1, MOST_THRESHOLDS // 2).round().astype(int)]


def _reaching(scores: Array, thresholds: Array) -> Array:
    """The share of sorted scores at or above each threshold, starting from none."""
    return np.append(0, 1 - scores.searchsorted(thresholds) / len(scores))
