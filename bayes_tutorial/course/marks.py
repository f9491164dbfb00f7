"""``marks.csv``: the list of written answers, in which a person enters the marks."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from ..exercises.typed_answers import read_number
from ..files import read_columns, unescape, write_table
from .folder import Course
from .submission import WrittenAnswer

NEEDED = ["id", "exercise", "mark"]
COLUMNS = [*NEEDED, "out_of", "comment", "answer", "ref"]
EXCERPT = 1000


@dataclass(frozen=True)
class Mark:
    points: float | None = None
    comment: str = ""


@dataclass(frozen=True)
class Entry:
    """A written answer to be marked. ``ref`` stands for its student, exercise and content."""

    id: str
    exercise: str
    out_of: str
    answer: str
    ref: str

    @classmethod
    def of(cls, student: str, exercise: str, out_of: int, answer: WrittenAnswer) -> "Entry":
        content = "\n".join([student, exercise, answer.text, *answer.pictures]).encode()
        # Letters at both ends, or a spreadsheet might take it for a number.
        ref = f"r{hashlib.sha256(content).hexdigest()[:12]}f"
        return cls(student, exercise, str(out_of), " ".join(answer.text.split())[:EXCERPT], ref)


class Marks:
    """Rows are found by ``ref``, which survives a spreadsheet that turns the id 007 into 7.

    A row that a person adds has no ref, and sets the points of any exercise by id.
    """

    def __init__(self, course: Course) -> None:
        self.course, self.path = course, course.folder / "marks.csv"
        self.rows = self._read()
        self.listed = {row["ref"]: row for row in self.rows.values() if row["ref"]}
        self.entered: dict[str | tuple[str, str], Mark] = {}
        ids = {student.id for student in course.students}
        for line, row in self.rows.items():
            try:
                self._enter(row, ids)
            except ValueError as error:
                raise ValueError(f"{self.path}, line {line}: {error}") from None

    def of(self, student: str, exercise: str, entry: Entry | None) -> Mark:
        listed = self.entered.get(entry.ref if entry else "", Mark())
        return self.entered.get((student, exercise), listed)

    def add(self, entries: Iterable[Entry]) -> None:
        """List the answers that are new. Every row and column that is there stays."""
        new = []
        for entry in entries:
            if entry.ref in self.listed:
                self.listed[entry.ref]["id"] = entry.id
            else:
                new.append(vars(entry))
        if new:
            order = list(self.course.points)
            new.sort(key=lambda row: order.index(row["exercise"]))
            table = pd.DataFrame([*self.rows.values(), *new])
            write_table(table.reindex(columns=[*dict.fromkeys([*COLUMNS, *table])]), self.path)

    def _read(self) -> dict[int, dict[str, str]]:
        if not self.path.exists():
            return {}
        table = read_columns(self.path, NEEDED).map(unescape)
        table = table.rename(columns=lambda name: name.lower() if name.lower() in COLUMNS else name)
        return {line: {"ref": "", "comment": ""} | dict(row) for line, row in table.iterrows()}

    def _enter(self, row: dict[str, str], ids: set[str]) -> None:
        typed, exercise = row["mark"], row["exercise"]
        if not typed and not row["comment"]:
            return
        if exercise not in self.course.points:
            raise ValueError(f"the course has no exercise {exercise!r}")
        if not row["ref"] and row["id"] not in ids:
            raise ValueError(f"the roster has no id {row['id']!r}")
        mark = Mark(_points(typed, self.course.points[exercise]) if typed else None, row["comment"])
        if self.entered.setdefault(row["ref"] or (row["id"], exercise), mark) != mark:
            raise ValueError(f"{exercise} of {row['id']!r} has another mark above: delete one")


def _points(typed: str, most: int) -> float:
    try:
        # 3/4 may mean three points, or three quarters of one.
        if not {"/", "%"} & set(typed) and 0 <= (points := read_number(typed)) <= most:
            return points
    except ValueError:
        pass
    raise ValueError(f"the mark is {typed!r}, but must be a number from 0 to {most}")
