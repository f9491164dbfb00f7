"""Read training rows, from one file per class or from tables with a column of labels."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from .._support.arrays import Array
from .._support.wording import counted, listed
from .cells import Cells, each, folded, quoted, tidy
from .choosing import check_holds_one_class, check_no_row_numbers, feature_columns, label_column
from .class_names import ClassFinder, classes_among, doubts_about, is_no_label
from .data_table import Choice, Column, read_table, titles
from .numbers import read_numbers
from .opening import FilePath
from .plausibility import check_strays, check_units_agree
from .sample import Reading, Sample

Sources: TypeAlias = FilePath | Mapping[str, FilePath] | Sequence[tuple[str | None, FilePath]]
Part: TypeAlias = tuple[Reading, Array, Cells]

MOST_CLASSES = 100


def read_training(
    files: Sources, *, label: Choice | None = None, features: Sequence[Choice] | None = None
) -> Sample:
    """Read labelled rows from txt, csv, tsv, xlsx or xls. Incomplete rows are left out.

    :param files: One table with a column of labels, or ``{class: file}``.
    :param label: The column of labels, by name or by position from 1. By default it is the last
        column, if that holds text.
    :param features: The columns to use. By default, every column of numbers.
    """
    sources = _class_and_file(files)
    named = sorted({name for name, _ in sources if name is not None})
    find = ClassFinder(named)
    parts = [_read_part(name, path, label, features, find) for name, path in sources]
    leader = reference([reading for reading, _, _ in parts])
    parts = [_aligned(part, leader) for part in parts]

    labels = np.concatenate([y for _, _, y in parts])
    classes = sorted({*named, *(name for name in classes_among(labels) if not find(name))})
    find = ClassFinder(classes)
    sample = Sample(
        X=np.vstack([X for _, X, _ in parts]),
        y=each(find, labels, object),
        features=_distinct_titles(leader.features),
        classes=classes,
        readings=[_noting_spellings(reading, y, find) for reading, _, y in parts],
    )
    _check_classes(sample)
    if features is None:
        _check_no_feature_is_a_label(sample)
    sample.warnings.extend([*check_units_agree(sample), *check_strays(sample)])
    sample.warnings.extend(doubts_about([name for name in classes if name not in named]))
    return sample


def reference(readings: Sequence[Reading]) -> Reading:
    """The training file that others are matched to: the first with the firmest names."""
    return min(readings, key=lambda reading: ["row", "comment", None].index(reading.header))


def _class_and_file(files: Sources) -> list[tuple[str | None, FilePath]]:
    if isinstance(files, str | os.PathLike):
        return [(None, files)]
    pairs = list(files.items() if isinstance(files, Mapping) else files)
    sources = [(None if name is None else tidy(str(name)), path) for name, path in pairs]
    if not sources:
        raise ValueError("no training file was given")
    seen = set()
    for name, path in sources:
        if name == "":
            raise ValueError(f"the class of {path} has no name")
        if os.path.realpath(path) in seen:
            raise ValueError(f"{path} is given twice as training data")
        seen.add(os.path.realpath(path))
    return sources


def _read_part(
    name: str | None,
    path: FilePath,
    label: Choice | None,
    features: Sequence[Choice] | None,
    find: ClassFinder,
) -> Part:
    table = read_table(path)
    labelled_by = label_column(table, label) if name is None else name
    columns = feature_columns(table, features, labelled_by, label)
    X = read_numbers(table, columns)
    if features is None:
        check_no_row_numbers(table, columns, X)

    faults = {}
    if isinstance(labelled_by, Column):
        y = table[labelled_by]
        faults["no label"] = each(is_no_label, y)
    else:
        check_holds_one_class(table, labelled_by, find)
        y = np.full(len(X), name, dtype=object)
    for column, values in zip(columns, X.T, strict=True):
        faults[f"no value in {column}"] = np.isnan(values)
    reading, kept = Reading.of(table, columns, labelled_by, faults)
    return replace(reading, chosen=features is not None), X[kept], y[kept]


def _aligned(part: Part, leader: Reading) -> Part:
    """A file's features in the order of the leader's: by name, where both have names."""
    reading, X, y = part
    own, wanted = ([folded(one.name) for one in file.features] for file in (reading, leader))
    if own != wanted and sorted(own) == sorted(set(wanted)):
        order = [own.index(name) for name in wanted]
        return replace(reading, features=[reading.features[k] for k in order]), X[:, order], y
    if len(own) != len(wanted) or (own != wanted and reading.header == leader.header == "row"):
        raise ValueError(
            f"{reading.source} has the features {titles(reading.features)}, but {leader.source} "
            f"has {titles(leader.features)}. Make them agree, or choose some with --features"
        )
    return part


def _distinct_titles(columns: list[Column]) -> list[str]:
    names = [column.title for column in columns]
    return [
        name if names.count(name) == 1 else f"{name} ({column.position})"
        for name, column in zip(names, columns, strict=True)
    ]


def _noting_spellings(reading: Reading, labels: Cells, find: ClassFinder) -> Reading:
    return replace(reading, notes=[*reading.notes, *find.respellings(labels)])


def _check_classes(sample: Sample) -> None:
    sources = ", ".join(reading.source for reading in sample.readings)
    if len(sample.classes) < 2:
        label = sample.readings[0].label
        holder = f"{label} has" if isinstance(label, Column) else "there is"
        raise ValueError(
            f"{sources}: {holder} only the class {listed(sample.classes)}, and a classifier needs "
            "two. Add another --train file, or name another column with --label"
        )
    if len(sample.classes) > MOST_CLASSES:
        raise ValueError(
            f"{sources}: there are {len(sample.classes):,} different labels "
            f"({listed(sample.classes, most=3)}), and the limit is {MOST_CLASSES}. "
            "Name the right column with --label"
        )
    for name, rows in zip(sample.classes, sample.members, strict=True):
        if len(rows) == 1:
            raise ValueError(
                f"{sample.place(rows[0])}: this is the only row of class {quoted(name)}, and a "
                f"class needs more. There are {counted(len(sample.classes), 'class')}: "
                f"{listed(sample.classes)}. Mend the label, or name another column with --label"
            )


def _check_no_feature_is_a_label(sample: Sample) -> None:
    for values, name in zip(sample.X.T, sample.features, strict=True):
        if values.min() < values.max() and not any(np.ptp(values[rows]) for rows in sample.members):
            raise ValueError(
                f"{sample.readings[0].source}: {name!r} has one value in each class, so it is a "
                "label and no measurement. Say which columns to use with --features"
            )
