"""Read training rows, from one file per class or from tables with a column of labels."""

from collections.abc import Sequence

import numpy as np

from .._support.spelling import option
from .._support.wording import counted, listed
from .cells import each, quoted
from .choosing import every_measurement, label_column, named_features
from .class_names import ClassFinder, classes_among, doubts_about, is_no_label
from .data_table import Choice, Column, DataTable
from .matching import align, check_units_agree, reference
from .opening import Sources, class_and_file
from .plausibility import judge
from .sample import Reading, Sample

MOST_CLASSES = 100


def read_training(
    files: Sources,
    *,
    label: Choice | None = None,
    features: Sequence[Choice] | None = None,
    trust_values: bool = False,
) -> Sample:
    """Read labelled rows from text files or workbooks. Incomplete rows are left out.

    ``files`` is a table with a column of labels, a list of such tables, or ``{class: file}``. The
    other arguments are those of ``classify_files``.
    """
    sources = class_and_file(files)
    named = sorted({name for name, _ in sources if name is not None})
    find, readings = ClassFinder(named), []
    for name, path in sources:
        table = DataTable(path)
        own = name or label_column(table, label)
        if features is None:
            columns = every_measurement(table, [own, table.named(str(label or ""))])
        else:
            columns = named_features(table, features, own)
        readings.append(reading := Reading(table, columns, own, find))
        if name is None:
            reading.leave_out(each(is_no_label, reading.labels), "no label")
        for k, column in enumerate(columns):
            reading.leave_out(np.isnan(reading.X[:, k]), f"no value in {column}")
    for reading in readings:
        align(reading, reference(readings))
    check_units_agree(readings)

    labels = np.concatenate([reading.labels for reading in readings])
    classes = sorted({*named, *(name for name in classes_among(labels) if not find(name))})
    find, leader = ClassFinder(classes), reference(readings).features
    names = [column.title for column in leader]
    if len(set(names)) < len(names):
        names = [f"{column.title} ({column.position})" for column in leader]
    X, y = np.vstack([reading.X for reading in readings]), each(find, labels, object)
    sample = Sample(X, y, names, classes, readings, chosen=features is not None)
    _check_classes(sample)
    sample.warnings.extend(judge(sample, sample, trust_values))
    sample.warnings.extend(doubts_about([name for name in classes if name not in named]))
    return sample


def _check_classes(sample: Sample) -> None:
    sources, classes = ", ".join(reading.source for reading in sample.readings), sample.classes
    if len(classes) < 2:
        label = sample.readings[0].label
        holder = f"{label} has" if isinstance(label, Column) else "there is"
        raise ValueError(
            f"{sources}: {holder} only the class {listed(classes)}, and a classifier needs two. "
            f"Add another training file, or name another column with {option('label')}"
        )
    if len(classes) > MOST_CLASSES:
        raise ValueError(
            f"{sources}: there are {len(classes):,} different labels ({listed(classes, most=3)}), "
            f"and the limit is {MOST_CLASSES}. Name the right column with {option('label')}"
        )
    for name, rows in zip(classes, sample.members, strict=True):
        if len(rows) == 1:
            raise ValueError(
                f"{sample.place(rows[0])}: this is the only row of class {quoted(name)}, and a "
                f"class needs more. There are {counted(len(classes), 'class')}: {listed(classes)}. "
                f"Mend the label, or name another column with {option('label')}"
            )
    for values, name in [] if sample.chosen else zip(sample.X.T, sample.features, strict=True):
        if np.ptp(values) and not any(np.ptp(values[rows]) for rows in sample.members):
            raise ValueError(
                f"{sources}: {name!r} has one value in each class, so it is a label and no "
                f"measurement. Say which columns to use with {option('features')}"
            )
