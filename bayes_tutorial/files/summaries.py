"""Recognise the totals and averages that people add at the foot of a table."""

import re

import numpy as np

from .cells import Cells, Mask, as_numbers, each
from .grid import Grid

LAST_ROWS = 10
"""They are looked for among this many rows."""
NAME = re.compile(
    r"(?i)((class|group|grand|overall) )?"
    r"(mean|average|avg|median|total|sum|count|(min|max)(imum)?|variance|sd|std"
    r"|st(d|andard)?\.? ?dev(iation)?)( (height|weight|value))?[.:：]?"
    r"|\w{0,2}(平均|均值|中位数|[合总小]计|最[大小]值|标准差|方差)(值|数|身高|体重)?[:：]?"
)


def is_summary(grid: Grid, row: int, first: int, numeric: Mask) -> bool:
    """Whether a row sums up the data, which start at ``first`` and fill the ``numeric`` columns."""
    if row < len(grid.cells) - LAST_ROWS:
        return False
    return _is_named_so(grid.cells, row) or _is_a_bare_mean(grid, row, first, numeric)


def _is_named_so(cells: Cells, row: int) -> bool:
    # A word that other rows have too is a class, as in poor, average and good.
    return any(
        NAME.fullmatch(cell) and np.count_nonzero(cells[:, column] == cell) == 1
        for column, cell in enumerate(cells[row])
    )


def _is_a_bare_mean(grid: Grid, row: int, first: int, numeric: Mask) -> bool:
    """Someone may be just average, so the row must also stand apart, by a gap or by its digits."""
    if row < first + 3 or any(grid.cells[row, ~numeric]):
        return False
    recent = max(first, row - LAST_ROWS)
    digits = each(_decimals, grid.cells[recent : row + 1, numeric], int)
    steps = np.diff(grid.lines[recent : row + 1])
    if steps[-1] <= steps[:-1].max() and digits[-1].max() <= digits[:-1].max():
        return False
    values = as_numbers(grid.cells[first : row + 1, numeric])
    means = np.ma.masked_invalid(values[:-1]).mean(axis=0).filled(np.nan)
    return bool(np.isclose(values[-1], means, 1e-12, 0.5 * 10.0 ** -digits[-1]).all())


def _decimals(cell: str) -> int:
    return len(found[1]) if (found := re.search(r"[.,](\d+)", cell)) else 0
