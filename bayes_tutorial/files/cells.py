"""What the text of one cell means."""

import math
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Cells: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[np.bool_]

NUMBER = re.compile(r"[-+−]?(\d+(?:[.,．]\d*)?|[.,]\d+)([eE][-+]?\d+)?")
# A number, perhaps with a unit or a slip of the finger: 170cm, 17O, 1.7.5, 5'9".
LIKE_A_NUMBER = re.compile(r"[-+−.]?\d[\d.,。'\"oOlI ]*[A-Za-z米]{0,3}\d?\.?")
_ORDINAL_OR_DATE = re.compile(r"\d+(st|nd|rd|th)|(\d\d?\.){2}\d\d(\d\d)?|\d{4}(\.\d\d?){2}")
UNIT = r"(?i:[mck]?m|[mk]?g|in|inch(?:es)?|ft|lbs?|years?|%|[厘毫]?米|公分|公?斤|千?克|岁|码)"
_SHOE_SCALE = r"(?i:eur?|uk|us|size)"
_MEASUREMENT = re.compile(f"({_SHOE_SCALE} ?)?{NUMBER.pattern} ?({UNIT}|{_SHOE_SCALE})?")
# Chinese survey sites export an unanswered question as (空) or (跳过).
NO_LABEL = frozenset(["", "?", "na", "n/a", "#n/a", "nan", "null", "--", "/", "(空)", "(跳过)"])
NO_VALUE = NO_LABEL | {"-", "–", "—", ".", "none", "无"}
_AS_PYTHON_WRITES = str.maketrans("−,．", "-..")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))


def tidy(text: str) -> str:
    """The text without the spaces round it, or the invisible marks that pasting leaves."""
    return (text if text.isascii() else text.translate(_INVISIBLE)).strip()


def folded(text: str) -> str:
    """The form in which names are compared: letter case, spaces and character width are lost.

    >>> folded("Height （CM）")
    'height(cm)'
    """
    return "".join(unicodedata.normalize("NFKC", tidy(text)).casefold().split())


def is_number(text: str) -> bool:
    return NUMBER.fullmatch(text) is not None


def is_measurement(text: str) -> bool:
    """Whether a cell is a number, with or without a unit."""
    return _MEASUREMENT.fullmatch(text) is not None


def is_like_a_number(text: str) -> bool:
    if is_measurement(text):
        return True
    return bool(LIKE_A_NUMBER.fullmatch(text)) and not _ORDINAL_OR_DATE.fullmatch(text)


def is_gap(text: str) -> bool:
    """Whether a cell is empty, or says that its value is missing."""
    return text.casefold() in NO_VALUE


def as_number(text: str) -> float:
    """NaN for a missing value, and infinity for anything else that is no number.

    >>> as_number("171,5"), as_number("１７０"), as_number("NA"), as_number("17O")
    (171.5, 170.0, nan, inf)
    """
    try:
        return math.inf if "_" in text else float(text)  # Python would read 1_7 as 17
    except ValueError:
        if is_number(text):
            return float(text.translate(_AS_PYTHON_WRITES))
        return math.nan if is_gap(text) else math.inf


def as_numbers(cells: Cells) -> NDArray[np.float64]:
    """``as_number`` of every cell. NumPy reads cells that are all plain numbers much faster."""
    with suppress(ValueError):
        if "_" not in "".join(cells.ravel().tolist()):
            return cells.astype(float)
    return each(as_number, cells, float)


def quoted(text: str) -> str:
    """A cell as a message shows it: short, and with control characters spelt out."""
    return repr(text if len(text) <= 60 else f"{text[:59]}…")


def printable(text: str) -> str:
    r"""Text that cannot steer a terminal.

    >>> print(printable("男\x1b[2J"))
    男\x1b[2J
    """
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def each(function: Callable[[str], Any], cells: Cells, dtype: Any = bool) -> NDArray[Any]:
    """A function of every cell, computed once for each distinct text."""
    codes, distinct = pd.factorize(cells.ravel())
    return np.fromiter(map(function, distinct), dtype, len(distinct))[codes].reshape(cells.shape)
