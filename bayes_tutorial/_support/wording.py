"""Counts and lists as they stand in a message."""

from collections.abc import Iterable
from typing import Any

import numpy as np


def counted(count: int, noun: str) -> str:
    """A count with its noun, for messages.

    >>> counted(1, "prior"), counted(2, "class")
    ('1 prior', '2 classes')
    """
    plural = "es" if noun.endswith("s") else "s"
    return f"{count} {noun}{'' if count == 1 else plural}"


def listed(items: Iterable[Any], most: int = 8) -> str:
    """Names in a sentence, for messages.

    >>> listed(["a", "b", "c"])
    "'a', 'b' and 'c'"
    """
    names = [repr(item.item() if isinstance(item, np.generic) else item) for item in items]
    if len(names) > most:
        names[most:] = [f"{len(names) - most} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
