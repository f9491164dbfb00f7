"""Who is in the class."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from ..._support.wording import listed
from .platforms.export import Export
from .platforms.known import export_of
from .platforms.table import Row, Table, no_id_column, read_tables

MOST_STUDENTS, LONGEST_FILE_NAME = 5000, 200
ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
MANGLED = re.compile(r"#N/A|#[A-Z/0]+[!?]|\d{4,}[.,]0+|\d{1,3}([,\xa0\u202f]\d{3}){2,}")
# What some file system refuses or drops, and the escape character itself.
_UNSAFE = re.compile(
    r'[\x00-\x1f\x7f<>:"/\\|?*%]|^\.|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)).', re.IGNORECASE
)


@dataclass(frozen=True)
class Student:
    """After ``name`` comes what else the class list calls them, since a download may use that."""

    id: str
    name: str = ""
    number: str = ""
    """The school's student number."""
    login: str = ""
    email: str = ""
    canvas_id: str = ""
    moodle_participant: str = ""
    other_name: str = field(default="", compare=False)
    """The name in the other order, where the class list shows which part is the family's."""

    @property
    def stem(self) -> str:
        """The name of the student's files: the id, with what no file name can hold escaped.

        >>> Student("007").stem, Student("../<b>").stem
        ('007', '%2E.%2F%3Cb%3E')
        """
        return _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", self.id)


def caseless(text: str) -> str:
    """As file systems and learning platforms may leave it."""
    return unicodedata.normalize("NFC", text).casefold()


def read_roster(path: Path, id_column: str | None = None) -> list[Student]:
    """The students of a class list as it was exported, with their ids as it shows them."""
    tables = read_tables(path, id_column)
    first, *others = (_enrolled(table, id_column) for table in tables)
    if any({each.id for each in other} != {each.id for each in first} for other in others):
        sheets = listed(table.source for table in tables)
        raise ValueError(f"several sheets list different students: name one of {sheets}")
    return first


def students_in(export: Export, column: int | None) -> dict[int, Student]:
    """By their lines, with the ids in ``column``, which may be empty."""
    rows = export.student_rows(column)
    if not 0 < len(rows) <= MOST_STUDENTS:
        raise ValueError(
            f"{export.table.source} lists {len(rows):,} students: give 1 to {MOST_STUDENTS:,}"
        )
    return {row.line: _student(export, row, column) for row in rows}


def usual_id_column(export: Export) -> int | None:
    columns = [column for column in export.id_columns() if column is not None]
    rows = export.student_rows(None)
    filled = [column for column in columns if any(export.text(row, column) for row in rows)]
    return next(iter(filled or columns), None)


def _student(export: Export, row: Row, column: int | None) -> Student:
    name, other_name = export.names(row)
    return Student(export.text(row, column), name, **export.numbers(row), other_name=other_name)


def _enrolled(table: Table, id_column: str | None) -> list[Student]:
    export = export_of(table)
    column = table.column(id_column) if id_column else usual_id_column(export)
    if column is None:
        raise no_id_column(table.source, table.headings)
    if len(table.columns(heading := table.headings[column])) > 1:
        raise ValueError(f"{table.place(table.header)}: two columns are named {heading!r}")
    if table.form == "workbook":
        from .platforms.cell_formats import as_shown  # its readers are slow to load

        table.rows = as_shown(table, column)
    students, first_lines = [], dict[str, int]()
    for line, student in students_in(export, column).items():
        if caseless(student.id) == caseless(heading):
            continue  # the header again, where two lists were pasted together
        _check_id(student, place := f"{table.source}, line {line}", heading)
        if (first := first_lines.setdefault(caseless(student.id), line)) != line:
            raise ValueError(
                f"{place}: the id {student.id!r} is on line {first} too, letter case aside"
            )
        students.append(student)
    return students


def _check_id(student: Student, place: str, heading: str) -> None:
    if not student.id:
        raise ValueError(
            f"{place}: the id is empty in the column {heading!r}. Fill it in, delete the row, "
            "or name another column with --id-column"
        )
    if ROUNDED.fullmatch(student.id):
        raise ValueError(
            f"{place}: a spreadsheet has rounded the id to {student.id}. "
            "Export the list again, with its ids as text"
        )
    if MANGLED.fullmatch(student.id):
        raise ValueError(
            f"{place}: a spreadsheet seems to have turned the id into {student.id!r}. "
            "Mend it, or export the list again"
        )
    if len(student.stem.encode()) > LONGEST_FILE_NAME:
        raise ValueError(f"{place}: the id {student.id[:20]!r}… is too long to name a file")
