"""Read rows to classify: a test file, or points that were typed."""

from collections.abc import Sequence

import numpy as np

from .._support.arrays import Array
from .._support.wording import counted, listed
from .cells import Cells, each
from .class_names import ClassFinder, is_no_label
from .data_table import Choice, Column, DataTable, read_table
from .matching import match_columns
from .numbers import read_numbers
from .opening import FilePath
from .plausibility import check_ranges, repeated_rows
from .sample import Reading, Sample, on_lines
from .training import reference


def read_test(file: FilePath, training: Sample, *, label: Choice | None = None) -> Sample:
    """Read rows with the features of ``training``. Labels are optional, and values may be missing.

    Columns are matched by name if both files have names, and by position if not. ``label`` says
    which column holds the labels, should that be unclear.
    """
    table, known = read_table(file), reference(training.readings)
    features, labels = match_columns(table, known, training.classes, label)
    if labels in features:
        raise ValueError(f"{table.source}: {labels} cannot be both the label and a feature")
    X, y = read_numbers(table, features), _classes(table, labels, training.classes)

    gaps, unlabelled = np.isnan(X), np.equal(y, np.array(None))
    empty = np.asarray(gaps.all(axis=1))
    notes = [] if labels is None else ClassFinder(training.classes).respellings(table[labels])
    if (partial := gaps.any(axis=1) & ~empty).any():
        notes.append(f"{on_lines(table.lines[partial])}: a value is missing, so the others decide")
    if unlabelled.all():
        notes.append("no labels, so no errors can be counted")
        spare = labels is None and table.header == "row" and len(table.columns) > len(features)
        if spare and isinstance(known.label, Column) and known.label.name:
            notes[-1] += f". If a column holds them, name it {known.label.name!r}"
    elif (unlabelled := unlabelled & ~empty).any():
        notes.append(f"{on_lines(table.lines[unlabelled])}: no label, so decided but not scored")

    reading, kept = Reading.of(table, features, labels, {"no measurements": empty}, notes)
    others = {column.title: table[column][kept] for column in reading.unused}
    test = Sample(X[kept], y[kept], training.features, training.classes, [reading], [], others)
    test.warnings.extend([*check_ranges(test, training), *_overlap(test, training)])
    return test


def from_points(points: Sequence[Sequence[float]] | Array, training: Sample) -> Sample:
    """Points with a value for each feature, checked as a test file is."""
    for number, point in enumerate(points, 1):
        if len(point) != len(training.features):
            raise ValueError(
                f"point {number} has {counted(len(point), 'value')}, but needs one for each "
                f"feature: {listed(training.features)}"
            )
    X = np.array(points, dtype=float)
    sample = Sample(X, np.full(len(X), None), training.features, training.classes, [])
    sample.warnings.extend(check_ranges(sample, training))
    return sample


def _classes(table: DataTable, column: Column | None, classes: list[str]) -> Cells:
    if column is None:
        return np.full(len(table.lines), None)
    cells, find = table[column], ClassFinder(classes)
    unknown = each(lambda cell: not find(cell) and not is_no_label(cell), cells)
    if unknown.any():
        strangers = sorted(set(cells[unknown]))
        raise ValueError(
            f"{table.place(int(np.argmax(unknown)))}: {column} has the "
            f"label{'s' * (len(strangers) > 1)} {listed(strangers)}, but the classes are "
            f"{listed(classes)}. Use the same labels throughout: --train CLASS=FILE names a class"
        )
    return each(find, cells, object)


def _overlap(test: Sample, training: Sample) -> list[str]:
    (reading,) = test.readings
    if not len(lines := reading.lines[repeated_rows(test.X, training.X)]):
        return []
    return [
        f"{len(lines)} of the {counted(len(test.X), 'row')} of {reading.source} also "
        f"occur{'s' * (len(lines) == 1)} in the training data ({on_lines(lines)}). Unless that "
        "is chance, the test error is partly a training error, and too hopeful."
    ]
