"""Who is in the class."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from ...files import read_columns

MOST_STUDENTS, LONGEST_FILE_NAME = 5000, 200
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
    """The ``id`` column as typed, with the names if there are any."""
    table = read_columns(path, [id_column or "id"]).rename(columns=caseless)
    if not 0 < len(table) <= MOST_STUDENTS:
        raise ValueError(f"{path} lists {len(table):,} students: give 1 to {MOST_STUDENTS:,}")
    whole = table.filter(regex=r"^(student|((full|student)[ _]?)?name)$").iloc[:, :1]
    names = table.filter(regex=r"^((first|given|last|family)[ _]?|sur)name$")
    names = names if names.shape[1] > 1 else whole.join(names)
    students, first_lines = [], dict[str, int]()
    for line, typed, parts in zip(table.index, table[caseless(id_column or "id")], names.to_numpy(), strict=True):
        student, place = Student(typed, " ".join(parts).strip()), f"{path}, line {line}"
        if not typed:
            raise ValueError(f"{place}: the id is empty. Fill it in, or delete the row")
        if caseless(typed) == "id":
            continue  # the header again, where two lists were pasted together
        if re.fullmatch(r"\d[.,]\d+E\+\d+", typed):
            raise ValueError(
                f"{place}: a spreadsheet has rounded the id to {typed}. Save it as text"
            )
        if len(student.stem.encode()) > LONGEST_FILE_NAME:
            raise ValueError(f"{place}: the id {typed[:20]!r}… is too long to name a file")
        if (first := first_lines.setdefault(caseless(typed), line)) != line:
            raise ValueError(f"{place}: the id {typed!r} is on line {first} too, letter case aside")
        students.append(student)
    return students


def updated(known: list[Student], roster: list[Student]) -> tuple[list[Student], list[Student]]:
    """The known students with what a newer class list says of them, and those who are new."""
    ids = {caseless(student.id) for student in known}
    return known, [student for student in roster if caseless(student.id) not in ids]
