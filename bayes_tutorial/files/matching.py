"""Work out which columns of one file are those of another."""

import numpy as np

from .._support.spelling import option
from .._support.wording import counted
from .cells import folded
from .choosing import is_an_id
from .class_names import ClassFinder
from .data_table import Choice, Column, DataTable, find_named, titles
from .sample import Reading, Sample
from .units import standard


def reference(readings: list[Reading]) -> Reading:
    """The training file that others are matched to: the first with the firmest names."""
    return min(readings, key=lambda reading: ["row", "comment", ""].index(reading.header))


def align(reading: Reading, known: Reading) -> None:
    """Put a training file's features in the order of another's."""
    if len(own := reading.features) != len(known.features):
        raise ValueError(
            f"{reading.source} has the features {titles(own)}, but {known.source} has "
            f"{titles(known.features)}. Make them agree, or choose some with {option('features')}"
        )
    if reading is not known and (found := _by_name(reading, own, known)):
        reading.features, reading.X = found, reading.X[:, [own.index(one) for one in found]]


def check_units_agree(readings: list[Reading]) -> None:
    for columns in zip(*(reading.features for reading in readings), strict=True):
        stated = {
            standard(column.unit): f"{reading.source} has {column} in {column.unit}"
            for reading, column in zip(readings, columns, strict=True)
            if column.unit
        }
        if len(stated) > 1:
            raise ValueError(f"{', but '.join(stated.values())}. Convert them to one unit")


def match_columns(
    table: DataTable, training: Sample, label: Choice | None
) -> tuple[list[Column], Column | None]:
    """A test file's features in the order of training, and its labels if it has any."""
    known, classes = reference(training.readings), training.classes
    labels = None if label is None else table.choose(label)
    if isinstance(known.label, Column):
        labels = labels or table.named(known.label.name)
    own, theirs = _numeric(table.columns), _numeric(known.columns, known.label)

    if features := _by_name(table, table.columns, known):
        if labels in features:
            raise ValueError(f"{table.source}: {labels} cannot be both the label and a feature")
        # Numbers are no labels if the training data has them too, or has its labels by name.
        names = {folded(column.name) for column in theirs}
        named_labels = isinstance(known.label, Column)
        spare = [one for one in own if not named_labels and folded(one.name) not in names]
        spare = [column for column in spare if column not in features]
        return features, labels or _label(table, spare, classes, guess=not named_labels)

    kinds = [[column.kind == "text" for column in file.columns] for file in (table, known)]
    if labels is None and isinstance(known.label, Column) and kinds[0] == kinds[1]:
        labels = table.columns[known.columns.index(known.label)]
    # Small whole numbers may be labels, unless they are needed or the training files have such.
    mirrored = len(own) == len(theirs) and any(map(_is_coded, (theirs[0], theirs[-1])))
    spare = [] if mirrored or len(own) <= len(known.features) else own
    labels = labels or _label(table, spare, classes, guess=True)

    if len(own := _numeric(own, labels)) > len(theirs):
        own = [one for one in own if one.examples and not one.is_date and not is_an_id(table, one)]
    places = [theirs.index(column) for column in known.features]
    if len(own) == len(places):  # the file has only the features
        return [own[sorted(places).index(place)] for place in places], labels
    if max(places) < len(own) and (training.chosen or len(own) <= len(theirs)):
        return [own[place] for place in places], labels
    raise ValueError(
        f"{table.place(0)}: the table has {counted(len(own), 'column')} of numbers, but "
        f"{known.source} has {len(theirs)}, of which the features are {titles(known.features)}. "
        f"Give the files the same columns or the same names, or choose with {option('features')}"
    )


def _by_name(file: DataTable | Reading, columns: list[Column], known: Reading) -> list[Column]:
    found = [find_named(file.source, columns, column.name) for column in known.features]
    absent = [one for k, one in enumerate(known.features) if found[k] in (None, *found[:k])]
    if absent and file.header == known.header == "row" and all(one.name for one in absent):
        raise ValueError(
            f"{file.source} lacks {titles(absent)}, which {known.source} has. It has "
            f"{titles(columns)}. Give the columns the same names in both files"
        )
    return [] if absent else [match for match in found if match]


def _label(table: DataTable, spare: list[Column], classes: list[str], guess: bool) -> Column | None:
    """The column that holds the classes, or else one that looks like labels, to be refused."""
    find, ends = ClassFinder(classes), [one for one in spare[-1:] + spare[:1] if one.examples]
    texts = [one for one in table.columns if one.kind == "text" and not one.is_date]
    found = [one for one in texts if np.mean([bool(find(c)) for c in one.examples]) >= 0.5]
    if len(found) > 1:
        raise ValueError(
            f"{table.source}: {titles(found)} could each be the labels. Remove all but one, "
            f"or name it: with {option('label')}, or as the training table does"
        )
    found += [one for one in ends if all(map(find, one.examples))]
    for one in reversed(texts) if guess else []:
        if len(set(one.examples)) <= max(2 * len(classes), len(one.examples) / 2):
            found.append(one)
    return next(iter([*found, *filter(_is_coded, ends)]), None)


def _numeric(columns: list[Column], label: object = None) -> list[Column]:
    return [column for column in columns if column.kind != "text" and column != label]


def _is_coded(column: Column) -> bool:
    return all(map(ClassFinder(["-1", "0", "1", "2", "3"]), column.examples or ["none"]))
