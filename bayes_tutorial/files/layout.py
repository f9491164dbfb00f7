"""Find a table's header and its rows of data, among the titles, notes and totals round them."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np

from .._support.arrays import Indices
from .._support.wording import counted
from .cells import UNIT, Cells, Mask, as_numbers, each, is_gap, is_like_a_number, is_number, quoted
from .grid import SAMPLE_ROWS, Grid
from .summaries import LAST_ROWS, is_summary

COMMENT = re.compile(r"(#(?!N/A|[A-Z/0]+[!?])|%(\s|%|$)|//|```)")  # but not Excel's #N/A or #DIV/0!
UNITS = re.compile(rf"{UNIT}|[(\[（].*[)\]）]")
RULE = re.compile(r"[-=_:+*]{3,}")
YEAR = re.compile(r"(19|20)\d\d")


@dataclass(frozen=True)
class Layout:
    """Rows of a grid, by position."""

    header: int | None
    data: Indices
    skipped: dict[str, list[int]]
    """The line numbers of the other rows, by what they are."""


def has_numbers(grid: Grid) -> int:
    """How many of a grid's first rows hold a number."""
    return int(each(is_like_a_number, grid.cells[:SAMPLE_ROWS]).any(axis=1).sum())


def find_layout(grid: Grid) -> Layout:
    """Tell the header, the data and the rest apart. A doubtful row counts as data."""
    usual = _UsualRow.of(grid)
    above = [row for row in range(usual.first) if usual.is_named_by(row)]
    header = max(above, key=lambda row: _header_rank(grid, row), default=None)
    start = 0 if header is None else header + 1

    reasons = dict.fromkeys(range(start - 1), "above the header")
    for row in usual.departures(start).tolist():
        if reason := usual.why_not_data(row, header):
            reasons[row] = reason
    data = np.setdiff1d(np.arange(start, len(grid.cells)), list(reasons), assume_unique=True)
    _check_lengths(grid, data, header, usual)
    if header is None and grid.form.endswith("commas"):
        _check_commas_separate(grid, data)
    skipped: dict[str, list[int]] = {}
    for row, reason in reasons.items():
        skipped.setdefault(reason, []).append(int(grid.lines[row]))
    return Layout(header, data, skipped)


@dataclass(frozen=True)
class _UsualRow:
    """What most rows of data look like, and the first row that looks so."""

    grid: Grid
    length: int
    filled: Mask
    numeric: Mask
    first: int
    has_comments: bool

    @classmethod
    def of(cls, grid: Grid) -> Self:
        head = grid.cells[:SAMPLE_ROWS]
        numbers, filled = each(is_like_a_number, head), ~each(is_gap, head)
        body = numbers.any(axis=1)
        marked = each(COMMENT.match, head[:, 0])
        has_comments = not _mark_is_part_of_the_value(head[body & marked, 0], head[~marked, 0])
        body &= ~(marked & has_comments)
        if not body.any():
            shown = grid.cells[min(1, len(head) - 1)]
            raise ValueError(
                f"{grid.source} has no rows of numbers: line {grid.lines[min(1, len(head) - 1)]} "
                f"is {_shown(shown)}"
            )
        counts = numbers[body].sum(axis=0)
        numeric = 2 * counts > counts.max()
        length = _commonest(grid.lengths[: len(head)][body])
        like = body & numbers[:, numeric].all(axis=1)
        like &= filled.sum(axis=1) >= _commonest(filled[body].sum(axis=1))
        like &= ~each(_is_a_key, head[:, 0])
        top = int(np.argmax(body))
        like[top] &= not _numbers_the_columns(head[body][:, numeric])
        first = int(np.argmax(like if like.any() else body))
        return cls(grid, length, filled[body].mean(axis=0) >= 0.5, numeric, first, has_comments)

    def is_named_by(self, row: int) -> bool:
        """Whether a row could be the header."""
        cells = self.grid.cells[row]
        numbers, words = _numbers_and_words(cells[self.numeric])
        return (
            words > numbers
            and 2 * np.count_nonzero(cells[self.filled]) > self.filled.sum()
            and not (self.grid.spaced and self.grid.lengths[row] != self.length)
            and not (_is_a_key(cells[0]) and not _is_a_key(cells[self.filled][-1]))
            and not (_is_units(cells) or _is_a_rule(cells))
        )

    def departures(self, start: int) -> Indices:
        """The rows from ``start`` on that need a closer look."""
        cells = self.grid.cells
        odd = np.ones(len(cells), dtype=bool)
        body = slice(self.first, -LAST_ROWS)
        odd[body] = ~np.isfinite(as_numbers(cells[body, np.argmax(self.numeric)]))
        if self.numeric[0]:
            odd |= self.grid.lengths != self.length
        else:
            odd |= each(lambda cell: COMMENT.match(cell) or _is_a_key(cell), cells[:, 0])
        return start + np.flatnonzero(odd[start:])

    def why_not_data(self, row: int, header: int | None) -> str | None:
        """What a row is, if it is plainly no row of data."""
        grid, cells = self.grid, self.grid.cells[row]
        if self.has_comments and COMMENT.match(cells[0]):
            return "a comment"
        if header is not None and (cells == grid.cells[header]).all():
            return "the header again"
        if row < self.first and _is_units(cells):
            return "units"
        if row < self.first and header is None and _counts_up(cells[self.numeric]):
            return "the columns' numbers"
        if row == 0 < self.first and [*filter(None, cells)] == [str(len(grid.cells) - self.first)]:
            return "the number of rows"
        if is_summary(grid, row, self.first, self.numeric):
            return "a total or an average"
        return "a title or a note" if self._is_note(row, header) else None

    def _is_note(self, row: int, header: int | None) -> bool:
        cells, length = self.grid.cells[row], self.grid.lengths[row]
        numbers, words = _numbers_and_words(cells)
        if _is_a_rule(cells):
            return True
        if (header is not None or row > self.first) and self._has_all_its_numbers(cells):
            return False
        if self.grid.spaced and length != self.length:
            opens_with_a_word = not is_like_a_number(cells[0])
            at_top = row < self.first and words + opens_with_a_word > numbers
            return at_top or not numbers or _is_a_key(cells[0])
        if row < self.first and header is None:
            dated = numbers == sum(bool(YEAR.fullmatch(cell)) for cell in cells) == 1
            if _is_a_key(cells[0]) or (dated and _numbers_and_words(cells[self.numeric])[1]):
                return True
        return words == np.count_nonzero(cells) == 1 and self.filled.sum() > 1

    def _has_all_its_numbers(self, cells: Cells) -> bool:
        """As a row does that was split wrongly. To drop it as a note would lose data."""
        pieces = re.findall(r"[^\s,，;；、]+", " ".join(cells))
        if _is_a_key(cells[0]) or (len(pieces) > self.length and not self.grid.spaced):
            return False
        return sum(map(is_number, pieces)) >= max(2, self.numeric.sum())


def _numbers_and_words(cells: Cells) -> tuple[int, int]:
    numbers = sum(map(is_like_a_number, cells))
    return numbers, len(cells) - sum(map(is_gap, cells)) - numbers


def _mark_is_part_of_the_value(marked: Cells, others: Cells) -> bool:
    """As in the ids #1, #2, #3 or the class #a, and not as in a row that was commented out."""
    if len(marked) < 3 or not all(re.fullmatch(r"#\w+", cell) for cell in marked):
        return False
    return not any(map(is_number, others)) and {cell[1:] for cell in marked}.isdisjoint(others)


def _counts_up(cells: Cells) -> bool:
    counts = [[str(n) for n in range(start, start + len(cells))] for start in (0, 1)]
    return len(cells) > 1 and cells.tolist() in counts


def _numbers_the_columns(rows: Cells) -> bool:
    """pandas heads unnamed columns 0, 1, 2. Such a row is data only if it is near the others."""
    if len(rows) < 3 or not _counts_up(rows[0]):
        return False
    for first, *rest in as_numbers(rows).T:
        values = np.array(rest)[np.isfinite(rest)]
        if values.size and first < values.min() - np.ptp(values) < values.min():
            return True
    return False


def _is_a_rule(cells: Cells) -> bool:
    return all(RULE.fullmatch(cell) for cell in cells if cell)


def _is_a_key(cell: str) -> bool:
    """As in "Exported: 3 May"."""
    return cell.endswith((":", "："))


def _is_units(cells: Cells) -> bool:
    filled = [cell for cell in cells if not is_gap(cell)]
    return 2 * sum(bool(UNITS.fullmatch(cell)) for cell in filled) > len(filled) > 0


def _commonest(counts: Indices) -> int:
    """Of two that are equally common, the larger."""
    tally = np.bincount(counts)
    return int(np.flatnonzero(tally == tally.max())[-1])


def _header_rank(grid: Grid, row: int) -> tuple[bool, int, int]:
    """Rather no comment, then the most names, then the nearest to the data."""
    cells = grid.cells[row]
    return not is_comment(cells), len(set(cells) - {""}), row


def is_comment(header: Cells) -> bool:
    """A lone # is the name of a column of row numbers, and no comment."""
    return header[0] != "#" and header[0].startswith("#")


def _check_lengths(grid: Grid, data: Indices, header: int | None, usual: _UsualRow) -> None:
    """A cell too many or too few would shift values into the wrong columns."""
    width = usual.length if header is None else grid.lengths[header]
    extra = grid.cells[data, width:] != ""
    if header is None and usual.numeric[width - 1]:
        # One word after the numbers shifts nothing: it is a label that only some rows have.
        extra[:, :1] &= each(
            lambda cell: re.search(r"\d", cell), grid.cells[data, width : width + 1]
        )
    longer = extra.any(axis=1)
    shorter = grid.lengths[data] <= np.flatnonzero(usual.numeric)[-1]
    if (longer | shorter).any():
        row = data[np.argmax(longer | shorter)]
        raise ValueError(
            f"{grid.place(row)}: {_shown(grid.cells[row])} has "
            f"{counted(grid.lengths[row], 'cell')}, but the table has {counted(width, 'column')}. "
            "Check its separators, and write NA for a missing value"
        )


def _check_commas_separate(grid: Grid, data: Indices) -> None:
    """One column of 171,5 and 168,2 looks just like two columns of whole numbers."""
    head = grid.cells[data[:SAMPLE_ROWS]]
    rows = [",".join(row) for row in head]
    if all(re.fullmatch(r"\d\d+,\d|\d,\d\d", row) for row in rows) and len(set(head[:, 1])) > 3:
        raise ValueError(
            f"{grid.place(data[0])}: {rows[0]!r} could be one number or two. "
            "Use a decimal point, or add a header with two names"
        )


def _shown(cells: Cells) -> str:
    return quoted(" | ".join(cells).strip(" |"))
