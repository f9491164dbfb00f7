"""Class densities over the columns that a query has and the model uses."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from .._support.arrays import Array, Indices
from .._support.features import Features
from .blocks import block_rows, gather
from .expansion import Expansion, expand
from .hull import Hull
from .kernels import Discriminants, first_best
from .rank import Relation
from .roots import marginal_roots

Rows: TypeAlias = slice | Indices

# Rows with gaps wait until they hold this many values, and marginals are kept up to as many.
HELD_VALUES = 2**20


class Marginal(NamedTuple):
    """The classes as seen through some columns, and the relations that a query must keep."""

    columns: Indices
    relations: list[Relation]
    exact: Discriminants
    quick: Expansion | None


class ClassDensities:
    """A mean per class and a covariance root per class, or one root for all.

    Means and roots span every column. A root of one dimension holds the standard deviations of
    independent features.
    """

    def __init__(
        self,
        means: Array,
        remainders: Array,
        roots: Array,
        varying: Indices,
        hull: Hull | None = None,
    ) -> None:
        self.means, self.remainders, self.roots = means, remainders, roots
        self.varying, self.hull = varying, hull
        self.complete = self._marginal(varying)

    def log_likelihoods(self, point: Features) -> Array:
        """ln p(x | ωₖ) of each class for a query of one row."""
        ((_, marginal, values),) = self._blocks(point)
        return marginal.exact.log_densities(values.T)[:, 0]

    def scores(self, query: Features, priors: Array) -> Iterator[tuple[Rows, Array]]:
        """Block by block: which rows, and their log posteriors less the largest, by class."""
        return self._by_either_route(query, priors, lambda quick: quick.scores, np.asarray)

    def most_probable(self, query: Features, priors: Array) -> Iterator[tuple[Rows, Indices]]:
        """Block by block: which rows, and the position of each one's most probable class."""
        return self._by_either_route(query, priors, lambda quick: quick.best, first_best)

    def _by_either_route(
        self,
        query: Features,
        priors: Array,
        quick_route: Callable[[Expansion], Callable[[Array, Array], Any]],
        from_scores: Callable[[Array], Any],
    ) -> Iterator[tuple[Rows, Any]]:
        with np.errstate(divide="ignore"):
            log_priors = np.log(priors)

        def carefully(exact: Discriminants, values: Array, numbers: Indices) -> Any:
            return from_scores(_comparable(exact.scores(values.T, log_priors), numbers))

        for rows, (_, _, exact, quick), values in self._blocks(query):
            if quick is None:
                yield rows, carefully(exact, values, _numbers(rows))
                continue
            result, doubtful = quick_route(quick)(values, log_priors)
            if doubtful is not None:
                result[..., doubtful] = carefully(exact, values[doubtful], _numbers(rows)[doubtful])
            yield rows, result

    def _blocks(self, query: Features) -> Iterator[tuple[Rows, Marginal, Array]]:
        """Some rows, the marginal for them, and their values in its columns."""
        for rows, marginal, values in self._by_marginal(query):
            if self.hull and marginal.relations:
                self.hull.check(marginal.relations, query, _numbers(rows))
            if len(marginal.columns) < values.shape[1]:
                values = values.take(marginal.columns, axis=1)
            yield rows, marginal, values.astype(float, copy=False)

    def _by_marginal(self, query: Features) -> Iterator[tuple[Rows, Marginal, Array]]:
        """Complete blocks come at once. The others wait, so that like rows are scored together."""
        (count, width), quick = query.values.shape, self.complete.quick
        size = quick.block_rows if quick else block_rows(max(self.means.shape))
        waiting: list[Indices] = []
        marginal_for = None
        for start in range(0, count, size):
            rows = slice(start, min(start + size, count))
            values = query.values[rows]
            if np.isfinite(values).all():
                yield rows, self.complete, values
            else:
                query.refuse_infinite(rows)
                waiting.append(_numbers(rows))
            if waiting and (rows.stop == count or len(waiting) * size * width >= HELD_VALUES):
                marginal_for = marginal_for or self._remembered_marginals()
                for marginal, members in self._groups(query, np.concatenate(waiting), marginal_for):
                    for first in range(0, len(members), size):
                        part = members[first : first + size]
                        yield part, marginal, gather(query.values, part)
                waiting.clear()

    def _groups(
        self, query: Features, rows: Indices, marginal_for: Callable[[bytes], Marginal]
    ) -> Iterator[tuple[Marginal, Indices]]:
        """Rows that lack the same features share one marginal."""
        observed = ~np.isnan(gather(query.values, rows))[:, self.varying]
        patterns = np.packbits(observed, axis=1)
        order = np.lexsort(patterns.T)
        changes = np.flatnonzero(np.diff(patterns[order], axis=0).any(axis=1)) + 1
        for group in np.split(order, changes):
            yield marginal_for(observed[group[0]].tobytes()), rows[group]

    def _remembered_marginals(self) -> Callable[[bytes], Marginal]:
        @lru_cache(maxsize=min(HELD_VALUES // self.roots.size + 1, 1024))
        def marginal_for(observed: bytes) -> Marginal:
            columns = self.varying[np.frombuffer(observed, dtype=bool)]
            return self.complete if len(columns) == len(self.varying) else self._marginal(columns)

        return marginal_for

    def _marginal(self, columns: Indices) -> Marginal:
        relations: list[Relation] = []
        if self.hull and len(columns):
            columns, relations = self.hull.split(columns)
        means, remainders = self.means.take(columns, axis=1), self.remainders.take(columns, axis=1)
        exact = Discriminants(means, remainders, marginal_roots(self.roots, columns))
        return Marginal(columns, relations, exact, expand(exact))


def _numbers(rows: Rows) -> Indices:
    return np.arange(rows.start, rows.stop) if isinstance(rows, slice) else rows


def _comparable(scores: Array, rows: Indices) -> Array:
    if not scores.max() < np.inf:
        raise ValueError(
            f"query row {rows[~(scores.max(axis=0) < np.inf)][0]} is too far from every class to "
            "compare them: its distance overflows. Check its units"
        )
    return scores
