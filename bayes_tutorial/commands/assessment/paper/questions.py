"""A task as it stands on paper, with room to answer it."""

import math
import re
from dataclasses import dataclass
from typing import Self

from ....exercises import Coding, Exercise
from ....exercises.declaration import shares
from ....exercises.keys import AnswerKey
from ..folder import Task

FEWEST_LINES, MOST_LINES = 6, 20
LINES_FOR_A_PART, LINES_FOR_A_RUBRIC_POINT = 2.25, 4
MOST_LINES_OF_CODE = 16
USUAL_DIGITS = 3
ADVICE_ON_RUNNING = re.compile("(To|Then|For data to) try it")


@dataclass(frozen=True)
class Question:
    task: Task
    text: str
    lines: int
    """The room for working or writing, in lines of handwriting."""

    @classmethod
    def of(cls, variant: Exercise, task: Task) -> Self:
        lines = min(max(_lines_needed(variant), FEWEST_LINES), MOST_LINES)
        return cls(task, _without_advice_on_running(variant, task.prompt), lines)

    @property
    def parts(self) -> list[tuple[AnswerKey, float]]:
        """Each number or choice that it asks for, with its points."""
        keys = [key for key in self.task.keys if isinstance(key, AnswerKey)]
        points = shares(self.task.points, [key.points for key in keys]) if keys else []
        return list(zip(keys, points, strict=True))

    @property
    def digits(self) -> int:
        """How many significant digits keep a rounded answer within every part's tolerance."""
        tolerances = [key.tolerance for key, _ in self.parts if isinstance(key.right, float)]
        needed = (1 + math.ceil(math.log10(0.5 / each)) for each in tolerances if each)
        return max([USUAL_DIGITS, *needed])

    @property
    def wording(self) -> tuple[str, ...]:
        """The Markdown that a student reads."""
        return self.text, *(key.label for key, _ in self.parts)


def book_original(exercise: type[Exercise]) -> type[Exercise] | None:
    """The book's exercise that this is, perhaps under other words or another id."""
    in_book = (base for base in exercise.__mro__ if "id" in vars(base) and _is_in_a_chapter(base))
    return next(in_book, None)


def _is_in_a_chapter(exercise: type) -> bool:
    return exercise.__module__.startswith("bayes_tutorial.exercises.chapters.")


def _lines_needed(variant: Exercise) -> int:
    """The exercise's own points tell its length, which an instructor's weights don't."""
    if isinstance(variant, Coding):
        is_a_repair = variant.kind == "find the bug"
        lines = FEWEST_LINES if is_a_repair else 2 * len(variant.reference.lines()[1])
        return min(lines, MOST_LINES_OF_CODE)
    each = LINES_FOR_A_PART if variant.keys else LINES_FOR_A_RUBRIC_POINT
    return round(each * variant.unscaled_points)


def _without_advice_on_running(variant: Exercise, text: str) -> str:
    """Some of the book's code exercises say where to find data to try the function on."""
    original = book_original(type(variant))
    if not (isinstance(variant, Coding) and original and original.question == variant.question):
        return text
    return "\n\n".join(each for each in text.split("\n\n") if not ADVICE_ON_RUNNING.match(each))
