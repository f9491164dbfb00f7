"""Write the gradebook, the feedback pages and the list of answers to mark."""

import hashlib
import shutil
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from ...files import write_table
from .batch import unmatched_files
from .folder import Course
from .marks import Entry, Marks
from .pages import write_page
from .roster import Student
from .scoring import UNMATCHED, Grade, Score, grade_of, written_score


@dataclass(frozen=True)
class Summary:
    statuses: Counter[str]
    unmarked: int
    set_aside: Path | None
    """Where a gradebook that someone had edited was kept."""


def write_reports(course: Course) -> Summary:
    """One student at a time, so that memory doesn't grow with their answers."""
    marks, rows, unmarked = Marks(course), [], 0
    entries: list[Entry] = []
    for student in course.students:
        grade = grade_of(course, student, marks)
        write_page(
            course.path("feedback", student, ".html"), "feedback", course=course, grade=grade
        )
        rows.append(_row(course, grade))
        entries += [score.entry for score in grade.scores if score.entry]
        unmarked += sum(score.awaits_mark for score in grade.scores)
    for name, reason in unmatched_files(course).items():
        rows.append({"id": "", "status": UNMATCHED, "note": f"{name}: {reason}"})
    marks.add(entries)
    for exercise in {entry.exercise for entry in entries}:
        answers = _answers_to(course, exercise, marks)
        write_page(
            course.folder / "marking" / f"{exercise}.html",
            "marking",
            answers=answers,
            course=course,
            exercise=exercise,
        )
    set_aside = _write_gradebook(course.folder, pd.DataFrame(rows, dtype=object))
    return Summary(Counter(row["status"] for row in rows), unmarked, set_aside)


def _row(course: Course, grade: Grade) -> dict[str, Any]:
    return {
        "id": grade.student.id,
        "status": grade.status,
        "score": _whole_if_possible(grade.total),
        "max_score": sum(course.points.values()),
        **{score.task.id: _whole_if_possible(score.points) for score in grade.scores},
        "name": grade.student.name,
        "note": ". ".join(grade.notes),
    }


def _whole_if_possible(points: float | None) -> float | None:
    return int(points) if points is not None and points == int(points) else points


def _answers_to(course: Course, exercise: str, marks: Marks) -> Iterator[tuple[Student, Score]]:
    for student in course.students:
        if (score := written_score(course, student, exercise, marks)).entry:
            yield student, score


def _write_gradebook(folder: Path, table: pd.DataFrame) -> Path | None:
    path, record, copy = folder / "grades.csv", folder / ".grades.sha256", None
    if path.exists() and not (record.exists() and record.read_text() == _digest(path)):
        names = (folder / f"grades-edited-{number}.csv" for number in count(1))
        shutil.copy2(path, copy := next(name for name in names if not name.exists()))
    write_table(table, path)
    record.write_text(_digest(path))
    return copy


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
