"""The flat subspace that holds every training row, when some columns determine others."""

from dataclasses import dataclass

import numpy as np

from .._support.arrays import Array, Indices
from .._support.features import Features
from .rank import Relation, find_relations
from .roots import column_norms


@dataclass(frozen=True)
class Hull:
    """The mean, covariance root and rounding noise of all the training rows together."""

    mean: Array
    root: Array
    noise: Array

    def split(self, columns: Indices) -> tuple[Indices, list[Relation]]:
        """As many independent ones as ``columns`` has, and the relations that fix the rest."""
        relations = [
            Relation(columns[found.columns], found.weights, found.tolerance)
            for found in find_relations(self.root[:, columns], self.noise[columns])
        ]
        dependent = [relation.columns[-1] for relation in relations]
        return columns[~np.isin(columns, dependent)], relations

    def check(self, relations: list[Relation], query: Features, rows: Indices) -> None:
        """Refuse a row off the hull: every class gives it density 0, so it has no posterior."""
        for relation in relations:
            columns = relation.columns
            values = query.values[np.ix_(rows, columns)].astype(float)
            centred = values - self.mean[columns]
            with np.errstate(over="ignore", invalid="ignore"):
                # The weights are estimates, so their error grows with distance from the data.
                reach = 1 + abs(centred / column_norms(self.root[:, columns])).max(axis=1)
                stored = abs(values) * query.precision[columns] @ abs(relation.weights)
                slack = max(8 * relation.tolerance, 1e-9) * reach + 4 * stored
                broken = ~(abs(centred @ relation.weights) <= slack)
            if broken.any():
                raise ValueError(
                    f"query row {rows[broken][0]} breaks the linear relation between "
                    f"{query.columns(columns)} that held in all training rows. Check the row, "
                    f"or fit without {query.columns(columns[-1:])} or with shrinkage=0.1"
                )
