"""What a graded page says about an answer. The checker's own words are written for practice."""

import re
from contextlib import suppress
from typing import Any

from ...exercises.keys import NOT_YET, AnswerKey, Key, Verdict, read_answer

# Phrases that expect another attempt, or that only repeat the verdict.
PRACTICE_OPENING = re.compile(
    r"^(not (answered )?yet|not that one|not quite|closer|almost|nearly)[,.:;!] *(but |and )?", re.I
)
PRACTICE_CLOSING = re.compile(r"(?<![^.!?]) ?(please )?(try again|have another go)[.!]?", re.I)
LONGEST_EXPLANATION = 1000


def explanation(verdict: Verdict) -> str:
    """Why an answer is not right, if the checker knows."""
    if verdict.is_right or verdict.feedback == NOT_YET:
        return ""
    text = verdict.feedback[:LONGEST_EXPLANATION]
    text = PRACTICE_CLOSING.sub("", text).strip()
    rest = PRACTICE_OPENING.sub("", text)
    return text if rest == text else rest[:1].upper() + rest[1:]


def reading(response: Any, key: Key) -> Any:
    """The number or the option that typed text was taken for, if that is not plain to see."""
    if isinstance(key, AnswerKey) and isinstance(response, str):
        with suppress(ValueError):
            answer = read_answer(response, key.options)
            shown = f"{answer:.10g}" if isinstance(answer, float) else answer
            return None if str(shown) == response.strip() else shown
    return None
