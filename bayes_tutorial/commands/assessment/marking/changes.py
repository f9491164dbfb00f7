"""A marker's change, and how it meets a change that was made elsewhere."""

from dataclasses import dataclass
from typing import Any, Self

from ....files.cells import tidy
from ..marks import Mark
from ..work import printable

LONGEST_COMMENT = 5000


@dataclass(frozen=True)
class Change:
    """``ref`` is the answer that the marker saw, and ``before`` the mark that they saw."""

    student: str
    exercise: str
    ref: str
    before: Mark
    after: Mark

    @classmethod
    def read(cls, data: Any) -> Self:
        match data:
            case {
                "student": str(student),
                "exercise": str(exercise),
                "ref": str(ref),
                "before": before,
                "after": after,
            }:
                change = cls(student, exercise, ref, _mark(before), _mark(after))
                if len(change.after.comment) <= max(LONGEST_COMMENT, len(change.before.comment)):
                    return change
        raise ValueError("that is not a change of a mark")

    @property
    def place(self) -> tuple[str, str]:
        return self.student, self.exercise

    def onto(self, present: Mark) -> Mark | None:
        """The mark with this change made, or None if that would overwrite someone else's."""
        versions = self.before, self.after, present
        scored = _survivor(versions, [(mark.points, mark.ticked) for mark in versions])
        if not scored and self.after.points == present.points:
            scored = self.after  # only the ticks differ, and a spreadsheet rarely has any
        # Reading a spreadsheet can lose a space.
        worded = _survivor(versions, ["".join(mark.comment.split()) for mark in versions])
        if worded and self.before.comment == present.comment:
            worded = self.after
        return scored and worded and Mark(scored.points, worded.comment, scored.ticked)


def _survivor(versions: tuple[Mark, Mark, Mark], parts: list[Any]) -> Mark | None:
    before, after, present = parts
    if after == before:
        return versions[2]
    return versions[1] if present in (before, after) else None


def _mark(data: Any) -> Mark:
    match data:
        case {"points": None, "comment": str(comment)}:
            return Mark(None, tidy(printable(comment)))
        case {
            "points": int(points) | float(points),
            "comment": str(comment),
            "ticked": list(items),
        }:
            if 0 <= points < 1e9 and all(type(item) is int and 0 <= item < 1000 for item in items):
                return Mark(float(points), tidy(printable(comment)), tuple(sorted(set(items))))
    raise ValueError("that is not a mark")
