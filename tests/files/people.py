"""An invented class of students, and SciPy's answers for it."""

import numpy as np
from scipy.stats import multivariate_normal


def _people(seed, men, women):
    random = np.random.default_rng(seed)
    return [
        (*random.multivariate_normal(mean, [[36, 18], [18, 64]]).round(1).tolist(), sex)
        for sex, mean, count in [("m", [174, 66], men), ("f", [163, 54], women)]
        for _ in range(count)
    ]


TRAIN, TEST = _people(1, 24, 20), _people(2, 12, 8)
MEN, WOMEN = TRAIN[:24], TRAIN[24:]


def values(rows):
    return [[height, weight] for height, weight, _ in rows]


def labels(rows):
    return [sex for *_, sex in rows]


def text(rows, pattern="{h} {w} {s}", end="\n"):
    """A line for each row. The pattern may also use n, from 1, and a shoe size."""
    return "".join(
        pattern.format(h=h, w=w, s=s, n=n, shoe=37 + n % 3 + 4 * (s == "m"), code=1 + (s == "f"))
        + end
        for n, (h, w, s) in enumerate(rows, 1)
    )


def write(files):
    """Into the current folder."""
    for name, content in files.items():
        with open(name, "wb") as file:
            file.write(content if isinstance(content, bytes) else content.encode())


def posteriors(train, points, priors=None, columns=(0, 1), shape=lambda cov: cov, ddof=0):
    """A column for f, then one for m."""
    groups = [np.array([row[:2] for row in train if row[2] == sex])[:, columns] for sex in "fm"]
    priors = priors or [len(group) for group in groups]
    densities = [
        multivariate_normal(group.mean(axis=0), shape(np.cov(group.T, ddof=ddof)))
        for group in groups
    ]
    joint = priors * np.column_stack([one.pdf(np.array(points)[:, columns]) for one in densities])
    return joint / joint.sum(axis=1, keepdims=True)
