"""Priors, losses and points as people give them: typed in a terminal, or as Python values."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ..._support.arrays import is_missing
from ..._support.spelling import spelt
from ..._support.wording import counted, listed
from ...files import Sample
from ...files.cells import is_gap
from ...files.class_names import ClassFinder
from ...files.plausibility import judge
from ...theory.decision import zero_one_loss


def as_sample(given: Any, training: Sample, trusted: bool) -> Sample:
    """Points to decide, checked as a test file is."""
    X = np.array(points(given, training.features))
    sample = Sample(X, np.full(len(X), None), training.features, training.classes, [])
    sample.warnings.extend(judge(sample, training, trusted))
    return sample


def points(given: Any, features: Sequence[str]) -> list[list[float]]:
    """A value for each feature, with NaN for one that is missing.

    >>> points(["170, 60", "170,NA"], ["h", "w"]), points([170, 60], ["h", "w"])
    ([[170.0, 60.0], [170.0, nan]], [[170.0, 60.0]])
    """
    name, rows = spelt("points", "--point"), []
    if isinstance(given, pd.DataFrame):
        given = [row for _, row in given.iterrows()]
    if not _is_a_list(given) or (len(features) > 1 and any(isinstance(x, Real) for x in given)):
        given = [given]
    for number, point in enumerate(given, 1):
        if _is_by_name(point):
            if set(point.keys()) != set(features):
                raise ValueError(f"point {number} must name the features {listed(features)}")
            point = [point[feature] for feature in features]
        parts = _parts(point)
        if len(parts) != len(features):
            raise ValueError(
                f"point {number} has {counted(len(parts), 'value')}, but needs one for each "
                f"feature: {listed(features)}"
            )
        gaps = [is_missing(part) or is_gap(str(part)) for part in parts]
        if all(gaps):
            raise ValueError(f"{name}: {point!r} holds no number")
        pairs = zip(parts, gaps, strict=True)
        rows.append([math.nan if gap else _number(part, name) for part, gap in pairs])
    if not rows:
        raise ValueError(f"{name} is empty")
    return rows


def priors(given: Any, classes: Sequence[str], as_given: Sequence[str]) -> Any:
    """The priors as ``NormalBayes`` takes them. ``as_given`` is the user's order of the classes.

    >>> priors("M=1/4,f=0.75", ["f", "m"], [])
    {'m': 0.25, 'f': 0.75}
    """
    name = spelt("priors", "--priors")
    word = given.strip().lower() if isinstance(given, str) else ""
    if given is None or word in ("counts", "equal"):
        return "equal" if word == "equal" else None
    if "=" in word or _is_by_name(given):
        pairs = _assignments(given, name, "CLASS=PRIOR") if word else given.items()
        return _once_each([(_class(key, classes, name), p) for key, p in pairs], name)
    values = [_number(part, name) for part in _parts(given)]
    if len(set(values)) > 1:
        first, second = classes[:2]
        example = spelt(f"priors={{{first!r}: …, {second!r}: …}}", f"{name} {first}=…,{second}=…")
        _check_order(classes, as_given, example)
    return values


def loss(given: Any, classes: Sequence[str], as_given: Sequence[str]) -> Any:
    """A loss matrix, from its rows or from the costs that differ from the 0–1 loss.

    >>> loss("f:m=6", ["f", "m"], []), loss("0,6;1,0", ["f", "m"], [])
    ([[0.0, 6.0], [1.0, 0.0]], [[0.0, 6.0], [1.0, 0.0]])
    """
    name = spelt("loss", "--loss")
    if given is None:
        return None
    if isinstance(given, pd.DataFrame):
        given = given.to_dict("index")
    if isinstance(given, str) and "=" in given:
        named = _assignments(given, name, "DECIDED:TRUTH=COST")
    elif _is_by_name(given):
        named = _flattened(given)
    else:
        return _matrix(given, classes, as_given, name)
    costs = _once_each([(_pair(key, classes, name), cost) for key, cost in named], name)
    usual = zero_one_loss(len(classes)).tolist()
    return [
        [costs.get((decided, truth), usual[i][j]) for j, truth in enumerate(classes)]
        for i, decided in enumerate(classes)
    ]


def _matrix(given: Any, classes: Sequence[str], as_given: Sequence[str], name: str) -> Any:
    rows = re.split("[;；]", given.strip("[] ")) if isinstance(given, str) else _parts(given)
    matrix = [[_number(part, name) for part in _parts(row)] for row in rows]
    first, second = classes[:2]
    example = spelt(f"loss={{({first!r}, {second!r}): 6}}", f"{name} {first}:{second}=6")
    if {len(matrix), *map(len, matrix)} != {len(classes)}:
        raise ValueError(
            f"{name} {given!r} needs a row for each decision and a cost for each true class "
            f"({listed(classes)}). Or name the decision and the truth, as in {example}"
        )
    cells = [(i == j, cost) for i, row in enumerate(matrix) for j, cost in enumerate(row)]
    if len(set(cells)) > 2:
        _check_order(classes, as_given, example)
    return matrix


def _flattened(costs: Any) -> list[tuple[Any, Any]]:
    """``{decided: {truth: cost}}`` says the same as ``{(decided, truth): cost}``."""
    pairs: list[tuple[Any, Any]] = []
    for key, entry in costs.items():
        if _is_by_name(entry):
            pairs += [((key, truth), cost) for truth, cost in entry.items()]
        else:
            pairs.append((key, entry))
    return pairs


def _is_by_name(given: Any) -> bool:
    return isinstance(given, Mapping | pd.Series)


def _is_a_list(given: Any) -> bool:
    return isinstance(given, list | tuple | np.ndarray)


def _parts(given: Any) -> list[Any]:
    if isinstance(given, str):
        return re.split(r"\s*,\s*|\s+", unicodedata.normalize("NFKC", given).strip("()[] "))
    return list(given) if _is_a_list(given) else [given]


def _number(given: Any, name: str) -> float:
    top, slash, bottom = str(given).partition("/")
    try:
        value = float(top) / float(bottom if slash else 1)
    except (ValueError, ZeroDivisionError):
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"{name}: {given!r} is not a number")
    return value


def _assignments(text: str, name: str, form: str) -> list[tuple[Any, Any]]:
    # A class's name may itself hold a comma or an equals sign.
    one = r"(.+?)=([^=,，;]+)(?:[,，;]|\Z)"
    if "".join(found[0] for found in re.finditer(one, text)) != text:
        raise ValueError(f"{name}: write {form}, with commas between, but got {text!r}")
    return [(key.strip(), value) for key, value in re.findall(one, text)]


def _class(key: Any, classes: Sequence[str], name: str) -> str:
    if found := ClassFinder(classes)(str(key)):
        return found
    raise ValueError(f"{name}: {key!r} is not among the classes {listed(classes)}")


def _pair(key: Any, classes: Sequence[str], name: str) -> tuple[str, str]:
    if isinstance(key, tuple) and len(key) == 2:
        return _class(key[0], classes, name), _class(key[1], classes, name)
    find, text = ClassFinder(classes), str(key)
    for colon in re.finditer("[:：]", text):
        if (decided := find(text[: colon.start()])) and (truth := find(text[colon.end() :])):
            return decided, truth
    form = spelt("(decided, truth)", "DECIDED:TRUTH")
    raise ValueError(f"{name}: {key!r} is not {form} for two of {listed(classes)}")


def _once_each(pairs: list[tuple[Any, Any]], name: str) -> dict[Any, float]:
    keys = [key for key, _ in pairs]
    if twice := [key for key in keys if keys.count(key) > 1]:
        raise ValueError(f"{name} gives {twice[0]!r} twice")
    return {key: _number(value, name) for key, value in pairs}


def _check_order(classes: Sequence[str], as_given: Sequence[str], by_name: str) -> None:
    if as_given and list(dict.fromkeys(as_given)) != list(classes):
        raise ValueError(
            f"bare numbers could follow your order of the classes ({listed(as_given)}) or the "
            f"sorted one ({listed(classes)}). Give them by name: {by_name}"
        )
