"""Read a submitted notebook: its cells, and the exercise that each belongs to."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from .folder import Task
from .handouts import METADATA, label

MOST_CELLS = 2000
PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
EMBEDDED = re.compile(r"!\[[^\]\n]{0,200}\]\((data:image/[a-z]+;base64,[\w+/=]+)\)")
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]")


@dataclass(frozen=True)
class Cell:
    """``pictures`` are data URLs, of what was pasted into the cell or drawn by it."""

    is_code: bool
    source: str
    printed: str
    exercise: Any
    pictures: list[str]

    @classmethod
    def read(cls, cell: Any) -> Self:
        bundles = [*(cell.get("attachments") or {}).values()]
        outputs = cell.get("outputs") or []
        bundles += [output.get("data", {}) for output in outputs]
        texts = (each.get("text") or each.get("data", {}).get("text/plain", "") for each in outputs)
        printed = "\n".join(_text(text).rstrip() for text in texts)
        pictures = [
            f"data:{kind};base64,{_text(bundle[kind])}"
            for bundle in bundles
            for kind in PICTURE_TYPES
            if kind in bundle
        ]
        exercise = cell.get("metadata", {}).get(METADATA)
        is_code, source = cell["cell_type"] == "code", _text(cell["source"])
        if not is_code:
            pictures += EMBEDDED.findall(source)
            source = EMBEDDED.sub("", source)
        return cls(is_code, source, printed, exercise, pictures)


@dataclass(frozen=True)
class Submission:
    cells: list[Cell]
    course: str
    made_for: str
    """Whose handout it says it is. A student can edit that, so it never decides a grade."""

    @classmethod
    def read(cls, content: bytes) -> Self:
        """Whatever Jupyter would open is accepted, whether or not it fits the schema."""
        try:
            notebook = json.loads(content)
            if len(notebook["cells"]) <= MOST_CELLS:
                claims = (notebook.get("metadata") or {}).get(METADATA, {})
                course, student = (
                    _text(claims.get(key, ""))[:200] for key in ("course", "student")
                )
                return cls(list(map(Cell.read, notebook["cells"])), course, student)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise ValueError("it is not a whole notebook" if content else "it is empty") from None
        raise ValueError(f"it is over the limit of {MOST_CELLS:,} cells")

    @property
    def code(self) -> dict[int, str]:
        """The source of each code cell, by its position among all the cells."""
        cells = enumerate(self.cells, 1)
        return {n: cell.source for n, cell in cells if cell.is_code and cell.source.strip()}

    def sections(self, tasks: Sequence[Task]) -> dict[str, list[Cell]]:
        """Each exercise's cells. One that a student added goes with the exercise above it."""
        sections: dict[str, list[Cell]] = {}
        current: list[Cell] = []
        for cell in self.cells:
            owners = [task.id for task in tasks if label(task.id) in cell.source[:500]]
            owners += [task.id for task in tasks if cell.exercise == task.id]
            if owners:
                current = sections.setdefault(owners[0], [])
            current.append(cell)
        return sections


def printable(text: str) -> str:
    """Without the control characters and half characters that would spoil a CSV file."""
    return UNPRINTABLE.sub("", text)


def _text(lines: Any) -> str:
    return printable("".join(lines))
