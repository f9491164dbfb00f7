"""Turn one student's result and marks into a grade."""

from dataclasses import dataclass
from typing import Any

from ..exercises.keys import Verdict
from ..inputs import listed
from .folder import Course, Task
from .marks import Entry, Marks
from .results import CORRUPT, WRONG_NOTEBOOK, Attempt, stored_result
from .roster import Student
from .running.supervisor import CELL_ERROR, CRASHED, OUT_OF_MEMORY, TIMED_OUT
from .submission import WrittenAnswer

MISSING, DUPLICATE, NEEDS_MARKING, GRADED = "missing", "duplicate", "needs marking", "graded"
UNMATCHED = "unmatched"
GRAVEST_FIRST = [
    *(MISSING, DUPLICATE, CORRUPT, WRONG_NOTEBOOK),
    *(OUT_OF_MEMORY, TIMED_OUT, CRASHED, CELL_ERROR, NEEDS_MARKING, GRADED),
]
NOT_FOUND = WrittenAnswer("(This exercise's cells are not in the notebook. Look through it.)")


@dataclass(frozen=True)
class Score:
    """One exercise. ``points`` is None where nothing could be judged, or a person has yet to."""

    task: Task
    points: float | None
    comment: str
    answers: list[tuple[Any, Verdict]]
    written: WrittenAnswer | None
    entry: Entry | None


@dataclass(frozen=True)
class Grade:
    student: Student
    status: str
    notes: list[str]
    scores: list[Score]

    @property
    def total(self) -> float | None:
        """None and not 0 if nothing was judged, so that it never passes for an honest zero."""
        points = [score.points for score in self.scores if score.points is not None]
        return round(sum(points), 6) if points else None


def grade_of(course: Course, student: Student, marks: Marks) -> Grade:
    tasks, attempts = course.tasks(student), stored_result(course, student).attempts

    def merit(attempt: Attempt) -> tuple[bool, int, int]:
        writing = sum(len(each.text) + len(each.pictures) for each in attempt.written.values())
        return attempt.is_usable, sum(map(attempt.points, tasks)), writing

    best = max(reversed(attempts), key=merit, default=None)
    usable = best if best and best.is_usable else None
    scores = [_score(student, task, usable, marks) for task in tasks]
    findings = _findings(student, attempts, best) if best else [(MISSING, "No file was found")]
    if unmarked := [score.task.id for score in scores if score.entry and score.points is None]:
        findings.append((NEEDS_MARKING, f"Not marked yet: {', '.join(unmarked)}"))
    status = min([GRADED, *(status for status, _ in findings)], key=GRAVEST_FIRST.index)
    return Grade(student, status, [note for _, note in findings], scores)


def _score(student: Student, task: Task, attempt: Attempt | None, marks: Marks) -> Score:
    written = attempt.written.get(task.id, NOT_FOUND) if attempt and task.rubric else None
    entry = None
    if written and written != WrittenAnswer():
        entry = Entry.of(student.id, task.id, task.points, written)
    mark = marks.of(student.id, task.id, entry)
    points = mark.points
    if points is None and attempt and not entry:
        points = attempt.points(task)
    answers = attempt.answers(task) if attempt else []
    return Score(task, points, mark.comment, answers, written, entry)


def _findings(student: Student, attempts: list[Attempt], best: Attempt) -> list[tuple[str, str]]:
    found = [
        (status, f"{f'Cell {cell}' if cell else best.file}: {what}")
        for status, cell, what in best.troubles
    ]
    if len(attempts) > 1:
        files = listed(attempt.file for attempt in attempts)
        found.insert(0, (DUPLICATE, f"Of the files {files}, {best.file!r} scores best, and counts"))
    if best.made_for not in ("", student.id):
        found.append((GRADED, "This is another student's handout, whose numbers don't apply"))
    return found
