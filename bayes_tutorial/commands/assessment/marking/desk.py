"""The marks while the page is open. ``marks.csv`` stays the record, and others may edit it.

A change that can't be written there waits in a file of its own, and is tried again.
"""

from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from ..folder import Course, read_json, write_json
from ..marks import Marks
from ..reports import write_reports
from ..scoring import OTHER_TITLE
from ..statuses import OTHER_WORK
from . import texts
from .changes import Change
from .overview import Row

WAITING_FILE = "marks-waiting.json"

Changes = dict[tuple[str, str], Change]


class Desk:
    """Call its methods from one thread at a time."""

    def __init__(self, course: Course) -> None:
        self.course, self.waiting_path = course, course.folder / WAITING_FILE
        self.version = self.edition = 0
        self.problem = ""
        self.marks: Marks
        self.rows: dict[str, Row]
        self.waiting: Changes = {}
        self.saved: Changes = {}
        self.conflicts: Changes = {}
        if self.waiting_path.exists():
            with read_json(self.waiting_path) as stored:
                self.waiting = _by_place(map(Change.read, stored["waiting"]))
                self.conflicts = _by_place(map(Change.read, stored["conflicts"]))
        self.kept = dict(self.waiting), dict(self.conflicts)
        self.marks_stamp: object = None
        self.results_stamp: object = None
        with course.locked():
            self._read_what_changed()
        self.enter([])

    def enter(self, changes: list[Change], settled: Iterable[tuple[str, str]] = ()) -> None:
        """When this returns, the changes are on disk. ``problem`` says if not in ``marks.csv``."""
        for change in changes:
            self._check(change)
        for place in settled:
            self.conflicts.pop(place, None)
        unapplied, self.problem = list(changes), ""
        try:
            if changes or self.waiting or self._stamps() != (self.marks_stamp, self.results_stamp):
                with self.course.locked():
                    self._read_what_changed()
                    while unapplied:
                        self._apply(unapplied.pop(0))
                    self._save()
        except (ValueError, OSError) as error:
            self.problem = in_words(error)
            for change in unapplied:
                self._apply(change)
        self._keep_what_waits()

    def write_reports(self) -> str:
        """What came of it. A ``ValueError`` says why it could not be done."""
        self.enter([])
        if self.waiting:
            raise InTheWay(texts.STILL_WAITING.format(problem=self.problem, path=self.waiting_path))
        try:
            with self.course.locked():
                summary = write_reports(self.course)
        except (ValueError, OSError) as error:
            raise InTheWay(texts.NOT_UPDATED.format(problem=in_words(error))) from None
        lines = [texts.UPDATED.format(unmarked=summary.unmarked)]
        if summary.set_aside:
            lines.append(texts.SET_ASIDE.format(path=summary.set_aside))
        if self.conflicts:
            lines.append(texts.UNSETTLED)
        return " ".join(lines)

    def news(self, since: int) -> dict[str, Any]:
        """What a page needs that has seen version ``since``."""
        return {
            "course": {"title": self.course.title, "tag": self.course.tag},
            "exercises": self.exercises,
            "version": self.version,
            "edition": self.edition,
            "rows": [row.as_data() for row in self.rows.values() if row.version > since],
            "waiting": len(self.waiting),
            "problem": self.problem,
            "conflicts": list(map(asdict, self.conflicts.values())),
        }

    def _check(self, change: Change) -> None:
        if change.student not in self.rows or change.exercise not in self.marks.out_of:
            raise ValueError("the course has no such student or exercise")
        if (change.after.points or 0) > self.marks.out_of[change.exercise]:
            raise ValueError("the mark is more than the exercise is worth")

    def _apply(self, change: Change) -> None:
        row = self.rows[change.student]
        cell = row.cells.get(change.exercise)
        mark = change.onto(cell.mark) if cell and cell.ref == change.ref else None
        if not cell or not mark:
            self.conflicts[change.place] = change
        elif mark != cell.mark:
            self.marks.set(*change.place, cell.entry, mark)
            _extend(self.waiting, replace(change, before=cell.mark, after=mark))
        self._look_again([row])

    def _save(self) -> None:
        if not self.waiting:
            return
        # LibreOffice leaves the file writable, and would later save its old copy over ours.
        if (lock := self.course.folder / ".~lock.marks.csv#").exists():
            raise InTheWay(texts.OPEN_IN_OFFICE.format(lock=lock))
        self.marks.save()
        self.marks_stamp, _ = self._stamps()
        for change in self.waiting.values():
            _extend(self.saved, change)
        self.waiting = {}

    def _read_what_changed(self) -> None:
        marks_stamp, results_stamp = stamps = self._stamps()
        if stamps == (self.marks_stamp, self.results_stamp):
            return
        if self.marks_stamp and not marks_stamp:
            raise InTheWay(texts.VANISHED.format(path=self.marks.path))
        course = Course.open(self.course.folder)
        marks = Marks(course)
        if results_stamp != self.results_stamp:
            self._read_results(course, marks)
        self.marks, self.marks_stamp, self.results_stamp = marks, marks_stamp, results_stamp
        self._look_again([row for row in self.rows.values() if not row.agrees_with(marks)])
        self._notice_undone_marks()
        waiting, self.waiting = self.waiting, {}
        for change in waiting.values():
            self._apply(change)

    def _read_results(self, course: Course, marks: Marks) -> None:
        self.version += 1
        self.rows = {each.id: Row.of(course, each, marks, self.version) for each in course.students}
        self.edition = self.version
        titles = {task.id: task.title for task in course.tasks(course.students[0])}
        self.course = course
        self.exercises = [
            {"id": id, "title": title, "outOf": marks.out_of[id], "isExtra": id == OTHER_WORK}
            for id, title in (titles | {OTHER_WORK: OTHER_TITLE}).items()
        ]

    def _look_again(self, rows: list[Row]) -> None:
        self.version += 1
        for row in rows:
            self.rows[row.student.id] = Row.of(self.course, row.student, self.marks, self.version)

    def _notice_undone_marks(self) -> None:
        """An editor that had an old copy open takes the page's marks away when it saves."""
        for place, change in list(self.saved.items()):
            cell = self.rows[change.student].cells.get(change.exercise)
            if cell and cell.ref == change.ref and cell.mark == change.before != change.after:
                self.conflicts[place] = self.saved.pop(place)

    def _keep_what_waits(self) -> None:
        if (self.waiting, self.conflicts) == self.kept:
            return
        if self.waiting or self.conflicts:
            lists = {"waiting": self.waiting.values(), "conflicts": self.conflicts.values()}
            write_json(self.waiting_path, {k: list(map(asdict, v)) for k, v in lists.items()})
        else:
            self.waiting_path.unlink(missing_ok=True)
        self.kept = dict(self.waiting), dict(self.conflicts)

    def _stamps(self) -> tuple[object, object]:
        folder = self.course.folder
        results = _stamp(folder / "results"), _stamp(folder / "course.json")
        return _stamp(folder / "marks.csv"), results


class InTheWay(ValueError):
    """Its message is a whole sentence already."""


def in_words(error: Exception) -> str:
    if isinstance(error, InTheWay):
        return str(error)
    return (texts.IN_USE if isinstance(error, PermissionError) else texts.PROBLEM).format(
        error=error
    )


def _extend(changes: Changes, change: Change) -> None:
    """Two changes in one place are one, from the first mark to the last."""
    earlier = changes.get(change.place, change)
    changes[change.place] = replace(change, before=earlier.before)


def _by_place(changes: Iterable[Change]) -> Changes:
    return {change.place: change for change in changes}


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        facts = path.stat()
    except FileNotFoundError:
        return None
    return facts.st_mtime_ns, facts.st_size, facts.st_ino
