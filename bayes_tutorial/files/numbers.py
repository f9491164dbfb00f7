"""Turn columns of text into numbers, with a decimal point or a decimal comma."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from .._support.arrays import Array
from .cells import Cells, Mask, as_numbers, each, quoted
from .data_table import Column, DataTable

_COULD_BE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")


def read_numbers(table: DataTable, columns: Sequence[Column]) -> Array:
    """The values of some columns, with NaN where one is missing."""
    cells = np.column_stack([table[column] for column in columns])
    values = np.column_stack([as_numbers(table[column]) for column in columns])

    def refuse(faulty: Mask, problem: str) -> None:
        if faulty.any():
            row, k = np.argwhere(faulty)[0]
            raise ValueError(
                f"{table.place(row)}: {quoted(cells[row, k])} in {columns[k]} {problem}"
            )

    refuse(np.isinf(values), "is not a number")
    if doubtful := _doubtful_mark(cells, table.form):
        refuse(
            each(doubtful, cells),
            "could be a decimal or a number of thousands. "
            "Use one decimal mark throughout, and none between thousands",
        )
    return values


def _doubtful_mark(cells: Cells, form: str) -> Callable[[str], bool] | None:
    """1,234 is a decimal only beside other decimal commas, and then 1.234 may not be one."""
    with_commas = {cell for cell in cells.ravel().tolist() if "," in cell}
    if not with_commas:
        return None
    settled = form.endswith("semicolons") or not all(
        map(_COULD_BE_THOUSANDS.fullmatch, with_commas)
    )
    mark = "." if settled else ","
    return lambda cell: mark in cell and _COULD_BE_THOUSANDS.fullmatch(cell) is not None
