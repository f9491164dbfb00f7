"""Two NumPy operations that are slow on discriminants, done faster with the same results."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support.arrays import Array

# At or below this, the exponential rounds to 0.
UNDERFLOW = -746.0


def first_largest(classes: NDArray[Any], g: Array) -> NDArray[Any]:
    """``classes[g.argmax(axis=0)]``. NumPy's ``argmax`` is slow along so short an axis."""
    if g.shape[1] < 256:
        return classes.take(g.argmax(axis=0))
    if (last := len(g) - 1) == 1:
        positions = g[1] > g[0]
    else:
        ranks = np.arange(last, 0, -1, dtype=np.min_scalar_type(last))
        is_largest = (g[:-1] == g.max(axis=0)).view(np.uint8)
        positions = last - (is_largest * ranks[:, None]).max(axis=0)
    if classes.dtype.kind in "biu" and (classes[0], classes[-1]) == (0, last):
        return positions.astype(classes.dtype)  # sorted whole numbers that are their own positions
    return classes.take(positions.astype(np.intp))


def quick_exp(x: Array) -> Array:
    """``np.exp``, in place, for x ≤ 0. NumPy's takes ten times as long where the result is 0."""
    if x.min(initial=0) > UNDERFLOW:
        return np.exp(x, out=x)
    is_positive = x > UNDERFLOW
    np.maximum(x, UNDERFLOW, out=x)
    x *= is_positive
    return np.multiply(np.exp(x, out=x), is_positive, out=x)
