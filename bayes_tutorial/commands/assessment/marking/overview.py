"""Where each student stands in each exercise, without their answers, which may be large."""

from dataclasses import dataclass
from typing import Any

from ..folder import Course
from ..marks import Entry, Mark, Marks
from ..roster import Student
from ..scoring import grade_of


@dataclass(frozen=True)
class Cell:
    entry: Entry | None
    mark: Mark
    automatic: float | None
    awaits_mark: bool
    is_listed: bool
    """Whether there is something for a person to look at."""

    @property
    def ref(self) -> str:
        return self.entry.ref if self.entry else ""

    def as_data(self) -> dict[str, Any]:
        flags = {"awaits": self.awaits_mark, "listed": self.is_listed}
        return {"ref": self.ref, "mark": vars(self.mark), "automatic": self.automatic, **flags}


@dataclass(frozen=True)
class Row:
    student: Student
    cells: dict[str, Cell]
    total: float | None
    version: int

    @classmethod
    def of(cls, course: Course, student: Student, marks: Marks, version: int) -> "Row":
        grade, cells = grade_of(course, student, marks), {}
        for score in grade.all_scores:
            # A blank may be answered in the other work, and is best marked with its own rubric.
            other = grade.other if score.is_blank else None
            awaits = score.awaits_mark or bool(
                other and other.awaits_mark and score.mark.points is None
            )
            facts = score.entry, score.mark, score.automatic, awaits, bool(score.entry or other)
            cells[score.task.id] = Cell(*facts)
        return cls(student, cells, grade.total, version)

    def agrees_with(self, marks: Marks) -> bool:
        cells = self.cells.items()
        return all(marks.of(self.student.id, id, cell.entry) == cell.mark for id, cell in cells)

    def as_data(self) -> dict[str, Any]:
        cells = {exercise: cell.as_data() for exercise, cell in self.cells.items()}
        return {**vars(self.student), "total": self.total, "cells": cells}
