"""Chapter 2's answers, reached by other routes than the exercises' own."""

import numpy as np


def junk_mail(given):
    messages = 100_000
    junk = round(messages * given.junk * given.in_junk)
    wanted = round(messages * (1 - given.junk) * given.in_wanted)
    return {"word": (junk + wanted) / messages, "posterior": junk / (junk + wanted)}


def many_results(priors, table, results):
    belief = list(priors)
    for result in results:
        belief = [p * row[result] for p, row in zip(belief, table, strict=True)]
        belief = [p / sum(belief) for p in belief]
    return np.array(belief)
