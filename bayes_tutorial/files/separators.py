"""Find what separates the cells of a text file.

csv.Sniffer cannot: it is misled by titles and decimal commas, and knows no runs of spaces.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import mode

from .cells import digits_and_unit, folded, tidy

DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", "，": "commas"}
SPACES = " "


def find_separator(sample: list[str], names: Sequence[str] = ()) -> tuple[str, int]:
    """The separator, and the usual number of cells. Any ``names`` of the header settle it."""
    wanted = set(map(folded, names))
    for separator in [*DELIMITERS, SPACES] if wanted else []:
        if any(wanted <= set(map(folded, row)) for row in _split_each(sample, separator)):
            break
    else:
        separator = _likeliest_separator(sample)
    return separator, mode([len(row) for row in reversed(_split_each(sample, separator))] or [0])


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
    table = [line for line in sample[:first] if digits_and_unit(line.split()[0])] + sample[first:]
    rows, spaced = _split_each(table, delimiter), _split_each(table, SPACES)
    (digits, alike), (spaced_digits, spaced_alike) = _merits(rows), _merits(spaced)
    # Between tabs, "170 60" is two cells run together, but "Pupil 12" is one.
    cells = (cell for row in rows for cell in row if not digits_and_unit(cell))
    if delimiter in "\t|" and not any(re.match(r"-?[\d.,]+\s", cell) for cell in cells):
        return SPACES if spaced_alike > alike else delimiter
    is_better = (spaced_digits, spaced_alike) > (digits, alike) and spaced_alike >= alike
    return SPACES if is_better else delimiter


def _merits(rows: list[list[str]]) -> tuple[int, int]:
    """How many digits are in cells that are numbers, and how many rows have the usual width."""
    numbers = "".join(cell for row in rows for cell in row if digits_and_unit(cell))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return sum(map(str.isdigit, numbers)), max(widths.values(), default=0)


def _split_each(lines: Iterable[str], separator: str) -> list[list[str]]:
    if separator == SPACES:
        return [split_at_spaces(line) for line in lines]
    rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
    return [list(map(tidy, row)) for row in rows]


def split_at_spaces(line: str) -> list[str]:
    if " # " in line or "\t# " in line:
        line = re.sub(r"(?<=\S)\s+# .*", "", line)  # a comment after the values
    if '"' not in line:
        return line.removesuffix(";").split()  # MATLAB ends a row so
    return [inside or bare for inside, bare in re.findall(r'"([^"]*)"|(\S+)', line)]
