"""What came of each student's files. It is stored at once, so an interrupted run can resume."""

import hashlib
from dataclasses import asdict, dataclass, field, replace
from threading import Event
from typing import Any

from ..exercises.keys import FunctionKey, Verdict
from .folder import Course, Task, read_json, write_json
from .roster import Student
from .running.supervisor import CELL_ERROR, Limits, Supervisor
from .submission import Submission, WrittenAnswer, written_answer
from .uploads import Upload

CORRUPT, WRONG_NOTEBOOK = "corrupt", "wrong notebook"
NOT_HANDED_IN = Verdict("blank", "No answer reached hand_in when the notebook was run.")


@dataclass(frozen=True)
class Attempt:
    """One file. ``written`` lacks an exercise whose cells are not in the notebook."""

    file: str
    digest: str = ""
    limits: str = ""
    made_for: str = ""
    responses: dict[str, dict[str, Any]] = field(default_factory=dict)
    written: dict[str, WrittenAnswer] = field(default_factory=dict)
    troubles: list[tuple[str, int, str]] = field(default_factory=list)

    @property
    def is_usable(self) -> bool:
        return not any(status in (CORRUPT, WRONG_NOTEBOOK) for status, _, _ in self.troubles)

    def answers(self, task: Task) -> list[tuple[Any, Verdict]]:
        """For each key, the response and the verdict on it."""
        given, found = self.responses.get(task.id, {}), []
        for key in task.keys:
            name = "function" if isinstance(key, FunctionKey) else key.name
            found.append(
                (given.get(name), key.mark(given[name]) if name in given else NOT_HANDED_IN)
            )
        return found

    def points(self, task: Task) -> int:
        pairs = zip(task.keys, self.answers(task), strict=True)
        return sum(key.points for key, (_, verdict) in pairs if verdict.is_right)


@dataclass(frozen=True)
class Result:
    """``source`` is the folder or the zip that held the files."""

    source: str = ""
    attempts: list[Attempt] = field(default_factory=list)


def stored_result(course: Course, student: Student) -> Result:
    if not (path := course.path("results", student, ".json")).exists():
        return Result()
    with read_json(path) as stored:
        for attempt in stored["attempts"]:
            attempt["written"] = {k: WrittenAnswer(**v) for k, v in attempt["written"].items()}
        return Result(stored["source"], [Attempt(**each) for each in stored["attempts"]])


def store_result(course: Course, student: Student, result: Result) -> None:
    write_json(course.path("results", student, ".json"), asdict(result))


def try_upload(
    upload: Upload, tasks: list[Task], earlier: list[Attempt], limits: Limits, stop: Event
) -> Attempt:
    """Run the file, unless an ``earlier`` attempt shows what would come of it."""
    try:
        if not upload.is_notebook:
            raise ValueError("it is not a notebook, whose name ends in .ipynb")
        submission = Submission.read(content := upload.read())
    except ValueError as error:
        return Attempt(str(upload.name), troubles=[(CORRUPT, 0, str(error))])
    digest, allowance = hashlib.sha256(content).hexdigest(), f"{limits.seconds} {limits.megabytes}"
    for attempt in earlier:
        if attempt.digest == digest and (attempt.limits == allowance or not attempt.troubles):
            return replace(attempt, file=str(upload.name))
    sections = submission.sections(tasks)
    written = {
        t.id: written_answer(t, sections[t.id]) for t in tasks if t.rubric and t.id in sections
    }
    cases = {task.id: getattr(task.keys[0], "cases", []) for task in tasks if task.keys}
    run = Supervisor(submission.code if cases else {}, cases, limits, stop).run()
    if not sections and not run.responses and not _was_cut_short(run.troubles):
        run.troubles = [(WRONG_NOTEBOOK, 0, "it holds none of the handout's exercises")]
    facts = (str(upload.name), digest, allowance, submission.made_for)
    return Attempt(*facts, run.responses, written, run.troubles)


def _was_cut_short(troubles: list[tuple[str, int, str]]) -> bool:
    return any(status != CELL_ERROR for status, _, _ in troubles)
