"""The book's exercises. Each is written once, for the page, the notebook and the assignment.

Learners call ``exercise`` and ``check``. The other names are for writing exercises.
"""

from .calculation import Calculation, asked
from .coding import Coding, mistake, reference
from .declaration import Exercise, Written
from .givens import given, steps
from .notebook import check, exercise

__all__ = [
    "Calculation",
    "Coding",
    "Exercise",
    "Written",
    "asked",
    "check",
    "exercise",
    "given",
    "mistake",
    "reference",
    "steps",
]
