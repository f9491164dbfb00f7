"""Notice numbers that are no measurements, or are in another unit."""

import re

import numpy as np
import pandas as pd

from .._support.arrays import Array, Indices
from .._support.wording import counted
from .cells import Mask, folded
from .sample import Sample

ID_NAME = re.compile(
    r"#|№|(student|subject|sample|case|row|roll|serial|person|user|patient|record)?[_-]?"
    r"(id|no|nr|num|number)\.?|.*[_-]id|row|line|index|idx|seqn?|obs|unnamed:\d+|.*[序学编工考]号"
)
STRAY_SPREADS = 8
"""A value this many standard deviations from its class is more likely a slip than a person."""
OTHER_UNIT = 1.8
"""Common units differ by more: a kilogram is 2 jin or 2.2 pounds, and an inch is 2.54 cm."""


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


def check_strays(training: Sample) -> list[str]:
    """Warn of values far from their class. Refuse 1.75 or 1750 among heights near 175."""
    warnings = []
    for values, name in zip(training.X.T, training.features, strict=True):
        strays = _strays_by_class(values, training)
        for rows in training.members:
            size = _typical_size(values[rows])
            slips = rows[strays[rows] & ((values[rows] < size / 8) | (values[rows] > size * 8))]
            if len(slips):
                raise ValueError(
                    f"{training.place(slips[0])}: {values[slips[0]]:g} for {name!r} is out of all "
                    f"proportion to the rest of its class, which is near {size:g}. "
                    "Check its unit, or write NA if the value is missing"
                )
        if len(rows := np.flatnonzero(strays)):
            warnings.append(
                f"{training.place(rows[0])}: {values[rows[0]]:g} for {name!r} is very far from the "
                f"rest of its class{_and_more(rows)}. It was used, so check it for a slip."
            )
    return warnings


def check_units_agree(training: Sample) -> list[str]:
    """Refuse files that differ as metres do from centimetres. Warn if as pounds do from kilos."""
    warnings = []
    ends = np.cumsum([len(reading.lines) for reading in training.readings])[:-1]
    for values, name in zip(training.X.T, training.features, strict=True):
        sizes = np.array([_typical_size(of_file) for of_file in np.split(values, ends)])
        if not (OTHER_UNIT * sizes[:, None] < sizes).any():
            continue
        small, large = np.nanargmin(sizes), np.nanargmax(sizes)
        one, other = training.readings[small], training.readings[large]
        fault = (
            f"{one.source}, line {one.lines[0]} on: {name!r} is near {sizes[small]:g}, but in "
            f"{other.source} it is near {sizes[large]:g}. Check the units and the order of the "
            "columns."
        )
        if sizes[large] > 50 * sizes[small]:
            raise ValueError(f"{fault} If they are right, put the rows in one table with labels")
        warnings.append(fault)
    return warnings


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
        warnings.append(f"{fault}{_and_more(rows)}.")
    return warnings


def repeated_rows(test: Array, training: Array) -> Mask:
    """Which test rows have the very values of a training row."""
    new, old = (
        pd.util.hash_pandas_object(pd.DataFrame(X + 0.0), index=False) for X in (test, training)
    )
    return new.isin(old).to_numpy()


def _and_more(rows: Indices) -> str:
    return f", like {counted(len(rows) - 1, 'other value')}" * (len(rows) > 1)


def _middle_and_spread(values: Array) -> tuple[float, float]:
    """A normal's μ and σ, by measures that a few wild values cannot sway."""
    low, middle, high = np.quantile(values, [0.25, 0.5, 0.75], method="nearest")
    return middle, (high - low) / 1.349


def _typical_size(values: Array) -> float:
    """The size that values such as heights keep close to. NaN for those that range widely."""
    middle, spread = _middle_and_spread(values)
    return middle if 0 < spread < middle / 4 else np.nan


def _strays_by_class(values: Array, training: Sample) -> Mask:
    found = np.zeros(len(values), dtype=bool)
    for rows in training.members:
        middle, spread = _middle_and_spread(values[rows])
        if len(rows) >= 8 and spread > 0:
            found[rows] = abs(values[rows] - middle) > STRAY_SPREADS * spread
    return found


def _far_outside(values: Array, known: Array) -> Mask:
    low, high = known.min(), known.max()
    gap = np.maximum(low - values, values - high)
    # A wide range of positive values, like weights, reaches nearly to a label's 1 or 2.
    spread = (high - low) * np.std((known - low) / (high - low or 1))
    other_scale = ((values < low / OTHER_UNIT) | (values > high * OTHER_UNIT)) & (gap > spread)
    other_scale |= (values < low / 8) & (gap > spread / 4)
    return (high > low) & ((gap > 1.5 * (high - low)) | ((low > 0) & other_scale))
