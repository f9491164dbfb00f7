"""Split a text file into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np
from charset_normalizer import from_bytes

from .cells import folded, is_measurement, is_number, tidy
from .grid import SAMPLE_ROWS, Grid, Rows, collect
from .limits import check_size

# What Excel and Notepad write in Chinese and Western locales. A longer list misreads small files.
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", "，": "commas"}
SPACES = " "
COMMENT_MARKS = ("#", "%", "//")
# Above columns that spaces separate, a name may itself hold spaces: "height (cm) | shoe size".
BETWEEN_NAMES = [r"\|", r"\t+", r"\s{2,}", r"\s+(?![\s(\[（])"]


def read_text(source: str, content: bytes, names: Sequence[str] = ()) -> Grid:
    """The cells of a text file. Any ``names`` that its header must hold settle the separator."""
    check_size(source, max(content.count(b"\n"), content.count(b"\r")), "lines")
    encoding, lines = _decode(source, content)
    if re.match(r"(?i)\s*<(!doctype|html|meta|table|\?xml)", lines[0]):
        raise ValueError(
            f"{source} is a web page or XML, whatever its name. "
            "Open it in a spreadsheet, and save it as xlsx"
        )
    return _split(source, encoding, lines, names)


def split_lone_column(grid: Grid) -> Grid:
    """A spreadsheet that misses a file's separator puts each whole line in one cell."""
    head = grid.cells[:SAMPLE_ROWS, 0]
    if grid.cells.shape[1] > 1 or 2 * sum(map(is_measurement, head)) > len(head):
        return grid
    lines = np.full(grid.lines[-1], "", dtype=object)
    lines[grid.lines - 1] = grid.cells[:, 0]
    split = _split(grid.source, grid.form.partition(",")[0], lines.tolist())
    return split if split.cells.shape[1] > 1 else grid


def _split(source: str, storage: str, lines: list[str], names: Sequence[str] = ()) -> Grid:
    sample = [line[:100_000] for line in islice(filter(tidy, lines), SAMPLE_ROWS)]
    separator = _separator_between(names, sample) or _likeliest_separator(sample)
    width = _usual_width(_split_each(sample, separator))
    check_size(source, width * (len(lines) - lines.count("")), "cells")
    if separator == SPACES:
        return collect(source, f"{storage}, spaces", _spaced_rows(lines, width), spaced=True)
    rows = _delimited_rows(source, lines, separator)
    if DELIMITERS[separator] == "commas":
        rows = _at_either_comma(rows, width)
    return collect(source, f"{storage}, {DELIMITERS[separator]}", rows)


def _decode(source: str, content: bytes) -> tuple[str, list[str]]:
    # A table of numbers is "chaotic" by the standard of prose, so no reading is dropped for that.
    readings = from_bytes(content, cp_isolation=ENCODINGS, threshold=1)
    best = min(readings, key=lambda one: "utf_8" not in one.could_be_from_charset, default=None)
    if best is None or "\0" in (text := str(best)):
        raise ValueError(
            f"{source} is neither a workbook nor text in UTF-8, UTF-16, GBK or Windows-1252. "
            "Save it as xlsx, or as CSV in UTF-8"
        )
    text = text.removeprefix("\ufeff").removesuffix("\x1a").replace("\r\n", "\n")
    return best.encoding.replace("_", "-"), text.replace("\r", "\n").split("\n")


def _separator_between(names: Sequence[str], sample: list[str]) -> str | None:
    wanted = set(map(folded, names))
    for separator in [*DELIMITERS, SPACES] if wanted else []:
        if any(wanted <= set(map(folded, row)) for row in _split_each(sample, separator)):
            return separator
    return None


def _likeliest_separator(sample: list[str]) -> str:
    """The one that leaves the numbers whole and the rows alike: 171,5;88,2 is two numbers."""
    splits = {mark: _split_each(sample, mark) for mark in DELIMITERS}
    divided = {mark: [row for row in rows if len(row) > 1] for mark, rows in splits.items()}
    most = max(map(len, divided.values()))
    common = [mark for mark, rows in divided.items() if 2 * len(rows) >= most]
    delimiter = max(common, key=lambda mark: _merits(divided[mark]))
    if 4 * len(divided[delimiter]) <= len(sample):
        return SPACES

    # A title is no evidence for spaces, however many it holds.
    first = next(index for index, row in enumerate(splits[delimiter]) if len(row) > 1)
    table = [line for line in sample[:first] if is_number(line.split()[0])] + sample[first:]
    return SPACES if _spaces_do_better(table, delimiter) else delimiter


def _spaces_do_better(lines: list[str], delimiter: str) -> bool:
    rows = _split_each(lines, delimiter)
    (digits, alike), (spaced_digits, spaced_alike) = map(
        _merits, (rows, _split_each(lines, SPACES))
    )
    # Between tabs, "170 60" is two cells run together, but "Pupil 12" is one.
    run_together = any(
        len(words := cell.split()) > 1 and is_number(words[0]) for row in rows for cell in row
    )
    if delimiter in "\t|" and not run_together:
        return spaced_alike > alike
    return (spaced_digits, spaced_alike) > (digits, alike) and spaced_alike >= alike


def _merits(rows: list[list[str]]) -> tuple[int, int]:
    """How many digits are in cells that are numbers, and how many rows have the usual width."""
    numbers = "".join(cell for row in rows for cell in row if is_number(cell))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return sum(map(str.isdigit, numbers)), max(widths.values(), default=0)


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(len(row) for row in reversed(rows))
    return max(widths, key=widths.__getitem__, default=0)


def _split_each(lines: Iterable[str], separator: str) -> list[list[str]]:
    if separator == SPACES:
        return [_words(line) for line in lines]
    rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
    return [list(map(tidy, row)) for row in rows]


def _delimited_rows(source: str, lines: list[str], delimiter: str) -> Rows:
    # Spaces before a delimiter would count as text after a closing quotation mark.
    padding = re.compile(f'" +(?={re.escape(delimiter)}|$)')
    ended = (padding.sub('"', line) + "\n" if '" ' in line else line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = 1
    try:
        for row in reader:
            yield start, row
            start = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"{source}, line {start}: cannot split {lines[start - 1][:60]!r} into cells "
            f"({error}). Check its quotation marks"
        ) from None


def _at_either_comma(rows: Rows, width: int) -> Rows:
    """Someone typing Chinese slips between the two commas. Only a short row is split again."""
    for line, row in rows:
        if len(row) < width and len(again := re.split("[,，]", ",".join(row))) == width:
            row = again
        yield line, row


def _spaced_rows(lines: list[str], width: int) -> Rows:
    above_data = True
    for number, line in enumerate(lines, 1):
        row = _words(line)
        if above_data and tidy(line).startswith(COMMENT_MARKS):
            row = _names_in_comment(tidy(line), width) or [line]
        elif above_data := above_data and not (len(row) == width and any(map(is_number, row))):
            row = _names(tidy(line), width) or row
        yield number, row


def _words(line: str) -> list[str]:
    if " # " in line or "\t# " in line:
        line = re.sub(r"(?<=\S)\s+# .*", "", line)  # a comment after the values
    if '"' not in line:
        return line.removesuffix(";").split()  # MATLAB ends a row so
    return [inside or bare for inside, bare in re.findall(r'"([^"]*)"|(\S+)', line)]


def _names(line: str, width: int, also_between: Sequence[str] = ()) -> list[str] | None:
    """A line as ``width`` names, if it divides so."""
    if line.startswith('"') and len(words := _words(line)) == width - 1:
        return ["", *words]  # R gives its row names no heading
    for between in [*also_between, *BETWEEN_NAMES]:
        names = [name.strip(' "') for name in re.split(between, line)]
        if len(names) == width > 1:
            return names
    return None


def _names_in_comment(line: str, width: int) -> list[str] | None:
    """The first keeps a mark, to show that they come from a comment."""
    names = _names(line.lstrip("#%/ \t"), width, also_between=["[,;，]"])
    return names and [f"#{names[0]}", *names[1:]]
