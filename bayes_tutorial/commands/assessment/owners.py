"""Decide whose a file is, from its path and from what the platform says.

What a notebook says of itself is never trusted.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from ..._support.wording import listed
from .pairing import names
from .platforms import blackboard, brightspace, canvas, gradescope, moodle
from .platforms.downloads import Stamp, Timing
from .platforms.headings import letters
from .roster import Student, caseless
from .uploads import Upload

__all__ = ["Owners", "Timing"]

STAMPS = (blackboard.stamp, moodle.stamp, brightspace.stamp, canvas.stamp)
MOST_PIECES, LONGEST_PATH = 80, 1000
EXTENSION = re.compile(r"(\.answers( ?\(\d+\)|-\d)?)?(\.ipynb|\.json)?\.[a-z0-9]+$")
SECOND_DOWNLOAD = re.compile(r" ?\(\d+\)$")
SECOND_UPLOAD = re.compile(r"-\d$")
SMALL_NUMBER = re.compile(r"\d\d?")  # as likely to count labs or weeks as to be an id


class Index:
    """The students for each text that one of them is known by."""

    def __init__(self, students: Sequence[Student], keys: Callable[[Student], Iterable[str]]):
        self._students: dict[str, set[Student]] = defaultdict(set)
        for student in students:
            for key in filter(None, keys(student)):
                self._students[caseless(key)].add(student)

    def __call__(self, key: str) -> set[Student]:
        return set(self._students.get(caseless(key), ()))


class Owners:
    def __init__(self, students: Sequence[Student], uploads: Sequence[Upload] = ()) -> None:
        self.by_id = Index(students, lambda student: [student.stem, student.id])
        self.by_number = Index(students, lambda student: [student.number])
        self.by_account = Index(students, lambda student: [student.login, student.email])
        self.by_canvas_id = Index(students, lambda student: [student.canvas_id])
        self.by_participant = Index(students, lambda student: [student.moodle_participant])
        self.by_name = Index(students, names)
        self.all_have_canvas_ids = all(student.canvas_id for student in students)
        self.listed: dict[PurePosixPath, Stamp] = {}
        self.metadata: set[PurePosixPath] = set()
        for upload in sorted(uploads, key=lambda each: len(each.name.parts)):
            if upload.name.name == gradescope.METADATA and not self._is_a_students(upload.name):
                self._read_metadata(upload)

    def of(self, path: PurePosixPath) -> Student:
        """The one student whom the surest clue points to. Otherwise a ``ValueError`` says why."""
        stamp, possible = self.stamp(path), set[Student]()
        if stamp and stamp.canvas_id:
            if found := self.by_canvas_id(stamp.canvas_id):
                possible = found
            elif self.all_have_canvas_ids:
                raise ValueError(f"Canvas's user {stamp.canvas_id} is not in the class list")
        for clue in self._clues(str(path), stamp):
            if stamp and stamp.canvas_id and not possible:
                clue = {student for student in clue if not student.canvas_id}
            possible = (possible & clue or possible) if possible else clue
            if len(possible) == 1:
                return possible.pop()
        if possible:
            raise ValueError(f"its name fits several ids: {listed(sorted(s.id for s in possible))}")
        raise ValueError("its name holds no id of the roster")

    def timing(self, path: PurePosixPath) -> Timing:
        return stamp.timing if (stamp := self.stamp(path)) else Timing()

    def is_platforms_own(self, path: PurePosixPath) -> bool:
        """Whether it is a receipt or metadata, and so nobody's work."""
        return path in self.metadata or blackboard.RECEIPT.fullmatch(path.name) is not None

    def stamp(self, path: PurePosixPath) -> Stamp | None:
        """Of several the leftmost is the platform's, since a student could type the others."""
        if len(str(path)) > LONGEST_PATH:
            return None
        for depth, part in enumerate(path.parts):
            if stamp := self.listed.get(PurePosixPath(*path.parts[: depth + 1])):
                return replace(stamp, rest="/".join(path.parts[depth + 1 :]))
            rest = "/".join(path.parts[depth:])
            stamps = [stamp for read in STAMPS if (stamp := read(rest)) and self._is_real(stamp)]
            if stamps:
                return max(stamps, key=lambda each: len(each.rest))
            if self._zipped_by(caseless(part)):
                break
        return None

    def _is_a_students(self, path: PurePosixPath) -> bool:
        return bool(self.stamp(path) or any(self._zipped_by(caseless(p)) for p in path.parts))

    def _read_metadata(self, upload: Upload) -> None:
        try:
            stamps = gradescope.stamps(upload.read())
        except ValueError as error:
            raise ValueError(
                f"{upload.name} in {upload.source}: {error}. Export the submissions again"
            ) from None
        self.metadata.add(upload.name)
        self.listed |= {upload.name.parent / name: stamp for name, stamp in stamps.items()}

    def _is_real(self, stamp: Stamp) -> bool:
        return not stamp.is_doubtful or bool(
            self.by_canvas_id(stamp.canvas_id) & self.by_name(letters(stamp.name))
        )

    def _clues(self, path: str, stamp: Stamp | None) -> Iterator[set[Student]]:
        if stamp:
            yield from self._uploaders(stamp)
        *folders, stem = EXTENSION.sub("", caseless(stamp.rest if stamp else path)).split("/")
        if stamp and not self._called(stem):
            stem = SECOND_UPLOAD.sub("", stem)
        yield from map(self._zipped_by, folders)
        folders = [name.removesuffix(".zip") for name in reversed(folders)]
        yield from (self._called(name) for name in folders if not SMALL_NUMBER.fullmatch(name))
        yield self._called(stem) or self._called(stem := SECOND_DOWNLOAD.sub("", stem))
        yield self._mentioned(stem)
        yield from (self._called(name) or self._mentioned(name) for name in folders)

    def _uploaders(self, stamp: Stamp) -> Iterator[set[Student]]:
        yield self.by_participant(stamp.moodle_participant)
        accounts = [self._with_account(account) for account in stamp.accounts]
        yield from [set[Student]().union(*accounts)] if stamp.is_shared else accounts
        yield (namesakes := self._called(stamp.name))
        # A platform's number is no student number, unless the name says so too.
        yield namesakes & self.by_id(stamp.canvas_id or stamp.moodle_participant)
        # Some sites put the student number or the login beside the name.
        words = [word for word in re.findall(r"[a-z\d]+", caseless(stamp.name)) if len(word) > 2]
        yield from (self._with_account(word) for word in words if not word.isalpha())

    def _with_account(self, text: str) -> set[Student]:
        return self.by_account(text) or self._numbered(text)

    def _zipped_by(self, name: str) -> set[Student]:
        """Chaoxing names a zip after each student, whatever they called the files in it."""
        stem = name.removesuffix(".zip")
        if stem == name or SMALL_NUMBER.fullmatch(stem):
            return set()
        return self._called(stem) or self._mentioned(stem)

    def _numbered(self, text: str) -> set[Student]:
        return self.by_id(text) or self.by_number(text)

    def _called(self, text: str) -> set[Student]:
        return self._numbered(text) or self.by_name(letters(text))

    def _mentioned(self, text: str) -> set[Student]:
        """The ids and names that stand in the text as whole words, and not within longer ones."""
        pieces = re.findall(r"[a-z0-9À-ɏ]+|.", text)[:MOST_PIECES]
        mentions, reach = list[set[Student]](), 0
        for start in range(len(pieces)):
            for end in range(len(pieces), max(start, reach), -1):
                phrase = "".join(pieces[start:end])
                if not SMALL_NUMBER.fullmatch(phrase) and (students := self._called(phrase)):
                    mentions.append(students)
                    reach = end
                    break
        # An id beside a name tells namesakes apart.
        return (set.intersection(*mentions) or set.union(*mentions)) if mentions else set()
