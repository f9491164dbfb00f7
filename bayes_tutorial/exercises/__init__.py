"""The book's exercises. Each is written once, for the page, the notebook and the assignment.

Learners call ``exercise``, ``check`` and ``hand_in``. The other names are for writing exercises.
"""

from .calculation import Calculation, asked
from .coding import Coding, mistake, reference
from .declaration import Exercise, Written
from .givens import given, steps
from .handing_in import hand_in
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
    "hand_in",
    "mistake",
    "reference",
    "steps",
]
