"""Work on a long table a few rows at a time, so that every temporary stays in the cache."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support.arrays import Array, Indices

BLOCK_VALUES = 2**16
# With fewer rows, matrix products run well below their best speed.
LEAST_ROWS = 256
# NumPy loops slowly over a row shorter than this, so such blocks are laid out by column.
NARROW = 16


def block_rows(width: int) -> int:
    """How many rows to take at once, when each needs ``width`` values."""
    return max(BLOCK_VALUES // width, LEAST_ROWS)


def gather(values: NDArray[Any], rows: Indices) -> NDArray[Any]:
    """``values[rows]``. ``take`` is faster, but would copy all of a table that has strides."""
    if values.flags.c_contiguous:
        return values.take(rows, axis=0)
    return values.T.take(rows, axis=1).T if values.flags.f_contiguous else values[rows]


def centred(rows: Array, origin: Array) -> Array:
    """``rows − origin``, in the memory order that is faster for their width."""
    if len(origin) < NARROW:
        return np.subtract(rows.T, origin[:, None], order="C").T
    return rows - origin
