"""The cells of a file as text, before anything is known of what they mean."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeAlias

import numpy as np

from .._support.arrays import Indices
from .cells import Cells, quoted, tidy
from .limits import check_size

Rows: TypeAlias = Iterable[tuple[int, list[str]]]
"""Each row's line number and cells."""

SAMPLE_ROWS = 1000
"""A file's layout is judged from this many of its first rows."""


@dataclass(frozen=True)
class Grid:
    """The rows that hold anything, padded with empty cells to one width."""

    source: str
    """The file, as messages name it."""
    form: str
    """How it was stored, such as "utf-8, commas"."""
    cells: Cells
    lines: Indices
    lengths: Indices
    """How many cells each row had in the file."""

    @property
    def spaced(self) -> bool:
        """Spaces separate the cells, so an empty one leaves no trace."""
        return self.form.endswith("spaces")

    def place(self, row: int) -> str:
        return f"{self.source}, line {self.lines[row]}"

    def shown(self, row: int) -> str:
        return quoted(" | ".join(self.cells[row]).strip(" |"))


def collect(source: str, form: str, rows: Rows) -> Grid:
    """A grid from rows and their line numbers."""
    texts: list[str] = []
    lines, lengths = array("q"), array("q")
    widest, filled = 0, (pair for pair in rows if any(pair[1]))
    # In batches, so that C does the work on each cell. Larger ones wake the garbage collector.
    while batch := list(islice(filled, 100)):
        numbers, some = zip(*batch, strict=True)
        lines.extend(numbers)
        lengths.extend(map(len, some))
        check_size(source, widest := max(widest, *map(len, some)), "columns")
        check_size(source, widest * len(lines), "cells")
        flat = list(chain.from_iterable(some))
        texts += map(str.strip if "".join(flat).isascii() else tidy, flat)
    cells = np.full((len(lines), widest), "", dtype=object)
    cells[np.arange(widest) < np.array(lengths)[:, None]] = np.array(texts, dtype=object)
    kept = cells.astype(bool).any(axis=1)
    return Grid(source, form, cells[kept], np.array(lines)[kept], np.array(lengths)[kept])
