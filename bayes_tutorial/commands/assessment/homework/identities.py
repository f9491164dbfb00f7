"""Let the page know a student by their id, without holding a list of ids or names.

``page/identities.js`` undoes this, given an id. Ids can be guessed, so all that is sealed under one
is the id's own spelling and a masked name.
"""

import hashlib
import json
import unicodedata
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..roster import Student

HIDDEN = "•"
PADDED_TO = 128


@dataclass(frozen=True)
class Identity:
    student: Student
    fingerprint: str
    sealed: str


def identities(tag: str, students: Sequence[Student]) -> list[Identity]:
    """In the order of their fingerprints, which says nothing of the roster's."""
    spellings = Counter(loosely(student.id) for student in students)
    masks = Counter(masked(student.name) for student in students)
    found = []
    for student in students:
        loose, mask = loosely(student.id), masked(student.name)
        # Ids that differ only in width or spaces must be typed exactly.
        secret = f"{tag}~{loose}" if spellings[loose] == 1 else f"{tag}={student.id.strip()}"
        twice = not mask or masks[mask] > 1
        record = {"id": student.id, "stem": student.stem, "name": mask, "twice": twice}
        found.append(Identity(student, _digest(secret).hex()[:16], _seal(secret, record)))
    return sorted(found, key=lambda identity: identity.fingerprint)


def loosely(typed: str) -> str:
    """Without letter case, width, spaces or invisible characters."""
    unseen = ("Zs", "Zl", "Zp", "Cc", "Cf")
    plain = unicodedata.normalize("NFKC", typed)
    return "".join(c for c in plain if unicodedata.category(c) not in unseen).lower().upper()


def masked(name: str) -> str:
    """Enough for its owner to know it.

    >>> masked("Ada Lovelace"), masked("王小明"), masked("Li Bo")
    ('A•• L••e', '••明', 'L•• B••')
    """
    letters = "".join(name.split())
    if len(letters) < 2:
        return ""
    if unicodedata.east_asian_width(letters[-1]) == "W":
        return HIDDEN * 2 + letters[-1]  # neighbours in a roster often share the first
    words = [word for word in name.replace(",", " ").split() if len(word) > 1]
    return " ".join(word[0] + HIDDEN * 2 + word[-1] * (len(word) > 4) for word in words)


def _seal(secret: str, record: dict[str, object]) -> str:
    text = json.dumps(record).encode()
    text += b" " * (-len(text) % PADDED_TO)
    stream = b"".join(_digest(f"{block}:{secret}") for block in range(len(text) // 32))
    return b64encode(bytes(a ^ b for a, b in zip(text, stream, strict=True))).decode()


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()
