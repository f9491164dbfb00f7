"""A table of measurements: its columns, and what kind of thing each holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from .._support.arrays import Indices
from .._support.wording import counted, listed
from .cells import UNIT, Cells, folded, is_gap, is_measurement, quoted
from .grid import SAMPLE_ROWS, Grid
from .layout import find_layout, has_numbers, is_comment
from .opening import FilePath, read_grids
from .text import split_lone_column

Choice: TypeAlias = str | int
"""A column's name, or its position from 1."""


@dataclass(frozen=True)
class Column:
    position: int
    name: str
    examples: tuple[str, ...]
    """Cells that are not missing, taken evenly from the whole column."""
    kind: Literal["numbers", "text", "empty"]

    @property
    def title(self) -> str:
        return self.name or f"column {self.position}"

    def __str__(self) -> str:
        return f"column {quoted(self.name) if self.name else self.position}"


@dataclass(frozen=True)
class DataTable:
    source: str
    form: str
    columns: list[Column]
    cells: Cells
    lines: Indices
    skipped: dict[str, list[int]]
    header: Literal["row", "comment", None]
    """Words in a comment may be no names at all, so a mismatch with them is no fault."""

    def __getitem__(self, column: Column) -> Cells:
        return self.cells[:, column.position - 1]

    def place(self, row: int) -> str:
        """Where a row is, for a message."""
        return f"{self.source}, line {self.lines[row]}"

    def named(self, name: str) -> Column | None:
        """The column of that name, in any letter case. One of the names may omit the unit."""
        if not (key := _name_key(name)):
            return None
        keys = [(column, _name_key(column.name)) for column in self.columns]
        found = [column for column, own in keys if own == key] or [
            column for column, own in keys if own == _less_unit(key) or _less_unit(own) == key
        ]
        if len(found) > 1:
            positions = listed(column.position for column in found)
            raise ValueError(f"{self.source}: columns {positions} are both named {quoted(name)}")
        return found[0] if found else None

    def choose(self, choice: Choice) -> Column:
        """The column that the user means."""
        by_position = {str(column.position): column for column in self.columns}
        by_name = self.named(choice) if isinstance(choice, str) else None
        if column := by_name or by_position.get(folded(str(choice))):
            return column
        raise ValueError(f"{self.source} has no column {choice!r}: {self.what_there_is()}")

    def choose_several(self, choice: Choice) -> list[Column]:
        """The columns of a list with commas between, unless a column has just that name."""
        if isinstance(choice, int) or self.named(choice):
            return [self.choose(choice)]
        return [self.choose(part.strip()) for part in re.split("[,，、]", choice) if part.strip()]

    def what_there_is(self) -> str:
        """The columns, for a message."""
        if self.header:
            return f"its columns are {titles(self.columns)}"
        return f"it has {counted(len(self.columns), 'column')} and no header, so count from 1"


def _name_key(name: str) -> str:
    """A first column called "# of children" has lost its mark, as a comment would."""
    return folded(name).lstrip("#") or folded(name)


def _less_unit(key: str) -> str:
    return re.sub(rf"(?<=.)([(\[]{UNIT}[)\]]|[,/_]{UNIT})$", "", key)


def titles(columns: Sequence[Column]) -> str:
    """Columns in a sentence: by name, or by position if they have no name."""
    names = listed((column.name or column.position for column in columns), most=20)
    return names if columns[0].name else f"column{'s' * (len(columns) > 1)} {names}"


def read_table(path: FilePath) -> DataTable:
    """The table of measurements in a file."""
    grid = _sheet_with_data([split_lone_column(grid) for grid in read_grids(path)])
    layout = find_layout(grid)
    if not len(layout.data):
        raise ValueError(f"{grid.source} has no rows of data, only titles, notes or totals")
    cells = grid.cells[layout.data]
    names = np.full(cells.shape[1], "", dtype=object)
    header: Literal["row", "comment", None] = None
    if layout.header is not None:
        names, header = grid.cells[layout.header].copy(), "row"
        if is_comment(names):
            names[0], header = names[0].lstrip("# "), "comment"

    # Under a header, a few cells with no name above them are jottings beside the table.
    share = (cells != "").mean(axis=0)
    kept = np.flatnonzero((names != "") | (share > (0.5 if header == "row" else 0)))
    # People count the empty columns of a sheet, but not those that double tabs leave.
    counted_columns = kept if grid.form.endswith("tabs") else np.arange(kept[0], kept[-1] + 1)
    columns = [
        _column(position, names[k], cells[:, k])
        for position, k in enumerate(counted_columns, 1)
        if k in kept
    ]
    cells, lines = cells[:, counted_columns], grid.lines[layout.data]
    return DataTable(grid.source, grid.form, columns, cells, lines, layout.skipped, header)


def _sheet_with_data(grids: list[Grid]) -> Grid:
    """A sheet of notes may hold a number or two. Between two real tables, the user must choose."""
    tables = [grid for grid in grids if has_numbers(grid) > 2]
    if len(tables) > 1:
        sheets = listed(grid.source for grid in tables)
        raise ValueError(f"several sheets hold data: name one of {sheets}")
    return max(grids, key=has_numbers)


def _column(position: int, name: str, cells: Cells) -> Column:
    filled = cells[cells != ""]
    spread = np.linspace(0, len(filled) - 1, min(len(filled), SAMPLE_ROWS)).round().astype(int)
    examples = tuple(cell for cell in filled[spread] if not is_gap(cell))
    if not examples:
        return Column(position, name, examples, "empty")
    numeric = 2 * sum(map(is_measurement, examples)) >= len(examples)
    return Column(position, name, examples, "numbers" if numeric else "text")
