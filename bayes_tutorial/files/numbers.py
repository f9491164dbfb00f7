"""Turn columns of text into numbers, by the units and the number format that the file states."""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from .._support.arrays import Array
from .cells import GROUPED, digits_and_unit, each, is_gap, quoted
from .data_table import Column, DataTable
from .units import UNIT, standard

_TWO_READINGS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_UNITS_COLUMN = re.compile(r"(?i)(.*[ _])?(units?|currency)|单位|币种")


def read_numbers(table: DataTable, columns: list[Column]) -> tuple[Array, list[Column]]:
    """The values of some columns, with NaN where one is missing, and the columns with units."""
    marks = _Marks(table)
    values, with_units = zip(*(_read(table, column, marks) for column in columns), strict=True)
    return np.column_stack(values), list(with_units)


class _Marks:
    """What a table's other numbers say about 1,234 and 1.234, which have two readings each."""

    def __init__(self, table: DataTable) -> None:
        self.decimal, self.thousands = dict[str, str](), set[str]()
        numeric = [one for one in table.columns if one.kind == "numbers" and not one.is_date]
        cells = (cell for column in numeric for cell in column.examples)
        for digits, unit in filter(None, map(digits_and_unit, cells)):
            if _TWO_READINGS.fullmatch(digits):
                if "," in digits and unit in ("$", "£", "¥"):  # never with a decimal comma
                    self.thousands.add(",")
            elif grouped := GROUPED.fullmatch(digits.lstrip("+-")):
                self.thousands.add(grouped["between"])
            elif mark := re.search("[.,]", digits):
                self.decimal.setdefault(mark[0], digits)
        self.as_in_python = "," not in self.decimal and "." not in self.thousands

    def number(self, digits: str) -> float:
        doubtful, grouped = _TWO_READINGS.fullmatch(digits), GROUPED.fullmatch(digits.lstrip("+-"))
        if grouped and (not doubtful or self._separates_thousands(doubtful[1])):
            digits = digits.replace(grouped["between"], "")
        return float(digits.replace(",", "."))

    def _separates_thousands(self, mark: str) -> bool:
        if mark in self.thousands and mark not in self.decimal:
            return True
        rival = self.decimal.get("," if mark == "." else ".")
        if rival or mark in self.thousands or (mark == "," and mark not in self.decimal):
            beside = f" The file also has {rival}." if rival else ""
            raise ValueError(
                f"could be a decimal or a number of thousands.{beside} "
                "Use one decimal mark throughout, and none between thousands"
            )
        return False


def _read(table: DataTable, column: Column, marks: _Marks) -> tuple[Array, Column]:
    cells = table[column]
    for after in table.columns:
        if after.position == column.position + 1 and _UNITS_COLUMN.fullmatch(after.name):
            has_both = ~each(is_gap, cells) & each(re.compile(UNIT).fullmatch, table[after])
            cells = np.where(~has_both, cells, cells + " " + table[after])
    with suppress(ValueError):  # NumPy reads plain numbers much faster, but takes 1_7 for 17
        values = cells.astype(float)
        if marks.as_in_python and not np.isinf(values).any() and "_" not in "".join(cells.tolist()):
            return values, column

    codes, distinct = pd.factorize(cells)
    values, first = np.full(len(distinct), np.nan), None
    unit = column.unit
    for k, cell in enumerate(distinct):
        if is_gap(cell):
            continue
        try:
            is_plain = marks.as_in_python and cell.replace(".", "", 1).isdecimal()
            digits, own = (cell, "") if is_plain else digits_and_unit(cell) or ("inf", "")
            values[k] = number = float(digits) if is_plain else marks.number(digits)
            if abs(number) == np.inf:
                raise ValueError("is not a number. Mend it, or write NA if it is missing")
            if first is None:
                first, unit = cell, unit or own
            if own != unit and standard(own or column.unit) != standard(unit):
                raise ValueError(
                    f"is not in the unit of {quoted(column.unit or first)}. Convert the column to "
                    "one unit, and write that in its header or in every cell"
                )
        except ValueError as problem:
            place = table.place(int(np.argmax(codes == k)))
            raise ValueError(f"{place}: {quoted(cell)} in {column} {problem}") from None
    return values[codes], replace(column, unit=unit)
