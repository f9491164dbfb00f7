"""What came of each student's files. It is stored at once, so an interrupted run can resume."""

from dataclasses import asdict, dataclass, field, replace
from threading import Event
from typing import Any

from ...exercises.handing_in import FUNCTION
from ...exercises.keys import FunctionKey, Verdict
from .folder import Course, Task, read_json, write_json
from .roster import Student
from .running.supervisor import CELL_ERROR, Limits, Supervisor
from .submission import Submission
from .uploads import Upload
from .written_answers import WrittenAnswer, written_answers

CORRUPT, WRONG_NOTEBOOK = "corrupt", "wrong notebook"
NOT_HANDED_IN = Verdict("blank", "No answer reached hand_in when the notebook was run.")


@dataclass(frozen=True)
class Attempt:
    """One file of the folder or zip ``source``. It is ``gone`` if that no longer holds it."""

    source: str
    file: str
    digest: str = ""
    limits: str = ""
    course: str = ""
    made_for: str = ""
    responses: dict[str, dict[str, Any]] = field(default_factory=dict)
    written: dict[str, WrittenAnswer] = field(default_factory=dict)
    troubles: list[tuple[str, int, str]] = field(default_factory=list)
    gone: bool = False

    @property
    def is_usable(self) -> bool:
        return not any(status in (CORRUPT, WRONG_NOTEBOOK) for status, _, _ in self.troubles)

    def answers(self, task: Task) -> list[tuple[Any, Verdict]]:
        """For each key, the response and the verdict on it."""
        given, found = self.responses.get(task.id, {}), []
        for key in task.keys:
            name = FUNCTION if isinstance(key, FunctionKey) else key.name
            found.append(
                (given.get(name), key.mark(given[name]) if name in given else NOT_HANDED_IN)
            )
        return found


def stored_attempts(course: Course, student: Student) -> list[Attempt]:
    if not (path := course.path("results", student, ".json")).exists():
        return []
    with read_json(path) as stored:
        for attempt in stored:
            attempt["written"] = {k: WrittenAnswer(**v) for k, v in attempt["written"].items()}
        return [Attempt(**each) for each in stored]


def store_attempts(course: Course, student: Student, attempts: list[Attempt]) -> None:
    write_json(course.path("results", student, ".json"), list(map(asdict, attempts)))


def merged(
    earlier: list[Attempt], new: list[Attempt], source: str, seen: set[str]
) -> list[Attempt]:
    """A student's files after a batch from ``source``, whose files have the digests ``seen``.

    A file replaces only those of its own source, and a batch that lacks one removes nothing.
    """

    def stays(old: Attempt) -> bool:
        if not old.is_usable:
            return not new and old.source != source
        if old.source != source:
            return old.digest not in {attempt.digest for attempt in new}
        return old.digest not in seen and not any(attempt.is_usable for attempt in new)

    kept = filter(stays, earlier)
    return [replace(old, gone=old.gone or old.source == source) for old in kept] + new


def try_upload(
    upload: Upload, tasks: list[Task], earlier: list[Attempt], limits: Limits, stop: Event
) -> Attempt:
    """Run the file, unless an ``earlier`` attempt shows what would come of it."""
    source, file = upload.source, str(upload.name)
    try:
        if not upload.is_notebook:
            raise ValueError("it is not a notebook, whose name ends in .ipynb")
        submission = Submission.read(upload.read())
    except ValueError as error:
        return Attempt(source, file, troubles=[(CORRUPT, 0, str(error))])
    allowance = f"{limits.seconds:g} s, {limits.megabytes} MB"
    for old in earlier:
        if old.digest == upload.digest and (old.limits == allowance or not old.troubles):
            return replace(old, source=source, file=file, gone=False)
    sections = submission.sections(tasks)
    cases = {task.id: getattr(task.keys[0], "cases", []) for task in tasks if task.keys}
    run = Supervisor(submission.code if cases else {}, cases, limits, stop).run()
    if not sections and not run.responses and not _was_cut_short(run.troubles):
        run.troubles = [(WRONG_NOTEBOOK, 0, "it holds none of the handout's exercises")]
    facts = (source, file, upload.digest, allowance, submission.course, submission.made_for)
    return Attempt(*facts, run.responses, written_answers(tasks, sections), run.troubles)


def _was_cut_short(troubles: list[tuple[str, int, str]]) -> bool:
    return any(status != CELL_ERROR for status, _, _ in troubles)
