"""Find what separates the cells of a text file.

csv.Sniffer cannot: it is misled by titles and decimal commas, and knows no runs of spaces.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from .cells import digits_and_unit, folded, tidy

DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", "，": "commas"}
SPACES = " "


def find_separator(sample: list[str], names: Sequence[str]) -> tuple[str, int]:
    """The separator, and the usual number of cells. Any ``names`` of the header settle it."""
    separator = _separator_between(names, sample) or _likeliest_separator(sample)
    return separator, _usual_width(_split_each(sample, separator))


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
    table = [line for line in sample[:first] if digits_and_unit(line.split()[0])] + sample[first:]
    return SPACES if _spaces_do_better(table, delimiter) else delimiter


def _spaces_do_better(lines: list[str], delimiter: str) -> bool:
    rows = _split_each(lines, delimiter)
    (digits, alike), (spaced_digits, spaced_alike) = map(
        _merits, (rows, _split_each(lines, SPACES))
    )
    # Between tabs, "170 60" is two cells run together, but "Pupil 12" is one.
    run_together = any(
        len(words := cell.split()) > 1 and digits_and_unit(words[0]) for row in rows for cell in row
    )
    if delimiter in "\t|" and not run_together:
        return spaced_alike > alike
    return (spaced_digits, spaced_alike) > (digits, alike) and spaced_alike >= alike


def _merits(rows: list[list[str]]) -> tuple[int, int]:
    """How many digits are in cells that are numbers, and how many rows have the usual width."""
    numbers = "".join(cell for row in rows for cell in row if digits_and_unit(cell))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return sum(map(str.isdigit, numbers)), max(widths.values(), default=0)


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(len(row) for row in reversed(rows))
    return max(widths, key=widths.__getitem__, default=0)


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
