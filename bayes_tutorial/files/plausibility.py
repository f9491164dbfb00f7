"""Notice numbers that are no measurements, or are in another unit."""

import re

import numpy as np
import pandas as pd

from ..inputs import Array, counted
from .cells import Mask, folded
from .sample import Sample

ID_NAME = re.compile(
    r"#|№|(student|subject|sample|case|row|roll|serial|person|user|patient|record)?[_-]?"
    r"(id|no|nr|num|number)\.?|.*[_-]id|row|line|index|idx|seqn?|obs|unnamed:\d+|.*[序学编工考]号"
)
STRAY_SPREADS = 8
"""A value this many standard deviations from its class is more likely a slip than a person."""


def looks_like_row_numbers(name: str, values: Array) -> bool:
    """By its name, or because its values count up, fill a range, or are long codes."""
    if ID_NAME.fullmatch(folded(name)) or re.search(r"( (?i:id)|[a-z]I[Dd])$", name):
        return True
    values = values[~np.isnan(values)]
    if len(values) < 3 or (values % 1).any():
        return False
    steps, distinct = np.diff(values), len(np.unique(values)) == len(values)
    if max(np.mean(steps == 1), np.mean(steps == -1)) >= 0.75:
        return True
    if len(values) < 8 or not distinct:
        return False
    low, high = values.min(), values.max()
    return bool((steps > 0).all() or high - low < 1.2 * len(values) or 1e5 <= low < high < 2 * low)


def strays(values: Array) -> Mask:
    """Which values are absurdly far from the rest, by measures that they cannot themselves sway."""
    low, middle, high = np.quantile(values, [0.25, 0.5, 0.75])
    spread = (high - low) / 1.349
    return (abs(values - middle) > STRAY_SPREADS * spread) & (spread > 0) & (len(values) >= 8)


def stray_warnings(training: Sample) -> list[str]:
    """One warning for each feature in which some rows lie far from their class."""
    warnings = []
    for values, name in zip(training.X.T, training.features, strict=True):
        if len(rows := np.flatnonzero(_strays_by_class(values, training))):
            more = f", and so are {counted(len(rows) - 1, 'other value')}" * (len(rows) > 1)
            warnings.append(
                f"{training.place(rows[0])}: {values[rows[0]]:g} in {name!r} is very far from "
                f"the rest of its class{more}. It was used: check it for a slip or another unit."
            )
    return warnings


def unit_warnings(training: Sample) -> list[str]:
    """One warning for each feature in which the files differ as metres do from centimetres."""
    ends = np.cumsum([len(reading.lines) for reading in training.readings])[:-1]
    medians = np.array([np.median(rows, axis=0) for rows in np.split(training.X, ends)])
    return [
        f"{name!r} is about {sizes.min():g} in {training.readings[sizes.argmin()].source}, but "
        f"{sizes.max():g} in {training.readings[sizes.argmax()].source}. Check the units."
        for sizes, name in zip(medians.T, training.features, strict=True)
        if 0 < 50 * sizes.min() < sizes.max()
    ]


def check_ranges(test: Sample, training: Sample) -> list[str]:
    """Refuse a feature that is far outside the training range throughout, and warn if in part."""
    warnings = []
    for values, known, name in zip(test.X.T, training.X.T, training.features, strict=True):
        known = known[~_strays_by_class(known, training)]
        if not len(rows := np.flatnonzero(_far_outside(values, known))):
            continue
        fault = (
            f"{test.place(rows[0])}: {values[rows[0]]:g} for {name!r} is far outside the "
            f"training range, {known.min():g} to {known.max():g}"
        )
        present = values[~np.isnan(values)]
        outside = (present < known.min()).all() or (present > known.max()).all()
        if outside and 2 * len(rows) >= len(present):
            raise ValueError(
                f"{fault}{', as is the whole column' * (len(present) > 1)}. Check the units and "
                "the order of the columns, and that no label is being read as a feature"
            )
        warnings.append(fault + f", and so are {len(rows) - 1} more" * (len(rows) > 1) + ".")
    return warnings


def repeated_rows(test: Array, training: Array) -> Mask:
    """Which test rows have the very values of a training row."""
    new, old = (
        pd.util.hash_pandas_object(pd.DataFrame(X + 0.0), index=False) for X in (test, training)
    )
    return new.isin(old).to_numpy()


def _strays_by_class(values: Array, training: Sample) -> Mask:
    found = np.zeros(len(values), dtype=bool)
    for rows in training.members:
        found[rows] = strays(values[rows])
    return found


def _far_outside(values: Array, known: Array) -> Mask:
    low, high = known.min(), known.max()
    gap = np.maximum(low - values, values - high)
    # A wide range of positive values, like weights, reaches nearly to a label's 1 or 2.
    other_scale = (low > 0) & ((values < low / 1.8) | (values > high * 1.8))
    spread = (high - low) * np.std((known - low) / (high - low or 1))
    return (high > low) & ((gap > 1.5 * (high - low)) | (other_scale & (gap > spread)))
