"""Fit the classifier, decide, and count the cost."""

import copy
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from ..._support.arrays import Array, Indices
from ...files import Sample
from ...files.cells import Mask
from ...theory.classifier import NormalBayes
from ...theory.decision import with_reject
from ...theory.evaluation import Confusion, error_interval

LEAVE_ONE_OUT_UP_TO = 500
FOLDS = 10


@dataclass(frozen=True)
class Score:
    """How the decisions on labelled rows turned out."""

    confusion: Confusion
    """The rows that were not rejected."""
    rejected: Indices
    """A count for each true class."""
    risk: float
    """The mean cost of all the rows, the rejected ones too."""

    @property
    def interval(self) -> tuple[float, float] | None:
        counts = self.confusion
        return error_interval(counts.errors, counts.total) if counts.total else None


@dataclass(frozen=True)
class Decisions:
    """A decision for each row of a sample: a position among the classes, or one more to reject."""

    rows: Sample
    posteriors: Array
    decided: Indices
    loss: Array
    """A row for each decision, rejecting included."""

    @property
    def labels(self) -> list[str | None]:
        return np.array([*self.rows.classes, None], dtype=object)[self.decided].tolist()

    @property
    def wrong(self) -> Mask:
        """The rows that have a label, and were given another."""
        truth = self.rows.codes
        return (truth >= 0) & (self.decided != truth) & (self.decided < len(self.rows.classes))

    @property
    def expected_risk(self) -> float:
        """The mean conditional risk, which is right only if the model is."""
        return float((self.loss[self.decided] * self.posteriors).sum(axis=1).mean())

    @cached_property
    def score(self) -> Score | None:
        """None if no row has a label."""
        tallies = [
            np.bincount(self.decided[rows], minlength=len(self.loss)) for rows in self.rows.members
        ]
        counts = np.column_stack(tallies)
        if not counts.any():
            return None
        risk = float((self.loss * counts).sum() / counts.sum())
        return Score(Confusion(self.rows.classes, counts[:-1]), counts[-1], risk)


@dataclass(frozen=True)
class Analysis:
    training: Sample
    model: NormalBayes
    reject_cost: float | None
    queries: Decisions | None
    """For the test file or the points."""
    held_out: Decisions | None
    """For each training row, by a model fitted without it. Only when there is no test file."""
    warnings: list[str] = field(default_factory=list)

    @property
    def folds(self) -> int:
        return _folds(self.training)

    @property
    def decisions(self) -> Decisions:
        """The ones to list."""
        listed = self.queries or self.held_out
        assert listed is not None
        return listed

    def moments(self) -> Iterator[tuple[str, Array, Array, Array]]:
        """Each class's name, μ, σ and matrix of ρ, over the features that the model uses."""
        for name, gaussian in self.model.gaussians_.items():
            unit = gaussian.root / gaussian.std
            yield name, gaussian.mean, gaussian.std, unit.T @ unit

    @property
    def used_features(self) -> list[str]:
        return [self.training.features[column] for column in self.model.used_columns_]


def analyse(
    training: Sample, queries: Sample | None, model: NormalBayes, reject_cost: float | None
) -> Analysis:
    """Fit ``model`` and decide the queries. Without a test file, cross-validate too."""
    with _in_terms_of_files(training):
        model.fit(_frame(training), training.y)
    loss = with_reject(model.loss_, reject_cost or 0)
    notes = [*training.warnings, *(queries.warnings if queries else [])]
    notes += [
        f"{training.features[column]!r} is {why} in the training data, so it was ignored."
        for column, why in model.ignored_columns_.items()
    ]
    decisions = held_out = None
    if queries:
        with _in_terms_of_files(queries):
            decisions = Decisions(queries, *decide(model, queries.X, reject_cost), loss)
    if not (queries and queries.readings):
        try:
            held_out = Decisions(training, *_cross_validate(model, training, reject_cost), loss)
        except ValueError as error:
            if not queries:
                raise
            notes.append(f"{error}.")
    return Analysis(training, model, reject_cost, decisions, held_out, notes)


def decide(model: NormalBayes, X: Array, reject_cost: float | None) -> tuple[Array, Indices]:
    """The posteriors, and each decision by position."""
    labels = model.predict(X) if reject_cost is None else model.predict_or_reject(X, reject_cost)
    positions = pd.Index(model.classes_, dtype=object).get_indexer(labels.astype(object))
    return model.predict_proba(X), np.where(positions < 0, len(model.classes_), positions)


def _folds(training: Sample) -> int:
    return len(training.X) if len(training.X) <= LEAVE_ONE_OUT_UP_TO else FOLDS


def _cross_validate(
    model: NormalBayes, training: Sample, reject_cost: float | None
) -> tuple[Array, Indices]:
    posteriors = np.empty((len(training.X), len(training.classes)))
    decided = np.empty(len(training.X), dtype=np.intp)
    frame, labels = _frame(training), np.array(training.classes)[training.codes]
    for rest, held in _splits(training):
        with _in_terms_of_files(training, held):
            fitted = copy.copy(model).fit(frame.iloc[rest], labels[rest])
            posteriors[held], decided[held] = decide(fitted, training.X[held], reject_cost)
    return posteriors, decided


def _splits(training: Sample) -> Iterator[tuple[Indices, Indices]]:
    if _folds(training) == len(training.X):
        rows = np.arange(len(training.X))
        yield from ((np.delete(rows, row), rows[[row]]) for row in rows)
        return
    # scikit-learn takes longer to load than a class's data take to read, fit and report.
    from sklearn.model_selection import StratifiedKFold

    with warnings.catch_warnings():
        # A class with fewer rows than folds is missing from some, which does no harm here.
        warnings.filterwarnings("ignore", "The least populated class")
        splitter = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
        yield from splitter.split(training.X, training.codes)


def _frame(sample: Sample) -> pd.DataFrame:
    return pd.DataFrame(sample.X, columns=sample.features)


@contextmanager
def _in_terms_of_files(sample: Sample, held_out: Indices | None = None) -> Iterator[None]:
    """The core speaks of rows and arguments. The user has lines and options."""
    try:
        yield
    except ValueError as error:
        rows = np.arange(len(sample.X)) if held_out is None else held_out
        text = str(error).replace("shrinkage=", "--shrinkage ").replace("ddof=", "--ddof ")
        text = text.replace("column of X", "feature")
        if at_row := re.match(r"query row (\d+)", text):
            text = f"{sample.place(rows[int(at_row[1])])}: this row{text[at_row.end() :]}"
        else:
            text = f"{', '.join(reading.source for reading in sample.readings)}: {text}"
        if held_out is not None:
            text = f"Cannot cross-validate: with some rows held out of {text}"
        raise ValueError(text) from None
