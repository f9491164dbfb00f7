"""Turn what users pass as features into a checked array of floats."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import EPSILON, Array, finite_array, is_missing
from .wording import counted, listed


def density_points(x: Any, dim: int) -> Array:
    """Points with their features on the last axis. In one dimension, plain numbers will do."""
    points = finite_array(x, "x")
    if dim == 1 and (points.ndim < 2 or points.shape[-1] != 1):
        return points[..., None]
    if (width := np.atleast_1d(points).shape[-1]) != dim:
        raise ValueError(f"x has {counted(width, 'feature')}, but the density has {dim}")
    return points


@dataclass(frozen=True)
class Features:
    """One row per sample and one column per feature, with NaN for a missing value."""

    values: Array
    names: tuple[Hashable, ...] | None
    precision: Array
    """The relative rounding error of each column in the type that it came in."""

    def columns(self, indices: Iterable[int]) -> str:
        """The columns as a message names them: by name where they have one."""
        names = [self.names[index] if self.names else int(index) for index in indices]
        return f"column{'s' if len(names) > 1 else ''} {listed(names)}"

    def first(self, cells: NDArray[np.bool_], start: int = 0) -> str:
        """Where the first of the marked cells is, given that they begin at row ``start``."""
        row, column = np.argwhere(cells)[0]
        return f"row {start + row}, {self.columns([column])}"

    def refuse_infinite(self, rows: slice) -> None:
        """NaN can stand for a missing value, but infinity stands for nothing."""
        if (infinite := np.isinf(self.values[rows])).any():
            raise ValueError(f"X has an infinite value at {self.first(infinite, rows.start)}")

    def has_gaps(self) -> bool:
        """Whether any value is missing. An infinite one is refused."""
        if np.isfinite(self.values).all():
            return False
        self.refuse_infinite(slice(0, None))
        return True


def training_features(X: Any) -> Features:
    """Read rows to learn from. A flat sequence is the values of one feature."""
    features = _read(X, flat_is_one_point=False)
    if features.values.size == 0:
        raise ValueError(f"X is empty: its shape is {features.values.shape}")
    if features.has_gaps():
        raise ValueError(
            f"X has a missing value at {features.first(np.isnan(features.values))}. "
            "Training rows must be complete: drop the row or fill in the value"
        )
    return features


def query_features(
    X: Any, width: int, names: Sequence[Hashable] | None, as_stored: bool = False
) -> Features:
    """Read rows to classify, with their columns in the order of training.

    ``as_stored`` leaves integers and short floats for the caller to convert, which saves a copy.
    """
    features = _read(X, flat_is_one_point=width > 1, as_stored=as_stored)
    if names is not None and features.names is not None and features.names != tuple(names):
        order = _column_order(features.names, names)
        return Features(features.values[:, order], tuple(names), features.precision[order])
    if features.values.shape[1] != width:
        raise ValueError(
            f"X has {counted(features.values.shape[1], 'feature')}, "
            f"but the model expects {counted(width, 'feature')}"
        )
    return Features(features.values, None if names is None else tuple(names), features.precision)


def _column_order(given: Sequence[Hashable], wanted: Sequence[Hashable]) -> list[int]:
    position = {name: index for index, name in enumerate(given)}
    known = set(wanted)
    faults = {
        "missing": [name for name in wanted if name not in position],
        "unexpected": [name for name in given if name not in known],
        "repeated": [name for index, name in enumerate(given) if position[name] != index],
    }
    if any(faults.values()) or len(given) != len(wanted):
        found = "".join(f"; {listed(names)} {fault}" for fault, names in faults.items() if names)
        raise ValueError(f"X must have the training columns {listed(wanted)}{found}")
    return [position[name] for name in wanted]


def _read(X: Any, flat_is_one_point: bool, as_stored: bool = False) -> Features:
    if hasattr(X, "toarray"):
        raise ValueError("X is a sparse matrix: pass X.toarray()")
    names = None
    if hasattr(X, "columns"):
        names = tuple(X.columns)
    elif isinstance(X, Mapping):
        names, X = tuple(X), np.array(list(X.values()), dtype=object).T
        flat_is_one_point = True
    elif flat_is_one_point and hasattr(X, "keys") and list(X.keys()) != list(range(len(X))):
        names = tuple(X.keys())  # one row of a DataFrame

    try:
        cells = np.asarray(X)
    except ValueError:
        raise ValueError("the rows of X must all have the same number of features") from None
    if cells.ndim > 2:
        raise ValueError(f"X must be a table of rows and features, but has shape {cells.shape}")
    if cells.ndim < 2:
        cells = cells.reshape((1, -1) if flat_is_one_point else (-1, 1))

    if hasattr(X, "columns") and hasattr(X, "dtypes"):
        precision = np.array([_precision(dtype) for dtype in X.dtypes])
    else:
        precision = np.full(cells.shape[1], _precision(cells.dtype))
    is_plain = cells.dtype.kind in "biuf" and cells.itemsize <= 8
    values = cells if as_stored and is_plain else _floats(cells, names)
    if hasattr(X, "filled"):  # a masked array
        values = np.where(np.ma.getmaskarray(X).reshape(values.shape), np.nan, values)
    return Features(values, names, precision)


def _precision(dtype: Any) -> float:
    dtype = getattr(dtype, "numpy_dtype", dtype)
    is_float = isinstance(dtype, np.dtype) and dtype.kind == "f"
    return max(float(np.finfo(dtype).eps), EPSILON) if is_float else EPSILON


def _floats(cells: NDArray[Any], names: tuple[Hashable, ...] | None) -> Array:
    if cells.dtype.kind in "cmM":
        raise ValueError(f"X must hold real numbers, not {cells.dtype}")
    try:
        return cells.astype(float, copy=False)
    except (TypeError, ValueError):
        values = np.empty(cells.shape)
    for (row, column), cell in np.ndenumerate(cells):
        try:
            values[row, column] = np.nan if is_missing(cell) else float(cell)
        except (TypeError, ValueError):
            raise ValueError(
                f"X has {listed([cell])}, which is not a number, "
                f"at row {row}, column {listed([names[column] if names else column])}"
            ) from None
    return values
