"""Find the code, the text and the pictures that several students handed in alike."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from .notebook_writing import NO_CELLS
from .roster import Student
from .scoring import Grade, Score
from .statuses import OTHER_WORK

# Shorter texts, such as "See the photo", agree by chance.
SHORTEST_TEXT, EXCERPT = 40, 2000


@dataclass
class Group:
    """The students who share one piece of an answer. ``kind`` is code, text or picture."""

    exercise: str
    kind: str
    students: list[Student] = field(default_factory=list)
    excerpt: str = ""
    is_the_solution: bool = False


class Identical:
    """It keeps a digest of each piece, and the piece itself only once a second student has it."""

    def __init__(self) -> None:
        self._owners: dict[bytes, list[Student]] = defaultdict(list)
        self._groups: dict[bytes, Group] = {}

    def add(self, grade: Grade) -> None:
        for score in grade.all_scores:
            for kind, essence, shown in _pieces(score):
                key = hashlib.sha256(f"{score.task.id} {kind} {essence}".encode()).digest()[:12]
                if grade.student not in (owners := self._owners[key])[-1:]:
                    owners.append(grade.student)
                if len(owners) == 2:
                    is_copied = kind != "picture" and essence in _essence(kind, score.task.solution)
                    self._groups[key] = Group(
                        score.task.id, kind, owners, shown[:EXCERPT], is_copied
                    )

    def groups(self) -> list[Group]:
        return sorted(self._groups.values(), key=lambda each: (each.exercise, -len(each.students)))


def _pieces(score: Score) -> Iterator[tuple[str, str, str]]:
    """Each piece's kind, the form in which it is compared, and what is shown of it."""
    if (code := _essence("code", score.code)) not in ("", _essence("code", score.task.starter)):
        yield "code", code, score.code
    text = score.written.text if score.task.id != OTHER_WORK else ""
    if len(words := _essence("text", text)) >= SHORTEST_TEXT and NO_CELLS not in text:
        yield "text", words, text
    for picture in score.written.pictures:
        yield "picture", picture, ""


def _essence(kind: str, text: str) -> str:
    """Without spacing; and text without its letter case, or code without comments and imports."""
    if kind == "text":
        return "".join(text.casefold().split())
    lines = (line.partition("#")[0] for line in text.splitlines())
    own = (line for line in lines if not line.startswith(("import ", "from ", "hand_in")))
    return "".join("".join(own).split())
