"""Which of a student's files count, and what is taken off, by the rules and the instructor."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from ..._support.wording import listed
from .folder import Course
from .lateness import Lateness, lateness_of, penalty_for
from .marks import Entry, Mark, Marks
from .results import Attempt, stored_attempts
from .roster import Student
from .rules import BEST
from .statuses import GRADED, LATE_PENALTY, MARKED_EARLIER, PENALTY_UNKNOWN, WHICH_FILE
from .succession import going_with, not_superseded
from .work import WrittenAnswer

CHOSEN = "chosen"
ASK_WHICH = "As the mark, enter the number of the file that counts, or 0 to accept the grade: {}"
ASK_PENALTY = "Late work. A mark here replaces the points that are taken off, so 0 waives them."
LATE_REMARK = "Handed in late."
WHY_IT_COUNTS = {
    "latest": "{file} counts, as the latest of {count} files",
    BEST: "{file} counts, as the best of {count} files",
    CHOSEN: "{file} counts, as you chose in marks.csv",
}
STALE_MARKS = (
    "Your mark for {exercises} was entered before this answer arrived. "
    f"Change it, or accept it in the row {WHICH_FILE} of marks.csv"
)
NO_DAYS = (
    "The platform says that it is late, and not by how many days. "
    f"Enter the points to take off in the row {LATE_PENALTY} of marks.csv"
)
LATE_EXTRAS = (
    "The best attempt is joined by later work that is late. "
    f"Enter the points to take off, or 0, in the row {LATE_PENALTY} of marks.csv"
)

Finding = tuple[str, str]


@dataclass(frozen=True)
class Standing:
    """``attempts`` are what is scored and what the marker sees."""

    attempts: list[Attempt]
    best: Attempt | None = None
    """The file that leads, if that isn't simply the one with the best automatic score."""
    is_settled: bool = False
    reason: str = ""
    """Why one of several files counts: latest, best or chosen."""
    lateness: Lateness = field(default_factory=Lateness)
    penalty: float = 0
    penalty_mark: Mark = field(default_factory=Mark)
    findings: list[Finding] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    """Rows for the table of marks, in which the instructor can decide."""


def standing_of(
    course: Course, student: Student, marks: Marks, earned: Callable[[Attempt], float]
) -> Standing:
    history = stored_attempts(course, student)
    if course.format == 1:
        return Standing(history)
    standing = _by_rule(course, history, earned)
    standing = _with_choice(standing, course, student, history, marks)
    return _with_penalty(standing, course, student, history, marks)


def _by_rule(
    course: Course, history: list[Attempt], earned: Callable[[Attempt], float]
) -> Standing:
    def merit(attempt: Attempt) -> tuple[float, bool, str]:
        lateness = lateness_of(course, attempt, history)
        net = earned(attempt) - (penalty_for(course, lateness) or 0)
        return net, not lateness.is_late, attempt.digest

    current, versions = _distinct(not_superseded(course, history)), _versions(history)
    if course.rules.attempt == BEST and len(versions) > 1:
        unusable = [each for each in current if not each.is_usable]
        usable = _distinct([each for each in history if each.is_usable])
        return Standing(usable + unusable, max(versions, key=merit), not unusable, BEST)
    rivals = [each for each in current if not each.is_attachment]
    if len(rivals) == 1 and len(versions) > 1:
        return Standing(current, rivals[0], True, course.rules.attempt)
    return Standing(current, is_settled=len(rivals) < 2)


def _with_choice(
    standing: Standing, course: Course, student: Student, history: list[Attempt], marks: Marks
) -> Standing:
    versions = _versions(history)
    stale = sorted(set(_marked_earlier(standing, student, marks)))
    if not versions or (standing.is_settled and len(versions) == 1 and not stale):
        return standing
    names = [f"{n} is {a.file} in {PurePath(a.source).name}" for n, a in enumerate(versions, 1)]
    question = WrittenAnswer(ASK_WHICH.format("; ".join(names)))
    # The ref stands for the files' contents, so a further resubmission asks again.
    contents = WrittenAnswer(" ".join(each.digest for each in versions))
    entry = replace(Entry.of(student.id, WHICH_FILE, len(versions), contents), answer=question.text)
    number = marks.of(student.id, WHICH_FILE, entry).points
    if number == 0:
        standing, stale = replace(standing, is_settled=True), []
    elif number in range(1, len(versions) + 1):
        chosen = versions[int(number or 0) - 1]
        attempts = _distinct(going_with(course, chosen, history))
        standing, stale = Standing(attempts, chosen, True, CHOSEN), []
    findings = [(MARKED_EARLIER, STALE_MARKS.format(exercises=listed(stale)))] if stale else []
    if standing.best and standing.is_settled:
        why = WHY_IT_COUNTS[standing.reason].format(file=standing.best.file, count=len(versions))
        findings.append((GRADED, why))
    # After a late resubmission, the instructor may well go back to the file that was on time.
    is_late = standing.best and lateness_of(course, standing.best, history).is_late
    is_asked = stale or is_late or not standing.is_settled or number is not None
    return replace(standing, findings=findings, entries=[entry] if is_asked else [])


def _marked_earlier(standing: Standing, student: Student, marks: Marks) -> Iterator[str]:
    """A row that a person added has no ref, so its mark could pass to an answer that nobody saw."""
    for attempt in [standing.best] if standing.best else standing.attempts:
        for exercise, points in attempt.marked_before.items():
            if marks.of(student.id, exercise, None).points == points:
                yield exercise


def _with_penalty(
    standing: Standing, course: Course, student: Student, history: list[Attempt], marks: Marks
) -> Standing:
    def lateness(attempt: Attempt) -> Lateness:
        return lateness_of(course, attempt, history)

    attempts, extras = standing.attempts, []
    counted = [each for each in attempts if each.is_usable] or attempts
    if standing.reason == BEST and (best := standing.best):
        graver = [
            each for each in counted if lateness(each).gravity[:2] > lateness(best).gravity[:2]
        ]
        counted, extras = [best], [each for each in graver if _adds_to(best, each)]
        attempts = [_labelled_late(each, best) if each in extras else each for each in attempts]
    each_lateness = [lateness(each) for each in counted]
    worst = max(each_lateness, key=lambda each: each.gravity, default=Lateness())
    entry = Entry.of(
        student.id, LATE_PENALTY, marks.out_of[LATE_PENALTY], WrittenAnswer(ASK_PENALTY)
    )
    mark, by_rule = marks.of(student.id, LATE_PENALTY, entry), penalty_for(course, worst)
    findings, entries = list(standing.findings), list(standing.entries)
    if mark.points is None and by_rule is None:
        findings.append((PENALTY_UNKNOWN, NO_DAYS))
    elif mark.points is None and extras and course.rules.penalty:
        findings.append((PENALTY_UNKNOWN, LATE_EXTRAS))
    if mark != Mark() or (course.rules.penalty and (worst.is_late or extras)):
        entries.append(entry)
    return replace(
        standing,
        attempts=attempts,
        lateness=worst,
        penalty=by_rule or 0 if mark.points is None else mark.points,
        penalty_mark=mark,
        findings=findings,
        entries=entries,
    )


def _adds_to(best: Attempt, other: Attempt) -> bool:
    has_new_writing = any(best.written.get(id) != text for id, text in other.written.items())
    return has_new_writing or other.kind != best.kind


def _labelled_late(attempt: Attempt, best: Attempt) -> Attempt:
    new = {id: text for id, text in attempt.written.items() if text != best.written.get(id)}
    return replace(attempt, written={id: text.under(LATE_REMARK) for id, text in new.items()})


def _versions(history: list[Attempt]) -> list[Attempt]:
    """In an order that no regrading changes, since the instructor chooses by number."""
    versions = _distinct([each for each in history if each.has_answers])
    return sorted(versions, key=lambda each: each.digest)


def _distinct(attempts: list[Attempt]) -> list[Attempt]:
    return list({each.digest or each.file: each for each in attempts}.values())
