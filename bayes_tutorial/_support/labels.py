"""Class labels, and values that users give class by class."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Indices, is_missing
from .wording import listed


def encode_labels(y: Any) -> tuple[NDArray[Any], Indices]:
    """The classes in sorted order, and the position of each label among them.

    >>> classes, codes = encode_labels(["m", "f", "m"])
    >>> print(classes, codes)
    ['f' 'm'] [1 0 1]
    """
    # A list is read as objects, since NumPy would quietly turn 1 into "1" beside text.
    labels = np.asarray(y) if hasattr(y, "__array__") else np.array(y, dtype=object)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(f"y must hold one label per row, but has shape {labels.shape}")
    if hasattr(y, "filled"):  # a masked array
        labels = np.where(np.ma.getmaskarray(y).ravel(), np.array(None), labels)

    if labels.dtype.kind in "iu" and labels.size and 0 <= labels.min() <= labels.max() < 4096:
        codes = labels.astype(np.intp, copy=False)
        (present,) = np.bincount(codes).nonzero()  # much faster than a sort
        if present[-1] >= len(present):
            codes = np.searchsorted(present, np.arange(present[-1] + 1)).take(codes)
        return present.astype(labels.dtype), codes

    distinct = set(labels.tolist()) if labels.dtype == object else np.unique(labels)
    if any(map(_is_blank, distinct)):
        row = next(row for row, label in enumerate(labels) if _is_blank(label))
        raise ValueError(f"y has a missing label at row {row}: drop the row or label it")
    if isinstance(distinct, np.ndarray):
        return distinct, np.searchsorted(distinct, labels)

    _refuse_mixed_types(set(map(type, labels)))
    position = {label: code for code, label in enumerate(sorted(distinct))}
    codes = np.fromiter(map(position.__getitem__, labels), np.intp, len(labels))
    return np.array(list(position)), codes


def _is_blank(label: Any) -> bool:
    return is_missing(label) or (isinstance(label, str) and not label.strip())


def _refuse_mixed_types(types: set[type]) -> None:
    def family(kind: type) -> type:
        if issubclass(kind, bool | np.bool_):
            return bool
        return next((base for base in (Real, str) if issubclass(kind, base)), kind)

    if len(set(map(family, types))) > 1:
        names = " and ".join(sorted(kind.__name__ for kind in types))
        raise ValueError(f"the labels mix {names}: convert them all to one type")


def in_class_order(by_name: Mapping[Any, Any], classes: Sequence[Any], what: str) -> list[Any]:
    """The values of a mapping from class names, in the order of ``classes``."""
    if unknown := [name for name in by_name if name not in classes]:
        raise ValueError(f"{what}: {listed(unknown)} is not among the classes {listed(classes)}")
    if absent := [name for name in classes if name not in by_name]:
        raise ValueError(f"{what}: nothing is given for class {listed(absent)}")
    return [by_name[name] for name in classes]
