"""Fill ``<<expression:format>>`` in an exercise's text. Braces are left to LaTeX."""

import inspect
import re
from typing import Any

import numpy as np

FIELD = re.compile(r"<<(.+?)(?::([+,]?\.?\d*[defg%]))?>>")


class _Attributes(dict[str, Any]):
    """An object's attributes, then its module's names, as the names of an expression."""

    def __init__(self, owner: Any) -> None:
        self.owner = owner

    def __missing__(self, name: str) -> Any:
        if name in dir(self.owner):
            return getattr(self.owner, name)
        return vars(inspect.getmodule(type(self.owner)) or np)[name]


def fill(template: str, owner: Any) -> str:
    """The text without its indentation, and with each field worked out from ``owner``."""
    names = _Attributes(owner)
    return FIELD.sub(
        lambda field: formatted(eval(field[1], {}, names), field[2]), inspect.cleandoc(template)
    )


def formatted(value: Any, spec: str | None = None) -> str:
    r"""A number, a list with commas, or the inside of a LaTeX matrix.

    >>> print(formatted(1 - 0.9), formatted([1, 2.5], ".1f"), formatted([[1, 0], [0, 2]]), sep="; ")
    0.1; 1.0, 2.5; 1 & 0 \\ 0 & 2
    """
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if not isinstance(value, list | tuple):
        return format(value, spec or (".10g" if isinstance(value, float) else ""))
    if np.ndim(value) == 2:
        return r" \\ ".join(" & ".join(formatted(x, spec) for x in row) for row in value)
    return ", ".join(formatted(x, spec) for x in value)
