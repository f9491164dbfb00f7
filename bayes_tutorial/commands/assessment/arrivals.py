"""Record how each file arrived, and keep those that a later download lacks."""

import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from .owners import Timing
from .results import Attempt, merged
from .scoring import Grade
from .uploads import SINGLE_FILES


@dataclass(frozen=True)
class Arrival:
    """One batch. Its times are this computer's, so they order downloads and make nothing late."""

    saved: float
    first_read: float
    is_folder: bool

    @classmethod
    def now(cls, source: Path) -> Self:
        is_download = source.is_dir() or not source.name.lower().endswith(SINGLE_FILES)
        return cls(source.stat().st_mtime if is_download else 0, time.time(), source.is_dir())

    def of(
        self, attempt: Attempt, timing: Timing, grade: Grade | None, earlier: list[Attempt]
    ) -> Attempt:
        """``grade`` is the student's before this batch, if anyone has been marked."""
        copies = [old for old in earlier if old.digest and old.digest == attempt.digest]
        attempt = replace(
            attempt,
            submitted=timing.submitted.isoformat() if timing.submitted else "",
            late=timing.late,
            order=timing.order,
            saved=self.saved,
            first_read=self.first_read,
            marked_before=copies[0].marked_before if copies else _overtaken(grade, attempt),
        )
        old = next((each for each in copies if _identity(each) == _identity(attempt)), None)
        if not old:
            return attempt
        dated = replace(attempt, saved=old.saved, first_read=old.first_read)
        if old.source != attempt.source:
            # An old download, graded again, says nothing new.
            is_old_news = old.saved > self.saved > 0
            as_before = replace(dated, source=old.source, file=old.file, late=old.late)
            return as_before if is_old_news else attempt
        # Any change to a folder dates it anew.
        return dated if not old.gone and (self.is_folder or old.saved == self.saved) else attempt


def with_history(
    earlier: list[Attempt], new: list[Attempt], source: str, seen: set[str]
) -> list[Attempt]:
    """As ``merged``, but a superseded file is kept: it may be the best, or the one on time."""
    attempts = merged(earlier, new, source, seen)
    present, digests = set(map(_identity, attempts)), {each.digest for each in new}

    def is_history(old: Attempt) -> bool:
        if not old.is_usable or _identity(old) in present:
            return False
        if old.digest in digests:
            return old.is_timed
        # To take a file out of a folder is to withdraw it.
        is_overwritten = old.has_answers and any(each.file == old.file for each in new)
        return old.digest not in seen and (is_overwritten or not Path(source).is_dir())

    history = filter(is_history, earlier)
    return [replace(old, gone=old.gone or old.source == source) for old in history] + attempts


def _overtaken(grade: Grade | None, new: Attempt) -> dict[str, float]:
    if not (grade and new.has_answers):
        return {}

    def was_marked(exercise: str, points: float) -> bool:
        return any(
            old.marked_before.get(exercise) != points
            and old.responses.get(exercise) == new.responses.get(exercise)
            and old.written.get(exercise) == new.written.get(exercise)
            for old in grade.standing.attempts
            if old.has_answers
        )

    marks = {s.task.id: s.mark.points for s in grade.scores if s.mark.points is not None}
    return {id: points for id, points in marks.items() if not was_marked(id, points)}


def _identity(attempt: Attempt) -> tuple[str, str, int | None]:
    return attempt.digest, attempt.submitted, attempt.order
