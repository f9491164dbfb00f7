"""The steps from one point to its decision."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Array
from .table import ShowsAsTable, Table


@dataclass(frozen=True, repr=False)
class Explanation(ShowsAsTable):
    """Prior, likelihood, posterior and risk, each with one entry per class."""

    classes: list[Any]
    prior: Array
    log_likelihood: Array
    posterior: Array
    risk: Array
    """The conditional risk of deciding each class."""
    decision: Any

    @property
    def likelihood(self) -> Array:
        """The density p(x | ωₖ) of the features that were used."""
        return np.exp(self.log_likelihood)

    def table(self) -> Table:
        """One row per class, and the decision as the caption."""
        columns = [
            [str(name) for name in self.classes],
            [f"{prior:.4g}" for prior in self.prior],
            [_exponential(value) for value in self.log_likelihood],
            [f"{posterior:.4f}" for posterior in self.posterior],
            [f"{risk:.4f}" for risk in self.risk],
        ]
        return Table(
            ["class", "prior", "likelihood", "posterior", "risk if decided"],
            list(zip(*columns, strict=True)),
            f"Decide {self.decision}: no other decision has a lower risk.",
        )


def _exponential(logarithm: float) -> str:
    """Far from a class its density underflows, and 0 beside 0 would explain nothing."""
    return f"{math.exp(logarithm):.4g}" if abs(logarithm) < 700 else f"exp({logarithm:.6g})"
