"""Rows read from files, and the account of how they were read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from .._support.arrays import Array, Indices
from .._support.wording import counted, listed
from .cells import Cells, Mask
from .data_table import Column, DataTable, titles


@dataclass(frozen=True)
class Reading:
    """What was taken from one file, and what was not."""

    source: str
    form: str
    header: str | None
    columns: list[Column]
    features: list[Column]
    label: Column | str | None
    """The column of labels, or the class of every row."""
    lines: Indices
    left_out: dict[str, list[int]]
    """Line numbers, by the reason."""
    notes: list[str]
    chosen: bool = False
    """The user named the features."""

    @classmethod
    def of(
        cls,
        table: DataTable,
        features: list[Column],
        label: Column | str | None,
        faults: dict[str, Mask],
        notes: Sequence[str] = (),
    ) -> tuple["Reading", Mask]:
        """The account of a table, and which of its rows have none of the ``faults``."""
        kept, left_out = np.ones(len(table.lines), dtype=bool), dict(table.skipped)
        for reason, rows in faults.items():
            if (kept & rows).any():
                left_out[reason] = table.lines[kept & rows].tolist()
                kept &= ~rows
        if not kept.any():
            raise ValueError(f"{table.source} has no row to use: {'; '.join(_reasons(left_out))}")
        about = table.source, table.form, table.header, table.columns
        return cls(*about, features, label, table.lines[kept], left_out, list(notes)), kept

    @property
    def unused(self) -> list[Column]:
        return [column for column in self.columns if column not in (*self.features, self.label)]

    def summary(self) -> list[str]:
        """A line that names the file, then one for each thing worth knowing."""
        of_class = f" of class {self.label!r}" if isinstance(self.label, str) else ""
        used = f"features: {titles(self.features)}"
        if isinstance(self.label, Column):
            used += f"; labels: {titles([self.label])}"
        if self.unused:
            used += f"; not used: {titles(self.unused)}"
        details = [used, *(f"left out {reason}" for reason in _reasons(self.left_out)), *self.notes]
        return [
            f"{self.source} ({self.form}): {counted(len(self.lines), 'row')}{of_class}",
            *(f"  {detail}" for detail in details),
        ]


def on_lines(lines: Sequence[int] | Indices) -> str:
    """Line numbers in a sentence.

    >>> on_lines([3]), on_lines([3, 8])
    ('line 3', 'lines 3 and 8')
    """
    return f"line{'s' * (len(lines) > 1)} {listed(lines, most=6)}"


def _reasons(left_out: dict[str, list[int]]) -> list[str]:
    return [f"{on_lines(lines)}: {reason}" for reason, lines in left_out.items()]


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
    warnings: list[str] = field(default_factory=list)
    other_columns: dict[str, Cells] = field(default_factory=dict)
    """What else a test file says of each row, such as a name."""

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
