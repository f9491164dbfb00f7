"""The chapters whose exercises are tested: all, or those in ``CHAPTERS=3,4 pytest``."""

import os

from bayes_tutorial.exercises.catalogue import CHAPTERS

NUMBERS = [int(n) for n in os.environ.get("CHAPTERS", "").split(",") if n] or list(CHAPTERS)
