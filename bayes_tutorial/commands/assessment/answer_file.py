"""Read the file that the homework page writes. docs/homework.md has its format."""

import json
import re
from collections.abc import Sequence
from typing import Any

from ...exercises.handing_in import FUNCTION
from ...exercises.recording import source_digest
from .folder import Task
from .handouts import function_key, handing_in
from .statuses import OTHER_WORK
from .work import (
    LONGEST_ANSWER,
    PICTURE_TYPES,
    Work,
    WrittenAnswer,
    fenced,
    honest,
    joined,
    printable,
)

MARKER, FORMAT = "bayes-tutorial-answers", 1
MOST_VALUES, MOST_DEPTH, MOST_PICTURES = 1_000_000, 12, 20
PICTURE = re.compile(f"data:({'|'.join(PICTURE_TYPES)});base64,[A-Za-z0-9+/=]+")
DAMAGED = "it is not a whole answer file"


def read_answer_file(content: bytes, tasks: Sequence[Task]) -> Work:
    match _parsed(content):
        case {"bayes-tutorial-answers": int(version)} if version > FORMAT:
            raise ValueError(f"it has format {version}: upgrade bayes-tutorial to read it")
        case {"bayes-tutorial-answers": 1, "answers": dict(answers)} as claims:
            course, student = (_text(claims, key)[:200] for key in ("course", "student"))
        case _:
            raise ValueError(DAMAGED)
    if not all(isinstance(answer, dict) for answer in answers.values()):
        raise ValueError(DAMAGED)

    written, code, recorded, cells = {}, {}, {}, {}
    for number, task in enumerate(tasks, 1):
        answer = answers.pop(task.id, {})
        written[task.id], key = _writing(answer), function_key(task)
        source = _text(answer, "code")[:LONGEST_ANSWER]
        if key and source.strip() and source_digest(source) != source_digest(task.starter):
            code[task.id], cells[number] = source, f"{source}\n\n{handing_in(task, key)}"
            if (result := _result_of(source, answer.get("run"))) is not None:
                recorded[task.id] = {FUNCTION: result}
        elif key:
            recorded[task.id] = {FUNCTION: None}
        elif task.keys:
            parts = _member(answer, "parts", dict)
            recorded[task.id] = {each.name: _part(parts.get(each.name)) for each in task.keys}
    # What is left answers questions that this assignment does not have.
    written[OTHER_WORK] = joined(_all_of(name, answer) for name, answer in answers.items())
    owners = {number: tasks[number - 1].id for number in cells}
    return Work(course, student, written, code, recorded, cells, owners, is_notebook=False)


def _parsed(content: bytes | str) -> Any:
    marks: Any = ",[{" if isinstance(content, str) else [b",", b"[", b"{"]
    # Counted first, since a few megabytes of brackets would parse into gigabytes.
    if sum(map(content.count, marks)) > MOST_VALUES:
        raise ValueError(f"it is over the limit of {MOST_VALUES:,} values")
    too_deep = ValueError(f"it is nested more than {MOST_DEPTH} deep")
    try:
        level = [parsed := json.loads(content)]
    except ValueError:
        raise ValueError(DAMAGED if content else "it is empty") from None
    except RecursionError:
        raise too_deep from None
    for _ in range(MOST_DEPTH + 1):
        containers = (each.values() if isinstance(each, dict) else each for each in level)
        level = [x for each in containers if _holds_values(each) for x in each]
    if level:
        raise too_deep
    return parsed


def _holds_values(value: Any) -> bool:
    return not isinstance(value, str | int | float | None)


def _member(owner: dict[str, Any], name: str, kind: type) -> Any:
    if (value := owner.get(name)) is None:
        return kind()
    if not isinstance(value, kind):
        raise ValueError(f"{DAMAGED}: {name!r} has the wrong form")
    return value


def _text(owner: dict[str, Any], name: str) -> str:
    return printable(_member(owner, name, str))


def _part(typed: Any) -> Any:
    return honest(printable(typed) if isinstance(typed, str) else typed)


def _writing(answer: dict[str, Any]) -> WrittenAnswer:
    pictures = _member(answer, "pictures", list)
    if len(pictures) > MOST_PICTURES:
        raise ValueError(f"it is over the limit of {MOST_PICTURES} pictures in one answer")
    if not all(isinstance(picture, str) and PICTURE.fullmatch(picture) for picture in pictures):
        raise ValueError(f"{DAMAGED}: a picture in it is no PNG, JPEG, GIF or WebP")
    return joined([WrittenAnswer(_text(answer, "text").strip(), pictures)])


def _result_of(source: str, run: Any) -> Any:
    """The recorded result, unless it is of other code."""
    match run:
        case {"code": str(ran), "result": str(result)}:
            if source_digest(printable(ran)) == source_digest(source):
                return honest(_parsed(result))
    return None


def _all_of(name: str, answer: dict[str, Any]) -> WrittenAnswer:
    parts = [f"{part} = {typed}" for part, typed in _member(answer, "parts", dict).items() if typed]
    typed = printable("\n".join([*parts, _text(answer, "code")])).strip()
    found = joined([fenced(typed), _writing(answer)])
    return found and found.under(f"For {printable(name)[:80]}, which was not set.")
