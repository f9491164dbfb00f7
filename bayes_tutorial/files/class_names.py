"""Tell which spellings of a label mean the same class."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations

from .cells import NO_LABEL, folded, is_gap, quoted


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
    """Warnings of a third class that may be another's spelling, or a mark for a missing label."""
    if len(classes) < 3:
        return []
    doubts = [
        f"{quoted(short)} and {quoted(long)} were taken as two classes. "
        "If they are one, spell them alike."
        for short, long in permutations(classes, 2)
        if short.isalpha()
        and re.fullmatch(rf"{re.escape(_key(short))}([^\W\d_]+|[.。])", _key(long))
    ]
    return doubts[:3] + [
        f"{quoted(name)} was taken as a class. If it means no label, write NA."
        for name in classes
        if is_gap(name) and not name.isalpha() and "+" not in classes
    ]


class ClassFinder:
    """Call it with a label to get its class, or None."""

    def __init__(self, classes: Sequence[str]) -> None:
        self._exact = set(classes)
        shared = Counter(map(_key, classes))
        self._by_key = {_key(name): name for name in classes if shared[_key(name)] == 1}

    def __call__(self, label: str) -> str | None:
        return label if label in self._exact else self._by_key.get(_key(label))

    def respellings(self, labels: Iterable[str]) -> list[str]:
        """A note of the labels that were read as a class spelt otherwise, if there are any."""
        changed = [
            f"{label!r} as {self(label)!r}"
            for label in sorted(set(labels) - self._exact)
            if self(label)
        ]
        return [f"read {', '.join(changed[:8])}"] if changed else []
