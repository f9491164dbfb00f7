"""Split the training rows for cross-validation."""

import warnings

import numpy as np

from ..._support.arrays import Indices
from ...files import Sample
from ...files.cells import Mask

LEAVE_ONE_OUT_UP_TO = 500
FOLDS = 10


def held_out_rows(training: Sample) -> list[Mask]:
    """For each fold, the rows that it holds out."""
    count = len(training.X)
    if count <= LEAVE_ONE_OUT_UP_TO:
        return list(np.eye(count, dtype=bool))
    return [np.bincount(rows, minlength=count) > 0 for rows in _stratified(training)]


def _stratified(training: Sample) -> list[Indices]:
    # scikit-learn takes longer to load than a class's data take to read, fit and report.
    from sklearn.model_selection import StratifiedKFold

    with warnings.catch_warnings():
        # A class with fewer rows than folds is missing from some, which does no harm here.
        warnings.filterwarnings("ignore", "The least populated class")
        splitter = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
        return [held for _, held in splitter.split(training.X, training.codes)]
