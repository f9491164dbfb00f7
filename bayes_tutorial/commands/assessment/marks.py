"""``marks.csv``: the list of written answers, in which a person enters the marks."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from ...exercises.typed_answers import read_number
from ...files import read_columns, unescape, write_table
from .folder import Course
from .written_answers import WrittenAnswer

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
        ref = f"{_ref_start(student, exercise)}{_digest(answer.text, *answer.pictures)}"
        return cls(student, exercise, str(out_of), " ".join(answer.text.split())[:EXCERPT], ref)


class Marks:
    """Rows are found by ``ref``, which survives a spreadsheet that turns the id 007 into 7.

    A row that a person adds has no ref, and sets the points of any exercise by id.
    """

    def __init__(self, course: Course) -> None:
        self.course, self.path = course, course.folder / "marks.csv"
        self.rows = self._read()
        self.ids = {student.id for student in course.students}
        self.owners = {_ref_start(id, e): (id, e) for id in self.ids for e in course.points}
        self.entered: dict[str | tuple[str, str], Mark] = {}
        for line, row in self.rows.items():
            try:
                self._enter(row)
            except ValueError as error:
                raise ValueError(f"{self.path}, line {line}: {error}") from None

    def of(self, student: str, exercise: str, entry: Entry | None) -> Mark:
        listed = self.entered.get(entry.ref if entry else "", Mark())
        added = self.entered.get((student, exercise), Mark())
        points = listed.points if added.points is None else added.points
        return Mark(points, f"{listed.comment} {added.comment}".strip())

    def add(self, entries: Iterable[Entry]) -> None:
        """List the answers that are new. Every row and column that is there stays."""
        listed = {row["ref"] for row in self.rows.values()}
        if new := [vars(entry) for entry in entries if entry.ref not in listed]:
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

    def _enter(self, row: dict[str, str]) -> None:
        typed, exercise = row["mark"], row["exercise"]
        if exercise not in self.course.points:
            raise ValueError(f"the course has no exercise {exercise!r}")
        row["id"] = self._owner_of_ref(row) if row["ref"] else self._student(row["id"])
        if not typed and not row["comment"]:
            return
        mark = Mark(_points(typed, self.course.points[exercise]) if typed else None, row["comment"])
        if self.entered.setdefault(row["ref"] or (row["id"], exercise), mark) != mark:
            raise ValueError(f"{exercise} of {row['id']!r} has another mark above: delete one")

    def _owner_of_ref(self, row: dict[str, str]) -> str:
        student, exercise = self.owners.get(row["ref"].partition("-")[0] + "-", ("", ""))
        is_anothers = row["id"] in self.ids and row["id"].lstrip("0") != student.lstrip("0")
        if is_anothers or exercise != row["exercise"]:
            raise ValueError(f"the ref {row['ref']} is not this id's and exercise's: empty it")
        return student

    def _student(self, typed: str) -> str:
        fitting = {typed} & self.ids or {id for id in self.ids if id.lstrip("0") == typed}
        if len(fitting) != 1:
            raise ValueError(f"the roster has no id {typed!r}")
        return fitting.pop()


def _ref_start(student: str, exercise: str) -> str:
    return f"r{_digest(student, exercise)}-"  # the letter stops a spreadsheet reading a number


def _digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:10]


def _points(typed: str, most: int) -> float:
    try:
        # 3/4 may mean three points, or three quarters of one.
        if not {"/", "%"} & set(typed) and 0 <= (points := read_number(typed)) <= most:
            return points
    except ValueError:
        pass
    raise ValueError(f"the mark is {typed!r}, but must be a number from 0 to {most}")
