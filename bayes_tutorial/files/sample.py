"""Rows that are ready for a classifier."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from .._support.arrays import Array, Indices
from .cells import Cells
from .reading import Reading


@dataclass(frozen=True, repr=False)
class Sample:
    """Rows ready for a classifier. Print it to see what was read and what was left out."""

    X: Array
    """A column per feature. A test row has NaN where a value is missing."""
    y: Cells
    """Each row's class. A test row with no label has None."""
    features: list[str]
    classes: list[str]
    readings: list[Reading]
    chosen: bool = False
    """The user named the features."""
    warnings: list[str] = field(default_factory=list)

    @cached_property
    def codes(self) -> Indices:
        """Each row's class by position, or −1 if it has no label."""
        return pd.Index(self.classes, dtype=object).get_indexer(self.y)

    @cached_property
    def members(self) -> list[Indices]:
        """The positions of each class's rows."""
        return [np.flatnonzero(self.codes == k) for k in range(len(self.classes))]

    def place(self, row: int) -> str:
        """The file and line that a row came from."""
        for reading in self.readings:
            if row < len(reading.lines):
                return f"{reading.source}, line {reading.lines[row]}"
            row -= len(reading.lines)
        return f"point {row + 1}"

    def summary(self) -> list[str]:
        """What was read from each file, line by line."""
        return [line for reading in self.readings for line in reading.summary()]

    def __repr__(self) -> str:
        return "\n".join([*self.summary(), *(f"Warning: {warning}" for warning in self.warnings)])
