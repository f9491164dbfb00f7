"""Read a table whose column names are known beforehand, such as a roster."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .._support.wording import listed
from .cells import folded
from .grid import SAMPLE_ROWS, Grid
from .opening import FilePath, read_grids


def read_columns(path: FilePath, needed: Sequence[str]) -> pd.DataFrame:
    """The rows under the header that holds the ``needed`` names, indexed by line number.

    Each cell is the text that was typed, less the spaces round it. The needed columns get the
    names asked for, and any other named column keeps its own.
    """
    grids = read_grids(path, needed)
    found = [(grid, row) for grid in grids if (row := _header_row(grid, needed)) is not None]
    if not found:
        first = [cell for cell in grids[0].cells[0] if cell]
        raise ValueError(
            f"{grids[0].source} needs a header with {listed(needed)}, "
            f"but line {grids[0].lines[0]} has {listed(first)}"
        )
    if len(found) > 1:
        sheets = listed(grid.source for grid, _ in found)
        raise ValueError(f"several sheets have the columns {listed(needed)}: name one of {sheets}")
    ((grid, header),) = found
    _check_lengths(grid, header)
    columns = _positions(grid, header, needed)
    return pd.DataFrame(
        grid.cells[header + 1 :, list(columns.values())],
        index=pd.Index(grid.lines[header + 1 :], name="line"),
        columns=list(columns),
        dtype=str,
    )


def _header_row(grid: Grid, needed: Sequence[str]) -> int | None:
    wanted = set(map(folded, needed))
    rows = enumerate(grid.cells[:SAMPLE_ROWS])
    return next((index for index, row in rows if wanted <= set(map(folded, row))), None)


def _check_lengths(grid: Grid, header: int) -> None:
    """A separator inside a cell would shift the cells after it into the wrong columns."""
    width = grid.lengths[header]
    shifted = (grid.cells[:, width:] != "").any(axis=1) | (grid.spaced & (grid.lengths < width))
    shifted[: header + 1] = False
    if shifted.any():
        row = int(np.argmax(shifted))
        raise ValueError(
            f"{grid.place(row)}: the header has {width} columns, but this row has "
            f"{grid.lengths[row]}: {grid.shown(row)}. Put quotation marks round a cell that "
            "holds the separator"
        )


def _positions(grid: Grid, header: int, needed: Sequence[str]) -> dict[str, int]:
    spelling = {folded(name): name for name in needed}
    positions: dict[str, int] = {}
    for position, cell in enumerate(grid.cells[header]):
        name = spelling.get(folded(cell), cell)
        if name in positions and name in needed:
            raise ValueError(f"{grid.place(header)}: two columns are named {name!r}")
        if name:
            positions.setdefault(name, position)
    return positions
