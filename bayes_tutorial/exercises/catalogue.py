"""Find the book's exercises. An id starts with its chapter's number."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType
from typing import Literal

from .coding import Coding
from .declaration import Exercise
from .givens import Given

CHAPTERS = dict(
    enumerate(
        [
            "probability",
            "bayes_rule",
            "minimum_error",
            "minimum_risk",
            "unknown_costs",
            "bivariate_normal",
            "normal_classifier",
            "learning",
            "w1_w2",
            "height_weight",
            "how_good",
            "beyond_normal",
        ],
        start=1,
    )
)


def classes_in(module: ModuleType) -> list[type[Exercise]]:
    """The subclasses of ``Exercise`` that a module defines, in order."""
    classes = [each for each in vars(module).values() if isinstance(each, type)]
    ours = [each for each in classes if each.__module__ == module.__name__]
    return [each for each in ours if issubclass(each, Exercise)]


def declared_in(module: ModuleType) -> list[type[Exercise]]:
    """A module's exercises. A class with no id of its own is a base."""
    return [each for each in classes_in(module) if "id" in vars(each)]


def of_chapter(number: int) -> list[type[Exercise]]:
    if number not in CHAPTERS:
        raise ValueError(f"there is no chapter {number}: they run from 1 to {len(CHAPTERS)}")
    return declared_in(import_module(f"{__package__}.chapters.{CHAPTERS[number]}"))


def find(name: str) -> type[Exercise]:
    """The exercise with this id. Only its own chapter is imported."""
    prefix = str(name).partition("-")[0]
    chapters = [number for number in CHAPTERS if str(number) == prefix] or list(CHAPTERS)
    return pick(name, (each for number in chapters for each in of_chapter(number)))


def pick(name: str, exercises: Iterable[type[Exercise]]) -> type[Exercise]:
    by_id = {each.id: each for each in exercises}
    if name not in by_id:
        nearest = get_close_matches(str(name), by_id, n=1, cutoff=0)
        raise ValueError(f"there is no exercise {name!r}: the nearest id is {nearest[0]!r}")
    return by_id[name]


@dataclass(frozen=True)
class Summary:
    """What an instructor chooses an exercise by."""

    id: str
    title: str
    kind: str
    difficulty: str
    points: float
    numbers: Literal["vary", "fixed", "tests vary"]
    marked_by: Literal["program", "person"]

    @property
    def byline(self) -> str:
        worth = "1 point" if self.points == 1 else f"{self.points:g} points"
        return f"{self.kind.capitalize()}, {self.difficulty}, {worth}."


def summary(exercise: type[Exercise]) -> Summary:
    """Code is mostly one question for everyone, with each student's own test inputs."""
    book = exercise()
    varying = {name for name, each in exercise.members(Given).items() if each.varies}
    only_tests = isinstance(book, Coding) and varying == {"seed"}
    return Summary(
        *(book.id, book.title, book.kind, book.difficulty, book.points),
        numbers="tests vary" if only_tests else "vary" if varying else "fixed",
        marked_by="program" if book.keys else "person",
    )


def heading(exercise: type[Exercise]) -> str:
    """Its number in the book, which may change, and its title."""
    chapter = int(exercise.id.partition("-")[0])
    return f"Exercise {chapter}.{of_chapter(chapter).index(exercise) + 1}. {exercise.title}"
