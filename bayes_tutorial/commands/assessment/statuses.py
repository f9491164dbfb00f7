"""The statuses of the gradebook. docs/grading.md says what each means."""

MISSING, DUPLICATE, CORRUPT, WRONG_NOTEBOOK = "missing", "duplicate", "corrupt", "wrong notebook"
OUT_OF_MEMORY, TIMED_OUT, CRASHED, CELL_ERROR = (
    "out of memory",
    "timed out",
    "crashed",
    "cell error",
)
WRONG_HANDOUT, DIFFERS, NOT_RUN, UNREAD = "wrong handout", "differs", "not run", "unread answer"
NEEDS_MARKING, GRADED, UNMATCHED = "needs marking", "graded", "unmatched"
MARKED_EARLIER, PENALTY_UNKNOWN = "marked earlier", "penalty unknown"
GRAVEST_FIRST = [
    *(MISSING, DUPLICATE, CORRUPT, WRONG_NOTEBOOK, OUT_OF_MEMORY, TIMED_OUT, CRASHED),
    *(WRONG_HANDOUT, DIFFERS, CELL_ERROR, NOT_RUN, UNREAD),
    *(MARKED_EARLIER, PENALTY_UNKNOWN, NEEDS_MARKING, GRADED),
]

OTHER_WORK = "other-work"
"""Stands for an exercise, for writing under no question and for files beside the answers."""
WHICH_FILE, LATE_PENALTY = "which-file", "late-penalty"
"""Stand for exercises in the table of marks, where the instructor decides these."""
