"""Class densities over the columns that a query has and the model uses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..inputs import Array, Features, Indices
from .hull import Hull
from .kernels import Discriminants
from .rank import Relation
from .scatter import triangular_root

# Values per block: few enough to stay in the processor's cache.
BLOCK_VALUES = 2**15


@dataclass(frozen=True)
class Marginal:
    """The classes as seen through some columns, and the relations that a query must keep."""

    columns: Indices
    relations: list[Relation]
    roots: list[Array]
    discriminants: Discriminants


@dataclass(frozen=True)
class ClassDensities:
    """A mean per class and a covariance root per class, or one root for all.

    Means and roots span every column. A root of one dimension holds the standard deviations of
    independent features.
    """

    means: Array
    remainders: Array
    roots: Sequence[Array]
    varying: Indices
    hull: Hull | None = None

    @cached_property
    def complete(self) -> Marginal:
        """The densities for rows with no missing value."""
        return self._marginal(self.varying)

    def log_likelihoods(self, point: Features) -> Array:
        """ln p(x | ωₖ) of each class for a query of one row."""
        ((_, marginal, values),) = self._blocks(point)
        return marginal.discriminants.log_densities(values)[:, 0]

    def scores(self, query: Features, priors: Array) -> Iterator[tuple[slice | Indices, Array]]:
        """Block by block: which rows, and their log posteriors less the largest, by class."""
        with np.errstate(divide="ignore"):
            log_priors = np.log(priors)
        for rows, marginal, values in self._blocks(query):
            scores = marginal.discriminants.scores(values, log_priors)
            if not scores.max() < np.inf:
                row = np.arange(len(query.values))[rows][~(scores.max(axis=0) < np.inf)][0]
                raise ValueError(
                    f"query row {row} is too far from every class to compare them: "
                    "its distance overflows. Check its units"
                )
            yield rows, scores

    def _blocks(self, query: Features) -> Iterator[tuple[slice | Indices, Marginal, Array]]:
        width = query.values.shape[1]
        size = max(BLOCK_VALUES // max(width, len(self.means)), 512)
        for members, marginal in self._groups(query):
            columns = slice(None) if len(marginal.columns) == width else marginal.columns
            for start in range(0, len(members), size):
                part = members[start : start + size]
                if self.hull and marginal.relations:
                    self.hull.check(marginal.relations, query, np.asarray(part))
                rows = slice(part.start, part.stop) if isinstance(part, range) else part
                yield rows, marginal, query.values[rows].T[columns]

    def _groups(self, query: Features) -> Iterator[tuple[range | Indices, Marginal]]:
        """Rows that lack the same features share one marginal."""
        if not query.has_gaps():
            yield range(len(query.values)), self.complete
            return
        observed = ~np.isnan(query.values)[:, self.varying]
        patterns = np.packbits(observed, axis=1)
        order = np.lexsort(patterns.T)
        changes = np.flatnonzero(np.diff(patterns[order], axis=0).any(axis=1)) + 1
        for rows in np.split(order, changes):
            yield rows, self._marginal(self.varying[observed[rows[0]]])

    def _marginal(self, columns: Indices) -> Marginal:
        relations: list[Relation] = []
        if self.hull and len(columns):
            columns, relations = self.hull.split(columns)
        roots = [root_of_columns(root, columns) for root in self.roots]
        discriminants = Discriminants(self.means[:, columns], self.remainders[:, columns], roots)
        return Marginal(columns, relations, roots, discriminants)


def root_of_columns(root: Array, columns: Indices) -> Array:
    """The root of the marginal covariance of ``columns``, which are in increasing order."""
    if len(columns) == root.shape[-1]:
        return root
    if not len(columns):
        return np.empty(0)
    return root[columns] if root.ndim == 1 else triangular_root(root[:, columns])
