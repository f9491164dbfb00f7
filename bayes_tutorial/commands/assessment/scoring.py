"""Turn one student's result and marks into a grade."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..._support.wording import listed
from ...exercises.keys import Verdict
from .folder import Course, Task
from .marks import Entry, Mark, Marks
from .results import CORRUPT, NOT_HANDED_IN, WRONG_NOTEBOOK, Attempt, stored_attempts
from .roster import Student
from .running.supervisor import CELL_ERROR, CRASHED, OUT_OF_MEMORY, TIMED_OUT
from .submission import printable
from .written_answers import WrittenAnswer, joined

MISSING, DUPLICATE, NEEDS_MARKING, GRADED = "missing", "duplicate", "needs marking", "graded"
WRONG_HANDOUT, UNREAD, UNMATCHED = "wrong handout", "unread answer", "unmatched"
GRAVEST_FIRST = [
    *(MISSING, DUPLICATE, CORRUPT, WRONG_NOTEBOOK, OUT_OF_MEMORY, TIMED_OUT, CRASHED),
    *(WRONG_HANDOUT, CELL_ERROR, UNREAD, NEEDS_MARKING, GRADED),
]


@dataclass(frozen=True)
class Score:
    """One exercise. ``automatic`` is None where the grader could judge nothing."""

    task: Task
    automatic: int | None
    mark: Mark
    answers: list[tuple[Any, Verdict]]
    written: WrittenAnswer
    entry: Entry | None

    @property
    def points(self) -> float | None:
        return self.automatic if self.mark.points is None else self.mark.points

    @property
    def awaits_mark(self) -> bool:
        return bool(self.entry) and self.points is None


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
    tasks, attempts = course.tasks(student), stored_attempts(course, student)
    best = _best([attempt for attempt in attempts if attempt.is_usable], tasks)
    scores = [_score(student, task, best, _writing(task, attempts), marks) for task in tasks]
    findings = [*_about_files(course, student, attempts, best), *_about_answers(scores)]
    status = min([GRADED, *(status for status, _ in findings)], key=GRAVEST_FIRST.index)
    return Grade(student, status, [printable(note) for _, note in findings], scores)


def written_score(course: Course, student: Student, exercise: str, marks: Marks) -> Score:
    """One written exercise, without marking the student's other answers again."""
    (task,) = [task for task in course.tasks(student) if task.id == exercise]
    return _score(student, task, None, _writing(task, stored_attempts(course, student)), marks)


def _best(usable: list[Attempt], tasks: list[Task]) -> Attempt | None:
    if len(usable) == 1:
        return usable[0]

    def merit(attempt: Attempt) -> tuple[int, str]:
        return sum(_earned(task, attempt.answers(task)) for task in tasks), attempt.digest

    return max(usable, key=merit, default=None)


def _earned(task: Task, answers: list[tuple[Any, Verdict]]) -> int:
    pairs = zip(task.keys, answers, strict=True)
    return sum(key.points for key, (_, verdict) in pairs if verdict.is_right)


def _writing(task: Task, attempts: list[Attempt]) -> WrittenAnswer:
    """The marker sees every version, since no program can tell which is the best."""
    versions: list[WrittenAnswer] = []
    for attempt in sorted(attempts, key=lambda each: each.digest):
        answer = attempt.written.get(task.id)
        if attempt.is_usable and answer and answer not in versions:
            versions.append(answer)
    if len(versions) > 1:
        versions = [each.under(f"Version {n}.") for n, each in enumerate(versions, 1)]
    return joined(versions)


def _score(
    student: Student, task: Task, best: Attempt | None, written: WrittenAnswer, marks: Marks
) -> Score:
    entry = Entry.of(student.id, task.id, task.points, written) if written else None
    mark = marks.of(student.id, task.id, entry)
    answers = best.answers(task) if best else []
    points = _earned(task, answers) if best and not entry else None
    return Score(task, points, mark, answers, written, entry)


def _about_files(
    course: Course, student: Student, attempts: list[Attempt], best: Attempt | None
) -> Iterator[tuple[str, str]]:
    if not attempts:
        yield MISSING, "No file was found"
    if len(attempts) > 1:
        choice = f", and {best.file!r} scores best" if best else ""
        yield DUPLICATE, f"The files are {listed(each.file for each in attempts)}{choice}"
    for attempt in [best] if best else attempts:
        for status, cell, what in attempt.troubles:
            yield status, f"{f'Cell {cell}' if cell else attempt.file}: {what}"
    if best and (best.made_for not in ("", student.id) or best.course not in ("", course.tag)):
        yield WRONG_HANDOUT, f"{best.file} was made for another student or course"
    if best and best.gone:
        yield GRADED, f"{best.file} is no longer among the submissions, and still counts"


def _about_answers(scores: list[Score]) -> Iterator[tuple[str, str]]:
    for score in scores:
        verdicts = [verdict for _, verdict in score.answers if score.mark.points is None]
        if NOT_HANDED_IN in verdicts:
            yield UNREAD, f"{score.task.id}: an answer never reached hand_in"
        elif any(verdict.state == "unreadable" for verdict in verdicts):
            yield UNREAD, f"{score.task.id}: an answer can't be read"
    if unmarked := [score.task.id for score in scores if score.awaits_mark]:
        yield NEEDS_MARKING, f"Not marked yet: {', '.join(unmarked)}"
