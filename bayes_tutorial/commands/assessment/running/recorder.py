"""Inside the student's kernel: log what is handed in. Inputs are known here, but no answer is."""

import json
from pathlib import Path
from typing import Any

from .... import exercises
from ....exercises.handing_in import questions, receivers
from ....exercises.notebook import Feedback

JOB, LOG = "job.json", "log.jsonl"


def log(folder: Path, **event: Any) -> None:
    with (folder / LOG).open("a", encoding="utf-8") as stream:
        stream.write(json.dumps(event) + "\n")


def install(folder: str) -> None:
    questions.maps[0].update(json.loads(Path(folder, JOB).read_bytes())["questions"])
    receivers.append(lambda name, responses: log(Path(folder), exercise=name, responses=responses))
    # The book's keys are hidden here, and a student who practised with them must lose nothing.
    vars(exercises).update(check=lambda *_, **__: Feedback({}), exercise=lambda _: None)
