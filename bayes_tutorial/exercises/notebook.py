"""An exercise in a notebook: showing it, and checking an answer."""

from dataclasses import dataclass, field
from typing import Any

from .catalogue import find, heading
from .checking import how_read, verdicts
from .declaration import Exercise
from .keys import Verdict

EXERCISE_MIME = "application/vnd.bayes-tutorial.exercise"
"""A notebook output of this type names an exercise, which the book builds into the page."""
SIGNS = {"right": "✓", "wrong": "✗", "unreadable": "?", "blank": "·"}


@dataclass(frozen=True)
class Statement:
    exercise: Exercise

    def __repr__(self) -> str:
        return f"{heading(type(self.exercise))}\n{self.exercise.question_text()}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        shown = self.exercise
        # JupyterLab would show a heading twice here, so the title is only bold.
        opening = [f"**{heading(type(shown))}**", byline(shown), shown.question_text()]
        folded = [_folded("Hint", shown.hint_text()), _folded("Solution", shown.solution_text())]
        return {EXERCISE_MIME: shown.id, "text/markdown": "\n\n".join([*opening, *folded])}


@dataclass(frozen=True)
class Feedback:
    """The verdict on each part. It is true when all are right."""

    parts: dict[str, Verdict]
    readings: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return all(verdict.is_right for verdict in self.parts.values())

    def __repr__(self) -> str:
        return "\n".join(
            f"{SIGNS[v.state]} {name}: {v.feedback} {self.readings.get(name, '')}".strip()
            for name, v in self.parts.items()
        )


def _folded(title: str, text: str) -> str:
    """MyST drops the maths inside ``<details>``, and other viewers fold nothing else.

    So MyST gets its own dropdown, and the tags stand in lines that it takes for comments.
    """
    hidden = f"% <details><summary>Show</summary>\n\n{text}\n\n% </details>"
    return f":::{{admonition}} {title}\n:class: dropdown\n\n{hidden}\n:::"


def byline(shown: Exercise) -> str:
    return f"*{shown.kind.capitalize()}, {shown.difficulty}.* `{shown.id}`"


def exercise(name: str) -> Statement:
    """The exercise with this id, to be shown with its hint and its solution folded."""
    return Statement(find(name)())


def check(name: str, /, *answers: Any, **named: Any) -> Feedback:
    """Check answers, in the order asked or by name. For code, pass the function itself.

    A number may be typed as text, such as ``"25%"`` or ``"5+ln(9)/2"``. A blank is ``...``.
    """
    chosen = find(name)()
    names = [key.name for key in chosen.keys]
    if names and len(answers) > len(names):
        raise ValueError(f"{name} takes {len(names)} answers at most, but got {len(answers)}")
    work = dict(zip(names, answers, strict=False)) | named
    return Feedback(verdicts(chosen, work), how_read(chosen, work))
