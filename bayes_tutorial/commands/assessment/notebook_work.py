"""Read a submitted notebook: its writing, its code, and the records that still stand."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ...exercises.handing_in import FUNCTION
from ...exercises.recording import source_digest
from .folder import Task
from .handouts import answer_code, function_key
from .notebook_cells import Cell, read_cells, sections
from .notebook_writing import written_answers
from .statuses import OTHER_WORK
from .work import LONGEST_ANSWER, OTHER_CELLS, SEVERAL_VERSIONS, Work, errors_in, honest, is_blank


class Record(NamedTuple):
    """One call of ``hand_in``. ``cell`` is the digest of the source that made the call."""

    exercise: str
    responses: dict[str, Any]
    cell: str
    time: float
    ran: Any
    """The digests of all the cells that had run, if it used a value from any of them."""


def read_notebook(content: bytes, tasks: Sequence[Task]) -> Work:
    all_cells, course, student = read_cells(content)
    divided = sections(all_cells, tasks)
    # A cell that is still as it was handed out is no answer, and must not replace one.
    untouched = {source_digest(answer_code(task)): task.id for task in tasks if task.keys}
    digests = {cell.number: source_digest(cell.source) for cell in all_cells if cell.is_code}
    left_blank = {untouched[digest] for digest in digests.values() if digest in untouched}
    cells = {
        cell.number: cell.source
        for cell in all_cells
        if cell.is_code and cell.source.strip() and digests[cell.number] not in untouched
    }
    records = [
        each for each in _fresh(all_cells, set(digests.values())) if each.cell not in untouched
    ]

    code, recorded, owners, extras = {}, {}, dict[int, str](), {}
    for task in (task for task in tasks if task.keys):
        own = [cell.number for cell in divided.get(task.id, []) if cell.number in cells]
        calling = [number for number, source in cells.items() if _hands_in(source, task)]
        defining = [number for number, source in cells.items() if _defines(source, task)]
        involved = sorted({*own, *calling, *defining})
        code[task.id] = "\n\n".join(cells[number] for number in involved)[:LONGEST_ANSWER]
        owners |= dict.fromkeys([*own, *calling], task.id)
        if len(calling) > 1 or len(defining) > 1:
            extras[task.id] = SEVERAL_VERSIONS
        elif involved != calling:
            extras[task.id] = OTHER_CELLS

        made = [record for record in records if record.exercise == task.id]
        copies = [number for number in defining if number in own]
        if responses := _standing(made, [digests[n] for n in calling], [digests[n] for n in own]):
            recorded[task.id] = responses
        elif task.id in left_blank and not calling and copies:
            # The student mended a copy, and left the cell that hands in as it was.
            cells[copies[-1]] += f"\n\n{answer_code(task).splitlines()[-1]}"
        elif task.id in left_blank and not calling:
            names = [FUNCTION] if function_key(task) else [key.name for key in task.keys]
            recorded[task.id] = dict.fromkeys(names)
    has_questions = divided.keys() != {OTHER_WORK} or any(code.values()) or bool(recorded)
    written = written_answers(tasks, divided)
    return Work(
        course, student, written, code, recorded, cells, owners, True, has_questions, extras
    )


def _standing(records: list[Record], calling: list[str], own: list[str]) -> dict[str, Any]:
    """What an exercise's records say, if they still speak for its cells. Those are digests."""
    if not set(calling) <= {record.cell for record in records}:
        return {}
    latest = {record.cell: record for record in sorted(records, key=lambda each: each.time)}
    for record in latest.values():
        above = own[: own.index(record.cell)] if record.cell in own else []
        if isinstance(record.ran, list) and not all(digest in record.ran for digest in above):
            return {}
    responses = _latest(records)
    # The name that a function lacked may have been defined since.
    lacks_a_name = any(
        error["raised"] == "NameError" for error in errors_in(responses.get(FUNCTION))
    )
    return {} if lacks_a_name else responses


def _fresh(cells: Sequence[Cell], digests: set[str]) -> Iterator[Record]:
    """The records whose sources are all still in the notebook, unchanged."""
    for text in (text for cell in cells for text in cell.records):
        with suppress(ValueError, TypeError, RecursionError):  # a student can write anything here
            match json.loads(text):
                case {
                    "exercise": str(exercise),
                    "responses": dict(responses),
                    "sources": [str(cell), *others],
                    "time": float(time),
                } as record if {cell, *others} <= digests:
                    responses = {part: honest(each) for part, each in responses.items()}
                    yield Record(exercise, responses, cell, time, record.get("ran"))


def _latest(records: list[Record]) -> dict[str, Any]:
    """The last answer to each part, but a blank never replaces an answer."""
    responses: dict[str, Any] = {}
    for record in sorted(records, key=lambda each: each.time):
        for part, response in record.responses.items():
            if not is_blank(response) or part not in responses:
                responses[part] = response
    return responses


def _hands_in(source: str, task: Task) -> bool:
    """Whether a line that is no comment calls ``hand_in``, in a cell that names the task."""
    lines = [line.partition("#")[0] for line in source.splitlines()]
    names_it = re.compile(f"[\"'“”‘’]{re.escape(task.id)}[\"'“”‘’]").search
    return "set_questions(" not in source and any(map(names_it, lines)) and "hand_in" in source


def _defines(source: str, task: Task) -> bool:
    key = function_key(task)
    return bool(key and re.search(rf"^def {key.name}\(", source, re.MULTILINE))
