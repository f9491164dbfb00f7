"""What a submitted notebook or answer file says. All of it is untrusted."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ...exercises.responses import plain

LONGEST_ANSWER = 50_000
PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]")

SEVERAL_VERSIONS, OTHER_CELLS = "several versions", "other cells"

Responses = dict[str, dict[str, Any]]
"""By exercise, and then by part."""


@dataclass(frozen=True)
class WrittenAnswer:
    """``pictures`` are data URLs, of images or of PDFs."""

    text: str = ""
    pictures: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.text or self.pictures)

    def under(self, remark: str) -> "WrittenAnswer":
        return joined([WrittenAnswer(f"({remark})"), self])


@dataclass(frozen=True)
class Work:
    course: str
    made_for: str
    """Whose questions it says it answers. A student can edit that, so it never decides a grade."""
    written: dict[str, WrittenAnswer]
    code: dict[str, str]
    """The source that a student wrote for each exercise."""
    recorded: Responses
    """An exercise with keys that is not here has no record that can be used."""
    cells: dict[int, str]
    """The code that would hand in its answers again, by the number of its cell."""
    owners: dict[int, str]
    """The exercise that each of those cells answers, where that is known."""
    is_notebook: bool
    has_questions: bool = True
    extras: dict[str, str] = field(default_factory=dict)
    """The exercises that have more code than the one cell that hands in, and of which sort."""


def joined(answers: Iterable[WrittenAnswer]) -> WrittenAnswer:
    answers = list(answers)
    text = "\n\n".join(answer.text for answer in answers if answer.text)
    if len(text) > LONGEST_ANSWER:
        text = f"{text[:LONGEST_ANSWER]}\n\n(It goes on: see the file.)"
    return WrittenAnswer(text, [picture for answer in answers for picture in answer.pictures])


def fenced(code: str) -> WrittenAnswer:
    """Text that Markdown shows as it is."""
    fence = "~" * max([4, *(len(run) + 1 for run in re.findall("~{4,}", code))])
    return WrittenAnswer(code and f"{fence}\n{code}\n{fence}")


def printable(text: str) -> str:
    """Without the control characters and half characters that would spoil a CSV file."""
    return UNPRINTABLE.sub("", text)


def honest(response: Any) -> Any:
    """A response in a form that our own code could have sent."""
    match response:
        case {"outcomes": list(outcomes), "borrowed": list(borrowed)}:
            return {"outcomes": list(map(_outcome, outcomes)), "borrowed": plain(borrowed)}
        case {"error": str(message)}:
            return {"error": plain(message)}
    return plain(response)


def errors_in(response: Any) -> list[dict[str, str]]:
    """What a function raised, in a response that ``honest`` has passed."""
    outcomes = response.get("outcomes", []) if isinstance(response, dict) else []
    return [outcome for outcome in outcomes if isinstance(outcome, dict)]


def is_blank(response: Any) -> bool:
    outcomes = response.get("outcomes", [True]) if isinstance(response, dict) else [response]
    return all(outcome is None or outcome == "" for outcome in outcomes)


def _outcome(outcome: Any) -> Any:
    match outcome:
        case {"raised": str(raised), "message": str(message)}:
            return {"raised": plain(raised), "message": plain(message)}
    return plain(outcome)
