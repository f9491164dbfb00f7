"""Give an exercise an instructor's words.

``fill`` runs a field as Python, so a text from a file may hold only the fields that the exercise
itself shows, and its givens. Nothing that the file says is ever run.
"""

import ast
import re
from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any

import numpy as np

from ...exercises import Coding, Exercise
from ...exercises.calculation import Asked
from ...exercises.givens import Given
from ...exercises.templates import fields, formatted, value_of
from .toml_text import at, nearest

Field = tuple[str, str]
SAMPLES = 30


def reworded(exercise: type[Exercise], changes: Mapping[str, Any]) -> type[Exercise]:
    """A subclass with another ``id``, ``title``, ``points``, ``text``, ``hint`` or ``labels``."""
    attributes = {key: changes[key] for key in ("id", "title", "points") if key in changes}
    names, parts = field_names(exercise), exercise.members(Asked)
    if "text" in changes:
        attributes["question"] = _checked(changes["text"], names, exercise)
    if "hint" in changes:
        in_hint = [name for name, _ in fields(exercise.hint)]
        attributes["hint"] = _checked(changes["hint"], [*names, *in_hint], exercise)
    for name, label in changes.get("labels", {}).items():
        if name not in parts:
            choice = nearest(name, parts) if parts else "this exercise has no labelled parts"
            raise ValueError(f"labels: there is no part {name!r}: {choice}")
        attributes[name] = copy(parts[name])
        attributes[name].label = " ".join(_checked(label, names, exercise).split())
        _checked(attributes[name].label, names, exercise)  # joining lines can make a new field
    changed = type(exercise.__name__, (exercise,), attributes)
    if changes.keys() & {"text", "labels"}:
        _check_answerable(exercise, changed)
    return changed


def field_names(exercise: type[Exercise]) -> list[str]:
    """What a rewording may put between ``<<`` and ``>>``."""
    return list(dict.fromkeys([*(name for name, _ in _shown_by(exercise)), *_givens(exercise)]))


def without_fields(text: str) -> str:
    """For a question whose numbers are fixed."""
    if found := fields(text):
        raise ValueError(
            f"a question of your own has fixed numbers, so nothing can fill <<{found[0][0]}>>. "
            r"Type the number itself. For 'much less than', write \ll"
        )
    return text


def _givens(exercise: type[Exercise]) -> list[str]:
    hidden = ["seed"] if issubclass(exercise, Coding) else []
    return [name for name in exercise.members(Given) if name not in hidden]


def _shown_by(exercise: type[Exercise]) -> list[Field]:
    texts = [exercise.question, *(part.label for part in exercise.members(Asked).values())]
    return [field for text in texts for field in fields(text)]


def _checked(text: str, names: list[str], exercise: type[Exercise]) -> str:
    if not text.strip():
        raise ValueError("a text is empty. To keep the book's words, delete its line")
    for name, spec in fields(text):
        if name.startswith("<"):
            raise ValueError(f"<<{name}>> needs a space between its first < and the field")
        if name not in names:
            choice = nearest(name, dict.fromkeys(names)) if names else "this exercise has none"
            raise ValueError(f"there is no field <<{name}>>: {choice}")
        with at(f"<<{name}:{spec}>> has a format that doesn't suit it"):
            if re.search(r"\d{3}", spec):
                raise ValueError("it asks for too many digits")
            formatted(value_of(name, exercise()), spec)
    for name in names:
        slip = rf"(《|＜＜|<<)\s*{re.escape(name)}(?!\w)[^>》＞\n]{{0,8}}(》|＞＞|>(?!>))"
        if found := re.search(slip, text):
            raise ValueError(f"{found[0]} is not a field: type <<{name}>> with English brackets")
    return text


def _check_answerable(original: type[Exercise], changed: type[Exercise]) -> None:
    """Each number that varies must still be shown, or else every given that it is made from."""
    random = np.random.default_rng(0)
    samples = [original(), *(original.variant(random) for _ in range(SAMPLES))]
    shown = _shown_by(changed)

    def is_shown(name: str, allowed: float) -> bool:
        specs = [spec for other, spec in shown if other == name]
        return any(_rounding((name, spec), samples) <= allowed + 1e-9 for spec in specs)

    absent: dict[str, str] = {}
    for name, spec in _shown_by(original):
        if len({formatted(value_of(name, each), spec) for each in samples}) == 1:
            continue
        if is_shown(name, _rounding((name, spec), samples)):
            continue
        if not all(is_shown(source, 0) for source in _names_in(name)):
            absent.setdefault(name, f"<<{name}:{spec}>>" if spec else f"<<{name}>>")
    if absent:
        rounded = any(name in absent for name, _ in shown)
        fault = "leaves out or rounds away" if rounded else "leaves out"
        raise ValueError(
            f"the new wording {fault} what differs from student to student, so nobody could "
            f"answer it. It needs {', '.join(absent.values())}"
        )


def _names_in(expression: str) -> Iterable[str]:
    return [node.id for node in ast.walk(ast.parse(expression)) if isinstance(node, ast.Name)]


def _rounding(field: Field, samples: list[Exercise]) -> float:
    """The most by which the field, as printed, is off."""
    name, spec = field
    values = [x for each in samples for x in np.ravel(value_of(name, each)).tolist()]
    numbers = [x for x in values if isinstance(x, int | float) and spec]
    scale = 100 if spec.endswith("%") else 1
    return max(
        (abs(float(re.sub("[,%]", "", format(x, spec))) / scale - x) for x in numbers), default=0
    )
