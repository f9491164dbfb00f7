"""Turn one student's result and marks into a grade."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from ..._support.wording import listed
from ...exercises.keys import Verdict
from .folder import Course, Task
from .handouts import function_key
from .marks import Entry, Mark, Marks
from .results import ATTACHMENT, NOT_HANDED_IN, NOT_JUDGED, Attempt
from .roster import Student
from .standing import Standing, standing_of
from .statuses import (
    DUPLICATE,
    GRADED,
    GRAVEST_FIRST,
    MISSING,
    NEEDS_MARKING,
    NOT_RUN,
    OTHER_WORK,
    UNREAD,
    WRONG_HANDOUT,
)
from .work import SEVERAL_VERSIONS, WrittenAnswer, fenced, joined, printable

OTHER_TITLE = "Other work"
OTHER_QUESTION = "Writing under no question, and files that were handed in beside the answers."
OTHER_CRITERION = "Extra points for what is not counted under a question"


@dataclass(frozen=True)
class Score:
    """One exercise. ``automatic`` is None where the grader could judge nothing."""

    task: Task
    automatic: float | None
    mark: Mark
    answers: list[tuple[Any, Verdict]]
    written: WrittenAnswer
    entry: Entry | None
    """Its row in the table of marks, if there is anything for a person to look at."""
    code: str = ""
    must_be_seen: bool = False

    @property
    def points(self) -> float | None:
        return self.automatic if self.mark.points is None else self.mark.points

    @property
    def awaits_mark(self) -> bool:
        return bool(self.entry) and self.must_be_seen and self.mark.points is None

    @property
    def is_blank(self) -> bool:
        """Whether some of its answer is not where it belongs, and so could be elsewhere."""
        if self.task.keys and self.answers:
            return any(verdict.state == "blank" for _, verdict in self.answers)
        return not self.written


@dataclass(frozen=True)
class Grade:
    student: Student
    statuses: list[str]
    """All that apply, the gravest first."""
    notes: list[str]
    scores: list[Score]
    other: Score | None
    standing: Standing

    @property
    def status(self) -> str:
        return self.statuses[0]

    @property
    def is_final(self) -> bool:
        """Whether nothing is left to do, so that the total may go to the platform."""
        return self.status == GRADED and self.total is not None

    @property
    def all_scores(self) -> list[Score]:
        return [*self.scores, *filter(None, [self.other])]

    @property
    def total(self) -> float | None:
        """None and not 0 if nothing was judged, so that it never passes for an honest zero."""
        points = [score.points for score in self.all_scores if score.points is not None]
        most = sum(score.task.points for score in self.scores)
        return round(max(min(sum(points), most) - self.standing.penalty, 0), 6) if points else None


def grade_of(course: Course, student: Student, marks: Marks) -> Grade:
    tasks = course.tasks(student)
    standing = standing_of(course, student, marks, lambda attempt: _earned_in_all(attempt, tasks))
    attempts = standing.attempts
    best = standing.best or _best([attempt for attempt in attempts if attempt.has_answers], tasks)
    scores = [_score(student, task, best, attempts, marks) for task in tasks]
    other = _other_work(student, scores, attempts, marks)
    # Working under one question may be the answer to another, which must not get 0 unseen.
    if any(score.is_blank and score.mark.points is None and score.task.rubric for score in scores):
        scores = [replace(score, must_be_seen=True) for score in scores]
    marked = {score.task.id for score in scores if score.mark.points is not None}
    findings = [
        *_about_files(course, student, standing, best, marked),
        *standing.findings,
        *_about_answers([*scores, *filter(None, [other])]),
    ]
    statuses = sorted({status for status, _ in findings} or {GRADED}, key=GRAVEST_FIRST.index)
    notes = [printable(note) for _, note in findings]
    return Grade(student, statuses, notes, scores, other, standing)


def _best(usable: list[Attempt], tasks: list[Task]) -> Attempt | None:
    if len(usable) == 1:
        return usable[0]
    return max(usable, key=lambda each: (_earned_in_all(each, tasks), each.digest), default=None)


def _earned_in_all(attempt: Attempt, tasks: list[Task]) -> float:
    return sum(_earned(task, attempt.answers(task)) for task in tasks)


def _earned(task: Task, answers: list[tuple[Any, Verdict]]) -> float:
    pairs = zip(task.keys, answers, strict=True)
    return task.worth(key for key, (_, verdict) in pairs if verdict.is_right)


def _answering(task: Task, best: Attempt, attempts: list[Attempt]) -> Attempt:
    """The best file, unless the student did this exercise the other way: page or notebook."""
    others = [each for each in attempts if each.has_answers and each.kind != best.kind]
    if others and all(verdict.state == "blank" for _, verdict in best.answers(task)):
        other = _best(others, [task])
        if other and (task.id in other.code or task.id in other.responses):
            return other
    return best


def _writing(exercise: str, attempts: list[Attempt]) -> WrittenAnswer:
    """The marker sees every version, since no program can tell which is the best."""
    versions: list[WrittenAnswer] = []
    for attempt in sorted(attempts, key=lambda each: each.digest):
        answer = attempt.written.get(exercise)
        if attempt.is_usable and answer and answer not in versions:
            versions.append(answer)
    if len(versions) > 1 and exercise != OTHER_WORK:
        versions = [each.under(f"Version {n}.") for n, each in enumerate(versions, 1)]
    return joined(versions)


def _score(
    student: Student, task: Task, best: Attempt | None, attempts: list[Attempt], marks: Marks
) -> Score:
    written = _writing(task.id, attempts)
    if not (best and task.keys):
        entry = Entry.of(student.id, task.id, task.points, written) if written else None
        automatic = 0 if best and not written else None
        mark = marks.of(student.id, task.id, entry)
        return Score(task, automatic, mark, [], written, entry, must_be_seen=True)

    attempt = _answering(task, best, attempts)
    answers, source = attempt.answers(task), attempt.code.get(task.id, "")
    pairs = zip(task.keys, answers, strict=True)
    typed = "\n".join(f"{key.name} = {given}" for key, (given, _) in pairs if given is not None)
    with_source = joined([written, fenced(source or printable(typed))])
    is_doubtful = _is_doubtful(task, attempt, [verdict for _, verdict in answers], bool(written))
    shown = with_source if is_doubtful else written
    entry = _entry(student, task, shown, tied_to=with_source.text) if shown else None
    earned = None if task.id in attempt.unjudged else _earned(task, answers)
    mark = marks.of(student.id, task.id, entry)
    if function_key(task):
        return Score(task, earned, mark, answers, written, entry, source, is_doubtful)
    return Score(task, earned, mark, answers, shown, entry, "", is_doubtful)


def _is_doubtful(task: Task, attempt: Attempt, verdicts: list[Verdict], has_working: bool) -> bool:
    """Whether the automatic points could be less than the work deserves."""
    states, extra = {verdict.state for verdict in verdicts}, attempt.extras.get(task.id)
    return (
        task.id in attempt.troubled
        or "unreadable" in states
        or not {NOT_HANDED_IN, NOT_JUDGED}.isdisjoint(verdicts)
        or ("blank" in states and (has_working or extra is not None))
        or ("wrong" in states and extra == SEVERAL_VERSIONS)
    )


def _entry(student: Student, task: Task, shown: WrittenAnswer, tied_to: str) -> Entry:
    """A mark that was given with ``tied_to`` in view must not outlast a change to it."""
    tied = replace(shown, text=f"{shown.text}\n{tied_to}")
    ref = Entry.of(student.id, task.id, task.points, tied).ref
    return replace(Entry.of(student.id, task.id, task.points, shown), ref=ref)


def _other_work(
    student: Student, scores: list[Score], attempts: list[Attempt], marks: Marks
) -> Score | None:
    written = _writing(OTHER_WORK, attempts)
    if not written and marks.of(student.id, OTHER_WORK, None).points is None:
        return None
    most = sum(score.task.points for score in scores)
    task = Task(OTHER_WORK, OTHER_TITLE, OTHER_QUESTION, "", [], {OTHER_CRITERION: most})
    beside = " ".join(sorted(attempt.digest for attempt in attempts if attempt.has_answers))
    entry = _entry(student, task, written, tied_to=beside) if written else None
    # A marker who has marked each blank exercise has seen it, unless it came later.
    if blanks := [score for score in scores if score.is_blank]:
        must_be_seen = any(score.mark.points is None for score in blanks)
        must_be_seen |= any(attempt.is_addition for attempt in attempts)
    else:
        must_be_seen = any(attempt.kind == ATTACHMENT for attempt in attempts)
    mark = marks.of(student.id, OTHER_WORK, entry)
    return Score(task, None, mark, [], written, entry, "", must_be_seen)


def _about_files(
    course: Course,
    student: Student,
    standing: Standing,
    best: Attempt | None,
    marked: set[str],
) -> Iterator[tuple[str, str]]:
    if not (attempts := standing.attempts):
        yield MISSING, "No file was found"
    rivals = [each for each in attempts if each.kind != ATTACHMENT]
    if len(rivals) > 1 and not standing.is_settled:
        choice = f", and {best.file!r} scores best" if best else ""
        yield DUPLICATE, f"The files are {listed(each.file for each in rivals)}{choice}"
    for attempt in [best] if best else attempts:
        for (status, cell, what), exercise in zip_longest(attempt.troubles, attempt.troubled):
            # Once a person has marked an exercise, its trouble is only a note.
            yield (
                GRADED if exercise in marked else status,
                f"{f'Cell {cell}' if cell else attempt.file}: {what}",
            )
    if best and (best.made_for not in ("", student.id) or best.course not in ("", course.tag)):
        yield WRONG_HANDOUT, f"{best.file} was made for another student or course"
    if best and best.gone:
        yield GRADED, f"{best.file} is no longer among the submissions, and still counts"


def _about_answers(scores: list[Score]) -> Iterator[tuple[str, str]]:
    unmarked = []
    for score in scores:
        verdicts = [verdict for _, verdict in score.answers if score.mark.points is None]
        if NOT_JUDGED in verdicts:
            why = "its record is missing or stale, and there is no sandbox to run it in"
            yield NOT_RUN, f"{score.task.id} could not be judged: {why}"
        elif NOT_HANDED_IN in verdicts:
            yield UNREAD, f"{score.task.id}: an answer never reached hand_in"
        elif any(verdict.state == "unreadable" for verdict in verdicts):
            yield UNREAD, f"{score.task.id}: an answer can't be read"
        elif score.awaits_mark:
            unmarked.append(score.task.id)
    if unmarked:
        yield NEEDS_MARKING, f"Not marked yet: {', '.join(unmarked)}"
