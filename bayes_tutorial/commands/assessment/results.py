"""What came of each student's files. It is stored at once, so an interrupted run can resume."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ...exercises.handing_in import FUNCTION
from ...exercises.keys import FunctionKey, Key, Verdict
from .folder import Course, Task, read_json, write_json
from .roster import Student
from .statuses import CORRUPT, WRONG_NOTEBOOK
from .work import Responses, WrittenAnswer

NOTEBOOK, ANSWER_FILE, ATTACHMENT = "notebook", "answer file", "attachment"
NOT_HANDED_IN = Verdict("blank", "No answer reached hand_in when the notebook was run.")
NOT_JUDGED = Verdict("blank", "This answer could not be judged without running its code.")

Trouble = tuple[str, int, str]
"""A status, the number of a cell or else 0, and what happened."""


@dataclass(frozen=True)
class Attempt:
    """One file of the folder or zip ``source``. It is ``gone`` if that no longer holds it."""

    source: str
    file: str
    digest: str = ""
    limits: str = ""
    course: str = ""
    made_for: str = ""
    responses: Responses = field(default_factory=dict)
    written: dict[str, WrittenAnswer] = field(default_factory=dict)
    troubles: list[Trouble] = field(default_factory=list)
    gone: bool = False
    kind: str = NOTEBOOK
    code: dict[str, str] = field(default_factory=dict)
    unjudged: list[str] = field(default_factory=list)
    """The exercises that had no record, where no code could be run."""
    verified: bool = False
    extras: dict[str, str] = field(default_factory=dict)
    """As in ``Work``."""
    is_addition: bool = False
    """It is an attachment that came after other files of this student had been graded."""
    troubled: list[str] = field(default_factory=list)
    """For each trouble, the exercise that it arose in, or else an empty text."""
    submitted: str = ""
    late: bool | None = None
    order: int | None = None
    """The time, the lateness and the serial number that the platform gave it, if any."""
    saved: float = 0
    first_read: float = 0
    """When its download was saved on this computer, or else 0, and when that was first graded."""
    marked_before: dict[str, float] = field(default_factory=dict)
    """The marks that stood when it arrived, for the exercises whose answers it changed."""

    @property
    def is_timed(self) -> bool:
        return bool(self.submitted) or self.order is not None

    @property
    def is_attachment(self) -> bool:
        return self.kind == ATTACHMENT

    @property
    def is_usable(self) -> bool:
        return not any(status in (CORRUPT, WRONG_NOTEBOOK) for status, _, _ in self.troubles)

    @property
    def has_answers(self) -> bool:
        return self.is_usable and self.kind != ATTACHMENT

    def answers(self, task: Task) -> list[tuple[Any, Verdict]]:
        """For each key, the response and the verdict on it."""
        if task.id in self.unjudged:
            return [(None, NOT_JUDGED) for _ in task.keys]
        return [_judged(key, self.responses.get(task.id, {})) for key in task.keys]


def _judged(key: Key, given: dict[str, Any]) -> tuple[Any, Verdict]:
    name = FUNCTION if isinstance(key, FunctionKey) else key.name
    match given.get(name):
        case {"error": message}:
            return None, Verdict("unreadable", f"The code could not be run. {message}")
    return given.get(name), key.mark(given[name]) if name in given else NOT_HANDED_IN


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

    A file replaces only those of its own kind and source. A batch that lacks one removes nothing.
    """

    def replaces(attempt: Attempt, old: Attempt) -> bool:
        is_alike = attempt.kind == old.kind and (attempt.has_answers or attempt.file == old.file)
        return attempt.is_usable and is_alike

    def stays(old: Attempt) -> bool:
        if not old.is_usable:
            return not new and old.source != source
        if old.source != source:
            return old.digest not in {attempt.digest for attempt in new}
        return old.digest not in seen and not any(replaces(attempt, old) for attempt in new)

    kept = filter(stays, earlier)
    return [replace(old, gone=old.gone or old.source == source) for old in kept] + new
