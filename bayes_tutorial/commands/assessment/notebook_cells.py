"""Read a submitted notebook's cells, and find the question that each stands under."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from ...exercises.recording import RECORD_MIME
from .folder import Task
from .handouts import METADATA, label
from .statuses import OTHER_WORK
from .work import PICTURE_TYPES, printable

MOST_CELLS = 2000
EMBEDDED = re.compile(r"!\[[^\]\n]{0,200}\]\((data:image/[a-z]+;base64,[\w+/=]+)\)")


@dataclass(frozen=True)
class Cell:
    """``pictures`` are data URLs, of what was pasted into the cell or drawn by it."""

    number: int
    is_code: bool
    source: str
    printed: str
    exercise: Any
    pictures: list[str]
    records: list[str]

    @classmethod
    def read(cls, number: int, cell: Any) -> Self:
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
        records = [_text(bundle[RECORD_MIME]) for bundle in bundles if RECORD_MIME in bundle]
        exercise = cell.get("metadata", {}).get(METADATA)
        is_code, source = cell["cell_type"] == "code", _text(cell["source"])
        if not is_code:
            pictures += EMBEDDED.findall(source)
            source = EMBEDDED.sub("", source)
        return cls(number, is_code, source, printed, exercise, pictures, records)


def read_cells(content: bytes) -> tuple[list[Cell], str, str]:
    """The cells, and the course and the student that the notebook says it was made for.

    Whatever Jupyter would open is accepted, whether or not it fits the schema.
    """
    try:
        notebook = json.loads(content)
        if len(notebook["cells"]) <= MOST_CELLS:
            claims = (notebook.get("metadata") or {}).get(METADATA, {})
            course, student = (_text(claims.get(key, ""))[:200] for key in ("course", "student"))
            return [Cell.read(*each) for each in enumerate(notebook["cells"], 1)], course, student
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ValueError("it is not a whole notebook" if content else "it is empty") from None
    raise ValueError(f"it is over the limit of {MOST_CELLS:,} cells")


def sections(cells: Sequence[Cell], tasks: Sequence[Task]) -> dict[str, list[Cell]]:
    """Each exercise's cells, as a reader sees them: from its question down to the next.

    A copied cell keeps its metadata and may keep its label, so only one cell opens each section.
    """
    openers: dict[int, str] = {}
    previous, owners = 0, {cell.number: cell.exercise for cell in cells}
    for task in tasks:
        free = [cell for cell in cells if cell.number not in openers]
        found = [cell.number for cell in free if label(task.id) in cell.source[:500]]
        found = found or [cell.number for cell in free if cell.exercise == task.id]
        if found:
            # Of several, rather one that is in order, and then one above its own answer cell.
            previous = max(found, key=lambda n: (n > previous, owners.get(n + 1) == task.id))
            openers[previous] = task.id
    divided: dict[str, list[Cell]] = {OTHER_WORK: (current := [])}
    for cell in cells:
        if cell.number in openers:
            current = divided[openers[cell.number]] = []
        current.append(cell)
    return divided


def _text(lines: Any) -> str:
    return printable("".join(lines))
