"""Inside the student's kernel: log what is handed in. Inputs are known here, but no answer is."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from .... import exercises
from ....exercises.handing_in import receivers
from ....exercises.notebook import Feedback
from ....exercises.responses import plain, run_cases

JOB, LOG = "job.json", "log.jsonl"


def log(folder: Path, **event: Any) -> None:
    with (folder / LOG).open("a", encoding="utf-8") as stream:
        stream.write(json.dumps(event) + "\n")


def install(folder: str) -> None:
    cases = json.loads(Path(folder, JOB).read_bytes())["cases"]
    receivers.append(partial(_record, Path(folder), cases))
    # The book's keys are hidden here, and a student who practised with them must lose nothing.
    vars(exercises).update(check=lambda *_, **__: Feedback({}), exercise=lambda _: None)


def _record(folder: Path, cases: dict[str, Any], exercise: str, work: Mapping[str, Any]) -> None:
    responses = {
        name: run_cases(value, cases.get(exercise, [])) if callable(value) else plain(value)
        for name, value in work.items()
    }
    log(folder, exercise=exercise, responses=responses)
