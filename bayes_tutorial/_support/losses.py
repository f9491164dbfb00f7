"""Check a loss matrix, and put one that has names in the order of the classes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .arrays import Array, finite_array
from .labels import encode_labels
from .names import (
    Names,
    are_no_names,
    as_dict,
    by_name,
    in_class_order,
    require_same_order,
    row_names,
    split_names,
)
from .probabilities import distribution
from .wording import counted


def class_loss(loss: Any, classes: Sequence[Any]) -> Array:
    """A checked square loss matrix; the 0–1 loss for ``None``.

    By name it is ``{decided: {truth: cost}}``, ``{(decided, truth): cost}``, or a DataFrame with
    the decisions as its index. A right decision that is left out costs 0.

    >>> class_loss({"ill": {"well": 1}, "well": {"ill": 6}}, ["ill", "well"])
    array([[0., 1.],
           [6., 0.]])
    """
    if loss is None:
        return 1 - np.eye(len(classes))
    if _has_names(loss):
        rows = in_class_order(_rows_by_decision(loss), classes, "loss")
        loss = _in_columns(dict(zip(classes, rows, strict=True)), classes)
    matrix = _numbers(loss)
    if matrix.shape != (len(classes), len(classes)):
        raise ValueError(
            f"the loss has shape {matrix.shape}, but {len(classes)} classes need shape "
            f"{(len(classes), len(classes))}: a row per decision and a column per true class"
        )
    return matrix


def checked_posteriors(posteriors: Any) -> Array:
    values, _ = split_names(posteriors)
    return distribution(values, "the posteriors", axis=-1).astype(float, copy=False)


def posteriors_and_loss(posteriors: Any, loss: Any) -> tuple[Array, Array]:
    """The posteriors, and a loss with a row per decision and its columns in their order."""
    posteriors, names = split_names(posteriors)
    posteriors = checked_posteriors(posteriors)
    n_classes = posteriors.shape[-1]
    if loss is None:
        return posteriors, class_loss(None, range(n_classes))
    matrix = _numbers(_matched(loss, names) if _has_names(loss) else loss)
    if matrix.ndim != 2 or matrix.shape[1] != n_classes or not len(matrix):
        raise ValueError(
            f"the loss has shape {matrix.shape}, but needs a row per decision and "
            f"{counted(n_classes, 'column')}, one per true class"
        )
    return posteriors, matrix


def _matched(loss: Any, classes: Names | None) -> list[list[Any]]:
    """A loss with names, as rows whose columns follow posteriors that may have none."""
    rows = _rows_by_decision(loss)
    truths = tuple(dict.fromkeys(truth for row in rows.values() for truth in row))
    if isinstance(loss, Mapping) and set(truths) == set(rows):
        truths = tuple(rows)  # with the right decisions left out, a row shows no order
    if classes is None or are_no_names(classes, truths):
        classes = tuple(encode_labels(truths)[0].tolist())
        if truths != classes:
            raise ValueError(
                f"the loss has the classes {list(truths)}, which sort as {list(classes)}, and the "
                "posteriors have no names to say which order they follow. Give the posteriors as "
                "a Series, a DataFrame or a dict, or give the loss as a plain array in their order"
            )
    elif are_no_names(truths, classes):
        classes = truths
    if set(rows) == set(classes):
        require_same_order(tuple(rows), classes, "the decisions of the loss")
    return _in_columns(rows, classes)


def _has_names(loss: Any) -> bool:
    return hasattr(loss, "keys") or hasattr(loss, "columns")


def _numbers(loss: Any) -> Array:
    values, names = split_names(loss)
    if names is not None:
        raise ValueError("the loss names its columns but not its rows: give a DataFrame or a dict")
    return finite_array(values, "the loss")


def _in_columns(rows: dict[Any, dict[Any, Any]], classes: Sequence[Any]) -> list[list[Any]]:
    return [
        in_class_order(
            {decided: 0, **row} if decided in classes else row,
            classes,
            f"loss of deciding {decided!r}",
        )
        for decided, row in rows.items()
    ]


def _rows_by_decision(loss: Any) -> dict[Any, dict[Any, Any]]:
    if hasattr(loss, "columns"):
        costs = np.asarray(loss)
        named_rows = (by_name(loss.columns, row, "loss") for row in costs)
        return by_name(row_names(loss) or range(len(costs)), named_rows, "loss")
    rows: dict[Any, dict[Any, Any]] = {}
    for key, entry in as_dict(loss, "loss").items():
        if hasattr(entry, "keys"):
            rows.setdefault(key, {}).update(as_dict(entry, "loss"))
        elif isinstance(key, tuple) and len(key) == 2:
            rows.setdefault(key[0], {})[key[1]] = entry
        else:
            raise ValueError(
                "a loss by name is {decided: {truth: cost}} or {(decided, truth): cost}, "
                f"but got {key!r}: {entry!r}"
            )
    return rows
