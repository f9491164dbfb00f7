"""Read the sheets of a workbook as cells."""

import zipfile
from io import BytesIO

import python_calamine as calamine

from .._support.wording import listed
from .cells import folded, printable
from .grid import Grid
from .limits import check_size

# By content, not by name: many "xls" files are text.
ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLE))


def read_sheets(source: str, content: bytes, only: str | None = None) -> list[Grid]:
    """Each visible sheet, or the one named."""
    try:
        if content.startswith(ZIP):
            parts = zipfile.ZipFile(BytesIO(content)).infolist()
            check_size(f"{source}, unpacked,", sum(part.file_size for part in parts), "bytes")
        book = calamine.CalamineWorkbook.from_filelike(BytesIO(content))
        grids = []
        for name in _sheet_names(source, book, only):
            place = f"{source}:{printable(name)}" if len(book.sheet_names) > 1 else source
            grids.append(_read_sheet(place, book, name))
        return grids
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            f"{source} cannot be read as a workbook ({error}). "
            "If a spreadsheet opens it, save it from there as xlsx, unencrypted"
        ) from None


def _sheet_names(source: str, book: calamine.CalamineWorkbook, only: str | None) -> list[str]:
    if only is None:
        visible = calamine.SheetVisibleEnum.Visible
        return [sheet.name for sheet in book.sheets_metadata if sheet.visible == visible]
    if names := [name for name in book.sheet_names if folded(name) == folded(only)]:
        return names[:1]
    raise ValueError(f"{source} has no sheet {only!r}: it has {listed(book.sheet_names)}")


def _read_sheet(source: str, book: calamine.CalamineWorkbook, name: str) -> Grid:
    try:
        merged = (sheet := book.get_sheet_by_name(name, load_merged_cells=True)).merged_cell_ranges
    except calamine.MergedCellsNotSupported:  # in ods
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    if sheet.start is None:
        return Grid(source, "workbook", [])
    check_size(source, sheet.height * sheet.width, "cells")
    rows = (list(map(_as_typed, row)) for row in sheet.iter_rows(preserve_errors=True))
    grid = Grid(source, "workbook", enumerate(rows, 1))
    # A cell merged down a column, such as a class's label, belongs to each of its rows.
    for (top, left), (bottom, _) in merged:
        first, end = grid.lines.searchsorted([top + 1, bottom + 2])
        if first < end and 0 <= (column := left - sheet.start[1]) < grid.cells.shape[1]:
            grid.cells[first:end, column] = grid.cells[first, column]
    return grid


def _as_typed(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, bool):
        return str(value).upper()
    return value.value if isinstance(value, calamine.CellError) else str(value)
