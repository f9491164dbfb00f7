"""Read a submitted notebook: its code, and its written answers."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from .folder import Task
from .handouts import METADATA, PLACEHOLDER, label

LONGEST_ANSWER, MOST_CELLS = 50_000, 2000
PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")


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
        outputs = cell.get("outputs", [])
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
        return cls(cell["cell_type"] == "code", _text(cell["source"]), printed, exercise, pictures)


@dataclass(frozen=True)
class WrittenAnswer:
    text: str = ""
    pictures: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Submission:
    cells: list[Cell]
    made_for: str
    """The id that the handout carries. It serves for notes only, since a student can edit it."""

    @classmethod
    def read(cls, content: bytes) -> Self:
        """Whatever Jupyter would open is accepted, whether or not it fits the schema."""
        try:
            notebook = json.loads(content)
            if len(notebook["cells"]) <= MOST_CELLS:
                made_for = notebook.get("metadata", {}).get(METADATA, {}).get("student", "")
                return cls(list(map(Cell.read, notebook["cells"])), _text(made_for)[:200])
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


def written_answer(task: Task, cells: Sequence[Cell]) -> WrittenAnswer:
    texts = [_added_to(cell, task) for cell in cells]
    text = "\n\n".join(filter(None, texts))
    if len(text) > LONGEST_ANSWER:
        text = f"{text[:LONGEST_ANSWER]}\n\n(It goes on: see the notebook.)"
    return WrittenAnswer(text, [picture for cell in cells for picture in cell.pictures])


def _added_to(cell: Cell, task: Task) -> str:
    """What the student wrote in a cell, which may be the question's own."""
    source = cell.source.replace("\r\n", "\n").replace(PLACEHOLDER, "").strip()
    if cell.is_code:
        return "\n\n".join(f"~~~~\n{text}\n~~~~" for text in (source, cell.printed) if text)
    _, question, after = source.partition(task.question)
    return after.strip() if question and label(task.id) in source else source


def _text(lines: Any) -> str:
    """nbformat's multi-line string, without half characters that no file could hold."""
    return "".join(lines).encode(errors="replace").decode()
