"""What a student may see of their tasks. Nothing else of a key reaches the page."""

import json
from typing import Any

from ....exercises.keys import AnswerKey, FunctionKey
from ..folder import Task
from ..pages import as_html


def question(task: Task) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "id": task.id,
        "title": task.title,
        "points": task.points,
        "prompt": as_html(task.prompt or task.question),
        "parts": [_part(key) for key in task.keys if isinstance(key, AnswerKey)],
    }
    for key in task.keys:
        if isinstance(key, FunctionKey):
            # The cases stay text, since JavaScript would change 2.0, NaN and large ints.
            cases = json.dumps(key.cases, separators=(",", ":"))
            shown["code"] = {"name": key.name, "starter": task.starter, "cases": cases}
    return shown


def _part(key: AnswerKey) -> dict[str, Any]:
    label = str(as_html(key.label)).strip().removeprefix("<p>").removesuffix("</p>")
    return {"name": key.name, "label": label, "options": key.options}
