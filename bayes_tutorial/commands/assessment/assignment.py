"""What an instructor sets, whether by options or in a file. Every output is made from this."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from ...exercises import Exercise
from .folder import tidy_points
from .rules import Rules

DEFAULT_TITLE = "Assignment"


@dataclass(frozen=True)
class Assignment:
    """The exercises already carry any new wording and points. The rest is as in ``Course``."""

    exercises: Sequence[type[Exercise]]
    title: str = DEFAULT_TITLE
    hints: bool = False
    due: str = ""
    introduction: str = ""
    book: str = ""
    questions: list[dict[str, Any]] = field(default_factory=list)
    rules: Rules | None = None
    """None leaves a course's rules as they are."""

    @property
    def points(self) -> dict[str, float]:
        return {exercise.id: tidy_points(exercise().points) for exercise in self.exercises}


def book_address(typed: str) -> str:
    """The folder of the published book, from its own address or that of one of its pages.

    >>> book_address("https://example.edu/bayes/notebooks/02-bayes-rule.html#odds")
    'https://example.edu/bayes/'
    """
    parts = urlsplit(typed.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or " " in parts.netloc:
        raise ValueError(
            f"the book's address must be like https://example.edu/bayes/, and not {typed!r}"
        )
    folders = parts.path.rstrip("/").split("/")
    if folders[-1].endswith(".html"):
        is_inner = folders[-2] in ("book", "notebooks") and folders[-1] != "index.html"
        folders = folders[: -2 if is_inner else -1]
    return f"{parts.scheme}://{parts.netloc}{'/'.join(folders)}/"
