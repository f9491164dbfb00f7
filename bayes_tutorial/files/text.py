"""Split a text file into cells."""

import csv
import re
from collections.abc import Sequence
from itertools import chain, islice, repeat

from charset_normalizer import from_bytes

from .cells import digits_and_unit, quoted, tidy
from .grid import SAMPLE_ROWS, Grid, Rows
from .limits import check_size
from .separators import DELIMITERS, SPACES, find_separator, split_at_spaces
from .units import UNIT

# What Excel and Notepad write in Chinese and Western locales. A longer list misreads small files.
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
# Above columns that spaces separate, a name may itself hold spaces: "height (cm) | shoe size".
BETWEEN_NAMES = [r"\|", r"\t+", r"\s{2,}", r"\s+(?![\s(\[（])"]
# A lone letter after a number is no unit there: in "170 60 m" it is the label.
SPACE_BEFORE_A_UNIT = re.compile(rf"(?<=\d) (?=(?![a-zA-Z](\s|$)){UNIT}(\s|$))")
# Whether 170,2,69,3 or "170,25, 69,3" is two numbers or four, only a header can say.
DECIMAL_COMMAS = re.compile(r"(\D*(\d\d+,\d|\d,\d\d)(?!\d))+\D*|.*(\d,\d+, +\d|\d, +\d+,\d).*")


def read_text(source: str, content: bytes, names: Sequence[str] = ()) -> Grid:
    """The cells of a text file. Any ``names`` that its header must hold settle the separator."""
    check_size(source, max(content.count(b"\n"), content.count(b"\r")), "lines")
    encoding, lines = _decode(source, content)
    if re.match(r"(?i)\s*<(!doctype|html|meta|table|\?xml)", lines[0]):
        raise ValueError(
            f"{source} is a web page or XML, whatever its name. "
            "Open it in a spreadsheet, and save it as xlsx"
        )
    sample = _sample(lines)
    separator, width = find_separator(sample, names)
    check_size(source, width * (len(lines) - lines.count("")), "cells")
    if separator == SPACES:
        if not names and 2 * sum(map(bool, map(SPACE_BEFORE_A_UNIT.search, sample))) > len(sample):
            lines = [SPACE_BEFORE_A_UNIT.sub("", line) for line in lines]
            width = find_separator(_sample(lines), names)[1]
        return Grid(source, f"{encoding}, spaces", _spaced_rows(lines, width))
    rows: Rows = enumerate(map(str.split, lines, repeat(separator)), 1)
    if '"' in (text := "".join(lines)):
        rows = _quoted_rows(source, lines, separator)
    if separator == "," and not names:
        _check_commas_separate(source, lines, sample, width)
    if DELIMITERS[separator] == "commas" and "，" in text:
        rows = _at_either_comma(rows, width)
    return Grid(source, f"{encoding}, {DELIMITERS[separator]}", rows)


def check_width(source: str, block: bytes) -> None:
    """Refuse from one block of a long file what would take much time and memory to split."""
    lines = block.decode("latin-1").splitlines()
    if len(lines) < 500:
        check_size(source, find_separator(_sample(lines[:5]))[1], "columns")
    if len(lines) == 1:
        raise ValueError(f"{source} is too large: a line may have up to {len(block):,} bytes")


def _sample(lines: list[str]) -> list[str]:
    return [line[:100_000] for line in islice(filter(tidy, lines), SAMPLE_ROWS)]


def _check_commas_separate(source: str, lines: list[str], sample: list[str], width: int) -> None:
    rows = [line for line in sample if line.count(",") == width - 1 and '"' not in line]
    doubtful = [line for line in rows if "." not in line and DECIMAL_COMMAS.fullmatch(line)]
    last_digits = {re.sub(r"\D", "", line)[-1] for line in doubtful}
    if len(doubtful) == len(rows) and len(last_digits) > 3:
        raise ValueError(
            f"{source}, line {lines.index(rows[0]) + 1}: each pair such as 170,2 in "
            f"{quoted(rows[0])} could be one number or two. Use decimal points, or add a header "
            "with a name for each column"
        )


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


def _quoted_rows(source: str, lines: list[str], delimiter: str) -> Rows:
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
    text = "".join(lines)
    is_plain = not any(mark in text for mark in '"#;')  # then splitting takes half the time
    rows = enumerate(map(str.split if is_plain else split_at_spaces, lines), 1)
    for number, row in rows:
        if (line := tidy(lines[number - 1])).startswith(("#", "%", "//")):
            # The first name keeps a mark, to show that they come from a comment.
            yield number, _names("#" + line.lstrip("#%/ \t"), width, ["[,;，]"]) or [line]
        elif len(row) == width and any(map(digits_and_unit, row)):  # the data start here
            yield from chain([(number, row)], rows)
        else:
            yield number, _names(line, width) or row


def _names(line: str, width: int, also_between: Sequence[str] = ()) -> list[str] | None:
    """A line as ``width`` names, if it divides so."""
    if line.startswith('"') and len(words := split_at_spaces(line)) == width - 1:
        return ["", *words]  # R gives its row names no heading
    for between in [*also_between, *BETWEEN_NAMES]:
        names = [name.strip(' "') for name in re.split(between, line)]
        if len(names) == width > 1:
            return names
    return None
