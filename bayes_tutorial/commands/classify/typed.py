"""Priors, losses and points as they are typed on a command line."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from ..._support.wording import listed
from ...files.cells import is_gap
from ...files.class_names import ClassFinder
from ...theory.decision import zero_one_loss


def point(text: str) -> list[float]:
    """A value for each feature, with NaN for one that is missing.

    >>> point("170, 60"), point("170,NA")
    ([170.0, 60.0], [170.0, nan])
    """
    values = [math.nan if is_gap(part) else _number(part, "--point") for part in _parts(text)]
    if all(map(math.isnan, values)):
        raise ValueError(f"--point: {text!r} holds no number")
    return values


def priors(text: str, classes: Sequence[str], as_given: Sequence[str]) -> Any:
    """The priors as ``NormalBayes`` takes them. ``as_given`` is the user's order of the classes.

    >>> priors("M=1/4,f=0.75", ["f", "m"], [])
    {'m': 0.25, 'f': 0.75}
    """
    if (word := text.strip().lower()) in ("counts", "equal"):
        return None if word == "counts" else word
    if "=" in text:
        pairs = _assignments(text, "--priors", "CLASS=PRIOR")
        return _once_each([(_class(name, classes, "--priors"), p) for name, p in pairs], "--priors")
    values = [_number(part, "--priors") for part in _parts(text)]
    if len(set(values)) > 1:
        _check_order(classes, as_given, f"--priors {classes[0]}=…,{classes[1]}=…")
    return values


def loss(text: str, classes: Sequence[str], as_given: Sequence[str]) -> Any:
    """A loss matrix, from its rows or from the costs that differ from the 0–1 loss.

    >>> loss("f:m=6", ["f", "m"], []), loss("0,6;1,0", ["f", "m"], [])
    ([[0.0, 6.0], [1.0, 0.0]], [[0.0, 6.0], [1.0, 0.0]])
    """
    if "=" not in text:
        rows = re.split("[;；]", text.strip("[] "))
        matrix = [[_number(part, "--loss") for part in _parts(row)] for row in rows]
        if {len(matrix), *map(len, matrix)} != {len(classes)}:
            raise ValueError(
                f"--loss {text!r} needs a row for each decision and a cost for each true class "
                f"({listed(classes)}), as in '0,6;1,0'. Or write DECIDED:TRUTH=COST"
            )
        cells = [(i == j, cost) for i, row in enumerate(matrix) for j, cost in enumerate(row)]
        if len(set(cells)) > 2:
            _check_order(classes, as_given, f"--loss {classes[0]}:{classes[1]}=…")
        return matrix
    named = _assignments(text, "--loss", "DECIDED:TRUTH=COST")
    costs = _once_each([(_pair(names, classes), cost) for names, cost in named], "--loss")
    usual = zero_one_loss(len(classes)).tolist()
    return [
        [costs.get((decided, truth), usual[i][j]) for j, truth in enumerate(classes)]
        for i, decided in enumerate(classes)
    ]


def _parts(text: str) -> list[str]:
    return re.split(r"\s*,\s*|\s+", unicodedata.normalize("NFKC", text).strip("()[] "))


def _number(text: str, option: str) -> float:
    top, slash, bottom = text.partition("/")
    try:
        value = float(top) / float(bottom if slash else 1)
    except (ValueError, ZeroDivisionError):
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"{option}: {text!r} is not a number")
    return value


def _assignments(text: str, option: str, form: str) -> list[tuple[str, float]]:
    # A name may itself hold a comma or an equals sign.
    one = r"(.+?)=([^=,，;]+)(?:[,，;]|\Z)"
    if "".join(found[0] for found in re.finditer(one, text)) != text:
        raise ValueError(f"{option}: write {form}, with commas between, but got {text!r}")
    return [(name.strip(), _number(value, option)) for name, value in re.findall(one, text)]


def _class(name: str, classes: Sequence[str], option: str) -> str:
    if found := ClassFinder(classes)(name):
        return found
    raise ValueError(f"{option}: {name!r} is not among the classes {listed(classes)}")


def _pair(text: str, classes: Sequence[str]) -> tuple[str, str]:
    find = ClassFinder(classes)
    for colon in re.finditer("[:：]", text):
        if (decided := find(text[: colon.start()])) and (truth := find(text[colon.end() :])):
            return decided, truth
    raise ValueError(f"--loss: {text!r} is not DECIDED:TRUTH for two of {listed(classes)}")


def _once_each(pairs: list[tuple[Any, float]], option: str) -> dict[Any, float]:
    keys = [key for key, _ in pairs]
    if twice := [key for key in keys if keys.count(key) > 1]:
        raise ValueError(f"{option} gives {twice[0]!r} twice")
    return dict(pairs)


def _check_order(classes: Sequence[str], as_given: Sequence[str], by_name: str) -> None:
    if as_given and list(dict.fromkeys(as_given)) != list(classes):
        raise ValueError(
            f"bare numbers could follow your order of the classes ({listed(as_given)}) or the "
            f"sorted one ({listed(classes)}). Give them by name: {by_name}"
        )
