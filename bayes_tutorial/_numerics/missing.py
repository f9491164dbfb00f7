"""Bring together the rows of a query that lack the same features, so that they share marginals."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from .._support.arrays import Indices
from .._support.features import Features
from .blocks import gather, row_numbers
from .densities import ClassDensities, Marginals

# Rows wait until they hold this many values, and marginals are kept up to as many.
HELD_VALUES = 2**20


class WaitingRows:
    """Blocks of a query that have a missing value somewhere."""

    def __init__(self, densities: ClassDensities, query: Features) -> None:
        self._densities, self._query = densities, query
        self._blocks: list[Indices] = []
        self._values = 0
        size = len(densities.complete.gaussians) * len(densities.varying) ** 2
        self._remembered = lru_cache(min(HELD_VALUES // size + 1, 1024))(self._marginals)

    @property
    def is_full(self) -> bool:
        return self._values >= HELD_VALUES

    def add(self, rows: slice) -> None:
        self._query.refuse_infinite(rows)
        self._blocks.append(row_numbers(rows))
        self._values += self._query.values[rows].size

    def release(self) -> Iterator[tuple[Marginals, Indices]]:
        """For each pattern of values that are present: its marginals, and the rows that have it."""
        if not self._blocks:
            return
        rows, self._blocks, self._values = np.concatenate(self._blocks), [], 0
        present = ~np.isnan(gather(self._query.values, rows))[:, self._densities.varying]
        patterns = np.packbits(present, axis=1)
        order = np.lexsort(patterns.T)
        changes = np.flatnonzero(np.diff(patterns[order], axis=0).any(axis=1)) + 1
        for group in np.split(order, changes):
            yield self._remembered(present[group[0]].tobytes()), rows[group]

    def _marginals(self, pattern: bytes) -> Marginals:
        present = np.frombuffer(pattern, dtype=bool)
        if present.all():
            return self._densities.complete
        return self._densities.marginals(present.nonzero()[0])
