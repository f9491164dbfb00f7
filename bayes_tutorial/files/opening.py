"""From a path to grids of cells, whatever the kind of file."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from .grid import Grid
from .limits import LIMITS, check_size
from .text import read_text
from .workbook import is_workbook, read_sheets

FilePath: TypeAlias = str | os.PathLike[str]


def file_and_sheet(path: FilePath) -> tuple[Path, str | None]:
    """Split off the name of a sheet, as in ``class.xlsx:boys``."""
    text = os.path.expanduser(path)
    named = re.fullmatch(r"(?i)(.+\.xls[xmb]?):([^/\\]+)", text)
    return (Path(named[1]), named[2]) if named else (Path(text), None)


def read_grids(path: FilePath, names: Sequence[str] = ()) -> list[Grid]:
    """The one grid of a text file, or a grid for each sheet that holds anything."""
    file, sheet = file_and_sheet(path)
    source, content = str(file), _content(file)
    if is_workbook(content):
        grids = read_sheets(source, content, sheet)
    else:
        grids = [read_text(source, content, names)]
    if filled := [grid for grid in grids if len(grid.cells)]:
        return filled
    raise ValueError(f"{os.fspath(path)} is empty")


def _content(file: Path) -> bytes:
    try:
        check_size(str(file), file.stat().st_size, "bytes")
        with file.open("rb") as stream:
            content = stream.read(LIMITS["bytes"] + 1)
    except OSError as error:
        raise type(error)(f"cannot read {file}: {error.strerror}") from None
    check_size(str(file), len(content), "bytes")  # a pipe has no size until it is read
    return content
