"""Trace a boundary that has no formula, from two positive scores on a grid."""

import numpy as np

from .._support.arrays import Array
from .conic import joined


def outlines(scores: Array, across: Array, up: Array) -> Array:
    """Closed curves, anticlockwise, round where the first score leads: marching squares.

    ``scores`` is indexed by class, ``up`` and ``across``. The curves close along the grid's rim.
    """
    inside = np.zeros(scores.shape[1:], dtype=bool)
    inside[1:-1, 1:-1] = (scores[0] >= scores[1])[1:-1, 1:-1]
    corner = inside[:-1, :-1]
    mixed = (corner != inside[1:, :-1]) | (corner != inside[:-1, 1:]) | (corner != inside[1:, 1:])
    (row, column), width = mixed.nonzero(), len(across)

    # Walk round each mixed cell. The curve runs from a side that leaves to a side that enters.
    tail = (row * width + column)[:, None] + [0, 1, width + 1, width]
    head = tail[:, [1, 2, 3, 0]]
    leaves, enters = inside.take(tail) > inside.take(head), inside.take(tail) < inside.take(head)
    ins, outs = tail[leaves], head[leaves]
    starts, ends = ins * inside.size + outs, head[enters] * inside.size + tail[enters]
    order = starts.argsort()
    following = dict(enumerate(order[starts.searchsorted(ends, sorter=order)].tolist()))

    sides = np.array([ins, outs])
    lead, lag = abs(np.log(scores[0].take(sides)) - np.log(scores[1].take(sides)))
    near, far = np.stack([across[sides % width], up[sides // width]], axis=-1)
    crossings = near + (lead / (lead + lag + 1e-300))[:, None] * (far - near)

    rings = []
    while following:
        ring = [next(iter(following))]
        while ring[-1] in following:
            ring.append(following.pop(ring[-1]))
        rings.append(crossings[ring])
    return joined(rings)
