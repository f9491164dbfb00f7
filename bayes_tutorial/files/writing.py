"""Write tables in which text stays text when a spreadsheet opens them."""

import math
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import xlsxwriter

from .._support.arrays import is_missing
from .opening import FilePath

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
SHEET_ROWS = 1_048_576
# What a spreadsheet would run, or what looks escaped already. A negative number is harmless.
_FORMULA = re.compile(r"'*(?!-\d+(\.\d+)?\Z)(\s*[=+\-@＝＋－＠]|[\t\r\n])")


def write_table(frame: pd.DataFrame, path: FilePath) -> None:
    """Write the columns, without the index, as xlsx or as CSV. The file is replaced all at once.

    CSV cannot mark a cell as text, so one that starts like a formula gets an apostrophe first.
    ``unescape`` takes that off again.
    """
    suffix = suffix_among(TABLE_SUFFIXES, path)
    if suffix == ".xlsx" and len(frame) >= SHEET_ROWS:
        raise ValueError(f"cannot write {path}: {len(frame):,} rows overflow a sheet. Use .csv")
    with replacing(path) as draft:
        if suffix == ".xlsx":
            _write_workbook(frame, draft)
        else:
            _write_text(frame, draft, "," if suffix == ".csv" else "\t")


def suffix_among(suffixes: tuple[str, ...], path: FilePath) -> str:
    """The ending of a file to be written, in lower case."""
    if (suffix := Path(path).suffix.lower()) not in suffixes:
        raise ValueError(f"cannot write {path}: the name must end in {', '.join(suffixes)}")
    return suffix


def unescape(text: str) -> str:
    """The text of a cell before ``write_table`` escaped it.

    >>> unescape("'=1+1"), unescape("'t Hooft")
    ('=1+1', "'t Hooft")
    """
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


@contextmanager
def replacing(path: FilePath) -> Iterator[Path]:
    """A draft to write to, which takes the place of ``path`` only if nothing goes wrong."""
    target = Path(path).resolve()
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".draft-") as folder:
            yield (draft := Path(folder, Path(path).name))
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise type(error)(f"cannot write {path}: {error.strerror or error}") from None


def _escape(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _write_text(frame: pd.DataFrame, path: Path, separator: str) -> None:
    escaped = frame.rename(columns=_escape)
    for position, (_, column) in enumerate(frame.items()):
        if not pd.api.types.is_numeric_dtype(column):
            escaped.isetitem(position, pd.Series(map(_escape, column), frame.index, object))
    # Without the byte-order mark, Excel reads UTF-8 in the local code page.
    escaped.to_csv(path, sep=separator, index=False, encoding="utf-8-sig", lineterminator="\r\n")


def _write_workbook(frame: pd.DataFrame, path: Path) -> None:
    with path.open("wb") as stream, xlsxwriter.Workbook(stream, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(frame.columns):
            sheet.set_column(column, column, max(len(str(name)) + 2, 10))
            sheet.write_string(0, column, str(name))
        for row, cells in enumerate(frame.itertuples(index=False), 1):
            for column, cell in enumerate(cells):
                if isinstance(cell, Real) and not isinstance(cell, bool) and math.isfinite(cell):
                    sheet.write_number(row, column, cell)
                elif not is_missing(cell) and cell != "":
                    sheet.write_string(row, column, str(cell))
