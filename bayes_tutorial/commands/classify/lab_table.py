"""The classic lab's table: each feature alone and all together, against several priors."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ..._support.arrays import Array, Indices
from ...files import Sample
from ...files.cells import Mask
from ...theory.classifier import NormalBayes
from .roc import Roc, roc

TWO_CLASS_PRIORS = (0.1, 0.25, 0.5, 0.75, 0.9)
FAVOURED_PRIOR = 0.75
"""Among more than two classes, each in turn gets this prior, and the others share the rest."""
MOST_ALONE, MOST_CLASSES_IN_TURN = 8, 10


@dataclass(frozen=True)
class Trial:
    """One model's results."""

    features: list[str]
    covariance: str
    errors: list[int]
    """A count for each set of priors."""
    curves: list[Roc]
    """Of two classes, for the second. Of more, for each against the rest."""

    @property
    def area(self) -> float | None:
        return float(np.mean([curve.area for curve in self.curves])) if self.curves else None


@dataclass(frozen=True)
class LabTable:
    cross_validated: bool
    rows: int
    """How many labelled rows each model decided."""
    priors: Array
    """A row for each set."""
    trials: list[Trial]
    together: Trial
    """The trial of the model that the rest of the report describes."""


def lab_table(model: NormalBayes, training: Sample, scored: Sample | list[Mask]) -> LabTable:
    """Try the variants of a fitted model on a test set, or on the rows that each fold holds out."""
    rows = scored if isinstance(scored, Sample) else training
    labelled, priors = np.flatnonzero(rows.codes >= 0), _priors_to_try(len(training.classes))
    truth = rows.codes[labelled]

    def trial(columns: list[int], covariance: str) -> Trial:
        variant = NormalBayes(covariance, "equal", shrinkage=model.shrinkage, ddof=model.ddof)
        scores = _log_posteriors(variant, columns, training, scored).take(labelled, axis=1)
        errors = [_errors(scores + np.log(each)[:, None], truth) for each in priors]
        names = [training.features[column] for column in columns]
        return Trial(names, covariance, errors, list(_curves(scores, truth, training.classes)))

    used = model.used_columns_
    together, trials = trial(list(range(len(training.features))), model.covariance), []
    for column in used[:MOST_ALONE] if len(used) > 1 else []:
        with suppress(ValueError):  # a feature may vary too little to be fitted alone
            trials.append(trial([column], model.covariance))
    trials.append(together)
    if len(used) > 1 and model.covariance == "full":
        trials.append(trial(list(range(len(training.features))), "diagonal"))
    return LabTable(rows is training, len(truth), priors, trials, together)


def _priors_to_try(classes: int) -> Array:
    if classes == 2:
        return np.array([[first, round(1 - first, 2)] for first in TWO_CLASS_PRIORS])
    equal = np.full((1, classes), 1 / classes)
    if classes > MOST_CLASSES_IN_TURN:
        return equal
    others = (1 - FAVOURED_PRIOR) / (classes - 1)
    return np.vstack([equal, np.where(np.eye(classes), FAVOURED_PRIOR, others)])


def _log_posteriors(
    model: NormalBayes, columns: list[int], training: Sample, scored: Sample | list[Mask]
) -> Array:
    """A row for each class. Under equal priors, any others can be added afterwards."""
    X, y = training.X.take(columns, axis=1), training.codes
    if isinstance(scored, Sample):
        return model.fit(X, y).predict_log_proba(scored.X.take(columns, axis=1)).T
    scores = np.empty((len(training.classes), len(X)))
    for held in scored:
        model.fit(X.compress(~held, axis=0), y[~held])
        scores[:, held] = model.predict_log_proba(X.compress(held, axis=0)).T
    return scores


def _errors(scores: Array, truth: Indices) -> int:
    # One comparison is several times quicker than argmax. Both give a tie to the first class.
    decided = scores[1] > scores[0] if len(scores) == 2 else scores.argmax(axis=0)
    return int(np.count_nonzero(decided != truth))


def _curves(scores: Array, truth: Indices, classes: list[str]) -> Iterator[Roc]:
    if len(classes) > MOST_CLASSES_IN_TURN:
        return
    # Log odds keep apart the rows whose posteriors all round to 1.
    by_class = {1: scores[1] - scores[0]} if len(classes) == 2 else dict(enumerate(scores))
    for k, score in by_class.items():
        if 0 < np.count_nonzero(positive := truth == k) < len(truth):
            yield roc(classes[k], score.compress(positive), score.compress(~positive))
