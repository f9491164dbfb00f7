"""Fill ``<<expression:format>>`` in an exercise's text. Braces are left to LaTeX."""

import inspect
import re
from functools import cache
from types import CodeType
from typing import Any

import numpy as np

FIELD = re.compile(r"<<(.+?)(?::([+,]?\.?\d*[defg%]))?>>")


class _Attributes(dict[str, Any]):
    """The names of an expression: an object's attributes, then those of its classes' modules."""

    def __init__(self, owner: Any) -> None:
        self.owner = owner

    def __missing__(self, name: str) -> Any:
        if name in vars(self.owner) or hasattr(type(self.owner), name):
            return getattr(self.owner, name)
        for declaring in type(self.owner).__mro__[:-1]:
            if name in (names := vars(inspect.getmodule(declaring) or np)):
                return names[name]
        raise KeyError(name)


def fill(template: str, owner: Any) -> str:
    """The text without its indentation, and with each field worked out from ``owner``."""
    return FIELD.sub(lambda field: formatted(value_of(field[1], owner), field[2]), _tidy(template))


def fields(template: str) -> list[tuple[str, str]]:
    """The expression and the format of each field that ``fill`` would work out."""
    return [(expression.strip(), spec) for expression, spec in FIELD.findall(_tidy(template))]


def value_of(expression: str, owner: Any) -> Any:
    return eval(_compiled(expression), {}, _Attributes(owner))


@cache
def _tidy(template: str) -> str:
    return inspect.cleandoc(template)


@cache
def _compiled(expression: str) -> CodeType:
    return compile(expression.strip(), "<field>", "eval")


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
