"""Find the table of students in an exported file, below any titles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...._support.wording import listed
from ....files.grid import Grid
from ....files.opening import file_and_sheet, read_grids
from . import headings
from .headings import letters

MOST_BYTES, MOST_TITLES = 20_000_000, 1000
ID_HEADINGS = (*headings.NUMBER, *headings.IDENTIFIER, "id", *headings.LOGIN, *headings.EMAIL)
NAME_HEADINGS = (*headings.WHOLE_NAME, *headings.GIVEN_NAME, *headings.FAMILY_NAME)
KNOWN = frozenset(map(letters, (*ID_HEADINGS, *NAME_HEADINGS)))


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        """A column that the table lacks is empty."""
        return "" if column is None else self.cells[column]


class Table:
    def __init__(self, file: Path, grid: Grid, header: int) -> None:
        self.file, self.source, self.form = file, grid.source, grid.form
        rows = map(Row, grid.lines[header:].tolist(), grid.cells[header:].tolist())
        self.header, *self.rows = rows
        self.headings = self.header.cells
        self._keys = list(map(_key, self.headings))
        width = grid.lengths[header]
        for row, length in zip(self.rows, grid.lengths[header + 1 :], strict=True):
            if any(row.cells[width:]) or (grid.spaced and length < width):
                raise ValueError(
                    f"{self.place(row)}: the header has {width} columns, but this row has "
                    f"{length}. Put quotation marks round a cell that holds the separator"
                )

    def columns(self, *names: str) -> list[int]:
        """Those with any of the names, in the order of the names."""
        wanted = dict.fromkeys(map(_key, names))
        return [column for name in wanted for column, key in enumerate(self._keys) if key == name]

    def column(self, *names: str) -> int | None:
        return next(iter(self.columns(*names)), None)

    def has(self, *names: str) -> bool:
        return bool(self.columns(*names))

    def place(self, row: Row) -> str:
        return f"{self.source}, line {row.line}"


def read_tables(path: Path, id_column: str | None = None) -> list[Table]:
    """One for each sheet that has a column which could tell students apart."""
    file, _ = file_and_sheet(path)
    if file.is_file() and file.stat().st_size > MOST_BYTES:
        raise ValueError(f"{file} is over a class list's limit of {MOST_BYTES // 10**6} MB")
    names = [id_column] if id_column else ID_HEADINGS
    first_reading = read_grids(path, names[:1])
    text = letters("".join("".join(grid.cells[:MOST_TITLES].flat) for grid in first_reading))
    # Reading for a heading settles the separator, which commas in names could hide.
    likely = [name for name in names if letters(name) in text]
    readings = [list(_headers(name, read_grids(path, [name]))) for name in likely]
    # A student called Sid is no heading: the header is the row that has the most of them.
    if best := max(filter(None, readings), key=lambda headers: _merit(*headers[0]), default=None):
        return [Table(file, grid, header) for grid, header in best]
    widest = max(first_reading[0].cells[:10].tolist(), key=lambda row: sum(map(bool, row)))
    raise no_id_column(str(path), widest, id_column)


def no_id_column(source: str, found: Sequence[str], id_column: str | None = None) -> ValueError:
    wanted = repr(id_column) if id_column else "'id', 'Student ID', '学号' or the like"
    return ValueError(
        f"{source} needs a header with {wanted}, but has {listed(filter(None, found), 12)}. "
        "`assign --id-column` names the column of ids"
    )


def _headers(name: str, grids: list[Grid]) -> Iterator[tuple[Grid, int]]:
    for grid in grids:
        for number, row in enumerate(grid.cells[:MOST_TITLES]):
            if _key(name) in map(_key, row):
                yield grid, number
                break


def _merit(grid: Grid, header: int) -> tuple[bool, int, int]:
    """Spaces separate a header only if the next row agrees: "Student ID" may be one heading."""
    fits = not grid.spaced or len(set(grid.lengths[header : header + 2])) == 1
    return fits, len(KNOWN.intersection(map(_key, grid.cells[header]))), -grid.lines[header]


def _key(heading: str) -> str:
    """A heading such as # has no letters."""
    return letters(heading) or heading
