"""Read the sheets of a workbook as cells."""

import zipfile
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

from .._support.wording import listed
from .cells import folded, printable
from .grid import Grid, Rows, collect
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
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        grids = []
        for name in _sheet_names(source, book, only):
            place = f"{source}:{printable(name)}" if len(book.sheet_names) > 1 else source
            grids.append(collect(place, "workbook", _rows(place, book, name)))
        return grids
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            f"{source} cannot be read as a workbook ({error}). "
            "If a spreadsheet opens it, save it from there as xlsx, unencrypted"
        ) from None


def _sheet_names(source: str, book: CalamineWorkbook, only: str | None) -> list[str]:
    if only is None:
        sheets = book.sheets_metadata
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if names := [name for name in book.sheet_names if folded(name) == folded(only)]:
        return names[:1]
    raise ValueError(f"{source} has no sheet {only!r}: it has {listed(book.sheet_names)}")


def _rows(source: str, book: CalamineWorkbook, name: str) -> Rows:
    try:
        merged = (sheet := book.get_sheet_by_name(name, load_merged_cells=True)).merged_cell_ranges
    except MergedCellsNotSupported:  # in ods
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    if sheet.start is None:
        return
    check_size(source, sheet.height * sheet.width, "cells")
    merged_down: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for (top, left), (bottom, _) in merged:
        merged_down[top].append((left - sheet.start[1], bottom))
    spanning: list[tuple[int, int, str]] = []
    rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for index, row in enumerate(rows):
        cells = list(map(_as_typed, row))
        # A cell merged down a column, such as a class's label, belongs to each of its rows.
        spanning = [span for span in spanning if span[1] >= index] + [
            (column, bottom, cells[column])
            for column, bottom in merged_down.get(index, [])
            if 0 <= column < len(cells)
        ]
        for column, _, text in spanning if any(cells) else []:
            cells[column] = text
        yield index + 1, cells


def _as_typed(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, bool):
        return str(value).upper()
    return value.value if isinstance(value, CellError) else str(value)
