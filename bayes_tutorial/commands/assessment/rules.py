"""What an assignment says about late work and resubmissions."""

import re
import unicodedata
from dataclasses import dataclass

LATEST, BEST = "latest", "best"
PENALTY = re.compile(r"(\d{1,7}(?:\.\d+)?) ?(%|points?)( (?:per|a|each) day| ?/ ?day)?")
PENALTY_FORMS = "a text such as '10%', '10% per day', '2 points' or '2 points per day'"


@dataclass(frozen=True)
class Rules:
    """``penalty`` is in points, or else in per cent of the assignment's total."""

    attempt: str = LATEST
    penalty: float = 0
    is_percent: bool = False
    is_daily: bool = False

    def points_off(self, days: int, total: float) -> float:
        once = self.penalty * total / 100 if self.is_percent else self.penalty
        return min(once * (days if self.is_daily else 1), total)


def read_rules(attempt: str, penalty: str) -> Rules:
    if (attempt := attempt.strip().lower()) not in (LATEST, BEST):
        raise ValueError(f"attempt must be {LATEST!r} or {BEST!r}, and not {attempt!r}")
    if not penalty:
        return Rules(attempt)
    match = PENALTY.fullmatch(" ".join(unicodedata.normalize("NFKC", penalty).lower().split()))
    if not match:
        raise ValueError(f"late_penalty must be {PENALTY_FORMS}, and not {penalty!r}")
    rules = Rules(attempt, float(match[1]), match[2] == "%", bool(match[3]))
    if rules.is_percent and rules.penalty > 100:
        raise ValueError(f"late_penalty can be at most 100%, and not {penalty!r}")
    return rules
