"""Work out which columns of a test table are the training features, and which the labels."""

from collections.abc import Sequence

import numpy as np

from .._support.arrays import Array
from .._support.wording import counted
from .cells import as_numbers, folded
from .class_names import ClassFinder
from .data_table import Choice, Column, DataTable, titles
from .plausibility import looks_like_row_numbers
from .sample import Reading


def match_columns(
    table: DataTable, known: Reading, classes: Sequence[str], label: Choice | None
) -> tuple[list[Column], Column | None]:
    """The features in the order of training, and the column of labels if there is one."""
    labels = None if label is None else table.choose(label)
    if labels is None and isinstance(known.label, Column):
        labels = table.named(known.label.name)

    if features := _by_name(table, known):
        return features, labels or _label_by_contents(table, known, features, classes)

    if labels is None and isinstance(known.label, Column) and _same_shape(table.columns, known):
        twin = dict(zip(known.columns, table.columns, strict=True))
        return [twin[column] for column in known.features], twin[known.label]
    labels = labels or _label_among(table, table.columns, classes, _may_have_codes(table, known))
    return _by_position(table, known, labels), labels


def _by_name(table: DataTable, known: Reading) -> list[Column] | None:
    found = [table.named(column.name) for column in known.features]
    absent = [column for column, match in zip(known.features, found, strict=True) if not match]
    if absent and table.header == known.header == "row":
        raise ValueError(
            f"{table.source} lacks {titles(absent)}, which {known.source} has: "
            f"{table.what_there_is()}"
        )
    return None if absent else [match for match in found if match]


def _label_by_contents(
    table: DataTable, known: Reading, features: list[Column], classes: Sequence[str]
) -> Column | None:
    """Among named columns. One that the training data has too, for another purpose, is not it."""
    has_own_name = isinstance(known.label, Column)
    taken = known.columns if has_own_name else _numeric(known.columns)
    names = {folded(column.name) for column in [*taken, *features]}
    spare = [column for column in table.columns if folded(column.name) not in names]
    if has_own_name:
        return _holding_classes(table, _texts(spare), classes)
    return _label_among(table, spare, classes, codes_too=True)


def _same_shape(columns: list[Column], known: Reading) -> bool:
    return len(columns) == len(known.columns) and all(
        "empty" in (one.kind, other.kind) or one.kind == other.kind
        for one, other in zip(columns, known.columns, strict=True)
    )


def _may_have_codes(table: DataTable, known: Reading) -> bool:
    """Small whole numbers may be labels, unless they are needed or the training files have such."""
    own, theirs = _numeric(table.columns), _numeric(known.columns, known.label)
    mirrored = len(own) == len(theirs) and any(map(_is_coded, (theirs[0], theirs[-1])))
    return len(own) > len(known.features) and not mirrored


def _label_among(
    table: DataTable, columns: list[Column], classes: Sequence[str], codes_too: bool
) -> Column | None:
    """A column that holds the classes, or else one that looks like labels, to be refused later."""
    texts, numeric = _texts(columns), _numeric(columns) if codes_too else []
    ends = numeric[-1:] + numeric[:1]
    find = ClassFinder(classes)
    coded = [column for column in ends if column.examples and all(map(find, column.examples))]
    if found := _holding_classes(table, texts, classes) or next(iter(coded), None):
        return found
    repeating = [
        one
        for one in reversed(texts)
        if len(set(one.examples)) <= max(2 * len(classes), len(one.examples) / 2)
    ]
    return next(iter(repeating + [column for column in ends if _is_coded(column)]), None)


def _holding_classes(
    table: DataTable, columns: list[Column], classes: Sequence[str]
) -> Column | None:
    find = ClassFinder(classes)
    holding = [
        one
        for one in columns
        if 2 * sum(find(cell) is not None for cell in one.examples) >= len(one.examples)
    ]
    if len(holding) > 1:
        raise ValueError(
            f"{table.source}: {titles(holding)} could each be the labels. Remove all but one, "
            "or name it: with --label, or as the training table does"
        )
    return holding[0] if holding else None


def _by_position(table: DataTable, known: Reading, labels: Column | None) -> list[Column]:
    own, theirs = _numeric(table.columns, labels), _numeric(known.columns, known.label)
    if len(own) > len(theirs):
        own = [column for column in own if column.examples and not _counts_rows(column)]
    places = [theirs.index(column) for column in known.features]
    if max(places) < len(own) <= len(theirs):
        return [own[place] for place in places]
    # The file may have columns to spare, or only the features. Its values must bear that out.
    guess = []
    if len(own) > len(theirs) and known.chosen:
        guess = [own[place] for place in places]
    elif len(own) == len(places):
        guess = [own[sorted(places).index(place)] for place in places]
    if guess and all(map(_is_within, guess, known.features)):
        return guess
    raise ValueError(
        f"{table.place(0)}: the table has {counted(len(own), 'column')} of numbers, but "
        f"{known.source} has {len(theirs)}, of which the features are {titles(known.features)}. "
        "Give the files the same columns or the same names, or choose columns with --features"
    )


def _numeric(columns: list[Column], label: object = None) -> list[Column]:
    return [column for column in columns if column.kind != "text" and column != label]


def _texts(columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.kind == "text"]


def _values(column: Column) -> Array:
    values = as_numbers(np.array(column.examples, dtype=object))
    return values[np.isfinite(values)]


def _is_coded(column: Column) -> bool:
    values = set(_values(column))
    return bool(values) and values <= {-1, 0, 1, 2, 3}


def _counts_rows(column: Column) -> bool:
    return looks_like_row_numbers(column.name, _values(column))


def _is_within(column: Column, known: Column) -> bool:
    values, bounds = _values(column), _values(known)
    return bool(len(values) and len(bounds) and bounds.min() <= np.median(values) <= bounds.max())
