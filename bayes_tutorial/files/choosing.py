"""Choose a training table's labels and features, and ask where a guess could be wrong."""

from collections.abc import Sequence

import numpy as np

from .._support.arrays import Array
from .cells import each, is_like_a_number, is_measurement, quoted
from .class_names import ClassFinder
from .data_table import Choice, Column, DataTable, titles
from .plausibility import looks_like_row_numbers


def label_column(table: DataTable, label: Choice | None) -> Column:
    """The one named, or else the last if it holds text."""
    if label is not None:
        return table.choose(label)
    last = table.columns[-1]
    if last.kind == "text":
        return last
    holds = f"numbers such as {last.examples[0]}" if last.examples else "nothing"
    raise ValueError(
        f"{table.source}: the last column, {titles([last])}, holds {holds}, so it may not be the "
        f"labels. Name them with --label ({table.what_there_is()}), or give a file for each class "
        "with --train CLASS=FILE"
    )


def feature_columns(
    table: DataTable, choices: Sequence[Choice] | None, own: Column | str, label: Choice | None
) -> list[Column]:
    """The ones named, or else every column of numbers. ``own`` is the labels, or the one class."""
    if choices is None:
        labels = [own, table.named(str(label or ""))]
        return _columns_of_numbers(table, [one for one in table.columns if one not in labels])
    listing = [choices] if isinstance(choices, str | int) else choices
    columns = [column for choice in listing for column in table.choose_several(choice)]
    if not columns:
        raise ValueError("--features names no column")
    for index, column in enumerate(columns):
        if column == own:
            raise ValueError(f"{table.source}: {column} cannot be both the label and a feature")
        if column in columns[:index]:
            raise ValueError(f"{table.source}: --features names {column} twice")
    return columns


def _columns_of_numbers(table: DataTable, candidates: list[Column]) -> list[Column]:
    for column in candidates:
        nearly = 2 * sum(map(is_like_a_number, column.examples)) > len(column.examples)
        if column.kind == "text" and (nearly or any(map(is_measurement, column.examples))):
            word = next(cell for cell in column.examples if not is_measurement(cell))
            place = table.place(int(np.argmax(table[column] == word)))
            raise ValueError(
                f"{place}: {quoted(word)} in {column} is not a number, though the column looks "
                "numeric. Mend it, or choose columns with --features"
            )
    if columns := [column for column in candidates if column.kind == "numbers"]:
        return columns
    raise ValueError(f"{table.source} has no column of numbers to use: {table.what_there_is()}")


def check_no_row_numbers(table: DataTable, columns: list[Column], X: Array) -> None:
    for column, values in zip(columns, X.T, strict=True):
        if looks_like_row_numbers(column.name, values):
            others = ",".join(str(other.position) for other in columns if other != column)
            raise ValueError(
                f"{table.source}: {column} ({', '.join(column.examples[:3])}, …) looks like a row "
                "number or an id, not a measurement. Say which columns to use, "
                f"as in --features {others or column.position}"
            )


def check_holds_one_class(table: DataTable, name: str, find: ClassFinder) -> None:
    """A file given for one class may have labels of its own that say otherwise."""
    for column in table.columns:
        if column.kind == "text" and all(map(find, column.examples)):
            cells = table[column]
            rows = np.flatnonzero(each(lambda cell: find(cell) not in (name, None), cells))
            if len(rows):
                raise ValueError(
                    f"{table.place(rows[0])}: {column} says {quoted(cells[rows[0]])}, but the file "
                    f"was given as class {quoted(name)}. To use its own labels, write "
                    f"--train {table.source}"
                )
