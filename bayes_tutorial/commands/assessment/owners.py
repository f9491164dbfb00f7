"""Decide whose a file is, from its path alone: what a notebook says of itself is never trusted."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from ..._support.wording import listed
from .platforms.downloads import Timing
from .roster import Student, caseless
from .uploads import Upload

__all__ = ["Owners", "Timing"]

# A platform says `who` uploaded a file, before the name that the student gave it.
PLATFORMS = {
    "Blackboard": r"[^/]+?_(?P<who>[^/]+?)_attempt_\d{4}(-\d\d){5}(_|$)",
    "Moodle": r"(?P<who>[^/]+?)_\d+_assignsubmission_file_?/?",
    "Brightspace": r"\d+-\d+ - (?P<who>[^/]+?) - [^/]*?\d{4}[^/]*?( - |/)",
    "Canvas": r"(?P<who>[^/_]+)(_late)?_(?P<number>\d{3,})_\d{3,}_",
}
MOST_PIECES = 80
EXTENSION = re.compile(r"(\.answers( ?\(\d+\)|-\d)?)?(\.ipynb|\.json)?\.[a-z0-9]+$")
SECOND_DOWNLOAD = re.compile(r" ?\(\d+\)$")
SECOND_UPLOAD = re.compile(r"-\d$")
SMALL_NUMBER = re.compile(r"\d\d?")  # as likely to count labs or weeks as to be an id


class Owners:
    def __init__(self, students: Sequence[Student], uploads: Sequence[Upload] = ()) -> None:
        self.by_id = {caseless(form): each for each in students for form in (each.stem, each.id)}
        self.by_name: dict[str, set[Student]] = defaultdict(set)
        for student in students:
            words = student.name.split()
            for form in (words, words[:1] + words[1:][-1:]):  # with and without middle names
                for turn in range(len(form)):  # the family name may come first
                    self.by_name[_letters("".join(form[turn:] + form[:turn]))].add(student)
        self.by_name.pop("", None)

    def of(self, path: PurePosixPath) -> Student:
        """The one student whom the surest clue points to. Otherwise a ``ValueError`` says why."""
        possible: set[Student] = set()
        for clue in self._clues(EXTENSION.sub("", caseless(str(path)))):
            possible = (possible & clue or possible) if possible else clue
            if len(possible) == 1:
                return possible.pop()
        if possible:
            raise ValueError(f"its name fits several ids: {listed(sorted(s.id for s in possible))}")
        raise ValueError("its name holds no id of the roster")

    def timing(self, path: PurePosixPath) -> Timing:
        return Timing()

    def is_platforms_own(self, path: PurePosixPath) -> bool:
        return re.fullmatch(r".+_\d{4}(-\d\d){5}\.txt", path.name) is not None

    def _clues(self, path: str) -> Iterator[set[Student]]:
        *folders, stem = path.split("/")
        if upload := _from_a_platform(path):
            # Blackboard puts the assignment's name first, and that may hold underscores too.
            words = upload["who"].split("_")
            names = ["_".join(words[start:]) for start in range(len(words))]
            known = map(self._called, [*names, upload.groupdict().get("number", "")])
            yield next(filter(None, known), set())
            folders, stem = [], upload.string[upload.end() :].rpartition("/")[2]
            stem = stem if self._called(stem) else SECOND_UPLOAD.sub("", stem)
        folders.reverse()
        yield from (self._called(name) for name in folders if not SMALL_NUMBER.fullmatch(name))
        yield self._called(stem) or self._called(stem := SECOND_DOWNLOAD.sub("", stem))
        yield self._mentioned(stem)
        yield from (self._called(name) or self._mentioned(name) for name in folders)

    def _called(self, text: str) -> set[Student]:
        if text in self.by_id:
            return {self.by_id[text]}
        return set(self.by_name.get(_letters(text), ()))

    def _mentioned(self, text: str) -> set[Student]:
        """The ids and names that stand in the text as whole words, and not within longer ones."""
        pieces = re.findall(r"[a-z0-9À-ɏ]+|.", text)[:MOST_PIECES]
        found, reach = set(), 0
        for start in range(len(pieces)):
            for end in range(len(pieces), max(start, reach), -1):
                phrase = "".join(pieces[start:end])
                if not SMALL_NUMBER.fullmatch(phrase) and (students := self._called(phrase)):
                    found |= students
                    reach = end
                    break
        return found


def _from_a_platform(path: str) -> re.Match[str] | None:
    """Of several marks the leftmost is the platform's, since a student could type the others."""
    parts = path.split("/")
    for rest in ("/".join(parts[depth:]) for depth in range(len(parts))):
        matches = [re.match(pattern, rest) for pattern in PLATFORMS.values()]
        if match := min(filter(None, matches), key=lambda each: each.end(), default=None):
            return match
    return None


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", caseless(name))))
