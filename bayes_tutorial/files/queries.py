"""Read rows to classify."""

import numpy as np
import pandas as pd

from .._support.wording import counted, listed
from .cells import each
from .class_names import ClassFinder, is_no_label
from .data_table import Choice, Column, DataTable
from .matching import check_units_agree, match_columns
from .opening import Sources, class_and_file
from .plausibility import judge
from .sample import Reading, Sample, on_lines


def read_test(
    file: Sources, training: Sample, *, label: Choice | None = None, trust_values: bool = False
) -> Sample:
    """Read rows with the features of ``training``. Labels are optional, and values may be missing.

    ``file`` is one file, a list of files, or ``{class: file}``. Columns are matched by name if both
    files have names, and by position if not. ``label`` names the labels, should they be unclear.
    """
    find, parts = ClassFinder(training.classes), list[Sample]()
    for name, path in class_and_file(file):
        if name and not find(name):
            raise ValueError(
                f"{path}: {name!r} is not among the classes {listed(training.classes)}"
            )
        table = DataTable(path)
        features, labels = match_columns(table, training, None if name else label)
        reading = Reading(table, features, find(name) if name else labels, find)
        reading.leave_out(np.asarray(np.isnan(reading.X).all(axis=1)), "no measurements")
        check_units_agree([*training.readings, *(part.readings[0] for part in parts), reading])
        parts.append(part := _labelled(reading, training, find))
        part.warnings.extend([*judge(part, training, trust_values), *_overlap(reading, training)])
    X, y = np.vstack([part.X for part in parts]), np.concatenate([part.y for part in parts])
    readings, warnings = [one.readings[0] for one in parts], [w for p in parts for w in p.warnings]
    return Sample(X, y, training.features, training.classes, readings, warnings=warnings)


def _labelled(reading: Reading, training: Sample, find: ClassFinder) -> Sample:
    y = each(find, reading.labels, object)
    test = Sample(reading.X, y, training.features, training.classes, [reading])
    unlabelled = np.flatnonzero(test.codes < 0)
    if len(unknown := unlabelled[~each(is_no_label, reading.labels[unlabelled])]):
        raise ValueError(
            f"{test.place(unknown[0])}: {reading.label} has the labels "
            f"{listed(np.unique(reading.labels[unknown]))}, but the classes are "
            f"{listed(training.classes)}. Name the training classes as the test file does"
        )
    if len(lines := reading.lines[np.isnan(test.X).any(axis=1)]):
        reading.notes.append(f"{on_lines(lines)}: a value is missing, so the others decide")
    if len(unlabelled) == len(y):
        known = training.readings[0].label
        name = known.name if isinstance(known, Column) and reading.unused else ""
        hint = f". If a column holds them, name it {name!r}" if name else ""
        reading.notes.append(f"no labels, so no errors can be counted{hint}")
    elif len(lines := reading.lines[unlabelled]):
        reading.notes.append(f"{on_lines(lines)}: no label, so decided but not scored")
    return test


def _overlap(test: Reading, training: Sample) -> list[str]:
    frames = [pd.DataFrame(X + 0.0) for X in (test.X, training.X)]  # −0.0 becomes 0.0
    new, old = (pd.util.hash_pandas_object(frame, index=False) for frame in frames)
    if not len(lines := test.lines[new.isin(old)]):
        return []
    return [
        f"{len(lines)} of the {counted(len(test.X), 'row')} of {test.source} also "
        f"occur{'s' * (len(lines) == 1)} in the training data ({on_lines(lines)}). Unless that "
        "is chance, the test error is partly a training error, and too hopeful."
    ]
