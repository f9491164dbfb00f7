"""Divide a query into blocks whose rows lack the same features, so that they share marginals."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from .._support.arrays import Array, Indices
from .._support.features import Features
from .blocks import LEAST_ROWS, Rows, blocks, gather, row_numbers
from .densities import ClassDensities, Marginals

Block: TypeAlias = tuple[Rows, Marginals, Array]
"""Some rows of the query, the Gaussians for them, and the rows as points of those Gaussians."""

# Rows with gaps wait until they hold this many values, and marginals are kept up to as many.
HELD_VALUES = 2**20


def blocks_by_marginals(densities: ClassDensities, query: Features) -> Iterator[Block]:
    """Complete blocks come at once. The others wait, so that like rows can come together."""
    (count, width), complete = query.values.shape, densities.complete
    size = complete.expansion.block_rows if count > LEAST_ROWS else LEAST_ROWS
    waiting: list[Indices] = []
    marginals_for = None
    for rows in blocks(count, size):
        values = query.values[rows]
        if np.isfinite(values).all():
            yield rows, complete, complete.points(values)
        else:
            query.refuse_infinite(rows)
            waiting.append(row_numbers(rows))
        if waiting and (rows.stop == count or len(waiting) * size * width >= HELD_VALUES):
            marginals_for = marginals_for or _remembering(densities)
            for pattern, members in _by_pattern(densities, query, np.concatenate(waiting)):
                marginals = marginals_for(pattern)
                for part in blocks(len(members), size):
                    points = marginals.points(gather(query.values, members[part]))
                    yield members[part], marginals, points
            waiting.clear()


def _by_pattern(
    densities: ClassDensities, query: Features, rows: Indices
) -> Iterator[tuple[bytes, Indices]]:
    """Each pattern of values that are present, and the rows that have it."""
    present = ~np.isnan(gather(query.values, rows))[:, densities.varying]
    patterns = np.packbits(present, axis=1)
    order = np.lexsort(patterns.T)
    changes = np.flatnonzero(np.diff(patterns[order], axis=0).any(axis=1)) + 1
    for group in np.split(order, changes):
        yield present[group[0]].tobytes(), rows[group]


def _remembering(densities: ClassDensities) -> Callable[[bytes], Marginals]:
    most_values = len(densities.complete.gaussians) * len(densities.varying) ** 2

    @lru_cache(maxsize=min(HELD_VALUES // most_values + 1, 1024))
    def marginals_for(pattern: bytes) -> Marginals:
        present = np.frombuffer(pattern, dtype=bool)
        return densities.complete if present.all() else densities.marginals(present.nonzero()[0])

    return marginals_for
