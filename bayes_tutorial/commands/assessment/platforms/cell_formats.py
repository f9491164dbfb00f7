"""Ids that a workbook stores as numbers, read as its cells show them."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from io import BytesIO, StringIO
from typing import Any

import openpyxl
import xlrd

from .headings import letters
from .table import Row, Table

Cell = tuple[Any, str]
"""A value and its number format."""
EXACT_DIGITS = 15
PLAIN = re.compile(r"general|g/通用格式|@|[#,]*0?(\.0+)?|0\.0+e\+0+", re.IGNORECASE)
PADDED_IN_ODS = re.compile(r'office:value="(\d+)"[^>]*>\s*<text:p>(0+\1)</text:p>')


def as_shown(table: Table, column: int) -> list[Row]:
    """The table's rows, with the zeros that a format puts before the numbers of a column."""
    if table.form != "workbook" or not any(row[column].isdecimal() for row in table.rows):
        return table.rows
    try:
        formats = _formats(table, column)
    except Exception as error:  # each reader has errors of its own
        raise ValueError(
            f"{table.source}: the cell formats of its ids can't be read ({error}). Save it as CSV"
        ) from None
    rows = []
    for row in table.rows:
        cells = list(row.cells)
        if row.line in formats and row[column].isdecimal():
            cells[column] = _shown(row[column], formats[row.line], table.place(row))
        rows.append(Row(row.line, cells))
    return rows


def _shown(digits: str, number_format: str, place: str) -> str:
    if len(digits) > EXACT_DIGITS:
        raise ValueError(
            f"{place}: a spreadsheet may have rounded the id to {digits}, since it keeps only "
            f"{EXACT_DIGITS} digits of a number. Export the list again, with its ids as text"
        )
    pattern = re.sub(r"_.|\\? |\[[^\]]*\]", "", number_format.partition(";")[0])
    if PLAIN.fullmatch(pattern):
        return digits
    if re.fullmatch(r"#*0+", pattern):
        return digits.zfill(pattern.count("0"))
    raise ValueError(
        f"{place}: the id is stored as {digits}, but shown in the format {number_format!r}. "
        "Save the list as CSV, which keeps what is shown"
    )


def _formats(table: Table, column: int) -> dict[int, str]:
    """By line, for each cell of the column that holds a number."""
    content = table.file.read_bytes()
    if not content.startswith(b"PK"):
        rows = list(_xls_rows(table, content))
    elif "content.xml" in (archive := zipfile.ZipFile(BytesIO(content))).namelist():
        shown = dict(PADDED_IN_ODS.findall(archive.read("content.xml").decode()))
        padded = (row for row in table.rows if row[column] in shown)
        return {row.line: "0" * len(shown[row[column]]) for row in padded}
    else:
        rows = list(_xlsx_rows(table, content))
    # The table leaves out empty columns at the sheet's left.
    headings = [letters(str(value)) for value, _ in rows[table.header.line - 1]]
    position = headings.index(letters(table.headings[column]))
    cells = {line: row[position] for line, row in enumerate(rows, 1) if len(row) > position}
    return {line: form for line, (value, form) in cells.items() if isinstance(value, int | float)}


def _is_its_sheet(table: Table, name: str) -> bool:
    return table.source in (str(table.file), f"{table.file}:{name}")


def _xlsx_rows(table: Table, content: bytes) -> Iterator[list[Cell]]:
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that it drops
        book = openpyxl.load_workbook(BytesIO(content), read_only=True, data_only=True)
        sheet = next(each for each in book if _is_its_sheet(table, each.title))
        sheet.reset_dimensions()  # some exporters state them wrongly
        for row in sheet.iter_rows(max_row=table.rows[-1].line):
            yield [(cell.value, cell.number_format) for cell in row]


def _xls_rows(table: Table, content: bytes) -> Iterator[list[Cell]]:
    book = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=StringIO())
    formats = [book.format_map[style.format_key].format_str or "General" for style in book.xf_list]
    sheet = next(each for each in book.sheets() if _is_its_sheet(table, each.name))
    for row in sheet.get_rows():
        yield [(cell.value, formats[cell.xf_index]) for cell in row]
