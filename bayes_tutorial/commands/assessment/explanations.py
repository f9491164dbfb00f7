"""What a graded page says about an answer. The checker's own words are written for practice."""

import re
from typing import Any

from ...exercises.keys import NOT_YET, AnswerKey, Key, Verdict, read_answer
from ...exercises.typed_answers import readings, shown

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


def reading(response: Any, key: Key) -> str:
    """What a readable answer was taken for, unless that is just what was typed."""
    if not isinstance(key, AnswerKey) or not isinstance(response, str):
        return ""
    try:
        answer = read_answer(response, key.options)
    except ValueError:  # a number such as 3,438, which was judged both ways
        return " / ".join(map(shown, readings(response)))
    text = answer if key.options else shown(answer)
    return "" if text == response.strip() else text
