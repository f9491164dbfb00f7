"""The one call that runs the whole lab. What is heavy is imported only when it is made."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import chdir
from typing import TYPE_CHECKING, Any

from ...theory.classifier import NormalBayes

if TYPE_CHECKING:
    from ...files.opening import FilePath, Sources
    from .result import Result


def classify_files(
    train: Sources,
    test: Sources | None = None,
    *,
    folder: FilePath = ".",
    points: Any = None,
    label: str | int | None = None,
    features: Sequence[str | int] | None = None,
    priors: Any = "counts",
    loss: Any = None,
    reject_cost: float | None = None,
    covariance: str = "full",
    shrinkage: float = 0.0,
    ddof: int = 0,
    trust_values: bool = False,
    out: FilePath | None = None,
    plot: FilePath | None = None,
    roc: FilePath | None = None,
    force: bool = False,
) -> Result:
    """Fit a normal Bayes classifier to your own files, and test it. The result shows as a report.

    :param train: A table with a column of labels, a list of such tables, or ``{class: file}``.
    :param test: Rows to decide, in the same forms. Their labels are optional. With no test file,
        the error is cross-validated.
    :param folder: The folder that holds the files. ``~`` is your home folder.
    :param points: Rows to decide instead of a test file, such as ``[[170, 60]]``.
    :param label: The column of labels, by name or by position from 1. By default it is the last
        column, if that holds text.
    :param features: The columns to use. By default, every column of measurements.
    :param priors: ``"counts"``, ``"equal"`` or ``{class: prior}``.
    :param loss: ``{(decided, truth): cost}``, where other mistakes cost 1, or a whole matrix.
    :param reject_cost: Reject a row when that costs less than any decision.
    :param covariance: As in ``NormalBayes``, like ``shrinkage`` and ``ddof``.
    :param trust_values: Say that values which were refused as implausible are right.
    :param out: Write the decisions to this csv, tsv or xlsx file.
    :param plot: Draw the decision regions in this png, pdf, svg or jpg file.
    :param roc: Draw the ROC curves in such a file.
    :param force: Let ``out``, ``plot`` and ``roc`` replace a file. An input is never replaced.
    """
    from ..._support.spelling import option, spelt
    from ...files import read_test, read_training
    from . import paths, typed
    from .analysis import analyse
    from .result import Result

    if test is not None and points is not None:
        raise ValueError(f"give either {option('test')} or {spelt('points=…', '--point')}")
    with chdir(paths.existing_folder(folder)):
        train_files = paths.sources(train)
        test_files = [] if test is None else paths.sources(test)
        outputs = paths.checked_outputs(out, plot, roc, [*train_files, *test_files], force)

        training = read_training(
            train_files, label=label, features=features, trust_values=trust_values
        )
        as_given = [name for name, _ in train_files if name is not None]
        queries = None
        if test is not None:
            # With a file for each class, only a test file can have a column of labels.
            test_label = label if len(as_given) == len(train_files) else None
            queries = read_test(test_files, training, label=test_label, trust_values=trust_values)
        elif points is not None:
            queries = typed.as_sample(points, training, trust_values)

        model = NormalBayes(covariance, shrinkage=shrinkage, ddof=ddof)
        model.priors = typed.priors(priors, training.classes, as_given)
        model.loss = typed.loss(loss, training.classes, as_given)
        analysis = analyse(training, queries, model, reject_cost)
        return Result.saved(analysis, *outputs)
