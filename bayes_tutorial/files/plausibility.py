"""The one judgement of values. Those that cannot belong together are refused, unless trusted."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from .._support.arrays import Array, Indices
from .cells import Mask
from .options import option
from .sample import Sample

Doubt: TypeAlias = tuple[Indices, str, bool, dict[str, str]]
"""The rows in doubt, what to say of the first, whether to refuse, and facts for the message."""

CODES = [0, -1, -9, -99, -999, -9999, -99999, -99.9, -999.9, 99, 999, 9999, 99999, 999.9, 9999.9]
# In standard deviations. One value is odd beyond the first, and most of a file beyond the others.
ODD, FAR, DOUBTFUL = 8, 3, 2

CODE = (
    "{value} looks like a code for a missing value, since the others run from {low} to {high}."
    "{count} Write NA for a value that is missing."
)
SCALE = "{value} is on another scale than the values near {middle}.{count} Use one unit for all."
FAR_OFF = (
    "{value} is far from every class, whose values run from {low} to {high}.{count} Check the "
    "units and the order of the columns, and that no label is being read as a feature."
)
OTHER_SIZE = (
    "{value} is typical of its rows, but from {other} on the values are near {middle}. "
    "Check the units and the order of the columns."
)
COUNTS = "{value} is in a column that counts from {low} to {high}, as row numbers do. It was used."
STRAY = "{value} is very far from the rest.{count} It was used, so check it for a slip."


def judge(sample: Sample, training: Sample, trusted: bool) -> list[str]:
    """Refuse, or return the warnings. ``sample`` is the training rows, one test file, or points."""
    doubts = [doubt for reading in sample.readings for doubt in reading.doubts]
    check = _in_training if sample is training else _in_test
    for k, feature in enumerate(sample.features):
        values = np.ascontiguousarray(sample.X[:, k])
        for rows, text, grave, others in check(values, training.X[:, k], training):
            if len(rows):
                facts = dict(others, value=f"{values[rows[0]]:.10g} for {feature!r}")
                facts["count"] = f" There are {len(rows):,} such values." if len(rows) > 1 else ""
                doubts.append((f"{sample.place(rows[0])}: {text.format(**facts)}", grave))
    for message, grave in doubts:
        if grave and not trusted:
            say_so = option("trust_values", True)
            raise ValueError(f"{message} If it is right, say so with {say_so}")
    return [message for message, _ in doubts]


def _in_training(values: Array, _: Array, training: Sample) -> Iterator[Doubt]:
    yield from _codes(values, known=values[:0])
    for rows in training.members:
        group = values[rows]
        if (cluster := _smaller_cluster(group)).any():
            yield rows[cluster], SCALE, True, _facts(group[~cluster])
        elif len(rows) >= 5:
            yield rows[_distances(group, group) > ODD * max(1, 8 / len(rows))], STRAY, False, {}
    if 8 <= np.ptp(values) < 1.2 * len(values) and not (values % 1).any() and not training.chosen:
        yield np.arange(int(len(np.unique(values)) == len(values))), COUNTS, False, _facts(values)
    # Classes may truly differ in size, but files that differ fiftyfold are in different units.
    ends = np.cumsum([len(reading.lines) for reading in training.readings])[:-1]
    sets = np.split(np.arange(len(values)), ends) if len(ends) else training.members
    measured = [(*_middle_and_spread(values[rows]), rows[0]) for rows in sets]
    sizes = sorted((middle, row) for middle, spread, row in measured if 0 < spread < middle / 3)
    if sizes and (ratio := sizes[-1][0] / sizes[0][0]) > (1.8 if len(ends) else 50):
        facts = {"middle": f"{sizes[-1][0]:g}", "other": training.place(sizes[-1][1])}
        yield np.array([sizes[0][1]]), OTHER_SIZE, ratio > 50 and len(ends) > 0, facts


def _in_test(values: Array, known: Array, training: Sample) -> Iterator[Doubt]:
    groups, present = [known[rows] for rows in training.members], np.sum(~np.isnan(values))
    if not present or not np.ptp(known):
        return
    yield from _codes(values, known)
    distances = np.min([_distances(values, group) for group in groups], axis=0)
    for low, high in (np.quantile(group, [0.1, 0.9]) for group in groups):
        distances[(low <= values) & (values <= high)] = 0  # usual in a class of any shape
    # Few rows, in the test or in a class, are weaker evidence.
    caution = max(1, 4 / present) * max(1, 6 / min(map(len, groups)))
    if 2 * len(far := np.flatnonzero(distances > caution * FAR)) > present:
        yield far, FAR_OFF, True, _facts(known)
    elif 2 * len(far := np.flatnonzero(distances > caution * DOUBTFUL)) >= present >= 10:
        yield far, FAR_OFF, False, _facts(known)
    odd = np.flatnonzero(distances > ODD)
    if len(odd) > 1 and _smaller_cluster(np.append(known, values[odd]))[len(known) :].sum() > 1:
        yield odd, SCALE, True, _facts(known)
    elif 2 * len(far) <= present:
        yield odd, STRAY, False, {}


def _facts(values: Array) -> dict[str, str]:
    low, middle, high = (f"{value:g}" for value in np.quantile(values, [0, 0.5, 1]))
    return {"low": low, "middle": middle, "high": high}


def _middle_and_spread(values: Array) -> tuple[float, float]:
    """A median, and a standard deviation that leaves out wild values."""
    low, middle, high = np.quantile(values, [0.25, 0.5, 0.75])
    return middle, float(np.std(values[abs(values - middle) <= 4 * (high - low)]) or np.std(values))


def _distances(values: Array, group: Array) -> Array:
    """In standard deviations. Positive quantities trail far upwards, but stay clear of zero."""
    middle, spread = _middle_and_spread(group)
    with np.errstate(all="ignore"):
        distances = np.where(values == middle, 0, abs(values - middle) / spread)
        high = (values > middle) & (distances > DOUBTFUL)
        low = (values > 0) & (values < max(middle / 8, group.min()))
        if group.min() > 0 and (high | low).any():
            in_logs = abs(np.log(values / middle)) / _middle_and_spread(np.log(group))[1]
            distances[high] = np.minimum(distances, 2 * in_logs)[high]
            distances[low] = np.maximum(distances, in_logs)[low]
    return distances


def _codes(values: Array, known: Array) -> Iterator[Doubt]:
    """Usual codes for a missing value, or repeated extremes, that stand clear of the rest."""
    ends = [end for end in (np.nanmin(values), np.nanmax(values)) if np.sum(values == end) > 2]
    suspect = np.isin(values, CODES + ends)
    rest = np.append(known, values[~suspect & ~np.isnan(values)])
    for code in np.unique(values[suspect]) if len(rest) else []:
        if rest.min() <= code <= rest.max():
            continue
        rows, distinct = np.flatnonzero(values == code), np.unique(rest)
        gap = max(distinct[0] - code, code - distinct[-1])
        middle, spread = _middle_and_spread(rest)
        if code not in CODES:
            is_code = len(distinct) >= 6 and gap > ODD * spread
        elif code <= -9 and distinct[0] >= 0:
            is_code = True
        elif len(distinct) < 4 or gap <= 3 * np.median(np.diff(distinct)):  # one step on a scale
            is_code = abs(code) >= 99 and gap > 5 * abs(distinct).max()
        elif code == 0:  # honest zeros are often many, and have small values near them
            is_few = len(rows) < len(rest) / 4 and 3 * spread < middle < 3 * distinct[0]
            is_code = gap > (1.2 if is_few else 2.5) * spread and len(rest) >= 8
        elif code == -1 and distinct[0] >= 0:
            is_code = len(rows) > 1 or gap > spread
        elif code == 99:  # someone may weigh just that
            is_code = gap > FAR * spread and (len(rows) > 2 or gap > distinct[-1])
        else:
            is_code = gap > DOUBTFUL * spread
        if is_code:
            yield rows, CODE, True, _facts(rest)


def _smaller_cluster(values: Array) -> Mask:
    """If the values lie in two groups of quite different size, the group with fewer of them."""
    logs, none = np.log(np.sort(values[values > 0])), np.zeros(len(values), dtype=bool)
    if values.min() < 0 or np.count_nonzero(steps := np.diff(logs)) < 3:
        return none
    small, large = np.split(logs, [np.argmax(steps[1:-1]) + 2])  # one value is no cluster
    if (gap := large[0] - small[-1]) < np.log(4):
        return none
    ratio = np.exp(np.median(large) - np.median(small))
    spreads = [_middle_and_spread(side)[1] for side in (small, large)]
    hundredfold = ratio > 40 and gap > max(np.log(10), 4 * max(spreads))
    tenfold = ratio > 8 and all(0 < spread < 0.15 for spread in spreads)  # as mm and cm
    is_large = values > np.exp(large[0] - gap / 2)
    fewer = is_large if len(large) < len(small) else ~is_large & (values > 0)
    return fewer if hundredfold or tenfold else none
