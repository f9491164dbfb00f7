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
            is_listed = bool(score.entry or (grade.other and score.is_blank))
            facts = score.entry, score.mark, score.automatic, score.awaits_mark, is_listed
            cells[score.task.id] = Cell(*facts)
        return cls(student, cells, grade.total, version)

    def agrees_with(self, marks: Marks) -> bool:
        cells = self.cells.items()
        return all(marks.of(self.student.id, id, cell.entry) == cell.mark for id, cell in cells)

    def as_data(self) -> dict[str, Any]:
        cells = {exercise: cell.as_data() for exercise, cell in self.cells.items()}
        return {**vars(self.student), "total": self.total, "cells": cells}
