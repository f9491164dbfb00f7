"""An exercise whose answers are numbers, or choices among a few words."""

import math
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, ClassVar

import numpy as np

from .declaration import MOST_DRAWS, Exercise, Kind
from .keys import AnswerKey, Key
from .responses import plain
from .templates import fill

Method = Callable[[Any], Any]


class Asked:
    """One thing that a calculation asks for. On an instance it reads as the right answer."""

    def __init__(self, right: Method, label: str, options: Sequence[str], tolerance: float) -> None:
        self.right, self.label, self.options, self.tolerance = right, label, options, tolerance
        self.mistakes: list[tuple[Method, str]] = []

    def __get__(self, exercise: Any, _owner: Any = None) -> Any:
        return self if exercise is None else self.right(exercise)

    def mistake(self, feedback: str) -> Callable[[Method], Method]:
        """Mark a method that makes a usual mistake. The feedback names it and gives no answer."""

        def record(wrong: Method) -> Method:
            self.mistakes.append((wrong, feedback))
            return wrong

        return record

    def key(self, name: str, exercise: Exercise) -> AnswerKey:
        right = plain(self.right(exercise))
        mistakes = [[plain(wrong(exercise)), feedback] for wrong, feedback in self.mistakes]
        if self.options:  # a wrong method can still land on the right choice
            mistakes = [each for each in mistakes if each[0] != right]
        label = fill(self.label, exercise)
        return AnswerKey(name, label, right, mistakes, list(self.options), self.tolerance)


def asked(
    label: str, options: Sequence[str] = (), tolerance: float = 0.005
) -> Callable[[Method], Asked]:
    """Mark a method that gives an answer: a float, an exact int, or one of ``options``.

    ``tolerance`` is the share by which a float may be off, to allow for rounding along the way.
    """
    return lambda right: Asked(right, label, options, tolerance)


class Calculation(Exercise):
    """Each ``asked`` method is a part of the question, and is worth a point."""

    kind: ClassVar[Kind] = "calculate"

    @cached_property
    def parts(self) -> list[AnswerKey]:
        return [part.key(name, self) for name, part in self.members(Asked).items()]

    @property
    def keys(self) -> list[Key]:
        return list(self.parts)

    def is_fair(self) -> bool:
        return all(part.is_fair for part, _ in self._changing_parts())

    def repeats_the_book(self) -> bool:
        return any(part.accepts(book) for part, book in self._changing_parts() if not part.options)

    def _changing_parts(self) -> list[tuple[AnswerKey, Any]]:
        """Each with the book's answer. No draw could mend a part whose answer never changes."""
        exercise: type = type(self)  # which mypy then knows to be hashable
        book = _book_answers_that_change(exercise)
        return [(part, book[part.name]) for part in self.parts if part.name in book]

    def question_text(self) -> str:
        lines = [f"{n}. {_asking(part)}" for n, part in enumerate(self.parts, 1)]
        return "\n".join([super().question_text(), "", *lines])

    def answer_code(self, call: str) -> str:
        blanks = "".join(f"    {part.name}=...,\n" for part in self.parts)
        return f'{call}(\n    "{self.id}",\n{blanks})'


@cache
def _book_answers_that_change(exercise: type[Calculation]) -> dict[str, Any]:
    book = {part.name: part.right for part in exercise().parts}
    changed: set[str] = set()
    random = np.random.default_rng(0)
    for _ in range(MOST_DRAWS if exercise.varies() else 0):
        if (drawn := exercise.drawn(random)).well_posed():
            changed |= {part.name for part in drawn.parts if _differ(part.right, book[part.name])}
        if len(changed) == len(book):
            break
    if exercise.varies() and not changed:
        return book  # givens that vary to no effect are a fault, which `variant` then reports
    return {name: book[name] for name in changed}


def _differ(one: Any, other: Any) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return not math.isclose(one, other)
    return bool(one != other)


def _asking(part: AnswerKey) -> str:
    options = " or ".join(f'`"{option}"`' for option in part.options)
    return f"{part.label} (`{part.name}`{f': {options}' if options else ''})"
