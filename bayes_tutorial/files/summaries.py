"""Notice totals and averages that have the shape of a row of data."""

import re
from collections import Counter
from functools import partial
from typing import Any

import numpy as np

from .._support.arrays import Array
from .cells import Cells, each

_STATISTICS: dict[str, list[Any]] = {
    "mean|average|avg|平均|均值": [np.mean],
    "median|中位数": [np.median],
    "(sub)?total|sum|count|[合总小]计|总和|[人总]数": [np.sum, len, np.mean],
    "max(imum)?|最[大高]": [np.max],
    "min(imum)?|最[小低]": [np.min],
    r"sd|std|st(d|andard)?\.? ?dev(iation)?|标准差": [np.std, partial(np.std, ddof=1)],
    "var(iance)?|方差": [np.var, partial(np.var, ddof=1)],
}
_NAME = r"(?i)(\w+ |[\u4e00-\u9fff]{{1,2}})?({})( \w+|[值数]|身高|体重)?[.:：]?"
is_summary = re.compile(_NAME.format("|".join(_STATISTICS))).fullmatch


def named_as_summaries(columns: list[Cells]) -> dict[int, str]:
    """The last rows named so. A word that many have is a value, as in poor, average and good."""
    names = {row: one[row] for one in columns for row in np.flatnonzero(each(is_summary, one))}
    counts = Counter(names.values())
    rows = [row for row in sorted(names) if counts[names[row]] <= 10]
    return {int(row): names[row] for row in rows[-30:]}


def sums_up(name: str, row: Array, above: Array) -> bool:
    """Whether a row is, to its last digit, that statistic of the rows above which its name says."""
    given = ~np.isnan(row) & (np.sum(~np.isnan(above), axis=0) > 1)
    decimals = [len(np.format_float_positional(value, 6).partition(".")[2]) for value in row[given]]
    rounding = 0.501 * 0.1 ** np.array(decimals)
    columns = [column[~np.isnan(column)] for column in above.T[given]]
    return bool(columns) and any(
        (abs(row[given] - list(map(statistic, columns))) <= rounding).all()
        for pattern, statistics in _STATISTICS.items()
        if re.fullmatch(_NAME.format(pattern), name)
        for statistic in statistics
    )
