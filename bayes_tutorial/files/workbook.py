"""Read the sheets of a workbook as cells."""

import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from ..inputs import listed
from .cells import folded
from .grid import Grid, collect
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
        names = _sheet_names(source, book, only)
        several = len(book.sheet_names) > 1
        sources = [f"{source}:{name}" if several else source for name in names]
        return [
            collect(place, "workbook", _rows(place, book, name))
            for place, name in zip(sources, names, strict=True)
        ]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            f"{source} cannot be read as a workbook ({error}). "
            "Open it, and save it again as xlsx with no password"
        ) from None


def _sheet_names(source: str, book: CalamineWorkbook, only: str | None) -> list[str]:
    if only is None:
        sheets = book.sheets_metadata
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if names := [name for name in book.sheet_names if folded(name) == folded(only)]:
        return names[:1]
    raise ValueError(f"{source} has no sheet {only!r}: it has {listed(book.sheet_names)}")


def _rows(source: str, book: CalamineWorkbook, name: str) -> Iterator[tuple[int, list[str]]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.start is None:
        return
    check_size(source, sheet.height * sheet.width, "cells")
    rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for number, row in enumerate(rows, 1):
        yield number, list(map(_as_typed, row))


def _as_typed(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, bool):
        return str(value).upper()
    return value.value if isinstance(value, CellError) else str(value)
