"""Tell which spellings of a label mean the same class."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations

from .._support.wording import listed
from .cells import NO_LABEL, folded


def _key(label: str) -> str:
    """M and MATLAB's 'm' are m, and 1.0 and 1.000e+00 are 1."""
    key = re.sub(r"^'(.+)'$", r"\1", folded(label))
    if re.fullmatch(r"[-+]?\d{1,15}([.,]0*)?|[-+]?\d\.\d+e\+\d\d", key):
        return str(float(key.replace(",", ".")))
    return key


def is_no_label(label: str) -> bool:
    return label.casefold() in NO_LABEL


def classes_among(labels: Iterable[str]) -> list[str]:
    """Each class once, in its commonest spelling.

    >>> classes_among(["M", "m", "f", "m", "NA"])
    ['f', 'm']
    """
    spellings: dict[str, str] = {}
    for label, _ in Counter(labels).most_common():
        if not is_no_label(label):
            spellings.setdefault(_key(label), label)
    return sorted(spellings.values())


def doubts_about(classes: Sequence[str]) -> list[str]:
    """Warnings of a third class that may be another's spelling, as male is of m."""
    return [
        f"{listed([short, long])} were taken as two classes. If they are one, spell them alike."
        for short, long in permutations(classes, 2)
        if len(classes) > 2
        and short.isalpha()
        and re.fullmatch(rf"{re.escape(_key(short))}([^\W\d_]+|[.。])", _key(long))
    ][:3]


class ClassFinder:
    """Call it with a label to get its class, or None."""

    def __init__(self, classes: Sequence[str]) -> None:
        self._exact = set(classes)
        shared = Counter(map(_key, classes))
        self._by_key = {_key(name): name for name in classes if shared[_key(name)] == 1}

    def __call__(self, label: str) -> str | None:
        return label if label in self._exact else self._by_key.get(_key(label))
